"""How much of a danger's roll the party's expertise takes away."""

from dataclasses import dataclass
from typing import Any

from campaigns.common.wording import listed
from campaigns.games.postfactum.rules.state import Danger, HouseRules, Members, State


@dataclass(frozen=True)
class Help:
    adventurer: str
    level: int
    # The name of a broad expertise. Empty for a narrow one.
    broad: str = ""


@dataclass(frozen=True)
class Cover:
    total: int
    helps: tuple[Help, ...]

    @property
    def uncovered(self) -> bool:
        """One broad level is enough to cover a danger, though it may round down to 0."""
        return not self.helps

    @property
    def working(self) -> str:
        """Where the total comes from: “Isolde”, or “Brann 4 + half of Wick’s First aid 3”."""
        narrow = [f"{each.adventurer} {each.level}" for each in self.helps if not each.broad]
        broad = [f"{each.adventurer}’s {each.broad} {each.level}" for each in self.helps if each.broad]
        if broad:
            return " + ".join([*narrow, f"half of {listed(broad)}"])
        if len(narrow) == 1:
            return self.helps[0].adventurer
        return " + ".join(narrow) or "no cover"


def halved(broad_levels: Any, *, round_up: bool) -> Any:
    """Of a whole number, or of the forecast's arrays of them."""
    return (broad_levels + round_up) // 2


def cover(members: Members, danger: int, house_rules: HouseRules) -> Cover:
    helps = tuple(
        Help(member.name, expertise.level, expertise.name)
        for member in members
        if member.alive
        for expertise in member.expertise
        if danger in expertise.dangers and expertise.level
    )
    narrow = sum(each.level for each in helps if not each.broad)
    broad = sum(each.level for each in helps if each.broad)
    return Cover(narrow + halved(broad, round_up=house_rules.round_up), helps)


def covers(state: State, members: Members | None = None) -> dict[Danger, Cover]:
    """The cover against every danger of the campaign: the party's, or that of `members` in its place."""
    members = state.party.members if members is None else members
    return {danger: cover(members, danger.number, state.house_rules) for danger in state.dangers}


@dataclass(frozen=True)
class CoverShift:
    danger: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.danger} from {self.before} to {self.after}"


def cover_shifts(state: State, before: Members, after: Members) -> tuple[CoverShift, ...]:
    old, new = covers(state, before), covers(state, after)
    shifts = (CoverShift(danger.name, old[danger].total, new[danger].total) for danger in state.dangers)
    return tuple(shift for shift in shifts if shift.before != shift.after)
