"""The campaign's setting: its list of dangers, and its lore."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from campaigns.common.wording import counted, listed
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, DangerSet
from campaigns.games.postfactum.rules.facts import DangersChanged
from campaigns.games.postfactum.rules.state import MAX_DANGERS, Danger, HouseRules, Lore, Party, State
from campaigns.journal.facts import Fact
from campaigns.play.rules.changes import Change, Corrected
from campaigns.play.rules.moves import IllegalMove, Kit, Numbers, Outcome, Unchanged, same_name

# A danger's name, and the expertise against it.
Pair = tuple[str, str]


def first_state(danger_set: str, house_rules: HouseRules, take_number: Numbers) -> State:
    return in_setting(DANGER_SETS[danger_set].pairs, Lore(), house_rules, take_number, danger_set)


def in_setting(
    pairs: Iterable[Pair], lore: Lore, house_rules: HouseRules, take_number: Numbers, danger_set: str = ""
) -> State:
    dangers = tuple(Danger(take_number(), *each) for each in pairs)
    return State(house_rules, danger_set, dangers, Party(take_number()), lore=lore)


def named(state: State, name: str) -> Danger | None:
    return next((danger for danger in state.dangers if same_name(danger.name, name)), None)


def has_set(state: State, danger_set: DangerSet) -> bool:
    return not lacking(state, danger_set.pairs)


def lacking(state: State, pairs: Iterable[Pair]) -> list[Pair]:
    """Those that are not on the list yet."""
    known = {danger.name.casefold() for danger in state.dangers}
    return [(name, expertise) for name, expertise in pairs if name.casefold() not in known]


def _check_words(name: str, expertise: str, stem: str) -> None:
    if not name:
        raise IllegalMove("Name the danger, such as “Drowning”.", f"{stem}name")
    if not expertise:
        raise IllegalMove("Name the expertise that defends against it, such as “Swimming”.", f"{stem}expertise")


def _with_added(state: State, kit: Kit, pairs: Sequence[Pair], field: str) -> State:
    if (over := len(state.dangers) + len(pairs) - MAX_DANGERS) > 0:
        raise IllegalMove(f"A campaign lists at most {MAX_DANGERS} dangers. Remove {counted(over, 'danger')}.", field)
    return replace(state, dangers=(*state.dangers, *(Danger(kit.take_number(), *each) for each in pairs)))


def add_danger(state: State, kit: Kit, *, name: str, expertise: str) -> Outcome[State]:
    _check_words(name, expertise, "danger_")
    if twin := named(state, name):
        raise IllegalMove(f"{twin} is on the list already. Use that one, or another name.", "danger_name")
    return _logged(state, _with_added(state, kit, [(name, expertise)], "danger_name"), f"adding {name}")


def add_dangers(state: State, kit: Kit, *, pairs: Iterable[Pair]) -> Outcome[State]:
    return _logged(state, _with_added(state, kit, lacking(state, pairs), ""), "adding dangers")


def check_removable(state: State, danger: Danger) -> None:
    experts = [each.name for each in state.party.members if any(danger.number in e.dangers for e in each.expertise)]
    field = f"d{danger.number}-name"
    if experts:
        raise IllegalMove(f"{danger.name} stays on the list while it is in the expertise of {listed(experts)}.", field)
    if danger.on_table and state.departed:
        raise IllegalMove(f"{danger.name} is on this expedition’s table, which is locked until it ends.", field)


def revise(
    state: State, kit: Kit, *, reworded: Mapping[int, Pair], removed: Collection[int], added: Sequence[Pair], lore: Lore
) -> Outcome[State]:
    """Makes any number of changes to the setting in one step. Dangers are given by their numbers."""
    kept: dict[str, Danger] = {}
    for danger in state.dangers:
        if danger.number in removed:
            check_removable(state, danger)
            continue
        name, expertise = reworded.get(danger.number, (danger.name, danger.expertise))
        _check_words(name, expertise, f"d{danger.number}-")
        if name.casefold() in kept:
            raise IllegalMove(f"{name} is on the list twice. Give one another name.", f"d{danger.number}-name")
        kept[name.casefold()] = replace(danger, name=name, expertise=expertise)
    after = replace(state, dangers=tuple(kept.values()), lore=lore)
    after = _with_added(after, kit, lacking(after, added), "pasted")
    if after == state and added:
        raise IllegalMove("All these dangers are on the list already. Change their expertise below.", "pasted")
    if after == state:
        raise Unchanged("Nothing is changed yet.")
    return _logged(state, after, "the change to the setting")


def _logged(before: State, after: State, label: str) -> Outcome[State]:
    """What is changed before the story begins is no part of it."""
    old, new = ({danger.number: str(danger) for danger in each.dangers} for each in (before, after))
    listing = DangersChanged(
        added=tuple(words for number, words in new.items() if number not in old),
        removed=tuple(words for number, words in old.items() if number not in new),
        has_new_lore=before.lore != after.lore,
    )
    facts: list[Fact] = [listing] if listing != DangersChanged() else []
    for number, words in new.items():
        if old.get(number, words) != words:
            facts.append(Corrected("a danger", (Change("its name", old[number], words),)))
    return Outcome(after, label, tuple(facts) if before.begun else ())
