"""The tray's rolls, which can name the values of the sheet at hand."""

from dataclasses import replace

from campaigns.games.anygame.rules import formulas
from campaigns.games.anygame.rules.parts import ValuePart
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules import tray
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from campaigns.play.rules.tray import Rolled
from oracle.dice.pools import PoolReader
from oracle.dice.terms import BadNotation, Notation


def _filled_in(state: State, formula: str) -> str:
    """Private values are left out, since readers see the tray's rolls."""
    at_hand = state.at_hand or next(iter(state.sheets), None)
    within = formulas.scope(state, at_hand).values() if at_hand else ()
    public = (part for on, part in within if not (on.private or part.private))
    return formulas.filled_in(formula, {part.name: (part.name, part.worth) for part in public}, "notation")


def read(state: State, formula: str) -> tuple[Notation, ...]:
    try:
        rolls = PoolReader(_filled_in(state, formula)).several()
    except BadNotation as error:
        hidden = (part.name for on, part in state.every(ValuePart) if on.private or part.private)
        if name := next((each for each in hidden if formulas.has_name(formula, each)), ""):
            raise IllegalMove(f"{name} is private. Roll it from its sheet, or type its number.", "notation") from error
        raise IllegalMove(str(error), "notation") from error
    if empty := next((each for each in rolls if each.names_dice and not each.dice), None):
        raise IllegalMove(f"That leaves no dice to roll: it comes to {empty.labelled}.", "notation")
    return rolls


def as_typed(roll: Rolled) -> str:
    return roll.results[0].formula or roll.notation


def roll_dice(state: State, kit: Kit, *, formula: str, label: str = "", again: bool = False) -> Outcome[State]:
    """The `label` of a roll that is made `again` already has the formula's own words."""
    rolls = [replace(each, label="") if again else each for each in read(state, formula)]
    outcome = tray.roll_dice(state, kit, rolls=rolls, label=label)
    (fact,) = outcome.facts
    if isinstance(fact, Rolled) and _filled_in(state, formula) != formula:
        fact = replace(fact, results=(replace(fact.results[0], formula=formula), *fact.results[1:]))
    return replace(outcome, facts=(fact,))
