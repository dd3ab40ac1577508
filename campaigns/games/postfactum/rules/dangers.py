"""The campaign's list of dangers."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.common.wording import listed
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, DangerSet
from campaigns.games.postfactum.rules.facts import DangersChanged
from campaigns.games.postfactum.rules.state import MAX_DANGERS, Danger, HouseRules, Party, State
from campaigns.play.rules.changes import Corrected, changes
from campaigns.play.rules.moves import IllegalMove, Kit, Numbers, Outcome, same_name


def first_state(danger_set: str, house_rules: HouseRules, take_number: Numbers) -> State:
    dangers = tuple(Danger(take_number(), each.name, each.expertise) for each in DANGER_SETS[danger_set].dangers)
    return State(house_rules, danger_set, dangers, Party(take_number()))


def named(state: State, name: str) -> Danger | None:
    return next((danger for danger in state.dangers if same_name(danger.name, name)), None)


def has_set(state: State, danger_set: DangerSet) -> bool:
    return all(named(state, each.name) for each in danger_set.dangers)


def _check_words(state: State, name: str, expertise: str, number: int = 0) -> None:
    if not name:
        raise IllegalMove("Name the danger, such as “Drowning”.", "danger_name")
    if not expertise:
        raise IllegalMove("Name the expertise that defends against it, such as “Swimming”.", "danger_expertise")
    if (twin := named(state, name)) and twin.number != number:
        raise IllegalMove(f"{twin} is on the list already. Use that one, or another name.", "danger_name")


def _added(state: State, new: list[Danger], label: str) -> Outcome[State]:
    if len(state.dangers) + len(new) > MAX_DANGERS:
        over = len(state.dangers) + len(new) - MAX_DANGERS
        message = f"A campaign lists at most {MAX_DANGERS} dangers. Remove {'one' if over == 1 else over} first."
        raise IllegalMove(message, "danger_name")
    fact = DangersChanged(added=tuple(map(str, new)))
    return Outcome(replace(state, dangers=(*state.dangers, *new)), label, (fact,))


def add_danger(state: State, kit: Kit, *, name: str, expertise: str) -> Outcome[State]:
    _check_words(state, name, expertise)
    return _added(state, [Danger(kit.take_number(), name, expertise)], f"adding {name}")


def add_danger_set(state: State, kit: Kit, *, key: str) -> Outcome[State]:
    chosen = DANGER_SETS[key]
    pairs = [(each.name, each.expertise) for each in chosen.dangers]
    return add_dangers(state, kit, pairs=pairs, called=f"the {chosen.title.lower()} dangers")


def lacking(state: State, pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Those names, each with its expertise, that are not on the list yet."""
    return [(name, expertise) for name, expertise in pairs if not named(state, name)]


def add_dangers(state: State, kit: Kit, *, pairs: Iterable[tuple[str, str]], called: str) -> Outcome[State]:
    missing = lacking(state, pairs)
    if not missing:
        raise IllegalMove(f"All {called} are on the list already.")
    return _added(state, [Danger(kit.take_number(), *each) for each in missing], f"adding {called}")


def rename_danger(state: State, kit: Kit, *, number: int, name: str, expertise: str) -> Outcome[State]:
    old = state.danger(number)
    _check_words(state, name, expertise, number)
    new = replace(old, name=name, expertise=expertise)
    fact = Corrected("a danger", changes([("its name", str(old), str(new))]))
    dangers = tuple(new if danger is old else danger for danger in state.dangers)
    return Outcome(replace(state, dangers=dangers), f"renaming {old.name}", (fact,))


def remove_danger(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    danger = state.danger(number)
    experts = [each.name for each in state.party.members if any(number in e.dangers for e in each.expertise)]
    if experts:
        raise IllegalMove(f"{danger.name} stays on the list while it is in the expertise of {listed(experts)}.")
    if danger.on_table and state.departed:
        raise IllegalMove(f"{danger.name} is on this expedition’s table, which is locked until it ends.")
    dangers = tuple(each for each in state.dangers if each is not danger)
    return Outcome(
        replace(state, dangers=dangers), f"removing {danger.name}", (DangersChanged(removed=(str(danger),)),)
    )
