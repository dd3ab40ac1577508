"""All that a forecast depends on, as plain data that can be a cache key or stand in a fact."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.games.postfactum.rules.state import Adventurer, HouseRules, State


@dataclass(frozen=True)
class Traveller:
    name: str
    sp: int
    resources: int
    # Their levels against each row of the danger table.
    narrow: tuple[int, ...]
    broad: tuple[int, ...]


@dataclass(frozen=True)
class Leg:
    """One encounter, as far as it is known."""

    row: int | None = None
    dice: int | None = None
    total: int | None = None


@dataclass(frozen=True)
class Journey:
    party: tuple[Traveller, ...]
    # At departure, which sets how many d6 an encounter can have.
    party_size: int
    round_up: bool
    own_resources: bool
    legs: tuple[Leg, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.party[0].narrow)

    def unseen(self, encounters: int) -> "Journey":
        """The same party on a route that is not rolled yet."""
        return replace(self, legs=(Leg(),) * encounters)


def journey(members: Sequence[Adventurer], table: Sequence[int], house_rules: HouseRules) -> Journey:
    def levels(member: Adventurer, *, broad: bool) -> tuple[int, ...]:
        held = [each for each in member.expertise if each.broad == broad]
        return tuple(sum(each.level for each in held if danger in each.dangers) for danger in table)

    party = tuple(
        Traveller(each.name, each.sp, each.resources, levels(each, broad=False), levels(each, broad=True))
        for each in members
    )
    return Journey(party, len(party), house_rules.round_up, house_rules.own_resources)


def road_ahead(state: State) -> Journey:
    """What is left of the route. A hidden stop is left out here, so no figure can betray it."""
    away, table = state.away, [danger.number for danger in state.table]
    left = away.route[away.faced :]
    legs = [Leg() if away.hidden else Leg(table.index(stop.danger), stop.dice) for stop in left]
    if away.roll:
        legs[0] = Leg(table.index(left[0].danger), left[0].dice, away.roll.total)
    return replace(journey(state.party.living, table, state.house_rules), party_size=away.party_size, legs=tuple(legs))
