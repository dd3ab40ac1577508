"""A sheet without its play, to be used again: as the account keeps it, and as a file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import formulas, rolls
from campaigns.games.anygame.rules.checks import check_part, check_roll, name_taken_twice
from campaigns.games.anygame.rules.parts import (
    CounterPart,
    DeckPart,
    Item,
    ListPart,
    Record,
    RollPart,
    SheetPart,
    TextPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.pools import Unclear
from campaigns.games.anygame.rules.state import MAX_BYTES, MAX_ON_A_SHEET, Sheet, State
from campaigns.play.rules.moves import IllegalMove, Name, same_name
from campaigns.play.rules.soundness import Unsound, misshapen, require
from oracle.decoding import NotText, decoded
from oracle.dice.faces import quoted
from oracle.storable import UNSTORABLE
from oracle.unicode import normalized

FORMAT, VERSION = "afterword-sheet", 1
# Room for the largest sheet with its lines indented, in UTF-16.
MAX_FILE = 2 * 2**20
_PLAIN = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "enum value": "value",
}
_JARGON = re.compile(rf"(?:(?<=Expected )|(?<=got )|(?<=Invalid ))(?:{'|'.join(_PLAIN)})\b")
_KINDS = " A part is a text, list, number, counter, track, roll or deck."
_NOT_OURS = "This is not a sheet’s layout from Afterword. Choose a .json file that was downloaded from this page."


class BadLayout(ValueError):
    """Its message is one line for the player, which names the place."""


class Layout(Record, frozen=True, kw_only=True):
    name: Name
    # The values that its rolls take from the world's sheets.
    needs: Annotated[tuple[Name, ...], Meta(max_length=MAX_ON_A_SHEET)] = ()
    parts: Annotated[tuple[SheetPart, ...], Meta(max_length=MAX_ON_A_SHEET)]


class _File(Layout, frozen=True, kw_only=True):
    format: str
    version: int


class _Heading(msgspec.Struct):
    format: Any = None
    version: Any = None


def _unplayed(part: SheetPart, *, with_words: bool) -> SheetPart:
    part = changed(part, number=0)
    match part:
        case TextPart():
            return changed(part, text=(part.text if with_words else ""))
        case ListPart():
            return changed(part, items=tuple(Item(item.text) for item in part.items if with_words))
        case CounterPart():
            return changed(part, value=part.reset)
        case TrackPart():
            return changed(part, value=0, thread="")
        case DeckPart():
            return changed(part, hand=(), discards=())
    return part


def layout_of(state: State, sheet: Sheet, name: str, *, with_words: bool) -> Layout:
    within = formulas.scope(state, sheet)
    for roll in sheet.every(RollPart):
        if problem := rolls.fault(roll, within):
            raise IllegalMove(f"Mend or remove {roll.name} first. {problem}")
    used = (each for roll in sheet.every(RollPart) for each in formulas.values_in(roll, within))
    needs = tuple(dict.fromkeys(value.name for owner, value in used if owner.number != sheet.number))
    if len(needs) > MAX_ON_A_SHEET:
        raise IllegalMove(f"A layout’s rolls can take at most {MAX_ON_A_SHEET} values from the world’s sheets.")
    return Layout(name=name, needs=needs, parts=tuple(_unplayed(part, with_words=with_words) for part in sheet.parts))


def check_layout(layout: Layout) -> None:
    require(layout.name.strip(), ".name", "A layout needs a name.")
    for place, text in _texts(msgspec.to_builtins(layout), ""):
        require(not UNSTORABLE.search(text), place, "It has an invisible control code, which cannot be kept.")
    require(len(msgspec.json.encode(layout)) <= MAX_BYTES, ".parts", f"They hold more than {MAX_BYTES // 2**10} kB.")
    require(all(map(str.strip, layout.needs)), ".needs", "A name in it is empty.")
    at = name_taken_twice(layout.parts)
    require(at is None, f".parts[{at}].name", "An earlier part has this name.")
    names = [*layout.needs, *(part.name for part in layout.parts if isinstance(part, ValuePart) and part.name.strip())]
    own_rolls = [part.name for part in layout.parts if isinstance(part, RollPart)]
    for at, part in enumerate(layout.parts):
        try:
            check_part(part)
            if isinstance(part, RollPart):
                # It was accepted once. On a sheet, it says how to mend it.
                with suppress(Unclear):
                    check_roll(part, names)
            if isinstance(part, ValuePart) and part.roll and not any(same_name(part.roll, each) for each in own_rolls):
                raise IllegalMove(f"The layout has no roll called “{part.roll}”.", "roll")
        except IllegalMove as error:
            raise Unsound(f".parts[{at}].{error.field}", str(error)) from error


def _texts(given: Any, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(given, str):
        yield place, given
    elif isinstance(given, dict):
        for name, value in given.items():
            yield from _texts(value, f"{place}.{name}")
    elif isinstance(given, list | tuple):
        for at, value in enumerate(given):
            yield from _texts(value, f"{place}[{at}]")


def write_layout(layout: Layout) -> bytes:
    """Indented, for whoever would change it by hand."""
    document = {"format": FORMAT, "version": VERSION} | msgspec.to_builtins(layout)
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_layout(data: bytes) -> Layout:
    if len(data) > MAX_FILE:
        raise BadLayout(f"A layout’s file has at most {MAX_FILE // 2**20} MB. {_NOT_OURS}")
    try:
        text = normalized("NFC", decoded(data).text).encode()
    except NotText as error:
        raise BadLayout(str(error)) from error
    if not text.lstrip().startswith(b"{"):
        raise BadLayout(_NOT_OURS if text.strip() else "The file is empty.")
    try:
        return _checked(text)
    except Unsound as fault:
        # Both may quote the file.
        place, problem = (quoted(each, 300)[1:-1] for each in (fault.place.lstrip(".") or "the top", str(fault)))
        raise BadLayout(f"At {place}: {problem}") from fault
    except RecursionError as error:
        raise BadLayout(f"It is nested too deeply. {_NOT_OURS}") from error
    except msgspec.DecodeError as error:
        if found := re.search(r": (.*) \(byte (\d+)\)", str(error)):
            line = 1 + text.count(b"\n", 0, int(found[2]))
            raise BadLayout(f"At line {line:,}: This is not valid JSON ({found[1]}).") from error
        raise BadLayout("The file is cut off. Download it again.") from error


def _tidy(name: str) -> str:
    """As a form would have it."""
    return re.sub(r"[ \t\n]+", " ", name).strip()


def _checked(text: bytes) -> Layout:
    heading = msgspec.json.decode(text, type=_Heading)
    require(heading.format == FORMAT, ".format", _NOT_OURS)
    require(
        heading.version == VERSION,
        ".version",
        f"This Afterword reads version {VERSION}. It must be that number, or Afterword needs an update.",
    )
    try:
        file = msgspec.json.decode(text, type=_File)
    except msgspec.ValidationError as error:
        fault = misshapen(error)
        plain = _JARGON.sub(lambda found: _PLAIN[found[0]], str(fault))
        raise Unsound(fault.place, plain + (_KINDS if fault.place.endswith(".kind") else "")) from error
    parts = tuple(changed(part, number=0, name=_tidy(part.name), group=_tidy(part.group)) for part in file.parts)
    layout = Layout(name=_tidy(file.name), needs=tuple(map(_tidy, file.needs)), parts=parts)
    check_layout(layout)
    return layout
