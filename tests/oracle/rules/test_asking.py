from dataclasses import replace

import pytest

from campaigns.games.postfactum.rules import encounters, homecoming, setting_out
from campaigns.games.postfactum.rules.state import Phase
from campaigns.play.rules import asking
from campaigns.play.rules.asking import Raised
from campaigns.play.rules.changes import set_house_rules
from oracle.rules.answers import Answer, Odds
from oracle.rules.surprises import SurpriseRules
from oracle.tables.inspiration import words
from tests.games.postfactum.rules.scenes import FIGHT, at_home, members, on_road
from tests.helpers.moving import make, refused
from tests.helpers.stages import face_and_reopen
from tests.oracle.rules.asker import BLANKS, MINUS, PLAIN, PLUS, df

HOME = at_home(members(6))


def ask(state, faces, text="Is it locked?", **choices):
    return make(asking.ask, state, *faces, text=text, odds=Odds.EVEN, **choices)


def factor(state):
    return state.oracle.tension.factor


def test_a_plain_answer_rolls_nothing_more_and_invites_nothing():
    outcome = ask(HOME, (1, -1, 1, 1))
    (fact,) = outcome.facts
    assert (fact.caption, fact.roll.faces, fact.chosen) == ("Is it locked? Yes", (1, -1, 1, 1), False)
    assert (fact.surprise_rolls, fact.told_as, fact.prompt, outcome.state.oracle.offer) == ((), "", "", None)


def test_a_modifier_stays_on_offer_until_the_next_or_the_end_of_the_scene():
    first = ask(HOME, MINUS)
    assert first.facts[0].prompt == "Which disadvantage in the scene explains the minus?"
    state = ask(first.state, PLAIN).state
    assert state.oracle.offer.answer == Answer(False, -1)
    assert ask(state, PLUS).state.oracle.offer.answer == Answer(True, 1)
    assert asking.close_scene(state)[0].oracle.offer is None


def test_a_surprise_is_announced_and_tied_to_the_question():
    (fact,) = ask(HOME, (*df(-1, 3), 1)).facts
    assert fact.spoken.endswith("No, but something goes your way. A minor surprise, bad")
    assert fact.prompt == "Who is caught off guard by this no?"


@pytest.mark.parametrize(("yes", "answer"), [(True, "Yes--"), (False, "No++")])
def test_four_blanks_wait_for_a_choice_and_the_surprise_rolls_follow_it(yes, answer):
    waiting = ask(HOME, BLANKS)
    assert (waiting.facts, waiting.state.oracle.tension.rolled) == ((), False)
    refused("Four blanks are waiting", asking.ask, waiting.state, text="", odds=Odds.GOOD)
    chosen = make(asking.choose, waiting.state, *df(0, 1), yes=yes)
    (fact,) = chosen.facts
    assert (str(fact.answer), fact.chosen, [each.total for each in fact.surprise_rolls]) == (answer, True, [0, 1])
    assert [str(each.answer) for each in chosen.state.oracle.recent] == [answer]
    refused("No answer is waiting", asking.choose, chosen.state, yes=yes)


def test_a_follow_up_and_an_inspiration_name_the_answer_that_raised_them():
    first = ask(HOME, PLUS)
    raised = Raised(first.facts[0].question, "Is it locked?", Answer(True, 1))
    assert ask(first.state, PLAIN, "A key?", follows=raised.question).facts[0].follows == raised
    inspired = make(asking.inspire, first.state, 1, 100, tables=("action", "theme"), follows=raised.question)
    assert (inspired.state, inspired.facts[0].follows) == (first.state, raised)
    assert inspired.facts[0].caption == f"Inspiration: {words('action')[0]}; {words('theme')[-1]}"


def test_the_fifth_answer_back_can_be_followed_up_even_through_four_blanks_and_the_sixth_cannot():
    state, numbers = HOME, []
    for at in range(6):
        outcome = ask(state, PLAIN, f"Question {at}")
        state, numbers = outcome.state, [*numbers, outcome.facts[0].question]
    assert [each.number for each in asking.followable(state)] == numbers[1:]
    refused("too far back", asking.ask, state, text="", odds=Odds.EVEN, follows=numbers[0])
    waiting = ask(state, BLANKS, follows=numbers[1]).state
    assert make(asking.choose, waiting, *df(0, 0), yes=True).facts[0].follows.text == "Question 1"


def test_the_factor_is_corrected_within_its_bounds():
    outcome = make(asking.correct_factor, HOME, factor=4)
    assert (factor(outcome.state), str(outcome.facts[0].changes[0])) == (4, "Surprise Factor from 0 to 4")
    for wrong in (-1, 5):
        assert refused("from 0 to 4", asking.correct_factor, HOME, factor=wrong) == "factor"
    refused("Nothing is changed", asking.correct_factor, HOME, factor=0)


def test_hacks_2_and_3_exclude_each_other():
    both = SurpriseRules(single_roll=True, single_roll_raised=True)
    assert refused("Hacks 2 and 3", set_house_rules, HOME, game=HOME.house_rules, oracle=both) == "single_roll_raised"


@pytest.mark.parametrize(("rolled", "phase"), [((), Phase.ROAD), ((2, 3), Phase.DECIDING)])
def test_on_an_expedition_the_oracle_changes_nothing_but_itself(rolled, phase):
    before = on_road(members(6, 4, resources=(2, 1)), rolled=rolled, xp=3)
    state = ask(before, (*df(-4, 4), 5)).state
    state = make(asking.choose, ask(state, BLANKS).state, *df(4), 1, *df(0), yes=True).state
    assert (state.phase, state.oracle.tension.surprised) == (phase, True)
    assert replace(state, oracle=before.oracle) == before


def test_the_departure_each_encounter_and_the_homecoming_are_scenes():
    state = on_road(members(6, resources=[2]), (FIGHT, 1), (FIGHT, 1))
    factors = []
    for _ in range(2):
        state = make(face_and_reopen, ask(state, PLUS).state, 1).state
        factors.append(factor(state))
        # Asked while the roll waits and again after it: still one scene.
        state = make(encounters.settle, ask(state, PLUS).state, spending={}).state
        factors.append(factor(state))
    home = make(homecoming.come_home, make(homecoming.arrive, state).state, 1, safe_place="The inn")
    called = make(setting_out.roll_reason, ask(home.state, PLUS).state, 1)
    assert [*factors, factor(home.state), factor(called.state)] == [1, 1, 2, 2, 3, 4]
    assert [fact.kind for fact in home.facts] == ["postfactum.home"]


def test_encounters_without_a_question_leave_the_factor_and_the_journal_alone():
    outcome = make(encounters.press_on, on_road(members(6), (FIGHT, 1), (FIGHT, 1)), 1, 1)
    assert (factor(outcome.state), [fact.kind for fact in outcome.facts]) == (0, ["postfactum.encountered"] * 2)


def test_by_hack_7_pressing_on_raises_the_factor_for_each_encounter():
    state = on_road(members(6), *[(FIGHT, 1)] * 3).with_oracle(house_rules=SurpriseRules(always_rises=True))
    assert factor(make(encounters.press_on, state, 1, 1, 1).state) == 3
