"""Reads notation in which a sum says how many dice there are, or how many sides: (2[Str]+1)d6, or d(8[Dex])."""

import re
from dataclasses import replace

from oracle.dice.notation import DIE, MAX_DICE, NUMBER, SIDES, Reader, dice_term, read_number
from oracle.dice.results import roll_notation
from oracle.dice.sources import ScriptedDice
from oracle.dice.terms import BadNotation, Notation, Term

_COUNT = re.compile(rf"(?P<count>{NUMBER})?(?={DIE}[0-9%f(])", re.IGNORECASE)
_DIE_FOLLOWS = re.compile(rf" ?(?={DIE}[0-9%f(])", re.IGNORECASE)
_SUMMED_SIDES = re.compile(rf"{DIE}\(", re.IGNORECASE)
_SIDES = re.compile(rf"{DIE}(?P<sides>{SIDES})", re.IGNORECASE)
_LABEL_OR_SIGN = re.compile(r"\[(?P<label>[^\[\]]*)\]|(?P<sign>[-+×÷])")


class PoolReader(Reader):
    """A pool of none or fewer is empty, and throws nothing. The first dice that it reads get `more_dice`."""

    def __init__(self, typed: str, more_dice: int = 0) -> None:
        super().__init__(typed)
        self.more_dice = more_dice

    def operand(self, depth: int) -> Term:
        start = self.at
        if counted := self.take(_COUNT):
            count, sums = read_number(counted["count"]) if counted["count"] else None, []
        else:
            bracket = super().operand(depth)
            if not (self.text[start] == "(" and self.take(_DIE_FOLLOWS)):
                return bracket
            count, sums = _total(bracket), [bracket]
        if self.take(_SUMMED_SIDES):
            sums.append(self.bracketed("(", depth + 1, self.at - 1))
            # d(66) has 66 sides, and is not two dice read as digits.
            count, sides = 1 if count is None else count, str(max(_total(sums[-1]), 0))
        elif found := self.take(_SIDES):
            sides = found["sides"]
        else:
            raise self.unreadable()
        if self.more_dice:
            count, self.more_dice = (1 if count is None else count) + self.more_dice, 0
        if count is not None and count < 1:
            # Its modifiers must still be read, and any number of dice can be kept of so many.
            term = replace(self.modified(dice_term(MAX_DICE, sides), start), count=0, keep=None)
        else:
            term = self.modified(dice_term(count, sides), start)
        return replace(term, label=" · ".join(_in_words(each.inside[0]) for each in sums))


def _total(bracket: Term) -> int:
    notation = Notation((bracket,))
    if notation.names_dice:
        raise BadNotation("Dice cannot say how many dice to roll, or how many sides they have. Roll them first.")
    return roll_notation(notation, ScriptedDice()).total


def _in_words(sum_: Notation) -> str:
    """“2 Str + 3 Melee”, or the name alone of one value, whose worth the dice show."""
    first = sum_.terms[0]
    if sum_.terms == (Term(first.count, label=first.label),):
        return first.label

    def spaced(found: re.Match[str]) -> str:
        return f" {found['label']}" if found["label"] else f" {found[0].replace('-', '−')} "

    return " ".join(_LABEL_OR_SIGN.sub(spaced, sum_.labelled).split())
