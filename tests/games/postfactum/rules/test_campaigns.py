"""What holds throughout any legal campaign."""

import re

import pytest

from campaigns.games.postfactum.rules import corrections, encounters, facts
from campaigns.games.postfactum.rules.state import Phase, State
from tests.games.postfactum.rules import player
from tests.helpers.random_play import check_dump_and_load, random_campaign


@pytest.fixture(scope="module")
def played():
    steps = [step for seed in range(30) for step in random_campaign(player, seed, 120)]
    # Without these, the tests below would have nothing to check.
    kinds = {type(fact) for _, _, outcome in steps for fact in outcome.facts}
    assert kinds >= {facts.Formed, facts.Recruited, facts.CameHome, facts.Retired, facts.Died, facts.Encountered}
    meeting = [before.house_rules for before, _, outcome in steps if of_kind(outcome, facts.Encountered)]
    assert {each.own_resources for each in meeting} == {each.round_up for each in meeting} == {False, True}
    return steps


def of_kind(outcome, kind):
    return [fact for fact in outcome.facts if isinstance(fact, kind)]


def test_the_random_player_makes_every_move_and_meets_every_phase(played):
    assert {move.func.__name__ for _, move, _ in played} == {
        *("enlist", "rebuild", "take_ready_made", "form_party", "retire", "march", "raise_new_party"),
        *("add_danger", "add_dangers", "revise"),
        *("roll_reason", "roll_count", "depart", "face", "press_on", "settle", "arrive", "come_home", "level_up"),
        *("correct_adventurer", "correct_party", "set_house_rules"),
    }
    assert {state.phase for state, _, _ in played} == set(Phase)


def test_each_point_of_loss_is_accounted_for(played):
    for before, move, outcome in played:
        if move.func not in (encounters.face, encounters.press_on, encounters.settle):
            continue
        sp = {member.number: member.sp for member in before.party.members}
        for met in of_kind(outcome, facts.Encountered):
            tolls = met.blow.tolls
            assert [(toll.adventurer, toll.before) for toll in tolls] == [each for each in sp.items() if each[1]]
            assert met.loss == max(0, sum(met.roll.faces) - met.cover.total)
            dealt = sum(toll.lost + toll.cancelled for toll in tolls)
            assert dealt == met.loss or (dealt < met.loss and all(toll.died for toll in tolls))
            sp |= {toll.adventurer: toll.after for toll in tolls}
        assert sp == {member.number: member.sp for member in outcome.state.party.members}


def test_resources_are_conserved(played):
    for before, move, outcome in played:
        if move.func is corrections.correct_adventurer:
            continue
        held = sum(member.resources for member in before.party.members)
        for fact in outcome.facts:
            match fact:
                case facts.Formed():
                    held += sum(each.resources.total for each in fact.members)
                case facts.Recruited():
                    held += fact.recruit.resources.total
                case facts.CameHome():
                    held += sum(each.roll.total for each in fact.survivors)
                case facts.Retired():
                    held -= before.party.member(fact.adventurer).resources
                case facts.Died():
                    held -= fact.resources_lost
                case facts.Encountered():
                    held -= sum(toll.cancelled for toll in fact.blow.tolls)
                    if before.house_rules.own_resources:
                        assert all(toll.paid == toll.cancelled for toll in fact.blow.tolls)
        assert held == sum(member.resources for member in outcome.state.party.members)


def test_only_the_living_give_cover(played):
    for before, _, outcome in played:
        for met in of_kind(outcome, facts.Encountered):
            living = [member for member in before.party.members if member.sp]
            known = [each for member in living for each in member.expertise if met.danger in each.dangers]
            halves = sum(each.level * (1 if each.name else 2) for each in known)
            assert met.cover.total == (-(-halves // 2) if before.house_rules.round_up else halves // 2)


def test_every_state_and_fact_survives_dump_and_load(played):
    for _, _, outcome in played:
        check_dump_and_load(outcome, "postfactum", State)


def test_every_prompt_is_one_question_without_bookkeeping(played):
    facts = [fact for *_, outcome in played for fact in outcome.facts if fact.told_as]
    assert {fact.prompt.count("?") for fact in facts} == {1}
    assert not [fact.prompt for fact in facts if re.search(r"\b(SP|XP|Resources?|cover)\b", fact.prompt)]
