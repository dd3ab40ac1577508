"""How likely each total of a notation is, exactly."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import accumulate, combinations_with_replacement, product
from math import comb, factorial, prod
from operator import add

from oracle.dice.results import applied, value_of
from oracle.dice.terms import BadNotation, Notation, Term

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
    return (
        not _one_die(notation) and sum(term.count * len(term.possible) for term in notation.leaves if term.sides) > 24
    )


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


def _one_die(notation: Notation) -> range | None:
    """Its totals, if it is one plain die and some numbers."""
    dice = [term for term in notation.terms if term.sides or term.inside or term.factors]
    if len(dice) != 1 or not dice[0].sides or dice[0] != Term(1, dice[0].sides, label=dice[0].label):
        return None
    shift = sum(value_of(term, ()) for term in notation.terms if not term.sides)
    return range(dice[0].possible.start + shift, dice[0].possible.stop + shift)


def _worked_out(notation: Notation) -> Spread:
    if any(term.explodes for term in notation.leaves):
        raise BadNotation("Exploding dice have no highest total, so a table cannot use them.")
    if faces := _one_die(notation):
        return Spread(faces, range(len(faces) + 1))
    ways = _Counting(notation).of_sum(notation)
    totals = sorted(ways)
    return Spread(totals, list(accumulate((ways[total] for total in totals), initial=0)))


class _Counting:
    """The number of ways to each value, within the budget."""

    def __init__(self, notation: Notation) -> None:
        self.notation, self.left = notation, _BUDGET

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            named = str(self.notation)[:40]
            raise BadNotation(f"{named} has too many outcomes for a table. Use fewer or smaller dice.")

    def joined(self, one: Counter[int], other: Counter[int], join: Callable[[int, int], int] = add) -> Counter[int]:
        # A plain number only moves the totals.
        self.spend(len(one) * len(other) if join is not add or len(other) > 1 else 0)
        ways: Counter[int] = Counter()
        for (total, count), (value, times) in product(one.items(), other.items()):
            ways[join(total, value)] += count * times
        return ways

    def of_sum(self, notation: Notation) -> Counter[int]:
        ways = Counter({0: 1})
        for term in notation.terms:
            if term.sides and not (term.digits or term.keep or term.factors):
                # Such dice add up one by one, which is far less work.
                die = self.of_term(replace(term, count=1))
                ways = reduce(self.joined, [die] * term.count, ways)
            else:
                ways = self.joined(ways, self.of_term(term))
        return ways

    def of_term(self, term: Term) -> Counter[int]:
        bare = replace(term, sign=1, factors=())
        ways = self.of_sum(Notation((bare,))) if term.factors else self._falls(bare)
        for by, factor in term.factors:
            ways = self.joined(ways, self.of_term(factor), partial(applied, by))
        return Counter({term.sign * value: count for value, count in ways.items()})

    def _falls(self, term: Term) -> Counter[int]:
        """Of dice or rolls that must be looked at together."""
        ways: Counter[int] = Counter()
        if term.sides:
            self.spend(comb(len(term.possible) + term.count - 1, term.count) * term.count**2)
        if term.keep and term.sides:
            faces = _faces(term)
            for fall in combinations_with_replacement(faces, term.count):
                orders = factorial(term.count) // prod(map(factorial, Counter(fall).values()))
                ways[value_of(term, fall)] += orders * prod(faces[face] for face in fall)
            return ways
        members = [_faces(term)] * term.count if term.sides else [self.of_sum(each) for each in term.inside]
        self.spend(prod(map(len, members)) * len(term.inside))
        for fall in product(*members):
            ways[value_of(term, fall)] += prod(each[value] for each, value in zip(members, fall, strict=True))
        return ways


def _faces(term: Term) -> Counter[int]:
    """The ways to each face that one die ends on."""
    first, second = (len(term.possible), len(term.rerolled)) if term.rerolled_once else (1, 0)
    return +Counter({face: (first if face not in term.rerolled else 0) + second for face in term.possible})
