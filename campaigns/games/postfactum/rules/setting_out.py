"""From the call to the departure: the reason, Xd6, the danger table and the route."""

from collections.abc import Collection
from dataclasses import replace

from campaigns.common.wording import one_of
from campaigns.games.postfactum.rules import suggestions
from campaigns.games.postfactum.rules.cover import covers
from campaigns.games.postfactum.rules.facts import Called, Counted, Departed, Row, Strength, Waypoint
from campaigns.games.postfactum.rules.forecast.journey import road_ahead
from campaigns.games.postfactum.rules.homecoming import multiplier
from campaigns.games.postfactum.rules.prompts import REASONS
from campaigns.games.postfactum.rules.state import MAX_RISK, MAX_TABLE, Expedition, Phase, State, Stop
from campaigns.play.rules import asking
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome


def check_call(state: State) -> None:
    state.require(Phase.HOME, rule="A call comes to a party that is resting at its safe place.")


def roll_reason(state: State, kit: Kit) -> Outcome[State]:
    check_call(state)
    # The departure is a scene. Whatever was asked before the very first belongs to it.
    state = asking.next_scene(state) if state.expeditions else state
    roll = kit.roll(1, 6, "the reason for the expedition")
    party = state.party
    # The members take turns at being the one whom the prompts name.
    named = one_of(party.members, state.expeditions)
    expedition = Expedition(kit.take_number(), roll.total, seeker=named.number)
    best = max(named.expertise, key=lambda each: each.level, default=None)
    fact = Called(
        expedition.number,
        state.expeditions + 1,
        roll,
        state.lore.reason(roll.total) or REASONS[roll.total],
        party.safe_place,
        named.name,
        state.title_of(best) if best else "",
        is_own_reason=bool(state.lore.reason(roll.total)),
        is_in_chapter=party.has_chapter,
    )
    state = replace(state.with_party(has_chapter=False), expedition=expedition, expeditions=fact.ordinal)
    return Outcome(state.with_table(suggestions.table(state)), "the reason roll", (fact,))


def table_rows(state: State, table: Collection[int]) -> tuple[Row, ...]:
    """The rows of a legal danger table."""
    chosen = {state.danger(number) for number in table}
    cover = covers(state)
    if not 1 <= len(chosen) <= MAX_TABLE:
        raise IllegalMove(f"A danger table has 1 to {MAX_TABLE} rows; that is {len(chosen)}.", "table")
    if not any(cover[danger].uncovered for danger in chosen):
        spare = next((danger for danger in state.dangers if cover[danger].uncovered), None)
        mend = f"Tick one such as {spare.name}." if spare else "The party covers them all, so add one of your own."
        raise IllegalMove(f"At least one row must be a danger in which nobody has expertise. {mend}", "table")
    return tuple(Row(each.name, cover[each].total, cover[each].uncovered) for each in state.dangers if each in chosen)


def check_count(state: State) -> None:
    state.require(Phase.CALLED, rule="The number of dangers is rolled once, after the reason.")


def roll_count(state: State, kit: Kit, *, risk: int, table: Collection[int]) -> Outcome[State]:
    check_count(state)
    if not 1 <= risk <= MAX_RISK:
        raise IllegalMove(f"Risk from 1 to {MAX_RISK} dice.", "risk")
    table_rows(state, table)
    roll = kit.roll(risk, 6, "the number of dangers")
    state = state.with_table(table).with_expedition(risk=risk, encounters=roll.total)
    return Outcome(state, f"the {roll} roll", (Counted(roll, multiplier(risk)),))


def check_departure(state: State) -> None:
    state.require(Phase.COUNTED, rule="The route is rolled once, after the number of dangers.")


def depart(state: State, kit: Kit, *, table: Collection[int]) -> Outcome[State]:
    check_departure(state)
    rows = table_rows(state, table)
    state = state.with_table(table)
    expedition, party, rules = state.away, state.party, state.house_rules
    listing = ", ".join(f"{index} {row.danger}" for index, row in enumerate(rows, 1))
    which = kit.roll(expedition.encounters, len(rows), f"the route, on this table: {listing}")
    dice = kit.roll(expedition.encounters, len(party.members) + 1, "the number of d6 in each encounter")
    met = [state.table[face - 1] for face in which.faces]
    waypoints = tuple(map(Waypoint, (danger.name for danger in met), which.singly(), dice.singly()))
    state = state.with_party(xp=0 if rules.xp_expires else party.xp).with_expedition(
        route=tuple(map(Stop, (danger.number for danger in met), dice.faces)),
        hidden=rules.hidden_route,
        party_size=len(party.members),
        uncovered_rows=sum(row.uncovered for row in rows),
    )
    fact = Departed(
        expedition.number,
        tuple(member.name for member in party.members),
        rows,
        expedition.encounters,
        route=() if rules.hidden_route else waypoints,
        by_hand=which.by_hand or dice.by_hand,
        xp_lost=party.xp - state.party.xp,
        strength=Strength.of(party.members),
        journey=road_ahead(state),
    )
    return Outcome(state, "the departure", (fact,))
