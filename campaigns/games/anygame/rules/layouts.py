"""A sheet without its play, to be used again: as the account keeps it, and as a file."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import formulas, rolls
from campaigns.games.anygame.rules.checks import check_part, check_roll, name_taken_twice
from campaigns.games.anygame.rules.parts import (
    AssetPart,
    BookPart,
    CounterPart,
    DeckPart,
    Item,
    ListPart,
    Page,
    Record,
    RollPart,
    SheetPart,
    TextPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.pools import Unclear
from campaigns.games.anygame.rules.state import MAX_BYTES, MAX_ON_A_SHEET, Sheet, State
from campaigns.play.rules.files import FileKind, check_storable, tidy_line
from campaigns.play.rules.moves import IllegalMove, Name, same_name
from campaigns.play.rules.soundness import Unsound, require

_KINDS = "A part is a text, list, number, counter, track, roll, deck, book or asset."


class Layout(Record, frozen=True, kw_only=True):
    name: Name
    # The values that its rolls take from the world's sheets.
    needs: Annotated[tuple[Name, ...], Meta(max_length=MAX_ON_A_SHEET)] = ()
    parts: Annotated[tuple[SheetPart, ...], Meta(max_length=MAX_ON_A_SHEET)]


def _unplayed(part: SheetPart, *, with_words: bool) -> SheetPart:
    part = changed(part, number=0)
    match part:
        case TextPart():
            return changed(part, text=(part.text if with_words else ""))
        case ListPart():
            return changed(
                part, items=tuple(Item(each.text, bars=each.bars) for each in part.items if with_words or part.key)
            )
        case CounterPart():
            return changed(part, value=part.reset)
        case TrackPart():
            return changed(part, value=0, laps=0, thread="")
        case DeckPart():
            return changed(part, hand=(), discards=())
        case BookPart():
            return changed(part, place=0, pages=tuple(Page(each.texts) for each in part.pages))
        case AssetPart():
            return changed(part, blanks=tuple(each for each in part.blanks if with_words and not each.ticked))
    return part


def layout_of(state: State, sheet: Sheet, name: str, *, with_words: bool) -> Layout:
    within = formulas.scope(state, sheet)
    for roll in sheet.every(RollPart):
        if problem := rolls.fault(roll, within):
            raise IllegalMove(f"Mend or remove {roll.name} first. {problem}")
    used = (
        each
        for roll in sheet.every(RollPart)
        for each in (*formulas.values_in(roll, within), *formulas.values_changed_by(roll, within))
    )
    needs = tuple(dict.fromkeys(value.name for owner, value in used if owner.number != sheet.number))
    if len(needs) > MAX_ON_A_SHEET:
        raise IllegalMove(f"A layout’s rolls can take at most {MAX_ON_A_SHEET} values from the world’s sheets.")
    return Layout(name=name, needs=needs, parts=tuple(_unplayed(part, with_words=with_words) for part in sheet.parts))


def check_layout(layout: Layout) -> None:
    require(layout.name.strip(), ".name", "A layout needs a name.")
    check_storable(layout)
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


def _tidy(layout: Layout) -> Layout:
    parts = tuple(
        changed(each, number=0, name=tidy_line(each.name), group=tidy_line(each.group)) for each in layout.parts
    )
    return Layout(name=tidy_line(layout.name), needs=tuple(map(tidy_line, layout.needs)), parts=parts)


LAYOUT_FILE = FileKind("afterword-sheet", 1, Layout, "a sheet’s layout", _tidy, check_layout, {"kind": _KINDS})
