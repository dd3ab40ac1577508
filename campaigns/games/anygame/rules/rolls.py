"""A sheet's rolls, and the five ways to read one."""

from collections import Counter
from contextlib import suppress
from functools import partial

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import formulas, marking
from campaigns.games.anygame.rules.checks import check_roll
from campaigns.games.anygame.rules.facts import RollMade
from campaigns.games.anygame.rules.formulas import STAT, Scope
from campaigns.games.anygame.rules.parts import (
    MAX_VALUE,
    POOLS,
    Effect,
    NumberPart,
    ReadBy,
    RollPart,
    Shape,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, refusal, same_name
from oracle.dice.results import CountedDice, Result, roll_notation
from oracle.dice.terms import BadNotation, Notation, Term

# For a number on a sheet without a roll.
PLAIN = RollPart(name="", dice=f"1d20+{STAT}")


def fault(roll: RollPart, within: Scope) -> str:
    """Why it cannot be rolled, as when a value that it names has been removed."""
    return refusal(check_roll, roll, formulas.value_names(within))


def with_a_stat(sheet: Sheet, within: Scope) -> list[RollPart]:
    return [roll for roll in sheet.every(RollPart) if formulas.takes_stat(roll, within)]


def usual_roll(kind: type[ValuePart], rolls: list[RollPart]) -> RollPart | None:
    """Of the rolls with a stat, a number has the first that throws dice, and progress the first that doesn't."""
    if kind is TrackPart:
        return next((roll for roll in rolls if same_name(roll.dice, STAT)), None)
    if kind is NumberPart:
        return next((roll for roll in rolls if not same_name(roll.dice, STAT)), PLAIN)
    return None


def roll_of(part: ValuePart, rolls: list[RollPart]) -> RollPart | None:
    """What a press on it rolls."""
    usual = None if isinstance(part, TrackPart) and part.shape is not Shape.PROGRESS else usual_roll(type(part), rolls)
    return next((roll for roll in rolls if same_name(roll.name, part.roll)), usual)


def faces(result: Result) -> list[int]:
    """Of the dice that count toward it."""
    rolled = ((part, part.roll) for part in result.parts if part.roll and part.sign > 0)
    return [face for part, roll in rolled for at, face in enumerate(roll.faces) if at not in part.dropped]


def score(read_by: ReadBy, result: Result, total: int, against: Result | None) -> int:
    match read_by, against:
        case ReadBy.UNDER, Result() as target:
            return int(total <= target.total)
        case ReadBy.SUCCESSES, Result() as target:
            return sum(face >= target.total for face in faces(result))
        case ReadBy.HIGHEST, _:
            return max(faces(result), default=0)
        case ReadBy.BEATS, Result() as others:
            return sum(total > face for face in faces(others))
    return total


def has_doubles(read_by: ReadBy, result: Result, against: Result | None) -> bool:
    """Among the dice to beat, or else the roll's own. Read by the highest die, that must be there twice."""
    shown = faces(against if against and read_by is ReadBy.BEATS else result)
    if len(shown) == 1 and any(part.roll and part.roll.sides == 100 for part in result.parts):
        # Its two digits.
        return shown[0] % 11 == 0 or shown[0] == 100
    counts = Counter(shown)
    return bool(shown) and (counts[max(shown)] if read_by is ReadBy.HIGHEST else max(counts.values())) > 1


def _plus(notation: Notation, amount: int) -> Notation:
    return Notation((*notation.terms, Term(abs(amount), sign=-1 if amount < 0 else 1))) if amount else notation


def _chosen(state: State, roll: int, stat: int) -> tuple[Sheet, RollPart, tuple[Sheet, ValuePart] | None]:
    chosen = state.find(stat, ValuePart) if stat else None
    if roll or not chosen:
        return *state.find(roll, RollPart), chosen
    sheet, value = chosen
    part = roll_of(value, with_a_stat(sheet, formulas.scope(state, sheet)))
    if part is None:
        raise IllegalMove(f"{value.name} has no roll. Choose one in its settings.")
    return sheet, changed(part, name=part.name or value.name), chosen


def throw(state: State, kit: Kit, *, roll: int = 0, stat: int = 0, add: int = 0, label: str = "") -> Outcome[State]:
    """With no `roll`, that of the `stat`. `add` gives a pool more dice, or raises the target or the total."""
    sheet, part, chosen = _chosen(state, roll, stat)
    within = formulas.scope(state, sheet)
    values = {each.name: (each.name, each.worth) for _, each in within.values()}
    if not formulas.takes_stat(part, within):
        chosen = None
    elif chosen:
        values[STAT] = chosen[1].name, chosen[1].worth
    else:
        raise IllegalMove(f"Choose what to roll {part.name} with.")
    if problem := fault(part, within):
        raise IllegalMove(f"{part.name} cannot be rolled. {problem}")
    dice = formulas.worked_out(part.dice, values, "", add if part.read_by in POOLS else 0)
    target = formulas.worked_out(part.against, values, "") if part.against else None
    if target and part.read_by is ReadBy.UNDER:
        target = _plus(target, add)
    elif part.read_by not in POOLS:
        dice = _plus(dice, add)
    if not (dice.dice or part.read_by is ReadBy.BEATS):
        raise IllegalMove("That leaves no dice to roll. Add one, or choose another value.", "add")
    counted = CountedDice(kit.dice)
    try:
        result = roll_notation(dice, counted, f"“{part.name}”")
        against = roll_notation(target, counted, f"what “{part.name}” is up against") if target else None
    except BadNotation as error:
        raise IllegalMove(str(error)) from error
    total = result.total if part.cap is None else min(result.total, part.cap)
    reached = score(part.read_by, result, total, against)
    words = next((band.words for band in part.bands if reached >= band.least), part.otherwise)
    doubles = part.doubles * has_doubles(part.read_by, result, against)
    used = [*formulas.values_in(part, within), *filter(None, [chosen])]
    whose = Whose.of(sheet, part, private=any(Whose.of(*each).private for each in used))
    name = chosen[1].name if chosen else ""
    fact = RollMade(whose, name, label, part.read_by, result, total, against, reached, words, doubles)
    outcome = Outcome(state, "", (fact,))
    for effect in part.effects:
        outcome = outcome.then(
            partial(_affect, on=within[effect.on.casefold()][1].number, by=_amount(effect, reached)), kit
        )
    return Outcome(outcome.state.using(outcome.state.sheet(sheet.number)), f"the roll of {part.name}", outcome.facts)


def _amount(effect: Effect, reached: int) -> int:
    is_within = (effect.least is None or reached >= effect.least) and (effect.most is None or reached <= effect.most)
    return max(-MAX_VALUE, min(effect.by * (reached if effect.each else 1), MAX_VALUE)) if is_within else 0


def _affect(state: State, kit: Kit, *, on: int, by: int) -> Outcome[State]:
    """An effect that can change nothing, as at a counter's limit, does not stop the roll."""
    with suppress(IllegalMove):
        return marking.adjust(state, kit, part=on, by=by)
    return Outcome(state, "")
