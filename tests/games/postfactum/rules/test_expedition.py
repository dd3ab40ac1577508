from dataclasses import replace

import pytest

from campaigns.games.postfactum.rules import encounters, homecoming, levelling, party, prompts, setting_out
from campaigns.games.postfactum.rules.cover import CoverShift
from campaigns.games.postfactum.rules.state import Danger, Phase, Stop
from campaigns.play.rules.moves import Kit
from oracle.dice import DiceNeeded, HandDice
from tests.games.postfactum.rules.scenes import (
    ANN,
    BO,
    CURSE,
    FIGHT,
    HUNGER,
    LOST,
    at_home,
    broad,
    each,
    members,
    narrow,
    on_road,
)
from tests.helpers.moving import make, refused

FIGHTER = [[narrow(FIGHT, 6)]]
TABLE = [FIGHT, CURSE]


def called(xp=0, **house_rules):
    return make(setting_out.roll_reason, at_home(members(6, 6, expertise=FIGHTER), xp, **house_rules), 1).state


def counted(xp=0, **house_rules):
    return make(setting_out.roll_count, called(xp, **house_rules), 2, risk=1, table=TABLE).state


@pytest.mark.parametrize("face", range(1, 7))
def test_the_call_draws_on_the_safe_place_and_the_expertise(face):
    (fact,) = make(setting_out.roll_reason, at_home(members(6, expertise=FIGHTER)), face).facts
    assert fact.reason == prompts.REASONS[face]
    assert all(words in fact.prompt for words in ("the inn", "Ann", "Battle training"))


def test_x_runs_from_1_to_10_and_its_square_is_the_multiplier():
    for risk in (0, 11):
        assert refused("1 to 10", setting_out.roll_count, called(), risk=risk, table=TABLE) == "risk"
    outcome = make(setting_out.roll_count, called(), *[6] * 10, risk=10, table=TABLE)
    assert (outcome.state.away.encounters, outcome.facts[0].multiplier) == (60, 100)


@pytest.mark.parametrize(("table", "words"), [([], "1 to 100"), ([FIGHT], "nobody has expertise"), ([99], "not in")])
def test_an_illegal_table_is_refused_at_both_rolls(table, words):
    refused(words, setting_out.roll_count, called(), risk=1, table=table)
    refused(words, setting_out.depart, counted(), table=table)


def test_a_table_has_at_most_100_distinct_rows():
    state = replace(called(), dangers=tuple(Danger(n, str(n), "Luck") for n in range(1, 102)))
    assert len(setting_out.table_rows(state, [1, *range(1, 101)])) == 100
    refused("that is 101", setting_out.roll_count, state, risk=1, table=range(1, 102))


def test_the_table_can_change_until_the_route_is_rolled():
    outcome = make(setting_out.depart, counted(), 2, 2, 3, 1, table=[FIGHT, LOST, HUNGER])
    assert outcome.state.away.route == (Stop(LOST, 3), Stop(LOST, 1))
    assert outcome.state.away.uncovered_rows == 2
    assert [stop.danger for stop in outcome.facts[0].route] == ["Getting lost"] * 2
    refused("rolled once", setting_out.depart, outcome.state, table=TABLE)


@pytest.mark.parametrize(("typed", "asked"), [([], "2d2"), (["1 2"], "2d3")])
def test_the_route_asks_for_the_tables_die_and_then_one_above_the_partys_size(typed, asked):
    with pytest.raises(DiceNeeded, match=asked):
        setting_out.depart(counted(), Kit(HandDice(typed), int), table=TABLE)


def test_house_rule_of_a_hidden_route_keeps_it_out_of_the_journal():
    outcome = make(setting_out.depart, counted(hidden_route=True), 1, 2, 1, 1, table=TABLE)
    assert (outcome.facts[0].route, outcome.state.away.hidden, len(outcome.state.away.route)) == ((), True, 2)


@pytest.mark.parametrize(("expires", "kept", "lost"), [(False, 5, 0), (True, 0, 5)])
def test_leftover_xp_is_kept_unless_the_house_rule_takes_it_at_departure(expires, kept, lost):
    outcome = make(setting_out.depart, counted(5, xp_expires=expires), 1, 2, 1, 1, table=TABLE)
    assert (outcome.state.party.xp, outcome.facts[0].xp_lost) == (kept, lost)


def test_a_roll_waits_for_the_decision_and_cannot_be_made_again():
    outcome = make(encounters.face, on_road(members(3, resources=[1])), 1, 2)
    assert (outcome.state.phase, outcome.facts, each(outcome.state, "sp")) == (Phase.DECIDING, (), [3])
    refused("roll is waiting", encounters.face, outcome.state)
    state = make(encounters.settle, outcome.state, spending={ANN: 1}).state
    assert (each(state, "sp"), each(state, "resources")) == ([1], [0])
    refused("after a danger’s roll", encounters.settle, state, spending={})


def test_the_dying_cover_this_encounter_but_not_the_next():
    state = on_road(members(1, 6, 6, expertise=FIGHTER), (FIGHT, 2), (FIGHT, 2))
    first = make(encounters.face, state, 3, 4)
    met, died = first.facts
    assert (met.loss, died.new_front, died.cover_lost) == (1, "Bo", (CoverShift("Physical attacks", 6, 0),))
    assert each(make(encounters.face, first.state, 1, 2).state, "sp") == [0, 4, 5]


def test_the_resources_of_someone_already_dead_cannot_be_spent():
    state = on_road(members(0, 6, resources=(5, 1)), rolled=(2, 2))
    refused("holds 1", encounters.settle, state, spending={BO: 2})


def test_pressing_on_spends_nothing_and_stops_at_a_roll_that_would_kill():
    outcome = make(encounters.press_on, on_road(members(6, resources=[3]), *[(CURSE, 1)] * 4), 2, 3, 1)
    assert (outcome.state.phase, len(outcome.facts)) == (Phase.DECIDING, 2)
    assert (each(outcome.state, "sp"), each(outcome.state, "resources")) == ([1], [3])


def test_pressing_on_stops_after_a_death_that_nothing_could_prevent():
    state = make(encounters.press_on, on_road(members(1, 6), *[(CURSE, 1)] * 3), 1).state
    assert (state.phase, state.away.faced) == (Phase.ROAD, 1)


def test_the_prompt_differs_each_time_that_a_danger_repeats():
    state = on_road(members(6, expertise=FIGHTER), *[(FIGHT, 1)] * 8)
    asked = [fact.prompt for fact in make(encounters.press_on, state, *[1] * 8).facts]
    assert len(set(asked[:5])) == 5
    assert all(asked[at] != asked[at + 1] for at in range(7))


def test_a_wipe_loses_the_pool_and_a_new_party_follows():
    outcome = make(encounters.face, on_road(members(1, 1), xp=7), 6, 6)
    assert [fact.told_as for fact in outcome.facts] == ["story", "epitaph", "epitaph", "epilogue"]
    assert (outcome.state.party.xp, outcome.facts[-1].xp_lost) == (0, 7)
    refused("party is dead", homecoming.come_home, outcome.state, safe_place="The inn")
    state = make(party.raise_new_party, outcome.state).state
    assert (state.phase, state.party.members, state.expeditions, len(state.dangers)) == (Phase.MUSTER, (), 1, 12)


def test_there_is_no_retreat():
    refused("no retreat", homecoming.come_home, on_road(members(6)), safe_place="The inn")
    refused("nobody of the last one", party.raise_new_party, on_road(members(6)))


def test_worked_case_of_xp_counts_the_party_and_the_table_as_they_were_at_departure():
    state = at_home(members(1, 6, 6, 6, expertise=[[narrow(LOST, 6)], [narrow(FIGHT, 6)]]), xp=2)
    state = make(setting_out.roll_reason, state, 1).state
    table = [FIGHT, LOST, CURSE]
    state = make(setting_out.roll_count, state, 4, 5, risk=2, table=table).state
    state = make(setting_out.depart, state, *[1] * 9, 2, *[1] * 8, table=table).state
    state = make(encounters.face, state, 3, 4).state
    state = make(encounters.press_on, state, *[1] * 8).state
    refused("arrive first", homecoming.come_home, state, safe_place="The inn")
    arrival = make(homecoming.arrive, state)
    assert arrival.state.party == state.party
    outcome = make(homecoming.come_home, arrival.state, 1, 1, 1, safe_place="The inn")
    xp = outcome.facts[0].xp
    assert (xp.base, xp.multiplier, xp.uncovered_rows, xp.beyond_size, xp.total) == (1, 4, 1, 5, 11)
    assert (outcome.state.party.xp, outcome.facts[0].lost) == (13, ("Ann",))


def test_a_short_route_takes_no_xp_away():
    assert homecoming.experience(1, 1, 2, 4).total == 3


def test_survivors_rest_and_add_d6_to_what_they_kept():
    state = on_road(members(2, 0, 5, resources=(3, 0, 0))).with_expedition(faced=1, arrived=True)
    state = state.with_member(replace(state.party.member(ANN), max_sp=8))
    state = make(homecoming.come_home, state, 4, 1, safe_place="A cave").state
    assert (each(state, "sp"), each(state, "resources"), state.party.safe_place) == ([8, 6], [7, 1], "A cave")


def test_worked_case_of_three_purchases():
    state, pools = at_home(members(6, expertise=FIGHTER), xp=9), []
    for expertise in (None, narrow(FIGHT, 6), broad(0)):
        state = make(levelling.level_up, state, number=ANN, expertise=expertise).state
        pools.append(state.party.xp)
    ann = state.party.member(ANN)
    assert pools == [8, 6, 3]
    assert (ann.level, ann.max_sp, ann.sp, ann.expertise) == (3, 7, 7, (narrow(FIGHT, 7), broad(1)))
    refused("costs 4 XP", levelling.level_up, state, number=ANN, expertise=None)


@pytest.mark.parametrize("expertise", [narrow(FIGHT, 0), narrow(FIGHT, 9), narrow(LOST, 2)])
def test_an_expertise_rises_one_level_at_a_time(expertise):
    state = at_home(members(6, expertise=FIGHTER), xp=9)
    refused("one level at a time", levelling.level_up, state, number=ANN, expertise=expertise)


def test_xp_is_not_spent_on_the_road():
    refused("safe place", levelling.level_up, on_road(members(6), xp=9), number=ANN, expertise=None)


@pytest.mark.parametrize(("level", "shifts"), [(2, 0), (3, 4)])
def test_a_purchase_tells_whether_it_changes_any_cover(level, shifts):
    state = at_home(members(6, expertise=[[broad(level)]]))
    assert len(levelling.purchase(state, state.party.member(ANN), broad(level)).cover) == shifts


def test_a_roll_that_kills_nobody_settles_at_once_and_reopens_as_it_fell():
    before = on_road(members(6, 6, resources=[1]))
    outcome = make(encounters.face, before, 1, 2)
    assert (each(outcome.state, "sp"), each(outcome.state, "resources")) == ([4, 5], [1, 0])
    reopened = encounters.reopened(outcome.state, outcome.facts[0])
    assert (reopened.phase, reopened.party, reopened.away.roll.faces) == (Phase.DECIDING, before.party, (1, 2))


@pytest.mark.parametrize(
    "party",
    [members(6), members(6, resources=[1], expertise=[[narrow(CURSE, 6)]]), members(1, 6)],
    ids=["nothing to spend", "no loss", "a death"],
)
def test_only_a_roll_that_is_worth_spending_on_reopens(party):
    outcome = make(encounters.face, on_road(party), 1, 2)
    assert encounters.reopened(outcome.state, outcome.facts[0]) is None
