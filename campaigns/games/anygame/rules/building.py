"""Making sheets, and adding, changing, ordering and removing their parts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import formulas, marking
from campaigns.games.anygame.rules.checks import check_part, check_roll, check_room, name_taken_twice
from campaigns.games.anygame.rules.concealing import A_SHEET
from campaigns.games.anygame.rules.facts import Built
from campaigns.games.anygame.rules.formulas import FORMULAS
from campaigns.games.anygame.rules.parts import MAX_LINE, AssetPart, BasePart, RollPart, SheetPart, TextPart, ValuePart
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.journal.facts import Fact
from campaigns.play.rules.changes import Change, Corrected
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, Unchanged, same_name

Users = dict[int, list[tuple[Sheet, BasePart]]]


def users(state: State) -> Users:
    """By each part's number: the rolls that name it, or of a roll the values that are set to make it."""
    found: Users = defaultdict(list)
    for sheet in (each for each in state.sheets if each.every(RollPart)):
        within = formulas.scope(state, sheet)
        for roll in sheet.every(RollPart):
            for _, value in dict.fromkeys(
                [*formulas.values_in(roll, within), *formulas.values_changed_by(roll, within)]
            ):
                found[value.number].append((sheet, roll))
            found[roll.number] += [(sheet, each) for each in sheet.every(ValuePart) if same_name(each.roll, roll.name)]
    return found


def affected(state: State, sheet: Sheet, part: BasePart | None = None) -> list[tuple[Sheet, BasePart]]:
    """By the loss of a part, or of a whole sheet."""
    using = users(state)
    if part:
        return using[part.number]
    return list(dict.fromkeys(user for each in sheet.parts for user in using[each.number] if user[0] != sheet))


def _names(rolls: Sequence[tuple[Sheet, BasePart]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(roll.name for _, roll in rolls))


def _check_changed(differs: object) -> None:
    if not differs:
        raise Unchanged("Nothing is changed.")


def _check_name(state: State, sheet: Sheet) -> None:
    if not sheet.name:
        raise IllegalMove("Whose sheet is it? Give it a name.", "name")
    if any(same_name(each.name, sheet.name) for each in state.sheets if each.number != sheet.number):
        raise IllegalMove(f"{sheet.name} has a sheet already. Choose a name that tells them apart.", "name")


def add_sheet(
    state: State, kit: Kit, *, name: str, is_world: bool = False, private: bool = False, parts: Sequence[SheetPart] = ()
) -> Outcome[State]:
    sheet = Sheet(kit.take_number(), name or ("The world" if is_world else ""), is_world, private)
    _check_name(state, sheet)
    sheet = sheet.with_parts([changed(part, number=kit.take_number()) for part in parts])
    state = replace(state, sheets=(*state.sheets, sheet)).using(sheet)
    check_room(state)
    return Outcome(state, f"adding {sheet.name}", (Built(Whose.of(sheet), "added"),))


def remove_sheet(state: State, kit: Kit, *, sheet: int) -> Outcome[State]:
    gone = state.sheet(sheet)
    rolls = affected(state, gone)
    fact = Built(Whose.of(gone), "removed", rolls=_names(rolls))
    left = tuple(each for each in state.sheets if each.number != sheet)
    return Outcome(state.with_sheets(left), f"removing {gone.name}", (fact,))


def remove_part(state: State, kit: Kit, *, part: int) -> Outcome[State]:
    """A roll that names it stays as it is, and says what it lacks. An asset takes its counters with it."""
    sheet, gone = state.find(part, BasePart)
    rolls = affected(state, sheet, gone)
    kept = [each for each in sheet.parts if each is not gone and not (isinstance(gone, AssetPart) and gone.owns(each))]
    left = _with_rolls_renamed(kept, {gone.name.casefold(): ""})
    fact = Built(Whose.of(sheet, gone), "removed", rolls=_names(rolls))
    return Outcome(state.put(sheet.with_parts(left)), f"removing {gone.name}", (fact,))


def _with_rolls_renamed(parts: Sequence[SheetPart], names: Mapping[str, str]) -> list[SheetPart]:
    return [
        changed(part, roll=names.get(part.roll.casefold(), part.roll)) if isinstance(part, ValuePart) else part
        for part in parts
    ]


def _renamed(state: State, sheet: Sheet, names: Mapping[int, str]) -> tuple[State, list[Fact]]:
    """All at once, so that two parts can change names. Whatever names them follows."""
    moved = [part for part in sheet.parts if names.get(part.number, part.name) != part.name]
    if not moved:
        return state, []
    parts = _with_rolls_renamed(sheet.parts, {part.name.casefold(): names[part.number] for part in moved})
    sheet = sheet.with_parts(changed(part, name=names.get(part.number, part.name)) for part in parts)
    after = state.put(sheet)
    for each in after.sheets:
        within = formulas.scope(state, state.sheet(each.number)).values()
        spelling = {value.name: names.get(value.number, value.name) for _, value in within}
        after = after.put(each.with_parts(_respelt(part, spelling) for part in each.parts))
    used, used_now, facts = users(state), users(after), []
    for number, rolls in used.items():
        if lost := {roll.number for _, roll in rolls} - {roll.number for _, roll in used_now[number]}:
            mistaken = after.find(min(lost), BasePart)[1].name
            raise IllegalMove(f"With that name, {mistaken} would take one value for another. Choose another.", "name")
    for part in moved:
        rolls = used[part.number]
        whose = Whose.of(sheet, changed(part, name=names[part.number]))
        facts.append(Built(whose, "renamed", part.name, _names(rolls)))
    return after, list(facts)


def _respelt(part: SheetPart, spelling: Mapping[str, str]) -> SheetPart:
    if not isinstance(part, RollPart):
        return part
    texts = {field: formulas.renamed(getattr(part, field), spelling) for field in FORMULAS}
    if max(map(len, texts.values())) > MAX_LINE:
        raise IllegalMove(f"That name would make the dice of {part.name} longer than {MAX_LINE} characters.", "name")
    folded = {old.casefold(): new for old, new in spelling.items()}
    effects = tuple(changed(each, on=folded.get(each.on.casefold(), each.on)) for each in part.effects)
    return changed(part, effects=effects, **texts)


def _check_names(parts: Sequence[SheetPart], field: str = "") -> None:
    if (at := name_taken_twice(parts)) is not None:
        message = f"Two parts are called {parts[at].name}. Choose a name that tells them apart."
        raise IllegalMove(message, field or f"name-{parts[at].number}")


def _check_each(parts: Sequence[SheetPart], stem: str) -> None:
    """For a card that has a field for each part, named by this stem and its number."""
    for part in parts:
        try:
            check_part(part)
        except IllegalMove as error:
            raise IllegalMove(str(error), f"{stem}-{part.number}") from error


def put_part(state: State, kit: Kit, *, sheet: int, part: SheetPart) -> Outcome[State]:
    """Adds it, if it has no number yet."""
    owner = state.sheet(sheet)
    check_part(part)
    _check_names([*(each for each in owner.parts if each.number != part.number), part], "name")
    if isinstance(part, RollPart):
        check_roll(part, formulas.value_names(formulas.scope(state, owner)))
    if not part.number:
        part = changed(part, number=kit.take_number())
        state = state.using(owner.with_parts((*owner.parts, part)))
        check_room(state)
        return Outcome(state, f"adding {part.name}", (Built(Whose.of(owner, part), "added"),))
    old = next(each for each in owner.parts if each.number == part.number)
    _check_changed(old != part)
    state = state.using(owner, changed(part, name=old.name))
    state, facts = _renamed(state, state.sheet(sheet), {part.number: part.name})
    check_room(state)
    whose = Whose.of(owner, part)
    played = {"value": part.value} if isinstance(part, ValuePart) else {}
    worded = {"text": part.text} if isinstance(part, TextPart) else {}
    if changed(old, name=part.name, **played, **worded) != part:
        facts.append(Built(whose, "changed"))
    said = label(f"the change to {part.name}", old, part)
    return Outcome(state, said, (*facts, *marking.events(whose, old, part)))


def label(usual: str, old: Sheet | BasePart, new: Sheet | BasePart) -> str:
    """Undo must say when it would give readers something."""
    return f"making {new.name} private" if new.private and not old.private else usual


def fill_in(state: State, kit: Kit, *, sheet: int, parts: Sequence[SheetPart]) -> Outcome[State]:
    """Gives many of a sheet's parts their values at once, as when a character is made."""
    owner = state.sheet(sheet)
    _check_each(parts, "value")
    state = state.using(owner, *parts)
    _check_changed(state.sheet(sheet) != owner)
    check_room(state)
    return Outcome(state, f"filling in {owner.name}", (Built(Whose.of(owner), "filled"),))


def arrange(
    state: State,
    kit: Kit,
    *,
    sheet: int,
    name: str,
    private: bool,
    labels: Mapping[int, tuple[str, str]],
    shift: tuple[int, int] | None = None,
) -> Outcome[State]:
    """`labels` has each part's name and group. `shift` moves the part or sheet of that number by −1 or 1."""
    old = state.sheet(sheet)
    owner = replace(old, name=name, private=private)
    _check_name(state, owner)
    relabelled = [changed(part, name=labels[part.number][0], group=labels[part.number][1]) for part in old.parts]
    _check_each(relabelled, "name")
    _check_names(relabelled)
    owner = owner.with_parts(changed(part, group=labels[part.number][1]) for part in old.parts)
    after, facts = _renamed(state.put(owner), owner, {part.number: part.name for part in relabelled})
    whose = Whose.of(owner)
    if name != old.name:
        # The cast follows a correction, so that the character keeps their portrait and passages.
        corrected = Corrected(A_SHEET, (Change("name", old.name, name),))
        facts.append(Built(whose, "renamed", old.name) if old.private or private else corrected)
    if replace(owner, name=old.name) != old:
        facts.append(Built(whose, "changed"))
    if shift:
        after, fact = _shifted(after, after.sheet(sheet), *shift)
        facts.append(fact)
    _check_changed(facts)
    check_room(after)
    return Outcome(after, label(f"arranging {name}", old, owner), tuple(facts))


def _swap(things: list[Any], at: int, by: int) -> bool:
    if can := 0 <= at + by < len(things):
        things[at], things[at + by] = things[at + by], things[at]
    return can


def _shifted(state: State, sheet: Sheet, number: int, by: int) -> tuple[State, Fact]:
    """At the edge of its group, a part takes the group with it."""
    if number == sheet.number:
        sheets = list(state.sheets)
        if _swap(sheets, sheets.index(sheet), by):
            return replace(state, sheets=tuple(sheets)), Built(Whose.of(sheet), "moved")
    groups = [list(parts) for _, parts in groupby(sheet.parts, lambda part: part.group)]
    for place, group in enumerate(groups):
        for at, part in enumerate(group):
            if part.number == number and (_swap(group, at, by) or _swap(groups, place, by)):
                ordered = sheet.with_parts(each for parts in groups for each in parts)
                return state.put(ordered), Built(Whose.of(sheet, part), "moved")
    raise IllegalMove("It can go no further that way.")
