"""The live state of a Post Factum campaign. Things refer to each other by their number in the campaign."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Annotated, Any

from msgspec import Meta

from campaigns.play.rules.moves import Count, IllegalMove, Name, Number
from campaigns.play.rules.state import GameState
from oracle.dice import Roll
from oracle.rules.switches import house_rule

MAX_PARTY = 12
MAX_DANGERS = 200
MAX_TABLE = 100
MAX_RISK = 10
STARTING_SP = 6
STARTING_LEVELS = 6
BROAD_DANGERS = 4
REASON_SIDES = 6
MAX_REASON = 160
# Of a setting's safe places, and of its names.
MAX_SUGGESTIONS = 200

Reasons = Annotated[tuple[Annotated[str, Meta(max_length=MAX_REASON)], ...], Meta(max_length=REASON_SIDES)]
Suggestions = Annotated[tuple[Name, ...], Meta(max_length=MAX_SUGGESTIONS)]


@dataclass(frozen=True)
class HouseRules:
    round_up: bool = house_rule(
        "Round broad expertise up", "Half of an odd sum of broad levels is rounded up instead of down."
    )
    hidden_route: bool = house_rule(
        "Hidden route", "From the next departure on, each danger stays unknown until the party reaches it."
    )
    own_resources: bool = house_rule("Own Resources only", "Nobody can spend a Resource on someone else.")
    locked_order: bool = house_rule(
        "Locked marching order", "The order in which the party sets out holds for the whole expedition."
    )
    xp_expires: bool = house_rule("Leftover XP is lost", "XP that is unspent at a departure is gone.")
    no_recruits: bool = house_rule("No recruits", "Nobody joins a party once it is formed.")


@dataclass(frozen=True)
class Danger:
    number: Number
    name: Name
    expertise: Name
    on_table: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.expertise})"


@dataclass(frozen=True)
class Lore:
    """What a setting has besides its dangers. Whatever is empty falls back on the game's own."""

    # By the face of the d6.
    reasons: Reasons = ()
    safe_places: Suggestions = ()
    names: Suggestions = ()

    def reason(self, face: int) -> str:
        return self.reasons[face - 1] if face <= len(self.reasons) else ""


@dataclass(frozen=True)
class Expertise:
    """Narrow expertise names one danger and goes by that danger's word. Broad has a name and four."""

    dangers: Annotated[tuple[Number, ...], Meta(min_length=1, max_length=BROAD_DANGERS)]
    level: Count
    name: Name = ""

    @property
    def broad(self) -> bool:
        return bool(self.name)


@dataclass(frozen=True)
class Adventurer:
    number: Number
    name: Name
    expertise: tuple[Expertise, ...]
    level: Count = 0
    max_sp: Count = STARTING_SP
    sp: Count = STARTING_SP
    resources: Count = 0

    @property
    def alive(self) -> bool:
        return self.sp > 0


Members = tuple[Adventurer, ...]


@dataclass(frozen=True)
class Party:
    number: Number
    name: Name = ""
    safe_place: Name = ""
    formed: bool = False
    xp: Count = 0
    # In marching order. The dead keep their place until the others are home.
    members: Annotated[Members, Meta(max_length=MAX_PARTY)] = ()
    # Its introduction has opened a chapter, which its first expedition goes on with.
    has_chapter: bool = False

    @property
    def living(self) -> Members:
        return tuple(member for member in self.members if member.alive)

    def member(self, number: int) -> Adventurer:
        for member in self.members:
            if member.number == number:
                return member
        raise IllegalMove("That adventurer is not in the party.")


@dataclass(frozen=True)
class Stop:
    """One encounter of the route: its danger, and how many d6 it rolls."""

    danger: Number
    dice: Annotated[int, Meta(ge=1, le=MAX_PARTY + 1)]


@dataclass(frozen=True)
class Expedition:
    number: Number
    reason: Annotated[int, Meta(ge=1, le=6)]
    # The X of Xd6, and what it rolled.
    risk: Annotated[int, Meta(ge=0, le=MAX_RISK)] = 0
    encounters: Count = 0
    # Fixed at departure.
    route: tuple[Stop, ...] = ()
    hidden: bool = False
    party_size: Count = 0
    uncovered_rows: Count = 0
    faced: Count = 0
    # The dice of the present encounter, while the player decides about Resources.
    roll: Roll | None = None
    # The number of the adventurer whom the call named, if that is known.
    seeker: Annotated[int, Meta(ge=0, le=2**53)] = 0
    arrived: bool = False


class Phase(Enum):
    MUSTER = auto()
    HOME = auto()
    CALLED = auto()
    COUNTED = auto()
    ROAD = auto()
    DECIDING = auto()
    THROUGH = auto()
    ARRIVED = auto()
    WIPED = auto()


_NOW = {
    Phase.MUSTER: "The party is still being built",
    Phase.HOME: "The party is at its safe place",
    Phase.CALLED: "The expedition is called, and the number of its dangers is still to be rolled",
    Phase.COUNTED: "The number of dangers is rolled, and the party is about to set out",
    Phase.ROAD: "The party is on the road",
    Phase.DECIDING: "A roll is waiting for your decision about Resources",
    Phase.THROUGH: "The last danger is behind the party",
    Phase.ARRIVED: "The party has arrived",
    Phase.WIPED: "The whole party is dead",
}


@dataclass(frozen=True)
class State(GameState):
    house_rules: HouseRules
    # The key of the set that it began from, or empty.
    danger_set: Name
    dangers: Annotated[tuple[Danger, ...], Meta(max_length=MAX_DANGERS)]
    party: Party
    expedition: Expedition | None = None
    # How many have been called in this campaign, the present one included.
    expeditions: Count = 0
    lore: Lore = Lore()

    @property
    def phase(self) -> Phase:
        expedition = self.expedition
        if not self.party.formed:
            return Phase.MUSTER
        if not self.party.living:
            return Phase.WIPED
        if expedition is None:
            return Phase.HOME
        if not expedition.route:
            return Phase.COUNTED if expedition.risk else Phase.CALLED
        if expedition.roll:
            return Phase.DECIDING
        if expedition.faced < len(expedition.route):
            return Phase.ROAD
        return Phase.ARRIVED if expedition.arrived else Phase.THROUGH

    @property
    def roll_waits(self) -> bool:
        return self.phase is Phase.DECIDING

    @property
    def begun(self) -> bool:
        return self.party.formed or self.expeditions > 0

    def require(self, *phases: Phase, rule: str) -> None:
        if self.phase not in phases:
            raise IllegalMove(f"{_NOW[self.phase]}. {rule}")

    @property
    def away(self) -> Expedition:
        if self.expedition is None:
            raise IllegalMove("No expedition is under way.")
        return self.expedition

    @property
    def departed(self) -> bool:
        return bool(self.expedition and self.expedition.route)

    @property
    def table(self) -> tuple[Danger, ...]:
        return tuple(danger for danger in self.dangers if danger.on_table)

    def danger(self, number: int) -> Danger:
        for danger in self.dangers:
            if danger.number == number:
                return danger
        raise IllegalMove("That danger is not in this campaign.")

    def title_of(self, expertise: Expertise) -> str:
        return expertise.name or self.danger(expertise.dangers[0]).expertise

    def with_table(self, table: Collection[int]) -> "State":
        return replace(self, dangers=tuple(replace(each, on_table=each.number in table) for each in self.dangers))

    def with_party(self, **changes: Any) -> "State":
        return replace(self, party=replace(self.party, **changes))

    def with_member(self, changed: Adventurer) -> "State":
        members = tuple(changed if each.number == changed.number else each for each in self.party.members)
        return self.with_party(members=members)

    def with_expedition(self, **changes: Any) -> "State":
        return replace(self, expedition=replace(self.away, **changes))
