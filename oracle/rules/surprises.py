"""The Surprise Factor and its hacks.

Adapted from Fate Solo by Kenny Norris, and like it under CC BY-SA 4.0.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from oracle.dice import Dice, Roll, Throw
from oracle.rules.answers import Answer, fate_dice
from oracle.rules.switches import house_rule

MAX_FACTOR = 4


class Level(StrEnum):
    MINOR = "minor"
    MODERATE = "moderate"
    MAJOR = "major"

    @property
    def meaning(self) -> str:
        return {
            Level.MINOR: "A detail is other than it seemed.",
            Level.MODERATE: "The scene turns in a new direction.",
            Level.MAJOR: "The whole adventure changes course, and perhaps the world with it.",
        }[self]


WAYS = (
    "Something that was over and buried stirs again.",
    "Someone is mistaken about who they themselves are.",
    "The present struggle ends, and uncovers a deeper one.",
    "Someone who matters dies, and the story turns on it.",
    "A new friend or a new enemy steps in.",
    "What was looked for outside has been within all along.",
    "Time runs out sooner than anyone thought.",
    "The trouble is only the symptom of another.",
    "The trouble grows.",
    "Something that was dealt with has not stayed dealt with.",
    "A win costs too much, or a loss carries a prize.",
    "Two things trade places: hunter and hunted, cause and cure.",
    "The enemy gives way to a worse one.",
    "All this was someone’s plan, the hero’s or the enemy’s.",
    "Somebody has been wearing a false face.",
    "This story turns out to be a part of a larger one.",
    "A side matter becomes the thing that counts.",
)


@dataclass(frozen=True)
class SurpriseRules:
    must_exceed: bool = house_rule(
        "Beat the threshold", "A surprise roll has to exceed a threshold, not just reach it."
    )
    follow_modifier: bool = house_rule(
        "Surprises follow the sign", "A surprise is good on a plus and bad on a minus, whether the answer is yes or no."
    )
    all_higher: bool = house_rule("Hack 1: higher thresholds", "Every threshold is 1 higher.")
    single_roll: bool = house_rule("Hack 2: one roll for a double", "A doubled plus or minus makes one surprise roll.")
    single_roll_raised: bool = house_rule(
        "Hack 3: one roll for a double, at +1", "As hack 2, but that roll adds 1. Use one of the two."
    )
    upper_higher: bool = house_rule("Hack 4: fewer upheavals", "The moderate and major thresholds are 1 higher.")
    major_at_seven: bool = house_rule("Hack 5: rare major surprises", "The major threshold is at least 7.")
    factor_lingers: bool = house_rule(
        "Hack 6: the factor lingers", "After a surprise the factor stays until the scene ends, and falls to 0 then."
    )
    always_rises: bool = house_rule(
        "Hack 7: it always rises", "A scene without a surprise raises the factor even if nothing was rolled."
    )

    @property
    def contradictory(self) -> bool:
        return self.single_roll and self.single_roll_raised

    @property
    def thresholds(self) -> dict[Level, int]:
        """The lowest total that gives each level."""
        minor, moderate, major = 3, 5 + self.upper_higher, 6 + self.upper_higher
        minor, moderate, major = (each + self.all_higher for each in (minor, moderate, major))
        if self.major_at_seven:
            major = max(major, 7)
        return {level: at + self.must_exceed for level, at in zip(Level, (minor, moderate, major), strict=True)}

    def level(self, total: int) -> Level | None:
        return next((level for level, at in reversed(self.thresholds.items()) if total >= at), None)


@dataclass(frozen=True)
class Tension:
    """The Surprise Factor, what has happened to it in this scene, and why it stands where it does."""

    factor: Annotated[int, Meta(ge=0, le=MAX_FACTOR)] = 0
    rolled: bool = False
    surprised: bool = False
    why: Annotated[str, Meta(max_length=200)] = "It starts at 0."


@dataclass(frozen=True)
class Surprise:
    level: Level
    good: bool
    way_roll: Roll
    way: str


@dataclass(frozen=True)
class SurpriseRoll:
    factor: int
    bonus: int
    roll: Roll
    total: int
    needed: int
    surprise: Surprise | None
    factor_after: int


def roll_for_surprises(
    tension: Tension, answer: Answer, rules: SurpriseRules, dice: Dice
) -> tuple[Tension, tuple[SurpriseRoll, ...]]:
    count = abs(answer.modifier)
    bonus = int(count == 2 and rules.single_roll_raised)
    if rules.single_roll or rules.single_roll_raised:
        count = min(count, 1)
    good = answer.modifier > 0 if rules.follow_modifier else answer.yes
    made = []
    for turn in ("a", "a second")[:count]:
        factor = tension.factor
        roll = dice.roll(fate_dice(f"{turn} surprise roll, since the answer is {answer.shown}"))
        total = factor + bonus + roll.total
        tension, surprise = replace(tension, rolled=True), None
        if level := rules.level(total):
            way = dice.roll(Throw(1, len(WAYS), f"the way in which a {level} surprise comes"))
            surprise = Surprise(level, good, way, WAYS[way.total - 1])
            tension = _after_surprise(tension, level, rules)
        made.append(SurpriseRoll(factor, bonus, roll, total, rules.thresholds[Level.MINOR], surprise, tension.factor))
    return tension, tuple(made)


def _after_surprise(tension: Tension, level: Level, rules: SurpriseRules) -> Tension:
    if rules.factor_lingers:
        return replace(tension, surprised=True, why=f"A {level} surprise: it falls to 0 when this scene ends.")
    return replace(tension, factor=0, surprised=True, why=f"A {level} surprise set it to 0, for the next scene too.")


def between_scenes(tension: Tension) -> Tension:
    """A surprise between scenes drops the factor, and no roll made there counts toward a scene."""
    if tension.surprised:
        return Tension(0, why="A surprise between scenes set it to 0.")
    return replace(tension, rolled=False)


def end_scene(tension: Tension, rules: SurpriseRules) -> Tension:
    if tension.surprised:
        return Tension(0, why="A scene with a surprise leaves it at 0.")
    if not (tension.rolled or rules.always_rises):
        return Tension(tension.factor, why="A scene with no surprise roll leaves it alone.")
    if tension.factor == MAX_FACTOR:
        return Tension(MAX_FACTOR, why=f"A scene without a surprise would raise it, but {MAX_FACTOR} is its highest.")
    scene = "A scene with a surprise roll and no surprise" if tension.rolled else "By hack 7, a scene with no surprise"
    return Tension(tension.factor + 1, why=f"{scene} raises it by 1.")
