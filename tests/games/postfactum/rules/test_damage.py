from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaigns.games.postfactum.rules.damage import can_spend, deal, keep_alive, loss, rescue
from campaigns.games.postfactum.rules.state import HouseRules
from campaigns.play.rules.moves import IllegalMove
from tests.games.postfactum.rules.scenes import ANN, BO, CY, DI, members

SHARED, OWN = HouseRules(), HouseRules(own_resources=True)
PARTIES = st.lists(st.tuples(st.integers(1, 4), st.integers(0, 3)), min_size=1, max_size=4)


def tolls(blow, figure):
    return [getattr(toll, figure) for toll in blow.tolls]


@pytest.mark.parametrize(
    ("before", "points", "after"),
    [
        ([6, 6, 6, 6], 7, [3, 4, 5, 5]),
        ([6, 6, 6], 1, [5, 6, 6]),
        ([1, 6, 6], 3, [0, 5, 5]),
        ([2, 1, 6], 6, [0, 0, 3]),
        ([6], 9, [0]),
        ([6, 6], 0, [6, 6]),
    ],
)
def test_worked_cases(before, points, after):
    assert tolls(deal(members(*before), points, {}, SHARED), "after") == after


def test_worked_case_of_keeping_everyone_alive():
    party = members(1, 2, 3, 3, resources=(0, 0, 0, 7))
    spending = keep_alive(party, 12)
    assert spending == {ANN: 4, BO: 2, CY: 1, DI: 0}
    blow = deal(party, 12, spending, SHARED)
    assert (tolls(blow, "after"), blow.spent) == ([1, 1, 1, 1], 7)
    assert rescue(party, 12, SHARED) == blow


def test_loss_is_never_negative():
    assert (loss(9, 4), loss(3, 4)) == (5, 0)


def test_a_cancelled_point_is_used_up_and_not_passed_on():
    assert tolls(deal(members(6, 6, resources=(2,)), 3, {ANN: 2}, SHARED), "after") == [6, 5]


def test_nothing_is_spent_on_a_point_that_is_never_dealt():
    assert tolls(deal(members(6, 6, resources=(5, 5)), 2, {ANN: 5, BO: 5}, SHARED), "paid") == [2, 0]


@pytest.mark.parametrize(
    ("held", "wanted", "paid"),
    [((1, 5, 9), 1, [1, 0, 0]), ((1, 5, 9), 2, [1, 0, 1]), ((0, 3, 3), 1, [0, 1, 0]), ((0, 3, 3), 2, [0, 1, 1])],
)
def test_own_resources_go_first_then_those_of_whoever_holds_most(held, wanted, paid):
    assert tolls(deal(members(6, 6, 6, resources=held), 2, {ANN: wanted}, SHARED), "paid") == paid


def test_someone_who_has_just_died_can_still_pay_and_the_rest_is_lost():
    party = members(1, 1, resources=(4, 0))
    after = deal(party, 2, {BO: 1}, SHARED).dealt_to(party)
    assert [(each.sp, each.resources) for each in after] == [(0, 0), (1, 0)]


@pytest.mark.parametrize(
    ("spending", "rules", "words"),
    [
        ({ANN: 4}, SHARED, "Spend at most 3"),
        ({ANN: 2}, OWN, "Ann holds 1 Resource, not 2"),
        ({ANN: -1}, SHARED, "dealt to the living"),
        ({DI: 1}, SHARED, "dealt to the living"),
    ],
)
def test_illegal_spending(spending, rules, words):
    with pytest.raises(IllegalMove, match=words):
        deal(members(6, 6, resources=(1, 2)), 9, spending, rules)


def test_there_is_a_decision_only_where_a_resource_could_cancel_a_point():
    party = members(6, 6, resources=(0, 1))
    assert [can_spend(party, points, SHARED) for points in (0, 2)] == [False, True]
    assert [can_spend(party, points, OWN) for points in (2, 3)] == [False, True]
    assert not can_spend(members(6, 6), 5, SHARED)


@settings(max_examples=400)
@given(PARTIES, st.integers(0, 22), st.sampled_from([SHARED, OWN]))
# The front cannot be saved, but by lasting a point longer saves the other.
@example([(1, 1), (2, 0)], 3, OWN)
@example([(1, 2), (3, 0)], 6, OWN)
def test_rescue_saves_as_many_as_brute_force_for_as_little(figures, points, rules):
    sp, held = zip(*figures, strict=True)
    party = members(*sp, resources=held)
    limits = held if rules.own_resources else [sum(held)] * len(party)
    ways = (way for way in product(*(range(limit + 1) for limit in limits)) if sum(way) <= sum(held))
    blows = (deal(party, points, dict(enumerate(way, ANN)), rules) for way in ways)
    found = rescue(party, points, rules)
    assert (len(found.dead), found.spent) == min((len(blow.dead), blow.spent) for blow in blows)
    assert deal(party, points, found.spending, rules) == found
