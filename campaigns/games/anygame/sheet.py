"""The sheets as the play screen shows them: whole, and the few parts that have room beside the story."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, takewhile

from campaigns.games.anygame.rules import cards, formulas, rolls
from campaigns.games.anygame.rules.cards import Face
from campaigns.games.anygame.rules.parts import CounterPart, DeckPart, RollPart, SheetPart, ValuePart
from campaigns.games.anygame.rules.state import Sheet, State

# The controls that the two sides may have for sheets, and of those the world's.
CONTROLS, FOR_THE_WORLD = 14, 4
# So many other characters are named beside the one at hand.
MAX_OTHERS = 4
IN_THE_STATUS = 3


@dataclass(frozen=True)
class ShownPart:
    part: SheetPart
    on: "ShownSheet"

    @property
    def template(self) -> str:
        return f"games/anygame/parts.html#{self.part.kind}"

    @property
    def controls(self) -> int:
        """How many it has beside the story."""
        return 1 + (isinstance(self.part, CounterPart) or bool(isinstance(self.part, DeckPart) and self.part.hand))

    @cached_property
    def roll(self) -> RollPart | None:
        return rolls.roll_of(self.part, self.on.with_a_stat) if isinstance(self.part, ValuePart) else None

    @property
    def takes_stat(self) -> bool:
        return self.part in self.on.with_a_stat

    @property
    def fault(self) -> str:
        return rolls.fault(self.part, self.on.scope) if isinstance(self.part, RollPart) else ""

    @cached_property
    def left(self) -> int:
        return len(cards.left(self.part)) if isinstance(self.part, DeckPart) else 0

    @property
    def hand(self) -> list[Face]:
        return [cards.face(self.part, place) for place in self.part.hand] if isinstance(self.part, DeckPart) else []


@dataclass(frozen=True)
class ShownSheet:
    state: State
    sheet: Sheet

    @cached_property
    def scope(self) -> formulas.Scope:
        return formulas.scope(self.state, self.sheet)

    @cached_property
    def with_a_stat(self) -> list[RollPart]:
        return rolls.with_a_stat(self.sheet, self.scope)

    @cached_property
    def parts(self) -> list[ShownPart]:
        return [ShownPart(part, self) for part in self.sheet.parts]

    @property
    def counters(self) -> list[CounterPart]:
        """For a line, in which one of several characters is named too."""
        room = IN_THE_STATUS - (len(self.state.characters) > 1)
        return [part for part in self.sheet.every(CounterPart) if part.beside][:room]

    def beside(self, room: int) -> "Beside":
        wanted = [each for each in self.parts if each.part.beside]
        if sum(each.controls for each in wanted) <= room:
            return Beside(self, wanted, [])
        # Unfolding the rest is a control too.
        taken = list(takewhile(lambda total: total < room, accumulate(each.controls for each in wanted)))
        return Beside(self, wanted[: len(taken)], wanted[len(taken) :])


@dataclass(frozen=True)
class Beside:
    """A sheet beside the story."""

    on: ShownSheet
    parts: list[ShownPart]
    # Those that there is no room for are only named, until they are unfolded.
    rest: list[ShownPart]

    @property
    def controls(self) -> int:
        return sum(each.controls for each in self.parts) + bool(self.rest)


@dataclass(frozen=True)
class Sheets:
    state: State

    @cached_property
    def every(self) -> list[ShownSheet]:
        return [ShownSheet(self.state, sheet) for sheet in self.state.sheets]

    @cached_property
    def at_hand(self) -> ShownSheet | None:
        """A character's, or for want of one the world's."""
        wanted = self.state.at_hand or next(iter(self.state.sheets), None)
        return next((each for each in self.every if each.sheet is wanted), None)

    @cached_property
    def worlds(self) -> list[Beside]:
        room, shown = FOR_THE_WORLD if self.state.characters else CONTROLS, []
        for each in self.every:
            if each.sheet.is_world and room and (beside := each.beside(room)).controls:
                shown.append(beside)
                room -= beside.controls
        return shown

    @cached_property
    def characters(self) -> list[Beside]:
        """Only the one at hand is unfolded, and the name of each is a control if there are several."""
        every = [each for each in self.every if not each.sheet.is_world]
        others = [each for each in every if each is not self.at_hand][:MAX_OTHERS]
        named = [each for each in every if each is self.at_hand or any(each is other for other in others)]
        taken = sum(each.controls for each in self.worlds) + (len(named) if others else 0)
        return [each.beside(CONTROLS - taken) for each in named]

    @cached_property
    def in_dock(self) -> ShownPart | None:
        """The first roll or deck of the sheet at hand, or else of any."""
        sheets = [*filter(None, [self.at_hand]), *self.every]
        return next((each for on in sheets for each in on.parts if isinstance(each.part, RollPart | DeckPart)), None)
