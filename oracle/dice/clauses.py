"""How a roll was read, wherever programs disagree about its notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from oracle.dice.terms import Notation, Term

Kind = Literal[
    "reroll", "reroll once", "explode", "count", "highest", "lowest", "digits", "multiply", "scale", "divide"
]

_WORDS: dict[Kind, str] = {
    "reroll": "a die that shows {} is rerolled until it does not",
    "reroll once": "a die that shows {} is rerolled once",
    "explode": "a die that shows {} adds another",
    "count": "the dice that show {} are counted",
    "highest": "it keeps the highest {}",
    "lowest": "it keeps the lowest {}",
    "digits": "{} d6 are read as digits",
    "multiply": "it is multiplied by {}, and does not explode",
    "scale": "{} multiplies one roll, and does not repeat it",
    "divide": "a division rounds down",
}


@dataclass(frozen=True)
class Clause:
    kind: Kind
    # A stretch of faces, or one number twice.
    low: int = 0
    high: int = 0

    def __str__(self) -> str:
        between = " or " if self.high == self.low + 1 else " to "
        return _WORDS[self.kind].format(self.low if self.low == self.high else f"{self.low}{between}{self.high}")


def clauses(notation: Notation) -> tuple[Clause, ...]:
    return tuple(dict.fromkeys(clause for term in notation.terms for clause in _of(term)))


def _of(term: Term) -> Iterator[Clause]:
    for each in term.inside:
        yield from clauses(each)
    tests: dict[Kind, range] = {"reroll once" if term.rerolled_once else "reroll": term.rerolled}
    tests |= {"explode": term.explodes_on, "count": term.counted}
    yield from (Clause(kind, faces[0], faces[-1]) for kind, faces in tests.items() if faces)
    if term.digits and term.count > 2:
        yield Clause("digits", term.count, term.count)
    if term.is_disputed and term.keep:
        yield Clause("lowest" if term.keep_lowest else "highest", term.keep, term.keep)
    elif term.is_disputed:
        yield Clause("multiply", term.times, term.times) if term.sides else Clause("scale", term.count, term.count)
    for by, factor in term.factors:
        if by == "÷":
            yield Clause("divide")
        yield from _of(factor)
