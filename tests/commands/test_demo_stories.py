"""What `afterword demo` plays, without a process or a database."""

import random
from itertools import count

import pytest

from campaigns.games.fate.demo.script import DEMO
from campaigns.play.engine import games
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.moves import Kit
from oracle.dice import ScriptedDice, SystemDice


def performed(demo, take_number):
    state, facts = demo.first_state(take_number), []
    for beat in demo.beats:
        dice = ScriptedDice(*beat.faces)
        outcome = beat.move(state, Kit(dice, take_number))
        assert not dice.left
        assert len(beat.told) <= sum(bool(fact.told_as) for fact in outcome.facts)
        state = outcome.state
        facts += outcome.facts
    return state, facts


@pytest.mark.parametrize("game", games.every(), ids=lambda game: game.key)
def test_every_die_and_every_telling_is_used(game):
    _, facts = performed(game.demo, count(1).__next__)
    assert facts


def test_the_dice_say_what_idas_story_tells():
    state, facts = performed(DEMO, count(1).__next__)
    answers = [fact for fact in facts if isinstance(fact, Answered)]
    assert [str(each.answer) for each in answers] == ["Yes", "Yes-", "No+", "Yes", "No+", "Yes-"]
    [surprise] = [surprise for each in answers for surprise in each.surprises]
    assert (surprise.level, surprise.good) == ("moderate", False)
    assert surprise.way.startswith("Time runs out")
    assert "The outcome: Ida Marchetti wins" in [fact.caption for fact in facts]
    assert state.scene.ordinal == 4
    assert state.oracle.offer.text == "Is Nino still ashore?"


@pytest.mark.parametrize("seed", range(3))
def test_improvised_fate_is_legal_and_varied(seed):
    chance, kinds = random.Random(seed), set()
    kit = Kit(SystemDice(chance), count(1).__next__)
    state = DEMO.first_state(kit.take_number)
    for _ in range(1000):
        outcome = DEMO.improvise(state, chance)(state, kit)
        state = outcome.state
        kinds |= {type(fact).__name__ for fact in outcome.facts}
    assert kinds >= {"Answered", "Inspired", "Rolled", "Compelled", "ConflictEnded", "GoalEnded", "GoalSet"}
    assert state.calendar.scenes > state.calendar.sessions > 1
    assert state.calendar.scenarios > 1
