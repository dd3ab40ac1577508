"""Arriving, coming home, and the XP that it earns."""

from dataclasses import replace

from campaigns.games.postfactum.rules.facts import Arrived, CameHome, Experience, Supplied
from campaigns.games.postfactum.rules.party import check_place, roll_resources
from campaigns.games.postfactum.rules.prompts import OWN_REASON
from campaigns.games.postfactum.rules.state import Phase, State
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Kit, Outcome

BASE_XP = 1


def multiplier(risk: int) -> int:
    return risk * risk


def experience(risk: int, uncovered_rows: int, encounters: int, party_size: int) -> Experience:
    beyond_size = max(0, encounters - party_size)
    total = BASE_XP + multiplier(risk) + uncovered_rows + beyond_size
    return Experience(BASE_XP, risk, multiplier(risk), uncovered_rows, encounters, party_size, beyond_size, total)


def at_stake(state: State) -> Experience:
    away = state.away
    return experience(away.risk, away.uncovered_rows, away.encounters, away.party_size)


def check_through(state: State) -> None:
    state.require(Phase.THROUGH, rule="The party arrives once, past the last danger.")


def arrive(state: State, kit: Kit) -> Outcome[State]:
    """Changes no figure. It is a step of its own, so that the last danger is told before it."""
    check_through(state)
    away, living = state.away, state.party.living
    seeker = next((each for each in living if each.number == away.seeker), living[0])
    reason = OWN_REASON if state.lore.reason(away.reason) else away.reason
    fact = Arrived(away.number, state.expeditions, reason, state.party.safe_place, seeker.name)
    return Outcome(state.with_expedition(arrived=True), "the arrival", (fact,))


def check_arrived(state: State) -> None:
    if state.phase is Phase.THROUGH:
        state.require(rule="They arrive first, and then come home.")
    state.require(Phase.ARRIVED, rule="There is no retreat: the way home lies past the last danger.")


def come_home(state: State, kit: Kit, *, safe_place: str) -> Outcome[State]:
    check_arrived(state)
    check_place(safe_place)
    party, xp = state.party, at_stake(state)
    rolls = roll_resources(party.living, kit)
    rested = tuple(replace(each, sp=each.max_sp, resources=each.resources + roll.total) for each, roll in rolls)
    fact = CameHome(
        state.away.number,
        safe_place,
        survivors=tuple(
            Supplied(old.name, roll, old.resources, new.resources)
            for (old, roll), new in zip(rolls, rested, strict=True)
        ),
        lost=tuple(member.name for member in party.members if not member.alive),
        xp=xp,
        pool_before=party.xp,
        pool_after=party.xp + xp.total,
    )
    state = state.with_party(members=rested, safe_place=safe_place, xp=fact.pool_after)
    return Outcome(asking.next_scene(replace(state, expedition=None)), "the homecoming", (fact,))
