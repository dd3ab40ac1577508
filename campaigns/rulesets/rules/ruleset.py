"""A ruleset with its expansions laid over it, as a campaign plays by it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from campaigns.rulesets.rules.contents import Collection, Entry, Impact, Kind, Meter, Package, SpecialTrack, Stat, Table

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True, eq=False)
class Ruleset:
    title: str
    stats: tuple[Stat, ...] = ()
    meters: tuple[Meter, ...] = ()
    impacts: tuple[Impact, ...] = ()
    special_tracks: tuple[SpecialTrack, ...] = ()
    # By id, in the packages' order. The id of something that an expansion replaces leads to what replaces it.
    entries: Mapping[str, Entry] = field(default_factory=dict)
    # The collections that lie in no other.
    shelves: tuple[Collection, ...] = ()
    # The columns that answer yes or no, the least likely first; and the tables that give words to interpret.
    yes_or_no: tuple[Table, ...] = ()
    inspiration: tuple[Table, ...] = ()
    # What it was made from, without their entries.
    packages: tuple[Package, ...] = ()

    def get(self, id: str, kind: type[E]) -> E | None:
        found = self.entries.get(id)
        return found if isinstance(found, kind) else None

    def every(self, kind: type[E]) -> list[E]:
        return [each for id, each in self.entries.items() if isinstance(each, kind) and each.id == id]

    def shelved(self, kind: Kind) -> list[Collection]:
        return [each for each in self.shelves if each.kind is kind]
