import random

import pytest

from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.play.rules import asking
from oracle.models import Oracle, OracleRoll
from oracle.rules.answers import Odds
from tests.games.postfactum.rules import player
from tests.helpers.playing import at_home, play, present, undo
from tests.helpers.round_trip import FOUR_BLANKS, play_then_undo_everything
from tests.oracle.rules import asker
from tests.oracle.rules.asker import BLANKS, MINUS, PLAIN, df


def ask(campaign, faces, text="Is it locked?", **choices):
    return play(campaign, asking.ask, *faces, text=text, odds=Odds.EVEN, **choices)


def stored(*columns):
    return list(OracleRoll.objects.order_by("number").values_list(*columns))


def test_each_roll_is_a_row_until_it_is_undone(owner):
    campaign = at_home(owner)
    first = ask(campaign, MINUS)[0].fact.question
    ask(campaign, (1, -1, 1, 1), "A key?", follows=first)
    rows = [("Is it locked?", "even", "---0", "No-", 0), ("A key?", "even", "+-++", "Yes", first)]
    for left in (2, 1, 0):
        assert stored("question", "odds", "faces", "answer", "follows") == rows[:left]
        assert present(campaign).oracle.tension.rolled == bool(left)
        undo(campaign)


def test_four_blanks_wait_in_the_store_and_again_when_the_choice_is_undone(owner):
    campaign = at_home(owner)
    ask(campaign, BLANKS)
    waiting = present(campaign)
    play(campaign, asking.choose, *df(0, 0), yes=False)
    assert (stored("faces", "answer"), present(campaign).oracle.waiting) == ([("0000", "No++")], None)
    undo(campaign)
    assert (stored("faces", "answer"), campaign.waiting) == ([("0000", "")], FOUR_BLANKS)
    assert (present(campaign), waiting.oracle.waiting.text) == (waiting, "Is it locked?")


def test_rolls_outlast_the_oracles_memory_and_come_back_into_it_on_undo(owner):
    campaign = at_home(owner)
    for at in range(8):
        before = present(campaign)
        ask(campaign, PLAIN, str(at))
    assert len(present(campaign).oracle.recent) < len(stored("question")) == 8
    undo(campaign)
    assert (present(campaign), stored("question")) == (before, [(str(at),) for at in range(7)])


def test_an_oracle_goes_with_its_campaign_and_no_other(owner):
    doomed, other = at_home(owner), at_home(owner)
    ask(doomed, PLAIN, "Doomed?")
    ask(other, PLAIN, "Kept?")
    doomed.delete()
    assert (stored("question"), Oracle.objects.count()) == ([("Kept?",)], 1)
    owner.delete()
    assert (stored("question"), Oracle.objects.count()) == ([], 0)


@pytest.mark.slow
def test_questions_among_expeditions_are_stored_and_undone_exactly(owner):
    def choose(state, chance):
        return (
            chance.choice(list(asker.moves(state, chance))) if chance.random() < 0.5 else player.choose(state, chance)
        )

    # Its roll has a number that the other campaign's undos pass over.
    ask(at_home(owner), PLAIN)
    chance = random.Random(1)
    play_then_undo_everything(owner, POST_FACTUM, player.first_state(chance), choose, chance, 50)
