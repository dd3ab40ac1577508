"""What changes on a sheet in play: counters, tracks and the items of lists."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules.checks import check_room
from campaigns.games.anygame.rules.facts import Counted, Filled, Itemised, Worded, figure
from campaigns.games.anygame.rules.parts import (
    MAX_ITEMS,
    MAX_VALUE,
    PROGRESS_TICKS,
    TICKS_IN_A_BOX,
    CounterPart,
    Item,
    ListPart,
    NumberPart,
    SheetPart,
    TextPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.ruled import keys, momentum
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, is_open


def events(whose: Whose, old: SheetPart, new: SheetPart, excess: int = 0) -> Iterator[Fact]:
    """What a change to a part's value or words is to the story."""
    if isinstance(old, TextPart) and isinstance(new, TextPart) and old.text != new.text:
        yield Worded(replace(whose, private=whose.private or new.key.startswith(keys.QUOTED)), new.text)
    if isinstance(old, ValuePart) and isinstance(new, ValuePart) and old.value != new.value:
        high = None if isinstance(new, NumberPart) else new.high
        yield Counted(whose, old.value, new.value, high, new.shape if isinstance(new, TrackPart) else None, excess)
    if isinstance(old, TrackPart) and isinstance(new, TrackPart) and new.is_full and not old.is_full:
        yield Filled(whose, new.high, new.shape, new.thread)


def differences(old: State, new: State) -> Iterator[Fact]:
    """The events of all parts, as when an impact takes momentum down with it."""
    had = {part.number: part for sheet in old.sheets for part in sheet.parts}
    for sheet in new.sheets:
        for part in (each for each in sheet.parts if had.get(each.number, each) is not each):
            yield from events(Whose.of(sheet, part), had[part.number], part)


def gauge(state: State, number: int) -> tuple[Sheet, CounterPart | TrackPart]:
    sheet, part = state.find(number, ValuePart)
    if not isinstance(part, CounterPart | TrackPart):
        raise IllegalMove("That is neither a counter nor a track.")
    return sheet, part


def adjusted(part: CounterPart | TrackPart, by: int | None) -> int:
    """Its value after so many presses, which stop at its bounds; or with None, after a reset."""
    stride = part.stride if isinstance(part, TrackPart) else 1
    value = part.reset if by is None else max(part.low, min(part.high, part.value + by * stride))
    if by == 0:
        raise IllegalMove("Say by how much.", "amount")
    if value == part.value:
        is_track = isinstance(part, TrackPart)
        where = ("full" if value else "empty") if is_track else f"at {figure(value)}"
        raise IllegalMove(f"{part.name} is {where} already" + ("." if by is None or is_track else ", its limit."))
    return value


def check_adjusting(state: State, part: int, by: int | None) -> None:
    sheet, old = gauge(state, part)
    if adjusted(old, by) > old.value and (impact := momentum.bar_to_recovery(sheet.parts, old)):
        raise IllegalMove(f"{old.name} cannot rise while {impact} is marked.")


def adjust(state: State, kit: Kit, *, part: int, by: int | None) -> Outcome[State]:
    sheet, old = gauge(state, part)
    check_adjusting(state, part, by)
    if isinstance(old, TrackPart) and old.earns and by:
        return _earned(state, kit, sheet, old, by)
    new = changed(old, value=adjusted(old, by))
    excess = abs(old.value + by - new.value) if by and isinstance(old, CounterPart) else 0
    facts = tuple(events(Whose.of(sheet, new), old, new, excess))
    return Outcome(state.using(sheet, new), f"the change to {new.name}", facts)


def _experience(ticks: int) -> int:
    boxes, first = ticks // TICKS_IN_A_BOX, PROGRESS_TICKS // TICKS_IN_A_BOX
    return boxes + min(boxes, first)


def _earned(state: State, kit: Kit, sheet: Sheet, old: TrackPart, by: int) -> Outcome[State]:
    """A box of a legacy earns 2 experience, or 1 once the track has been filled and cleared."""
    before = old.laps * old.high + old.value
    after = min(max(before + by * old.stride, before - old.value), MAX_VALUE)
    laps, value = divmod(after, old.high)
    new, whose = changed(old, value=value, laps=laps), Whose.of(sheet, old)
    way = [old, changed(old, value=old.high), changed(old, value=0), new] if laps > old.laps else [old, new]
    facts = [fact for was, now in zip(way[::2], way[1::2], strict=True) for fact in events(whose, was, now)]
    outcome = Outcome(state.using(sheet, new), f"the change to {new.name}", tuple(facts))
    purse = sheet.counter(keys.EXPERIENCE)
    earned = _experience(after) - _experience(before)
    if purse and is_open(adjusted, purse, earned):
        return replace(outcome.then(partial(adjust, part=purse.number, by=earned), kit), label=outcome.label)
    return outcome


def add_item(state: State, kit: Kit, *, part: int, text: str) -> Outcome[State]:
    sheet, old = state.find(part, ListPart)
    if not text:
        raise IllegalMove("Write what to add.", "new")
    if len(old.items) >= MAX_ITEMS:
        raise IllegalMove(f"A list has at most {MAX_ITEMS} items. Remove one first.", "new")
    state = state.using(sheet, changed(old, items=(*old.items, Item(text))))
    check_room(state)
    return Outcome(state, f"adding to {old.name}", (Itemised(Whose.of(sheet, old), "added", text),))


def mark_item(
    state: State, kit: Kit, *, part: int, at: int, how: Literal["tick", "strike", "remove"]
) -> Outcome[State]:
    """A second tick, or a second stroke, takes the first back."""
    sheet, old = state.find(part, ListPart)
    if not 0 <= at < len(old.items):
        raise IllegalMove("That is no longer in the list.")
    item, whose, items = old.items[at], Whose.of(sheet, old), list(old.items)
    if how == "tick":
        items[at] = changed(item, ticked=not item.ticked)
        fact = Itemised(whose, "unticked" if item.ticked else "ticked", item.text)
    elif how == "strike":
        items[at] = changed(item, struck=not item.struck)
        fact = Itemised(whose, "restored" if item.struck else "struck", item.text)
    else:
        fact = Itemised(whose, "removed", items.pop(at).text)
    after = state.using(sheet, changed(old, items=tuple(items)))
    return Outcome(after, f"the change to {old.name}", (fact, *differences(state, after)))


def move_item(state: State, kit: Kit, *, part: int, at: int, to: int) -> Outcome[State]:
    """It keeps its tick and its stroke."""
    if not to:
        raise IllegalMove("Choose the list to move it to.", "to")
    removed = mark_item(state, kit, part=part, at=at, how="remove")
    item, (sheet, other) = state.find(part, ListPart)[1].items[at], removed.state.find(to, ListPart)
    if len(other.items) >= MAX_ITEMS:
        raise IllegalMove(f"{other.name} has {MAX_ITEMS} items, which is the most. Remove one first.")
    after = removed.state.put(
        sheet.with_parts(changed(each, items=(*other.items, item)) if each is other else each for each in sheet.parts)
    )
    return Outcome(
        after, f"the move to {other.name}", (*removed.facts, Itemised(Whose.of(sheet, other), "added", item.text))
    )
