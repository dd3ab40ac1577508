"""The sheets as the play screen shows them: whole, and the parts that stand beside the story."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, takewhile

from campaigns.games.anygame.rules import cards, formulas, rolls
from campaigns.games.anygame.rules.cards import Face
from campaigns.games.anygame.rules.parts import (
    BookPart,
    CounterPart,
    DeckPart,
    ListPart,
    NumberPart,
    RollPart,
    SheetPart,
    TextPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.ruled import keys
from campaigns.games.anygame.rules.state import Sheet, State

# Heights are in rows of about a counter's. A side shows so many on a laptop, and scrolls to the rest.
SIDE = 16
# A character's sheet folds only past this. The world's share one SIDE, since the cast stands under them.
MAX_ROWS = 2 * SIDE
HEADING = 1
# Of a list, as parts.html shows it beside the story.
MAX_ITEMS_SHOWN = 8
# More lists so many rolls and decks unasked.
IN_THE_MENU = 3
# So many other characters are named beside the one at hand.
MAX_OTHERS = 4
IN_THE_STATUS = 3


@dataclass(frozen=True)
class ShownPart:
    part: SheetPart
    on: "ShownSheet"

    @property
    def template(self) -> str:
        is_impacts = isinstance(self.part, ListPart) and self.part.key == keys.IMPACTS
        return f"games/anygame/parts.html#{'impacts' if is_impacts else self.part.kind}"

    @property
    def is_ranked(self) -> bool:
        return isinstance(self.part, TrackPart) and bool(self.part.rank)

    @property
    def is_ruled_stat(self) -> bool:
        """A press on it makes the ruleset's action roll."""
        return isinstance(self.part, NumberPart) and bool(self.on.state.packages) and not (self.roll and self.roll.name)

    @property
    def marked(self) -> list[str]:
        items = self.part.items if isinstance(self.part, ListPart) else ()
        return [item.text for item in items if item.ticked and not item.struck]

    @property
    def rows(self) -> float:
        """About how tall it is beside the story."""
        match self.part:
            case NumberPart():
                return 1 / 3
            case ListPart(key=keys.IMPACTS):
                return 1
            case ListPart(items=items):
                return 1 + min(len(items), MAX_ITEMS_SHOWN) / 2
            case TextPart(text=text) if text:
                return 2
            case DeckPart(hand=hand) if hand:
                return 2
        return 1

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

    @property
    def throws(self) -> list[ShownPart]:
        """Its rolls, decks and books."""
        return [each for each in self.parts if isinstance(each.part, RollPart | DeckPart | BookPart)]

    def beside(self, room: float) -> "Beside":
        wanted = [each for each in self.parts if each.part.beside and not each.is_ranked]
        taken = list(takewhile(lambda total: total <= room, accumulate(each.rows for each in wanted)))
        # A fold over one part would be as tall as that part.
        shown = len(wanted) if len(wanted) == len(taken) + 1 else len(taken)
        return Beside(self, wanted[:shown], wanted[shown:])


@dataclass(frozen=True)
class Beside:
    """A sheet beside the story."""

    on: ShownSheet
    parts: list[ShownPart]
    # Those that there is no room for are only named, until they are unfolded.
    rest: list[ShownPart]

    @property
    def rows(self) -> float:
        return HEADING + sum(each.rows for each in self.parts) + bool(self.rest)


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
        room, shown = float(SIDE if self.state.characters else MAX_ROWS), []
        for each in self.every:
            if each.sheet.is_world and room > 0 and (beside := each.beside(room)).rows > HEADING:
                shown.append(beside)
                room -= beside.rows
        return shown

    @cached_property
    def characters(self) -> list[Beside]:
        every = [each for each in self.every if not each.sheet.is_world]
        others = [each for each in every if each is not self.at_hand][:MAX_OTHERS]
        named = [each for each in every if each is self.at_hand or any(each is other for other in others)]
        return [each.beside(MAX_ROWS) for each in named]

    @cached_property
    def ranked(self) -> list[ShownPart]:
        """The tracks with a rank of the sheet at hand and of the world, which stand together."""
        sheets = [each for each in self.every if each is self.at_hand or each.sheet.is_world]
        return [each for on in sheets for each in on.parts if each.is_ranked and each.part.beside]

    @property
    def all_fit(self) -> bool:
        """Whether the characters have room to be unfolded together. Otherwise only the one at hand is."""
        return sum(each.rows for each in self.characters) <= SIDE

    @cached_property
    def in_menu(self) -> list[int]:
        """The numbers of the rolls and decks that More lists unasked."""
        return [each.part.number for each in self.at_hand.throws[:IN_THE_MENU]] if self.at_hand else []

    @cached_property
    def in_dock(self) -> ShownPart | None:
        """The first roll or deck of the sheet at hand, or else of any."""
        sheets = [*filter(None, [self.at_hand]), *self.every]
        return next((each for on in sheets for each in on.throws), None)
