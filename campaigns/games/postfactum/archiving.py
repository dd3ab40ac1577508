"""What must hold in an imported Post Factum campaign, for its tables and its pages. None of it judges the play."""

from collections.abc import Sequence

from campaigns.games.postfactum import store
from campaigns.games.postfactum.rules.adventurers import in_order
from campaigns.games.postfactum.rules.facts import Arrived, Called, CameHome, Departed, Encountered, Wiped
from campaigns.games.postfactum.rules.forecast.journey import Journey, Leg
from campaigns.games.postfactum.rules.state import MAX_PARTY, MAX_RISK, MAX_TABLE, Adventurer, Expedition, State
from campaigns.journal.facts import Fact
from campaigns.play.engine.games import Archiving, Thing
from campaigns.play.rules.soundness import MAX_POINTS, require, rising, within

MAX_ENCOUNTERS = 6 * MAX_RISK


def things(state: State) -> list[Thing]:
    return [*state.dangers, state.party, *state.party.members, *([state.expedition] if state.expedition else [])]


def check_state(state: State) -> None:
    rising([danger.number for danger in state.dangers], ".dangers")
    dangers = {danger.number for danger in state.dangers}
    for at, member in enumerate(state.party.members):
        _check_member(member, dangers, f".party.members[{at}]")
        require(member.alive or state.departed, f".party.members[{at}].sp", "The dead are in a party only on the road.")
    require(state.party.members or not state.party.formed, ".party.members", "A party that is formed needs members.")
    if state.expedition:
        require(state.party.formed, ".expedition", "The party is not formed yet.")
        _check_expedition(state, state.expedition)


def _check_member(member: Adventurer, dangers: set[int], place: str) -> None:
    within(member.max_sp, 1, MAX_POINTS, f"{place}.max_sp")
    within(member.sp, 0, member.max_sp, f"{place}.sp")
    place += ".expertise"
    for each in member.expertise:
        within(each.level, 1, MAX_POINTS, place)
        rising(each.dangers, place)
        require(dangers.issuperset(each.dangers), place, "It names a danger that is not in the list.")
        require(each.broad or len(each.dangers) == 1, place, "One without a name is against one danger.")
    distinct = {each.name or each.dangers for each in member.expertise}
    require(len(distinct) == len(member.expertise), place, "One is listed twice.")
    require(member.expertise == in_order(member.expertise), place, "They must be in order of name, then of danger.")


def _check_expedition(state: State, away: Expedition) -> None:
    within(away.encounters, away.risk, 6 * away.risk, ".expedition.encounters")
    within(away.uncovered_rows, 0, MAX_TABLE, ".expedition.uncovered_rows")
    within(away.party_size, len(state.party.members) if away.route else 0, MAX_PARTY, ".expedition.party_size")
    require(len(away.route) in (0, away.encounters), ".expedition.route", "It needs a stop for each encounter.")
    within(away.faced, 0, len(away.route), ".expedition.faced")
    is_through = away.route and away.faced == len(away.route)
    require(is_through or not away.arrived, ".expedition.arrived", "The party is not past its last danger.")
    table = {danger.number for danger in state.table}
    for at, stop in enumerate(away.route):
        require(stop.danger in table, f".expedition.route[{at}].danger", "No danger on the table has this number.")
        within(stop.dice, 1, away.party_size + 1, f".expedition.route[{at}].dice")
    if away.roll:
        ahead = [(6, stop.dice) for stop in away.route[away.faced :][:1]]
        fits = ahead == [(away.roll.sides, len(away.roll.faces))]
        require(fits, ".expedition.roll", "These are not the dice of the stop that the party has reached.")


def check_fact(fact: Fact) -> None:
    if isinstance(fact, Departed):
        _check_journey(fact.journey)
    elif isinstance(fact, Encountered):
        within(len(fact.blow.tolls), 1, MAX_PARTY, ".blow.tolls")
        for at, toll in enumerate(fact.blow.tolls):
            within(toll.max_sp, 1, MAX_POINTS, f".blow.tolls[{at}].max_sp")
            within(toll.before, 0, toll.max_sp, f".blow.tolls[{at}].before")
            within(toll.after, 0, toll.before, f".blow.tolls[{at}].after")
            within(toll.paid, 0, MAX_POINTS, f".blow.tolls[{at}].paid")


def _check_journey(journey: Journey) -> None:
    """The chronicle works a forecast out from it."""
    within(journey.party_size, 1, MAX_PARTY, ".journey.party_size")
    within(len(journey.party), 1, journey.party_size, ".journey.party")
    within(journey.rows, 1, MAX_TABLE, ".journey.party[0].narrow")
    for at, each in enumerate(journey.party):
        place = f".journey.party[{at}]"
        within(each.sp, 1, MAX_POINTS, f"{place}.sp")
        within(each.resources, 0, 10**9, f"{place}.resources")
        require(len(each.narrow) == len(each.broad) == journey.rows, place, "It needs a level for each row.")
        for level in (*each.narrow, *each.broad):
            within(level, 0, MAX_POINTS, place)
    within(len(journey.legs), 1, MAX_ENCOUNTERS, ".journey.legs")
    for at, leg in enumerate(journey.legs):
        known = leg.row in range(journey.rows) and leg.dice in range(1, journey.party_size + 2) and leg.total is None
        require(known or leg == Leg(), f".journey.legs[{at}]", "It needs a row of the table and its dice, or nothing.")


def check_step(before: State | None, facts: Sequence[Fact], after: State) -> None:
    if before and before.party.number != after.party.number:
        had = {thing.number for thing in things(before)}
        kept = any(each.number in had for each in (*after.party.members, after.expedition) if each)
        require(not kept, "", "A new party has members, or an expedition, of the old one.")
    # The chronicle files each of these facts under the call and the departure before it.
    called, departed = bool(before and before.expedition), bool(before and before.departed)
    for fact in facts:
        if isinstance(fact, Called):
            called = True
        elif isinstance(fact, Departed):
            require(called, "", "The party sets out with no call before.")
            departed = True
        elif isinstance(fact, Encountered | Arrived | CameHome | Wiped):
            require(departed, "", "It tells of the road before the party has set out.")
    require(called or not after.expedition, "", "An expedition is called, and no entry says so.")
    require(departed or not after.departed, "", "The party has set out, and no entry says so.")


ARCHIVING = Archiving(things, check_state, check_fact, check_step, store.restore)
