"""How a conflict begins and ends, and who is in it."""

from dataclasses import replace

from campaigns.games.fate.rules import foes
from campaigns.games.fate.rules.checks import check_at_peace, check_free_to_act
from campaigns.games.fate.rules.facts.actions import (
    ENTERS,
    LEAVES,
    RETURNS,
    ConflictBegan,
    ConflictEnd,
    ConflictEnded,
    FoeConceded,
    FoeMoved,
)
from campaigns.games.fate.rules.facts.parts import Points
from campaigns.games.fate.rules.foes import FoeSheet
from campaigns.games.fate.rules.state import Conflict, Foe, State, Track
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome


def add_foe(state: State, kit: Kit, *, sheet: FoeSheet) -> Outcome[State]:
    check_free_to_act(state)
    state, foe = foes.enter(state, kit, sheet)
    fact = FoeMoved(foe.name, f"{RETURNS if sheet.returns else ENTERS}. {foes.summary(foe)}")
    return Outcome(state, f"adding {foe.name}", (fact,))


def begin(state: State, kit: Kit, *, track: Track, sheet: FoeSheet | None = None) -> Outcome[State]:
    """Against the foes who are in the scene, and the one on the sheet."""
    check_at_peace(state)
    entered = add_foe(state, kit, sheet=sheet) if sheet else Outcome(state, "")
    if not entered.state.foes:
        raise IllegalMove("A conflict needs a foe. Say what to call them.", "name")
    fact = ConflictBegan(track, tuple(foe.name for foe in entered.state.foes))
    conflict = Conflict(track, since=max((each.number for each in state.aspects), default=0))
    return Outcome(replace(entered.state, conflict=conflict), "beginning the conflict", (fact, *entered.facts))


def present(state: State) -> Conflict:
    if state.conflict is None:
        raise IllegalMove("No conflict is under way.")
    return state.conflict


def target(state: State) -> Foe:
    """The foe whom the hero last rolled against, while that one stands, and else the first."""
    last = present(state).target
    return next((foe for foe in state.foes if foe.number == last), state.foes[0])


def close(state: State, how: ConflictEnd, fate_points: int = 0, against: str = "") -> tuple[State, tuple[Fact, ...]]:
    after = state.gaining(fate_points).unstressed()
    points = Points(state.hero.fate_points, after.hero.fate_points)
    last = against or (target(state).name if state.conflict else "")
    others = tuple(foe.name for foe in state.foes if foe.name != last) if state.conflict else ()
    fact = ConflictEnded(state.hero.name, how, points, last, others)
    return replace(after, conflict=None), (fact,)


def remove(state: State, foe: Foe) -> tuple[State, tuple[Fact, ...]]:
    """The conflict is won when its last foe is gone."""
    state = state.without(foe)
    return close(state, "won", against=foe.name) if state.conflict and not state.foes else (state, ())


def concession(state: State) -> int:
    return 1 + present(state).consequences_taken


def check_in_time_to_concede(state: State) -> None:
    if state.roll or state.hit:
        raise IllegalMove("Conceding comes before the roll, and these dice have fallen.")


def concede(state: State, kit: Kit) -> Outcome[State]:
    check_in_time_to_concede(state)
    after, facts = close(state, "conceded", concession(state))
    return Outcome(after, "conceding", facts)


def call_off(state: State, kit: Kit) -> Outcome[State]:
    check_free_to_act(state)
    present(state)
    after, facts = close(state, "called_off")
    return Outcome(after, "calling off the conflict", facts)


def dismiss_foe(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    check_free_to_act(state)
    foe = state.foe(number)
    after, facts = remove(state, foe)
    if state.conflict is None:
        return Outcome(after, f"dismissing {foe.name}", (FoeMoved(foe.name, LEAVES),))
    since = max(state.conflict.since, number)
    earned = 1 + sum(each.foe == number and each.number > since for each in state.aspects if each.severity)
    after = replace(after, foe_points_due=state.foe_points_due + earned)
    return Outcome(after, f"{foe.name}’s concession", (FoeConceded(foe.name, earned), *facts))
