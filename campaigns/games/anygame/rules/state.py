"""The present of a campaign: its sheets, and how far its chapters and scenes have come."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Self, TypeVar

from msgspec import Meta

from campaigns.games.anygame.rules.consulting import Consulting
from campaigns.games.anygame.rules.parts import BasePart, CounterPart, SheetPart
from campaigns.games.anygame.rules.ruled import keys, momentum
from campaigns.games.anygame.rules.ruled.latest import Latest
from campaigns.play.rules.moves import Count, IllegalMove, Name, Number
from campaigns.play.rules.scenes import MAX_TITLE
from campaigns.play.rules.state import PlainState

MAX_SHEETS, MAX_ON_A_SHEET, MAX_PARTS = 100, 100, 800
# Of all the sheets as JSON, since every step keeps a snapshot of them.
MAX_BYTES = 400 * 2**10

MAX_PACKAGES = 20
# Of beginning with a ruleset, each with the name of its move.
STAGES = ("truths", "character", "assets", "track")

Digest = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
P = TypeVar("P", bound=BasePart)


@dataclass(frozen=True)
class Sheet:
    number: Number
    name: Name
    # Any sheet's rolls can name the values on the world's.
    is_world: bool = False
    private: bool = False
    parts: Annotated[tuple[SheetPart, ...], Meta(max_length=MAX_ON_A_SHEET)] = ()

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(part.group for part in self.parts if part.group))

    def every(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    def with_parts(self, parts: Iterable[SheetPart]) -> Self:
        """The parts of a group stand together, where its first one does."""
        groups: dict[str, list[SheetPart]] = {}
        for part in parts:
            groups.setdefault(part.group, []).append(part)
        return replace(self, parts=tuple(part for group in groups.values() for part in group))

    def counter(self, key: str) -> CounterPart | None:
        """The one that a ruleset knows by this key."""
        return next((part for part in self.every(CounterPart) if part.key == key), None)

    @property
    def has_momentum(self) -> bool:
        return any(part.key == keys.MOMENTUM for part in self.parts)

    def bounded(self, shared: int) -> Self:
        if not self.has_momentum:
            return self
        return replace(self, parts=momentum.bounded(self.parts, 0 if self.is_world else shared))


@dataclass(frozen=True, kw_only=True)
class State(PlainState):
    sheets: Annotated[tuple[Sheet, ...], Meta(max_length=MAX_SHEETS)] = ()
    # The number of the character's sheet that was used last, or 0.
    used: Annotated[int, Meta(ge=0, le=2**53)] = 0
    chapters: Count = 0
    scenes: Count = 0
    scene_title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    # The digests of the packages that it is played by, the ruleset's first.
    packages: Annotated[tuple[Digest, ...], Meta(max_length=MAX_PACKAGES)] = ()
    # One of STAGES, until the beginning is over.
    stage: Annotated[str, Meta(pattern=f"^({'|'.join(STAGES)})?$")] = ""
    latest: Latest | None = None
    consulting: Consulting = Consulting()

    @property
    def characters(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if not sheet.is_world]

    @property
    def worlds(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.is_world]

    @property
    def at_hand(self) -> Sheet | None:
        characters = self.characters
        return next((sheet for sheet in characters if sheet.number == self.used), next(iter(characters), None))

    def every(self, kind: type[P]) -> Iterator[tuple[Sheet, P]]:
        return ((sheet, part) for sheet in self.sheets for part in sheet.every(kind))

    def sheet(self, number: int) -> Sheet:
        for sheet in self.sheets:
            if sheet.number == number:
                return sheet
        raise IllegalMove("That sheet is no longer in the campaign.")

    def find(self, number: int, kind: type[P]) -> tuple[Sheet, P]:
        for sheet, part in self.every(kind):
            if part.number == number:
                return sheet, part
        raise IllegalMove("That is no longer on a sheet.")

    def put(self, sheet: Sheet) -> Self:
        return self.with_sheets(sheet if each.number == sheet.number else each for each in self.sheets)

    def with_sheets(self, sheets: Iterable[Sheet]) -> Self:
        """Momentum follows the impacts, of which those on the world's assets are everyone's."""
        every = tuple(sheets)
        shared = sum(momentum.on_assets(each.parts) for each in every if each.is_world)
        return replace(self, sheets=tuple(each.bounded(shared) for each in every))

    def using(self, sheet: Sheet, *changed: SheetPart) -> Self:
        """With that sheet at hand, and these parts in place of those with their numbers."""
        by_number = {part.number: part for part in changed}
        state = self.put(sheet.with_parts(by_number.get(part.number, part) for part in sheet.parts))
        return state if sheet.is_world else replace(state, used=sheet.number)
