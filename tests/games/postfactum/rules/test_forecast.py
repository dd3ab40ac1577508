"""The forecast beside brute force over the functions that play uses."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from campaigns.games.postfactum.rules import damage
from campaigns.games.postfactum.rules.cover import cover
from campaigns.games.postfactum.rules.forecast import exact, odds, simulation
from campaigns.games.postfactum.rules.forecast.journey import journey, road_ahead
from campaigns.games.postfactum.rules.homecoming import experience
from campaigns.games.postfactum.rules.state import HouseRules
from campaigns.play.rules.moves import IllegalMove
from tests.games.postfactum.rules.scenes import CURSE, FIGHT, LOST, broad, members, narrow, on_road

TABLE = (FIGHT, LOST, CURSE)
under_each_rule = pytest.mark.parametrize(
    "house_rules",
    [{"own_resources": own, "round_up": up} for own, up in product((False, True), repeat=2)],
    ids=["shared-down", "shared-up", "own-down", "own-up"],
)


def generated(chance, size):
    """Weak enough to list every state, and skilled enough that cover matters."""
    knows = [[narrow(chance.choice(TABLE[:2]), chance.randint(0, 6)), broad(chance.randint(0, 5))] for _ in range(size)]
    sp, held = ([chance.randint(*span) for _ in range(size)] for span in ((1, 5), (0, 3)))
    return members(*sp, resources=held, expertise=knows)


@cache
def totals(dice):
    counts = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return {total: count / 6**dice for total, count in counts.items()}


@cache
def dealt(living, points, rules):
    """Point by point: where the newest would kill, play is asked whether a Resource may cancel it."""
    if not points:
        return damage.deal(living, 0, {}, rules)
    before = dealt(living, points - 1, rules)
    blow = damage.deal(living, points, before.spending, rules)
    for old, new in zip(before.tolls, blow.tolls, strict=True):
        if new.died and not old.died:
            try:
                return damage.deal(living, points, {**before.spending, new.adventurer: new.cancelled + 1}, rules)
            except IllegalMove:
                break
    return blow


@cache
def encounter(living, rules, dangers, dice, total):
    after = Counter()
    for danger, count in product(dangers, dice):
        against = cover(living, danger, rules).total
        for rolled, chance in ({total: 1} if total else totals(count)).items():
            after[damage.loss(rolled, against)] += chance / len(dangers) / len(dice)
    return [
        (tuple(each for each in dealt(living, loss, rules).dealt_to(living) if each.alive), chance)
        for loss, chance in after.items()
    ]


def walked(living, rules, legs):
    """The chance of each party after 0, 1, 2… legs. A leg is its possible dangers and dice, and its total if known."""
    history = [{living: 1.0}]
    for leg in legs:
        after = Counter()
        for party, chance in history[-1].items():
            for left, step in encounter(party, rules, *leg) if party else [((), 1)]:
                after[left] += chance * step
        history.append(after)
    return history


def unrolled(size):
    return TABLE, range(1, size + 2), None


def chances(living, ends):
    """In the order of Odds.chances."""

    def of(holds):
        return sum(chance for party, chance in ends.items() if holds([each.name for each in party]))

    return [
        of(lambda names: len(names) == len(living)),
        of(lambda names: 0 < len(names) < len(living)),
        of(lambda names: not names),
        *(of(lambda names, each=each: each.name in names) for each in living),
    ]


@under_each_rule
@pytest.mark.parametrize("seed", range(6))
def test_a_plan_equals_brute_force(seed, house_rules):
    size, rules = 1 + seed % 3, HouseRules(**house_rules)
    party = generated(random.Random(seed), size)
    plan = odds.plan(journey(party, TABLE, rules), 2)
    history = walked(party, rules, [unrolled(size)] * 12)
    uncovered = sum(cover(party, danger, rules).uncovered for danger in TABLE)
    assert (plan.margin, [risk.dice for risk in plan.risks]) == (0, [1, 2])
    for risk in plan.risks:
        ends, xp = Counter(), 0
        for length, weight in totals(risk.dice).items():
            for left, chance in history[length].items():
                ends[left] += weight * chance
                xp += weight * chance * experience(risk.dice, uncovered, length, size).total if left else 0
        assert risk.odds.chances == pytest.approx(chances(party, ends), abs=1e-12)
        assert risk.expected_xp == pytest.approx(xp, abs=1e-12)


@under_each_rule
@pytest.mark.parametrize("hidden", [False, True], ids=["known", "hidden"])
@pytest.mark.parametrize("waiting", [False, True], ids=["between", "waiting"])
def test_the_road_ahead_equals_brute_force(house_rules, hidden, waiting):
    for seed in range(6):
        chance = random.Random(seed)
        party = generated(chance, 3)
        if seed % 2:
            # The dead give no cover, but still count toward the dice of an encounter.
            party = (replace(party[0], sp=0, resources=0), *party[1:])
        route = [(chance.choice(TABLE), chance.randint(1, 2)) for _ in range(4)]
        faces = tuple(chance.randint(1, 6) for _ in range(route[1][1] * waiting))
        state = on_road(party, *route, rolled=faces, **house_rules).with_table(TABLE)
        state = state.with_expedition(faced=1, hidden=hidden)
        legs = [unrolled(3) if hidden else ((danger,), (dice,), None) for danger, dice in route[1:]]
        if waiting:
            legs[0] = (route[1][:1], route[1][1:], sum(faces))
        ends = walked(state.party.living, state.house_rules, legs)[-1]
        found = odds.prospect(road_ahead(state))
        assert found.margin == 0
        assert found.odds.chances == pytest.approx(chances(state.party.living, ends), abs=1e-12), seed


def test_one_broad_level_rounded_down_gives_no_cover_but_costs_the_xp_of_an_uncovered_row():
    skilled, unskilled = (
        odds.plan(journey(members(9, expertise=[[broad(level)]]), TABLE, HouseRules()), 1).risks[0] for level in (1, 0)
    )
    assert skilled.odds == unskilled.odds
    assert unskilled.expected_xp - skilled.expected_xp == pytest.approx(2 * skilled.odds.someone_home)


def sturdy(**house_rules):
    party = members(9, 6, 7, resources=(5, 1, 3), expertise=([narrow(FIGHT, 6)], [broad(3)], [narrow(LOST, 5)]))
    return journey(party, TABLE, HouseRules(**house_rules))


def test_the_simulation_is_seeded():
    legs = sturdy().unseen(2)
    first = simulation.survivors(legs)
    assert (first == simulation.survivors(legs)).all()
    assert (first != simulation.survivors(legs, seed=1)).any()


@under_each_rule
def test_a_simulated_plan_is_within_its_margin_of_the_exact_one(monkeypatch, house_rules):
    truth = odds.plan(sturdy(**house_rules), 2)
    monkeypatch.setattr(exact, "MAX_MOVES", 0)
    guess = odds.plan(sturdy(**house_rules), 2)
    assert truth.margin == 0 < guess.margin <= 0.005
    for simulated, worked in zip(guess.risks, truth.risks, strict=True):
        assert simulated.odds.chances == pytest.approx(worked.odds.chances, abs=guess.margin)


def test_the_margin_holds_for_about_95_seeds_in_100(monkeypatch):
    state = on_road(members(6, 5, resources=(2, 1)), (CURSE, 2), (FIGHT, 2), rolled=(3, 3)).with_table(TABLE)
    legs = road_ahead(state)
    wiped = exact.survivors(legs)[-1, 0]
    monkeypatch.setattr(simulation, "TRIALS", 1000)
    guesses = [simulation.survivors(legs, seed)[-1, 0] for seed in range(400)]
    assert 0.92 <= sum(abs(each - wiped) <= simulation.margin(each) for each in guesses) / 400 <= 0.98


@pytest.mark.parametrize(
    "party",
    [members(*[30] * 12, resources=[3] * 12), members(*[999] * 12), members(*[12] * 6, resources=[9] * 6)],
    ids=["large", "too large to number", "own resources"],
)
def test_a_party_with_too_many_states_is_simulated_to_half_a_point(party):
    plan = odds.plan(journey(party, TABLE, HouseRules(own_resources=True)), 3)
    assert 0 < plan.margin <= 0.005
    assert simulation.margin(0.5) <= 0.005
