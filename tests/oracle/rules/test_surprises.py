import random
from itertools import product

import pytest

from oracle.dice import ScriptedDice, SystemDice
from oracle.rules.answers import Answer
from oracle.rules.surprises import WAYS, SurpriseRules, Tension, end_scene, roll_for_surprises
from tests.oracle.rules.asker import EVERY_ROLL, df

HACKS = dict(
    enumerate(
        [
            "all_higher",
            "single_roll",
            "single_roll_raised",
            "upper_higher",
            "major_at_seven",
            "factor_lingers",
            "always_rises",
        ],
        1,
    )
)


def hacked(*hacks, **rulings):
    return SurpriseRules(**{HACKS[hack]: True for hack in hacks}, **rulings)


def rolled(answer, factor, rules, *faces):
    dice = ScriptedDice(*faces)
    result = roll_for_surprises(Tension(factor), Answer.read(answer), rules, dice)
    assert not dice.left
    return result


@pytest.mark.parametrize(("exceed", "expected"), [(False, [5, 15, 31, 50, 66]), (True, [1, 5, 15, 31, 50])])
def test_how_many_of_81_rolls_surprise(exceed, expected):
    def surprised(factor, faces):
        rules = hacked(must_exceed=exceed)
        return roll_for_surprises(Tension(factor), Answer(True, 1), rules, ScriptedDice(*faces, 1))[0].surprised

    assert [sum(surprised(factor, faces) for faces in EVERY_ROLL) for factor in range(5)] == expected


@pytest.mark.parametrize(
    ("hacks", "thresholds"),
    [
        ((), [3, 5, 6]),
        ((1,), [4, 6, 7]),
        ((4,), [3, 6, 7]),
        ((5,), [3, 5, 7]),
        ((1, 5), [4, 6, 7]),
        ((1, 4, 5), [4, 7, 8]),
    ],
)
def test_thresholds(hacks, thresholds):
    assert list(hacked(*hacks).thresholds.values()) == thresholds


def test_the_second_roll_of_a_double_uses_0_after_a_surprise():
    tension, (first, second) = rolled("Yes--", 4, hacked(), *df(2), 17, *df(2))
    assert (first.total, first.surprise.level, first.surprise.way) == (6, "major", WAYS[16])
    assert (second.factor, second.total, second.surprise) == (0, 2, None)
    assert end_scene(tension, hacked()).factor == 0


def test_a_lingering_factor_serves_the_second_roll_and_falls_with_the_scene():
    tension, (_, second) = rolled("Yes--", 4, hacked(6), *df(2), 1, *df(1), 1)
    assert (second.surprise.level, tension.factor, end_scene(tension, hacked(6)).factor) == ("moderate", 4, 0)


def test_each_way_that_a_scene_can_end_has_its_own_reason():
    scenes = [Tension(2), Tension(2, rolled=True), Tension(4, rolled=True), Tension(0, rolled=True, surprised=True)]
    ends = [*(end_scene(each, hacked()) for each in scenes), end_scene(Tension(2), hacked(7))]
    assert [each.factor for each in ends] == [2, 3, 4, 0, 3]
    assert len({each.why for each in ends}) == 5


def test_there_are_seventeen_ways():
    assert len(set(WAYS)) == len(WAYS) == 17


def model(scenes, hacks, exceed, follow, totals):
    """The rules once more, in plain numbers: each surprise roll, and the factor after each scene."""
    minor, moderate, major = 3, 5, 6
    if 1 in hacks:
        minor, moderate, major = 4, 6, 7
    if 4 in hacks:
        moderate, major = moderate + 1, major + 1
    if 5 in hacks and major < 7:
        major = 7
    factor = 0
    for answers in scenes:
        any_roll = any_surprise = False
        for text in answers:
            marks = len(text) - len(text.rstrip("+-"))
            for bonus in [1] if marks == 2 and 3 in hacks else [0] if marks == 2 and 2 in hacks else [0] * marks:
                any_roll, total, level = True, factor + bonus + next(totals), None
                for name, threshold in (("minor", minor), ("moderate", moderate), ("major", major)):
                    if total > threshold or (total == threshold and not exceed):
                        level = name
                if level:
                    any_surprise = True
                    factor = factor if 6 in hacks else 0
                yield total, level and (level, "+" in text if follow else "Yes" in text), factor
        if any_surprise:
            factor = 0
        elif any_roll or 7 in hacks:
            factor = min(4, factor + 1)
        yield factor


def played(scenes, rules, dice):
    tension, log, totals = Tension(), [], []
    for answers in scenes:
        for text in answers:
            tension, rolls = roll_for_surprises(tension, Answer.read(text), rules, dice)
            for each in rolls:
                totals.append(each.roll.total)
                log.append((each.total, each.surprise and (each.surprise.level, each.surprise.good), each.factor_after))
        tension = end_scene(tension, rules)
        log.append(tension.factor)
    return log, totals


@pytest.mark.parametrize(("exceed", "follow"), list(product((False, True), repeat=2)))
def test_runs_of_scenes_under_every_combination_of_hacks(exceed, follow):
    chance = random.Random(exceed + 2 * follow)
    answers = [word + marks for word in ("Yes", "No") for marks in ("--", "-", "", "+", "++")]
    seen = set()
    for ticks in product((False, True), repeat=7):
        hacks = {hack for hack, on in zip(HACKS, ticks, strict=True) if on}
        rules = hacked(*hacks, must_exceed=exceed, follow_modifier=follow)
        assert rules.contradictory == ({2, 3} <= hacks)
        if rules.contradictory:
            continue
        scenes = [chance.choices(answers, k=chance.randint(0, 2)) for _ in range(50)]
        log, totals = played(scenes, rules, SystemDice(chance))
        assert log == list(model(scenes, hacks, exceed, follow, iter(totals))), hacks
        seen |= {each[1] if isinstance(each, tuple) else each for each in log}
    assert seen == {None, *range(5), *product(("minor", "moderate", "major"), (False, True))}
