"""What holds throughout any legal campaign."""

import inspect
from collections import Counter

import pytest

from campaigns.games.fate.rules import (
    aspects,
    conflicts,
    contests,
    corrections,
    cues,
    harm,
    heroes,
    milestones,
    outcomes,
    rolls,
    scenes,
    skills,
)
from campaigns.games.fate.rules.state import Kind, State, Stress
from campaigns.play.rules import asking, changes
from tests.games.fate.rules import player
from tests.helpers.random_play import check_dump_and_load, random_campaign


@pytest.fixture(scope="module")
def played():
    return [step for seed in range(15) for step in random_campaign(player, seed, 300)]


def test_the_random_player_makes_every_move(played):
    modules = (aspects, conflicts, contests, corrections, harm, heroes, milestones, outcomes, rolls, scenes, skills)
    moves = {
        function
        for module in (*modules, cues, asking, changes)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if name[0] != "_"
        and str(inspect.signature(function).return_annotation).startswith("campaigns.play.rules.moves.Outcome")
    }
    # The first is for games whose scenes pass by themselves, and the second is made by suggest_scene.
    assert {move.func for _, move, _ in played} == moves - {asking.next_scene, cues.suggest}


def test_every_state_hangs_together(played):
    for _, _, outcome in played:
        state = outcome.state
        slots = Counter(each.slot for each in state.aspects if each.slot)
        wounds = Counter((each.foe, each.severity) for each in state.aspects if each.severity)
        assert max([1, *slots.values(), *wounds.values()]) == 1
        assert not state.hero.name or {1, 2, 3} <= slots.keys()
        assert state.hero.refresh >= 1
        present = {0, *(foe.number for foe in state.foes)}
        assert {each.foe for each in (*state.aspects, state.hit, state.roll and state.roll.attempt) if each} <= present
        assert not (state.roll and state.hit)
        assert not (state.conflict and (state.contest or not state.foes))
        stresses = [state.hero.stress, *(foe.stress for foe in state.foes)]
        assert all(len(set(boxes)) == len(boxes) for each in stresses for boxes in (each.physical, each.mental))
        if state.scene:
            assert (state.milestone, state.calendar.in_session, state.calendar.in_scenario) == (None, True, True)
        else:
            assert not any((state.roll, state.hit, state.conflict, state.contest))
            assert set(stresses) == {Stress()}
            assert all(each.kind is not Kind.BOOST for each in state.aspects)


def test_each_fate_point_is_accounted_for(played):
    for before, move, outcome in played:
        if not before.begun or move.func is corrections.correct_hero:
            continue
        points = before.hero.fate_points
        if move.func is rolls.invoke:
            points -= move.keywords["paid"] and not move.keywords["hostile"]
        for fact in outcome.facts:
            if hasattr(fact, "points"):
                assert fact.points.before == points
                points = fact.points.after
        assert outcome.state.hero.fate_points == points >= 0


def test_every_state_and_fact_survives_dump_and_load(played):
    for _, _, outcome in played:
        check_dump_and_load(outcome, "fate", State)


def test_every_prompt_is_one_question(played):
    assert {fact.prompt.count("?") for *_, outcome in played for fact in outcome.facts if fact.told_as} == {1}
