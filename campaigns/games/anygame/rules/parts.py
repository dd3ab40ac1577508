"""The parts that a sheet is built from. A state and a layout's file hold them alike."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from campaigns.common.wording import counted, listed
from campaigns.play.rules.moves import Name

MAX_VALUE = 999_999
MAX_TEXT, MAX_LINE, MAX_CARD = 2000, 200, 1000
MAX_ITEMS, MAX_BANDS, MAX_MEANINGS, MAX_CARDS = 100, 20, 200, 500
MAX_BOXES, CLOCK_SIZES = 40, range(2, 13)
TICKS_IN_A_BOX = 4
PROGRESS_TICKS = 10 * TICKS_IN_A_BOX

Value = Annotated[int, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Line = Annotated[str, Meta(max_length=MAX_LINE)]
CardText = Annotated[str, Meta(min_length=1, max_length=MAX_CARD)]
# Cards by their place in a new deck, from 1. One that lies reversed is negative.
Cards = Annotated[tuple[int, ...], Meta(max_length=MAX_CARDS)]


# A default is part of the format, since it is left out of files.
class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class BasePart(Record, frozen=True, kw_only=True, tag_field="kind"):
    # 0 until it is on a sheet.
    number: Annotated[int, Meta(ge=0, le=2**53)] = 0
    name: Name
    group: Name = ""
    # It stands beside the story, if there is room.
    beside: bool = True
    private: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class TextPart(BasePart, frozen=True, kw_only=True, tag="text"):
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""


class Item(Record, frozen=True):
    text: Line
    ticked: bool = False
    struck: bool = False


class ListPart(BasePart, frozen=True, kw_only=True, tag="list"):
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_ITEMS)] = ()


class ValuePart(BasePart, frozen=True, kw_only=True):
    """One that a roll can name."""

    value: Value = 0
    # The name of the roll that a press on it makes. Without one, see `rolls.roll_of`.
    roll: Name = ""

    @property
    def worth(self) -> int:
        """In a roll."""
        return self.value


class NumberPart(ValuePart, frozen=True, kw_only=True, tag="number"):
    low: ClassVar[int] = -MAX_VALUE
    high: ClassVar[int] = MAX_VALUE


class CounterPart(ValuePart, frozen=True, kw_only=True, tag="counter"):
    low: Value = 0
    high: Value
    reset: Value = 0


class Shape(StrEnum):
    BOXES = "boxes"
    CLOCK = "clock"
    PROGRESS = "progress"


def how_full(value: int, high: int, shape: Shape) -> str:
    """Of a track: “3 of 6”, “2 boxes and 1 tick”."""
    if shape is not Shape.PROGRESS:
        return f"{value} of {high}"
    boxes, ticks = divmod(value, TICKS_IN_A_BOX)
    return listed(
        ([counted(boxes, "box", "boxes")] if boxes or not ticks else []) + ([counted(ticks, "tick")] if ticks else [])
    )


class TrackPart(ValuePart, frozen=True, kw_only=True, tag="track"):
    """Its value is in boxes, segments or ticks, of which it has `high` and a mark fills `stride`."""

    low: ClassVar[int] = 0
    reset: ClassVar[int] = 0

    shape: Shape
    high: Value
    stride: Value = 1
    thread: Annotated[str, Meta(max_length=120)] = ""

    @property
    def worth(self) -> int:
        return self.value // TICKS_IN_A_BOX if self.shape is Shape.PROGRESS else self.value

    @property
    def is_full(self) -> bool:
        return self.value == self.high

    @property
    def standing(self) -> str:
        return "full" if self.is_full else how_full(self.value, self.high, self.shape)


class ReadBy(StrEnum):
    TOTAL = "total"
    UNDER = "under"
    SUCCESSES = "successes"
    HIGHEST = "highest"
    BEATS = "beats"


# Each of their dice counts by itself.
POOLS = (ReadBy.SUCCESSES, ReadBy.HIGHEST)


class Band(Record, frozen=True):
    """The outcome of any score from `least` up to the next band's."""

    least: Value
    words: Line


class RollPart(BasePart, frozen=True, kw_only=True, tag="roll"):
    dice: Line
    read_by: ReadBy = ReadBy.TOTAL
    # The value to roll under, the face that is a success, or the dice to beat.
    against: Line = ""
    # A higher total counts as this.
    cap: Value | None = None
    bands: Annotated[tuple[Band, ...], Meta(max_length=MAX_BANDS)] = ()
    otherwise: Line = ""
    doubles: Line = ""


class Pack(StrEnum):
    STANDARD = "standard"
    JOKERS = "jokers"
    TAROT = "tarot"
    TABLE = "table"


class Meaning(Record, frozen=True):
    """Of a suit, a rank or one card."""

    of: Name
    words: CardText


class DeckPart(BasePart, frozen=True, kw_only=True, tag="deck"):
    """The cards that are neither in the hand nor discarded have no order: each draw is a roll among them."""

    pack: Pack
    reversals: bool = False
    # The cards of a deck that was made from a table, and whose they are.
    rows: Annotated[tuple[CardText, ...], Meta(max_length=MAX_CARDS)] = ()
    credit: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    meanings: Annotated[tuple[Meaning, ...], Meta(max_length=MAX_MEANINGS)] = ()
    hand: Cards = ()
    discards: Cards = ()


SheetPart = TextPart | ListPart | NumberPart | CounterPart | TrackPart | RollPart | DeckPart
