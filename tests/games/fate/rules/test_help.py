"""Prompts, and the suggested scene."""

from itertools import pairwise

import pytest

from campaigns.games.fate.rules import aspects, conflicts, cues, foes, outcomes, prompts, scenes
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.prompts import About, Cue
from campaigns.games.fate.rules.state import Ending
from oracle.tables.inspiration import words
from tests.games.fate.rules.table import after, in_conflict, in_scene, rolled
from tests.helpers.moving import make, refused


def between(state=None):
    return after(scenes.end_scene, state or in_scene())


def test_no_scene_opens_or_asks_like_the_one_before():
    state, asked = between(), []
    for _ in range(14):
        outcome = make(scenes.begin_scene, state, title="")
        asked.append(outcome.facts[-1].prompt)
        state = between(outcome.state)
    assert all(one != other for one, other in pairwise(asked))


@pytest.mark.parametrize("about", About)
def test_every_cue_is_quoted_as_it_is_written(about):
    # What is merely true of the hero is asked in every second scene.
    for ordinal in range(2, 20, 2):
        assert "{x} & y" in prompts.scene(ordinal, "{Oru}", ["{Fog}"], "", Cue(about, "{x} & y"))


@pytest.mark.parametrize(
    ("happen", "named"),
    [
        (lambda state: make(aspects.compel, state, number=state.in_slot(2).number), "Has sworn never to kill again"),
        (lambda state: make(aspects.end_goal, state, number=state.in_slot(3).number, ending=Ending.FAILED), "the snow"),
        (
            lambda state: make(outcomes.commit, rolled(state, Action.OVERCOME, -2, intent="Ford it"), choice=1),
            "Ford it",
        ),
        (lambda state: make(conflicts.concede, in_conflict(foes.nameless("Wolves", 1))), "Wolves"),
    ],
)
def test_a_scenes_prompt_takes_up_what_happened_in_the_last(happen, named):
    outcome = happen(in_scene())
    began = make(scenes.begin_scene, between(outcome.state), title="", past=outcome.facts).facts[-1]
    assert named in began.cue.text
    assert began.cue.text in began.prompt


def test_an_exchange_asks_for_the_one_whose_turn_it_is():
    state = in_conflict(foes.nameless("Wolves", 3))
    assert prompts.exchange(state, "Wolves") == "What do you try against Wolves?"
    state = after(outcomes.commit, rolled(state, Action.ATTACK, -3, foe=state.foes[0].number), boost="Circling")
    assert prompts.exchange(state, "Wolves") == "How will Wolves use “Circling”?"


CAST = {"threads": ["The debt"], "people": ["Oru of the Salt", "Hesk"], "places": ["The ford"]}


@pytest.mark.parametrize(
    ("faces", "texts"),
    [
        ((2, 1, 1, 2, 7), ["The debt", "The ford", "Hesk", "Has sworn never to kill again", words("complication")[6]]),
        ((1, 2, 3, 2, 4, 1, 1), ["Get the queen’s", words("place")[2], words("person")[3], "Last sword", "A "]),
    ],
)
def test_a_suggestion_draws_on_the_goal_the_cast_and_the_tables_and_changes_nothing(faces, texts):
    state = between()
    outcome = make(cues.suggest_scene, state, *faces, **CAST)
    (fact,) = outcome.facts
    assert [strand.text[: len(text)] for strand, text in zip(fact.strands, texts, strict=True)] == texts
    assert (outcome.state, fact.private) == (state, True)


def test_a_scene_is_suggested_only_between_scenes():
    refused("between scenes", cues.suggest_scene, in_scene())
