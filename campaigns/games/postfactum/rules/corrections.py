"""The player's last word on the sheet and the rules. Each use is logged."""

from dataclasses import replace

from campaigns.games.postfactum.rules import adventurers, party
from campaigns.games.postfactum.rules.encounters import mourn
from campaigns.games.postfactum.rules.state import Adventurer, Phase, State
from campaigns.play.rules.changes import Corrected, changes
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome


def check_correctable(state: State) -> None:
    if state.phase is Phase.MUSTER:
        state.require(rule="Change an adventurer freely for now; corrections begin once the party is formed.")
    if state.phase is Phase.WIPED:
        state.require(rule="If that is a mistake, undo it.")


def correct_adventurer(state: State, kit: Kit, *, corrected: Adventurer) -> Outcome[State]:
    check_correctable(state)
    old = state.party.member(corrected.number)
    adventurers.check_name(state, corrected.name, old.number)
    if corrected.sp > corrected.max_sp:
        raise IllegalMove(f"SP cannot be above its maximum of {corrected.max_sp}. Raise that too.", "sp")
    if not corrected.alive and not state.departed:
        raise IllegalMove("Nobody dies at the safe place: use 1 or more, or let them retire.", "sp")
    new = replace(corrected, expertise=adventurers.in_order(corrected.expertise))
    fact = Corrected(old.name, changes(_differences(state, old, new)))
    if old.alive and not new.alive:
        # The death is that of the corrected sheet: its name, its level and what it holds.
        state = state.with_member(replace(new, sp=old.sp))
        new = replace(new, resources=0)
    after, deaths = mourn(state, state.with_member(new), "", {})
    return Outcome(after, f"correcting {old.name}", (fact, *deaths))


def _differences(state: State, old: Adventurer, new: Adventurer) -> list[tuple[str, object, object]]:
    before, after = ({replace(each, level=0): each.level for each in who.expertise} for who in (old, new))
    return [
        ("name", old.name, new.name),
        ("SP", old.sp, new.sp),
        ("maximum SP", old.max_sp, new.max_sp),
        ("Resources", old.resources, new.resources),
        ("level", old.level, new.level),
        *((state.title_of(each), before.get(each, 0), after.get(each, 0)) for each in before | after),
    ]


def correct_party(state: State, kit: Kit, *, name: str, safe_place: str, xp: int) -> Outcome[State]:
    check_correctable(state)
    party.check_party_name(name)
    party.check_place(safe_place)
    old = state.party
    changed = changes([("name", old.name, name), ("safe place", old.safe_place, safe_place), ("XP", old.xp, xp)])
    after = state.with_party(name=name, safe_place=safe_place, xp=xp)
    return Outcome(after, "correcting the party", (Corrected("the party", changed),))
