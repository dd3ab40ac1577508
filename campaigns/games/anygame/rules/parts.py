"""The parts that a sheet is built from. A state and a layout's file hold them alike."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from campaigns.common.wording import counted, listed
from campaigns.play.rules.moves import Name

MAX_VALUE = 999_999
MAX_TEXT, MAX_LINE, MAX_CARD = 2000, 200, 1000
MAX_ITEMS, MAX_BANDS, MAX_MEANINGS, MAX_CARDS = 100, 20, 200, 500
MAX_KEY, MAX_ABILITIES, MAX_DENIZENS, MAX_VISITS, MAX_EFFECTS = 400, 20, 20, 5, 10
MAX_BOXES, CLOCK_SIZES = 40, range(2, 13)
TICKS_IN_A_BOX = 4
PROGRESS_TICKS = 10 * TICKS_IN_A_BOX
RANKS = ("troublesome", "dangerous", "formidable", "extreme", "epic")
# The ticks that one mark fills at each rank.
STRIDES = (12, 8, 4, 2, 1)

Value = Annotated[int, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Line = Annotated[str, Meta(max_length=MAX_LINE)]
Key = Annotated[str, Meta(max_length=MAX_KEY)]
Rank = Annotated[int, Meta(ge=1, le=len(RANKS))]
Words = Annotated[str, Meta(max_length=MAX_CARD)]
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
    # What it is to the campaign's ruleset, if it came from one. See `ruled.keys`.
    key: Key = ""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class TextPart(BasePart, frozen=True, kw_only=True, tag="text"):
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""


class Item(Record, frozen=True):
    text: Line
    ticked: bool = False
    struck: bool = False
    # Of an impact: the keys of the meters that cannot rise while it is ticked.
    bars: Annotated[tuple[Key, ...], Meta(max_length=MAX_ITEMS)] = ()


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


class Denizen(Record, frozen=True):
    low: Value
    high: Value
    name: Line = ""


class Site(Record, frozen=True):
    # The ids of its two cards, and their names together.
    theme: Key
    domain: Key
    nature: Line
    denizens: Annotated[tuple[Denizen, ...], Meta(max_length=MAX_DENIZENS)] = ()


class TrackPart(ValuePart, frozen=True, kw_only=True, tag="track"):
    """Its value is in boxes, segments or ticks, of which it has `high` and a mark fills `stride`."""

    low: ClassVar[int] = 0
    reset: ClassVar[int] = 0

    shape: Shape
    high: Value
    stride: Value = 1
    thread: Annotated[str, Meta(max_length=120)] = ""
    # From 1, if it has one. Its stride follows from that.
    rank: Annotated[int, Meta(ge=0, le=len(RANKS))] = 0
    site: Site | None = None
    # Each box earns experience. When it is full it is cleared, and `laps` counts that.
    earns: bool = False
    laps: Value = 0

    @property
    def worth(self) -> int:
        ticks = self.high if self.laps else self.value
        return ticks // TICKS_IN_A_BOX if self.shape is Shape.PROGRESS else self.value

    @property
    def rank_name(self) -> str:
        return RANKS[self.rank - 1] if self.rank else ""

    @property
    def track_kind(self) -> str:
        """Of one with a rank, such as “Vow”."""
        return self.key.partition(":")[2] or "Track"

    @property
    def is_full(self) -> bool:
        return self.value == self.high

    @property
    def standing(self) -> str:
        now = "full" if self.is_full else how_full(self.value, self.high, self.shape)
        return f"{now}, after {10 * self.laps}" if self.laps else now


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
    words: Words


class Effect(Record, frozen=True):
    """A roll changes the counter or track `on`, if its score is within the bounds that are given."""

    on: Name
    by: Value
    # `by` is for each point of the score.
    each: bool = False
    least: Value | None = None
    most: Value | None = None


class RollPart(BasePart, frozen=True, kw_only=True, tag="roll"):
    dice: Line
    read_by: ReadBy = ReadBy.TOTAL
    # The value to roll under, the face that is a success, or the dice to beat.
    against: Line = ""
    # A higher total counts as this.
    cap: Value | None = None
    bands: Annotated[tuple[Band, ...], Meta(max_length=MAX_BANDS)] = ()
    otherwise: Words = ""
    doubles: Line = ""
    # Shown before it is rolled.
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()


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


class Page(Record, frozen=True):
    """One prompt: its words for each visit."""

    texts: Annotated[tuple[CardText, ...], Meta(min_length=1, max_length=MAX_VISITS)]
    visited: Annotated[int, Meta(ge=0, le=MAX_VISITS)] = 0

    @property
    def is_used_up(self) -> bool:
        return self.visited >= len(self.texts)


class BookPart(BasePart, frozen=True, kw_only=True, tag="book"):
    # Their total moves the place, backward if it is negative.
    dice: Line
    pages: Annotated[tuple[Page, ...], Meta(min_length=1, max_length=MAX_CARDS)]
    credit: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    # From 1, or 0 before it is opened.
    place: Annotated[int, Meta(ge=0, le=MAX_CARDS)] = 0


class Blank(Record, frozen=True):
    """One of an asset's fields that is filled in or ticked. A choice has its key, and its label for its text."""

    key: Key
    label: Line
    text: Line = ""
    choice: Key = ""
    ticked: bool = False
    is_impact: bool = False
    disables: bool = False


class AssetPart(BasePart, frozen=True, kw_only=True, tag="asset"):
    """Its key is its id in the ruleset, which alone has its text."""

    abilities: Annotated[int, Meta(ge=0, le=MAX_ABILITIES)] = 0
    # The places of those that it has, from 0.
    ticked: Annotated[tuple[int, ...], Meta(max_length=MAX_ABILITIES)] = ()
    blanks: Annotated[tuple[Blank, ...], Meta(max_length=MAX_ITEMS)] = ()
    is_impact: bool = False

    @property
    def impacts(self) -> int:
        return self.is_impact + sum(each.is_impact and each.ticked for each in self.blanks)

    @property
    def is_disabled(self) -> bool:
        return any(each.disables and each.ticked for each in self.blanks)

    @property
    def pips(self) -> list[bool]:
        return [at in self.ticked for at in range(self.abilities)]

    @property
    def particulars(self) -> str:
        return ", ".join(each.text or each.label for each in self.blanks)

    def has_ticked(self, key: str) -> bool:
        return any(each.key == key and each.ticked for each in self.blanks)

    def owns(self, part: BasePart) -> bool:
        """Whether that is one of its counters or clocks."""
        return part.key.startswith(f"{self.key}#")


SheetPart = TextPart | ListPart | NumberPart | CounterPart | TrackPart | RollPart | DeckPart | BookPart | AssetPart
