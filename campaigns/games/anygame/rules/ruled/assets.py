"""Assets on a sheet. Each is one part for its ticks and words, and an ordinary counter or clock for each number."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import building, marking
from campaigns.games.anygame.rules.checks import check_part, check_room
from campaigns.games.anygame.rules.facts import Built
from campaigns.games.anygame.rules.parts import (
    CLOCK_SIZES,
    MAX_BOXES,
    MAX_LINE,
    MAX_VALUE,
    AssetPart,
    Blank,
    CounterPart,
    Shape,
    SheetPart,
    TrackPart,
)
from campaigns.games.anygame.rules.ruled import keys
from campaigns.games.anygame.rules.ruled.facts import AssetChanged
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Kit, Outcome, Unchanged
from campaigns.rulesets.rules.contents import Asset, Field, FieldKind, Move
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.text import clipped

NUMBERS = (FieldKind.METER, FieldKind.COUNTER, FieldKind.CLOCK)
TICKS = (FieldKind.TICK, FieldKind.FLIP)
_COST = re.compile(r"\b([0-9]) experience to (add|upgrade)\b")


def costs(ruleset: Ruleset) -> tuple[int, int]:
    """In experience, of a new asset and of an ability, as the ruleset's moves give them. 0 where they don't."""
    found = {what: int(cost) for move in ruleset.every(Move) for cost, what in _COST.findall(move.text)}
    return found.get("add", 0), found.get("upgrade", 0)


def fields_of(asset: Asset, ticked: Collection[int]) -> list[Field]:
    """Its own, and those of its ticked abilities, which may also raise a meter."""
    abilities = [each for at, each in enumerate(asset.abilities) if at in ticked]
    raised = dict(sorted(pair for each in abilities for pair in each.raises))
    fields = {field.key: field for field in (*asset.fields, *(field for each in abilities for field in each.fields))}
    return [changed(field, high=raised.get(field.key, field.high)) for field in fields.values()]


def free_name(parts: Sequence[SheetPart], wanted: str) -> str:
    taken, wanted = {part.name.casefold() for part in parts}, clipped(re.sub(r"[\[\]]", "", wanted), MAX_NAME - 4)
    return next(name for n in count(1) if (name := wanted if n == 1 else f"{wanted} {n}").casefold() not in taken)


def _gauge(owner: AssetPart, field: Field, name: str, number: int) -> CounterPart | TrackPart:
    key, high = keys.of_field(owner.key, field.key), _high(field)
    if field.kind is FieldKind.CLOCK:
        shape = Shape.CLOCK if high in CLOCK_SIZES else Shape.BOXES
        high = min(high, MAX_BOXES)
        return TrackPart(number=number, name=name, group=owner.group, key=key, shape=shape, high=high)
    low = max(min(field.low, high - 1), -MAX_VALUE)
    value = max(low, min(field.value, high))
    return CounterPart(
        number=number, name=name, group=owner.group, key=key, low=low, high=high, value=value, reset=value
    )


def _high(field: Field) -> int:
    return MAX_VALUE if field.high is None else max(1, min(field.high, MAX_VALUE))


def _with_gauges(sheet: Sheet, kit: Kit, part: AssetPart, asset: Asset) -> Sheet:
    """The sheet with this asset in its place, followed by a counter or a clock for each of its numbers."""
    had = {each.key: each for each in sheet.parts if part.owns(each)}
    old = next(each for each in sheet.every(AssetPart) if each.number == part.number)
    highs = {field.key: _high(field) for field in fields_of(asset, old.ticked)}
    own: list[SheetPart] = [part]
    for field in (each for each in fields_of(asset, part.ticked) if each.kind in NUMBERS):
        gauge = had.get(keys.of_field(part.key, field.key))
        if gauge is None:
            name = free_name([*sheet.parts, *own], f"{part.name} {field.label.lower()}")
            gauge = changed(_gauge(part, field, name, kit.take_number()), private=part.private)
        elif isinstance(gauge, CounterPart) and gauge.low < (high := _high(field)) != highs.get(field.key):
            gauge = changed(gauge, high=high, value=min(gauge.value, high), reset=min(gauge.reset, high))
        check_part(gauge)
        own.append(gauge if old.private == part.private else changed(gauge, private=part.private))
    rest = (each for each in sheet.parts if not part.owns(each))
    return sheet.with_parts(new for each in rest for new in (own if each.number == part.number else [each]))


def blank_of(field: Field) -> Blank:
    label = clipped(field.label, MAX_LINE)
    return Blank(field.key, label, is_impact=field.is_impact, disables=field.disables_asset)


def _paid(state: State, kit: Kit, sheet: int, cost: int) -> Outcome[State]:
    purse = state.sheet(sheet).counter(keys.EXPERIENCE)
    if not (purse and cost):
        return Outcome(state, "")
    if purse.value < cost:
        raise IllegalMove(f"That costs {cost} experience, and {state.sheet(sheet).name} has {purse.value}.", "pays")
    return marking.adjust(state, kit, part=purse.number, by=-cost)


def gain(
    state: State, kit: Kit, *, sheet: int, assets: Sequence[Asset], cost: int = 0, private: bool = False
) -> Outcome[State]:
    """`cost` is in experience, for each."""
    owner, facts = state.sheet(sheet), list[Fact]()
    for asset in assets:
        if any(each.key == asset.id for each in owner.parts):
            raise IllegalMove(f"{owner.name} has {asset.name} already.")
        ticked = tuple(at for at, each in enumerate(asset.abilities) if each.is_enabled)
        part = AssetPart(
            number=kit.take_number(),
            name=free_name(owner.parts, asset.name),
            group="Assets",
            private=private,
            key=asset.id,
            abilities=len(asset.abilities),
            ticked=ticked,
            is_impact=asset.is_impact,
        )
        check_part(part)
        owner = _with_gauges(owner.with_parts((*owner.parts, part)), kit, part, asset)
        facts.append(AssetChanged(Whose.of(owner, part), "gained"))
    paid = _paid(state.using(owner), kit, sheet, cost * len(assets))
    check_room(paid.state)
    label = f"adding {assets[0].name}" if len(assets) == 1 else "choosing assets"
    return Outcome(paid.state, label, (*facts, *paid.facts))


def _changes(whose: Whose, old: AssetPart, new: AssetPart) -> Iterator[Fact]:
    for at in sorted({*old.ticked} ^ {*new.ticked}):
        yield AssetChanged(whose, "learnt" if at in new.ticked else "forgotten", at + 1)
    before, after = ({blank.key: blank for blank in each.blanks} for each in (old, new))
    for key, blank in (before | after).items():
        was, now = (each.get(key, Blank(key, blank.label)) for each in (before, after))
        if was.ticked != now.ticked:
            yield AssetChanged(whose, "marked" if now.ticked else "cleared", label=blank.label)
        if was.text != now.text:
            yield AssetChanged(whose, "named", label=blank.label, text=now.text)


def fill(
    state: State,
    kit: Kit,
    *,
    part: int,
    asset: Asset,
    ticked: Collection[int],
    blanks: Sequence[Blank],
    values: Mapping[int, int],
    private: bool = False,
    cost: int = 0,
) -> Outcome[State]:
    """`values` are those of its counters and clocks, by their numbers. `cost` is for each newly ticked ability."""
    sheet, old = state.find(part, AssetPart)
    filled = tuple(each for each in blanks if each.text or each.ticked)
    new = changed(old, abilities=len(asset.abilities), ticked=tuple(sorted(ticked)), blanks=filled, private=private)
    check_part(new)
    after = _with_gauges(sheet, kit, new, asset)
    after = after.with_parts(
        changed(each, value=values[each.number]) if each.number in values else each for each in after.parts
    )
    for each in (each for each in after.parts if each.number in values):
        try:
            check_part(each)
        except IllegalMove as error:
            raise IllegalMove(str(error), f"value-{each.number}") from error
    if after == sheet:
        raise Unchanged("Nothing is changed.")
    state, before = state.using(after), state
    facts = [*_changes(Whose.of(sheet, new), old, new), *marking.differences(before, state)]
    if private != old.private:
        facts += [Built(Whose.of(sheet, each), "changed") for each in after.parts if each is new or new.owns(each)]
    paid = _paid(state, kit, sheet.number, cost * len({*ticked} - {*old.ticked}))
    check_room(paid.state)
    return Outcome(paid.state, building.label(f"the change to {new.name}", old, new), (*facts, *paid.facts))


def tick(state: State, kit: Kit, *, part: int, asset: Asset, key: str) -> Outcome[State]:
    """Marks one of its ticks, or clears it."""
    old = state.find(part, AssetPart)[1]
    field = next(each for each in fields_of(asset, old.ticked) if each.key == key)
    blanks = [
        *(each for each in old.blanks if each.key != key),
        changed(blank_of(field), ticked=not old.has_ticked(key)),
    ]
    return fill(state, kit, part=part, asset=asset, ticked=old.ticked, blanks=blanks, values={}, private=old.private)
