from functools import partial

import pytest

from campaigns.games.fate.rules import aspects, contests, outcomes, rolls, scenes
from campaigns.games.fate.rules.ladder import Action, result, rung
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import Attempt, Hit, Track
from tests.games.fate.rules.table import after, aspect, in_scene, made, rolled, skill
from tests.helpers.moving import make, refused
from tests.oracle.rules.asker import df

SCENE = in_scene("Fog")
FOG, CONCEPT = aspect(SCENE, "Fog").number, SCENE.in_slot(1).number
OVERCOME, ADVANTAGE, ATTACK, DEFEND = Action
BOOST, FOE_BOOST = ("boost", 1, 0), ("boost", 0, 1)
invoke = partial(after, rolls.invoke)


def roll(name, attempt, against, *totals, **choices):
    number = skill(SCENE, name).number
    return after(rolls.roll, SCENE, *df(*totals), attempt=attempt, skill=number, against=against, **choices)


def test_the_ladder_and_beyond():
    names = "Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"
    assert " ".join(rung(value).split()[0] for value in range(-2, 9)) == names
    assert (rung(9), rung(-3)) == ("Beyond Legendary (+9)", "Below Terrible (−3)")
    assert [result(shifts) for shifts in range(-1, 5)] == ["fail", "tie", "success", "success", "style", "style"]


def test_fate_core_overcome():
    state = roll("Crafts", Attempt(OVERCOME), Opposition(4), 2)
    facts = [make(outcomes.commit, each).facts[0] for each in (state, invoke(state, number=FOG, paid=True))]
    assert [(fact.total, fact.result) for fact in facts] == [(3, "fail"), (5, "success")]


def test_fate_core_new_advantage():
    state = roll("Athletics", Attempt(ADVANTAGE), Opposition(2), 1)
    assert refused("Name the aspect", outcomes.commit, state) == "name"
    assert aspect(after(outcomes.commit, state, name="High ground"), "High ground").free == 2


def test_fate_core_attack():
    state = roll("Physique", Attempt(ATTACK, track=Track.PHYSICAL), Opposition(4, rolls=True), 2, -1)
    assert [(each.hit, each.boost) for each in outcomes.choices(state)] == [(2, False)]
    state = invoke(state, number=FOG, paid=True)
    assert [(each.hit, each.boost) for each in outcomes.choices(state)] == [(4, False), (3, True)]


@pytest.mark.parametrize(
    ("action", "shifts", "cells"),
    [
        # For each choice: whether it succeeds, the hit, and what it makes.
        (OVERCOME, -1, [(False, 0), (True, 0)]),
        (OVERCOME, 0, [(True, 0)]),
        (OVERCOME, 2, [(True, 0)]),
        (OVERCOME, 3, [(True, 0, BOOST)]),
        (ADVANTAGE, -1, [(False, 0), (False, 0, ("situation", 0, 1))]),
        (ADVANTAGE, 0, [(False, 0, BOOST)]),
        (ADVANTAGE, 2, [(False, 0, ("situation", 1, 0))]),
        (ADVANTAGE, 3, [(False, 0, ("situation", 2, 0))]),
        (ATTACK, -3, [(False, 0, FOE_BOOST)]),
        (ATTACK, -2, [(False, 0)]),
        (ATTACK, 0, [(False, 0, BOOST)]),
        (ATTACK, 2, [(False, 2)]),
        (ATTACK, 3, [(False, 3), (False, 2, BOOST)]),
        (DEFEND, -3, [(False, 3), (False, 2, FOE_BOOST)]),
        (DEFEND, -2, [(False, 2)]),
        (DEFEND, 0, [(False, 0, FOE_BOOST)]),
        (DEFEND, 2, [(False, 0)]),
        (DEFEND, 3, [(False, 0, BOOST)]),
    ],
)
def test_every_cell_of_the_actions_table(action, shifts, cells):
    state, found = rolled(in_scene(), action, shifts), []
    for choice, effect in enumerate(outcomes.choices(state)):
        done = after(outcomes.commit, state, choice=choice, name="Made")
        found.append((effect.succeeds, effect.hit, *made(done)))
        assert done.hit == (Hit(0, effect.hit, Track.PHYSICAL) if action is DEFEND and effect.hit else None)
    assert found == cells
    assert refused("Choose one of", outcomes.commit, state, choice=len(cells)) == "choice"


@pytest.mark.parametrize(("shifts", "free", "foe_free"), [(-1, 0, 1), (0, 1, 0), (2, 1, 0), (3, 2, 0)])
def test_an_advantage_on_an_existing_aspect_adds_up(shifts, free, foe_free):
    state = SCENE
    for times in (1, 2):
        state = after(outcomes.commit, rolled(state, ADVANTAGE, shifts, aspect=FOG))
        assert made(state) == [("situation", free * times, foe_free * times)]


@pytest.mark.parametrize(("shifts", "choice", "cost"), [(-1, 1, "serious"), (0, 0, "minor")])
def test_the_player_is_asked_for_the_cost(shifts, choice, cost):
    (fact,) = make(outcomes.commit, rolled(SCENE, OVERCOME, shifts), choice=choice).facts
    assert fact.prompt == f"What is the {cost} cost?"


def test_a_fixed_difficulty_wins_no_boost_from_a_failed_attack():
    state = roll("Crafts", Attempt(ATTACK, track=Track.PHYSICAL), Opposition(4), 0)
    assert after(outcomes.commit, state) == SCENE


def test_a_failed_defence_against_no_attack_is_no_hit():
    assert after(outcomes.commit, rolled(SCENE, DEFEND, -4, track=None)) == SCENE


def test_full_defence_adds_2_to_defending_only():
    assert roll("Drive", Attempt(DEFEND), Opposition(0), 0, full_defence=True).roll.hero.total == 2
    refused("Full", rolls.roll, SCENE, attempt=Attempt(OVERCOME), skill=1, against=Opposition(0), full_defence=True)


def test_free_invokes_stack_with_each_other_and_with_one_paid():
    state = rolled(after(outcomes.commit, rolled(SCENE, ADVANTAGE, 3, aspect=FOG)), OVERCOME, 0)
    for paid in (False, True, False):
        state = invoke(state, number=FOG, paid=paid)
    assert (state.roll.shifts, state.hero.fate_points, made(state)) == (6, 3, [("situation", 0, 0)])
    refused("no free invoke", rolls.invoke, state, number=FOG, paid=False)
    refused("one paid invoke", rolls.invoke, state, number=FOG, paid=True, reroll=True)
    next_roll = rolled(after(outcomes.commit, state), OVERCOME, 0)
    assert invoke(next_roll, number=FOG, paid=True).hero.fate_points == 2


def test_an_invoke_needs_a_roll_and_a_fate_point():
    refused("after the dice", rolls.invoke, SCENE, number=FOG, paid=True)
    refused("has none", rolls.invoke, rolled(SCENE.with_hero(fate_points=0), OVERCOME, 0), number=FOG, paid=True)


def test_a_reroll_replaces_the_dice_even_with_worse_and_keeps_the_bonuses():
    state = invoke(rolled(SCENE, OVERCOME, 0), number=CONCEPT, paid=True)
    state = invoke(state, *df(-3), number=FOG, paid=True, reroll=True)
    assert (state.roll.shifts, state.roll.hero.discarded[0].total, state.hero.fate_points) == (-1, 0, 2)
    fixed = roll("Fight", Attempt(OVERCOME), Opposition(2), 0)
    refused("no dice to reroll", rolls.invoke, fixed, number=FOG, paid=True, reroll=True, hostile=True)


def test_a_boost_is_one_free_invoke_for_its_own_side_and_then_gone():
    state = rolled(after(outcomes.commit, rolled(in_scene(), OVERCOME, 3), boost="Quick"), OVERCOME, 0)
    number = aspect(state, "Quick").number
    refused("cannot be paid for", rolls.invoke, state, number=number, paid=True)
    refused("no free invoke", rolls.invoke, state, number=number, paid=False, hostile=True)
    state = invoke(state, number=number, paid=False)
    assert (state.roll.shifts, made(state)) == (2, [])


@pytest.mark.parametrize(("number", "points"), [(CONCEPT, 5), (FOG, 4)], ids=["the hero's", "the scene's"])
def test_the_oppositions_one_point_reaches_the_hero_at_the_scenes_end_if_spent_on_them(number, points):
    state = invoke(rolled(SCENE, OVERCOME, 0), number=number, paid=True, hostile=True)
    assert (state.roll.shifts, state.hero.fate_points) == (-2, 4)
    spent = "fate points for this scene are spent"
    refused(spent, rolls.invoke, state, number=SCENE.in_slot(2).number, paid=True, hostile=True)
    assert after(scenes.end_scene, after(outcomes.commit, state)).hero.fate_points == points


def test_a_stunt_counts_once_and_costs_nothing():
    number = SCENE.stunts[0].number
    state = after(rolls.use_stunt, rolled(SCENE, OVERCOME, 0), number=number)
    assert (state.roll.shifts, state.hero) == (2, SCENE.hero)
    refused("counts once", rolls.use_stunt, state, number=number)


def test_an_open_roll_holds_up_the_next_and_the_scene():
    state = rolled(SCENE, OVERCOME, 0)
    refused("still open", rolls.roll, state, attempt=Attempt(OVERCOME), skill=1, against=Opposition(0))
    refused("still open", scenes.end_scene, state)


def test_a_story_detail_costs_a_fate_point():
    state = after(aspects.declare, SCENE.with_hero(fate_points=1), text="I know the guard")
    refused("has none", aspects.declare, state, text="And his wife")


@pytest.mark.parametrize(
    ("exchanges", "ending"),
    [([1, 2, 0, 1], ("Oru of the Salt", 3, 0)), ([3, -1, 3], ("Oru of the Salt", 4, 1)), ([-3, 2, -2], ("Hesk", 1, 3))],
)
def test_a_contest_goes_to_the_first_with_three_victories(exchanges, ending):
    state = after(contests.begin, in_scene(), stake="The ferry", rival="Hesk", rating=2)
    for shifts in exchanges:
        refused("A contest is under way", scenes.end_scene, state)
        state = after(rolls.exchange, state, *df(shifts), skill=skill(state, "Drive").number, against=Opposition(0))
        outcome = make(outcomes.commit, state)
        state = outcome.state
        assert ("twist" in outcome.facts[0].effect) == (shifts == 0)
    ended = outcome.facts[1]
    assert ((ended.winner, ended.victories, ended.rival_victories), state.contest, made(state)) == (ending, None, [])
