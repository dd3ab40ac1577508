"""What must hold of a part and of a sheet, whether they come from a form, a layout or an archive."""

from collections.abc import Collection, Iterable
from itertools import pairwise

import msgspec

from campaigns.games.anygame.rules import cards, formulas
from campaigns.games.anygame.rules.formulas import STAT
from campaigns.games.anygame.rules.parts import (
    CLOCK_SIZES,
    MAX_BOXES,
    POOLS,
    PROGRESS_TICKS,
    AssetPart,
    BookPart,
    CounterPart,
    DeckPart,
    ListPart,
    Pack,
    ReadBy,
    RollPart,
    Shape,
    SheetPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.pools import Unclear
from campaigns.games.anygame.rules.state import MAX_BYTES, MAX_ON_A_SHEET, MAX_PARTS, MAX_SHEETS, State
from campaigns.play.rules.moves import IllegalMove, same_name
from oracle.dice.notation import notation_or_none

_AGAINST = {
    ReadBy.UNDER: "Name the value to roll under, such as Stat or 12.",
    ReadBy.SUCCESSES: "Name the lowest face that is a success, such as 5.",
    ReadBy.BEATS: "Name the dice to beat, such as 2d10.",
}
# Each stands in for every value while a roll is tried out. `Stat d6kh3` needs the larger, and `d(6-Stat)` the smaller.
_SMALL_WORTH, _LARGE_WORTH = 2, 12


def _must(holds: object, message: str, field: str) -> None:
    if not holds:
        raise IllegalMove(message, field)


def check_part(part: SheetPart) -> None:
    """By itself. A roll's dice depend on its sheet: see check_roll()."""
    _must(part.name.strip(), "Give it a name.", "name")
    if part.key:
        _check_storable(part)
    if isinstance(part, ValuePart):
        _check_value_name(part.name)
    match part:
        case ListPart():
            _must(all(item.text.strip() for item in part.items), "An item needs some words.", "items")
        case CounterPart():
            _must(part.low < part.high, f"The highest must be above the lowest, {part.low}.", "high")
            for field in ("value", "reset"):
                _must(part.low <= getattr(part, field) <= part.high, f"Keep it from {part.low} to {part.high}.", field)
        case TrackPart():
            _check_track(part)
        case RollPart():
            falling = all(one.least > other.least for one, other in pairwise(part.bands))
            _must(falling, "Outcomes go from the highest down, and no two begin at the same number.", "bands")
        case DeckPart():
            _check_deck(part)
        case BookPart():
            _check_book(part)
        case AssetPart():
            _must(part.key, "An asset needs the id that its ruleset has for it.", "key")
            _must(all(0 <= at < part.abilities for at in part.ticked), "It has no such ability.", "ticked")


def _check_storable(part: SheetPart) -> None:
    """A package allows more than a sheet holds, and a state past its bounds could not be read back."""
    try:
        msgspec.convert(msgspec.to_builtins(part), type(part))
    except msgspec.ValidationError as error:
        raise IllegalMove(f"{part.name} is more than a sheet can hold: {error}.") from error


def _check_book(book: BookPart) -> None:
    notation = notation_or_none(book.dice)
    _must(notation and notation.dice, "Name the dice that move the place, as in d10-d6.", "dice")
    _must(book.place <= len(book.pages), f"Keep it from 0 to {len(book.pages)}.", "place")


def _check_value_name(name: str) -> None:
    _must(not same_name(name, STAT), f"In a roll, “{STAT}” means whichever value is chosen. Use another name.", "name")
    is_plain = any(map(str.isalpha, name)) and not notation_or_none(name) and not {"[", "]"} & set(name)
    _must(is_plain, "A roll could not tell this name from dice. Use a word, without square brackets.", "name")


def _check_track(track: TrackPart) -> None:
    match track.shape:
        case Shape.BOXES:
            _must(1 <= track.high <= MAX_BOXES, f"A row has 1 to {MAX_BOXES} boxes.", "high")
        case Shape.CLOCK:
            _must(track.high in CLOCK_SIZES, f"A clock has {CLOCK_SIZES[0]} to {CLOCK_SIZES[-1]} segments.", "high")
        case Shape.PROGRESS:
            _must(track.high == PROGRESS_TICKS, f"Ten boxes of four have {PROGRESS_TICKS} ticks.", "high")
    _must(1 <= track.stride <= track.high, f"A mark fills from 1 to {track.high}.", "stride")
    _must(track.shape is Shape.PROGRESS or not (track.rank or track.earns), "It must be ten boxes of four.", "shape")
    _must(0 <= track.value <= track.high, f"Keep it from 0 to {track.high}.", "value")


def _check_deck(deck: DeckPart) -> None:
    _must(bool(deck.rows) == (deck.pack is Pack.TABLE), "A deck has rows if it is from a table, and only then.", "rows")
    out = [abs(place) for place in (*deck.hand, *deck.discards)]
    are_cards = len(set(out)) == len(out) and all(1 <= place <= cards.size(deck) for place in out)
    _must(are_cards, "The hand and the discards hold only cards of this deck, and each once.", "hand")
    known = cards.can_mean(deck) if deck.meanings else ()
    for meaning in deck.meanings:
        _must(cards.meant(meaning.of, known), f"“{meaning.of}” is no suit, rank or card of this deck.", "meanings")


def check_roll(roll: RollPart, names: Collection[str]) -> None:
    """`names` are those of the values that it can use."""
    for effect in roll.effects:
        is_known = any(same_name(effect.on, name) for name in names)
        _must(is_known, f"The sheet has no counter or track called “{effect.on}”.", "effects")
    try:
        _try_out(roll, names, _LARGE_WORTH)
    except IllegalMove:
        _try_out(roll, names, _SMALL_WORTH)


def _try_out(roll: RollPart, names: Collection[str], worth: int) -> None:
    values = {name: (name, worth) for name in (*names, STAT)}
    dice = formulas.worked_out(roll.dice, values, "dice")
    if roll.read_by in _AGAINST:
        _must(roll.against, _AGAINST[roll.read_by], "against")
        others = formulas.worked_out(roll.against, values, "against").names_dice
        _must(others or roll.read_by is not ReadBy.BEATS, _AGAINST[ReadBy.BEATS], "against")
    else:
        _must(not roll.against, "Only rolling under, counting successes and beating dice have this.", "against")
    _must(dice.names_dice or roll.read_by is ReadBy.BEATS, "Name some dice, as in 2d6+Stat.", "dice")
    idle = next((term for term in dice.leaves if not term.sides), None)
    if idle and roll.read_by in POOLS:
        raise Unclear(
            f"Only the dice count in this roll, so “{idle.label or idle.count}” would change nothing. "
            "For more dice, put the sum before the die, as in (Stat+1)d6.",
            "dice",
        )


def name_taken_twice(parts: Iterable[SheetPart]) -> int | None:
    """The position of the first part that has an earlier one's name."""
    seen: dict[str, int] = {}
    return next((at for at, part in enumerate(parts) if seen.setdefault(part.name.casefold(), at) != at), None)


def check_room(state: State) -> None:
    _must(len(state.sheets) <= MAX_SHEETS, f"A campaign has at most {MAX_SHEETS} sheets. Remove one first.", "")
    sizes = [len(sheet.parts) for sheet in state.sheets]
    _must(max(sizes, default=0) <= MAX_ON_A_SHEET, f"A sheet has at most {MAX_ON_A_SHEET} parts. Begin another.", "")
    _must(sum(sizes) <= MAX_PARTS, f"A campaign’s sheets have at most {MAX_PARTS} parts. Remove some first.", "")
    fits = len(msgspec.json.encode(state.sheets)) <= MAX_BYTES
    _must(fits, f"A campaign’s sheets hold at most {MAX_BYTES // 2**10} kB. Shorten or remove something first.", "")
