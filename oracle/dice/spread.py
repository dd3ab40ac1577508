"""How likely each total of a notation is, exactly."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, product
from math import comb, factorial, prod

from oracle.dice.notation import BadNotation, Notation, Term
from oracle.dice.results import value_of
from oracle.dice.roll import Throw

# Sums and products worked out for one notation.
_BUDGET = 60_000
# So many costly ones are remembered, and so may be in one file.
MAX_COSTLY = 50


@dataclass(frozen=True)
class Spread:
    # Every possible total, rising.
    totals: Sequence[int]
    # Before each total, and after the last: the number of ways to roll a lower one.
    ways_below: Sequence[int]

    def places(self, low: int, high: int) -> range:
        """The indexes of the possible totals from low to high."""
        return range(bisect_left(self.totals, low), bisect_right(self.totals, high))

    def chance(self, low: int, high: int) -> Fraction:
        places = self.places(low, high)
        return Fraction(self.ways_below[places.stop] - self.ways_below[places.start], self.ways_below[-1])


def is_costly(notation: Notation) -> bool:
    """Whether its spread may take more than a millisecond. That of 4d6, or of any one die as it falls, does not."""
    dice = [term for term in notation.terms if term.sides]
    return not _is_one_die(dice) and sum(term.count * len(Throw(1, term.sides or 1).possible) for term in dice) > 24


def spread(notation: Notation) -> Spread:
    found = _remembered(notation) if is_costly(notation) else _worked_out(notation)
    if isinstance(found, str):
        raise BadNotation(found)
    return found


@lru_cache(MAX_COSTLY)
def _remembered(notation: Notation) -> Spread | str:
    """With a refusal too, which costs as much."""
    try:
        return _worked_out(notation)
    except BadNotation as error:
        return str(error)


def _is_one_die(dice: list[Term]) -> bool:
    return [(term.count, term.sign, term.times) for term in dice] == [(1, 1, 1)]


def _worked_out(notation: Notation) -> Spread:
    dice = [term for term in notation.terms if term.sides]
    shift = sum(value_of(term, ()) for term in notation.terms if not term.sides)
    if any(term.explodes for term in dice):
        raise BadNotation("Exploding dice have no highest total, so a table cannot use them.")
    if _is_one_die(dice) and isinstance(sides := dice[0].sides, int):
        return Spread(range(1 + shift, sides + shift + 1), range(sides + 1))
    ways, left = Counter({shift: 1}), _BUDGET
    for term in dice:
        faces = Throw(1, term.sides or 1).possible
        together = term.count if term.digits or term.keep else 1
        left -= comb(len(faces) + together - 1, together) * together**2
        _afford(left, notation)
        values = _values(term, faces, together)
        for _ in range(term.count // together):
            left -= len(ways) * len(values)
            _afford(left, notation)
            ways = _added(ways, values)
    totals = sorted(ways)
    return Spread(totals, list(accumulate((ways[total] for total in totals), initial=0)))


def _values(term: Term, faces: range, together: int) -> Counter[int]:
    """The ways to each value of dice that must be looked at together."""
    if not term.keep:
        return Counter(value_of(term, fall) for fall in product(faces, repeat=together))
    values: Counter[int] = Counter()
    for fall in combinations_with_replacement(faces, together):
        values[value_of(term, fall)] += factorial(together) // prod(map(factorial, Counter(fall).values()))
    return values


def _afford(left: int, notation: Notation) -> None:
    if left < 0:
        raise BadNotation(f"{str(notation)[:40]} has too many outcomes for a table. Use fewer or smaller dice.")


def _added(one: Counter[int], other: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for (total, count), (value, times) in product(one.items(), other.items()):
        ways[total + value] += count * times
    return ways
