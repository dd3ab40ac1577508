"""Rolls what a notation asks for."""

from collections.abc import Sequence
from dataclasses import dataclass

from oracle.dice.faces import write_faces
from oracle.dice.notation import MAX_DICE, BadNotation, Notation, Term
from oracle.dice.roll import FATE, Dice, Roll, Throw


class TooManyDice(BadNotation):
    """Explosions, rerolls or tables within tables took a roll past the limit."""


class CountedDice:
    """Holds all the throws of one roll to the limit."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = MAX_DICE

    def roll(self, throw: Throw) -> Roll:
        self._left -= throw.count
        if self._left < 0:
            raise TooManyDice(f"A roll has at most {MAX_DICE:,} dice, and this one went past that as it was rolled.")
        return self._dice.roll(throw)


@dataclass(frozen=True)
class Part:
    """One term as it fell. `value` has the term's sign."""

    term: str
    sign: int
    value: int
    roll: Roll | None = None
    # Indexes of the roll's faces.
    dropped: tuple[int, ...] = ()
    exploded: tuple[int, ...] = ()
    times: int = 1
    label: str = ""

    def __str__(self) -> str:
        if not self.roll:
            return self.term
        faces = [write_faces(each) for each in self.roll.singly()]
        for index in self.exploded:
            faces[index] += "!"
        for index in self.dropped:
            faces[index] = f"({faces[index]})"
        return f"{self.term}: {' '.join(faces)}"


@dataclass(frozen=True)
class Result:
    notation: str
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def by_hand(self) -> bool:
        return any(part.roll and part.roll.by_hand for part in self.parts)

    @property
    def one_die(self) -> bool:
        """Its only face is its total."""
        roll = self.parts[0].roll
        return len(self.parts) == 1 and roll is not None and roll.faces == (self.total,) and roll.sides != FATE


def roll_notation(notation: Notation, dice: Dice, purpose: str = "") -> Result:
    counted = CountedDice(dice)
    return Result(notation.labelled, tuple(_roll(term, counted, purpose or str(notation)) for term in notation.terms))


def dropped_from(term: Term, faces: Sequence[int]) -> tuple[int, ...]:
    best_first = sorted(range(len(faces)), key=lambda index: faces[index] if term.keep_lowest else -faces[index])
    return tuple(sorted(best_first[term.keep :])) if term.keep else ()


def value_of(term: Term, faces: Sequence[int]) -> int:
    if not term.sides:
        shown = term.count
    elif term.digits:
        shown = 10 * faces[0] + faces[1]
    else:
        shown = sum(faces) - sum(faces[index] for index in dropped_from(term, faces))
    return term.sign * term.times * shown


def _roll(term: Term, dice: Dice, purpose: str) -> Part:
    if not term.sides:
        return Part(str(term), term.sign, value_of(term, ()), label=term.label)
    first = latest = dice.roll(Throw(term.count, term.sides, purpose + ", tens first" * term.digits))
    faces = list(first.faces)
    while term.explodes and (again := sum(face == term.sides for face in latest.faces)):
        latest = dice.roll(Throw(again, term.sides, f"what exploded in {purpose}"))
        faces += latest.faces
    return Part(
        str(term),
        term.sign,
        value_of(term, faces),
        Roll(term.sides, tuple(faces), first.by_hand and latest.by_hand),
        dropped_from(term, faces),
        tuple(index for index, face in enumerate(faces) if term.explodes and face == term.sides),
        term.times,
        term.label,
    )
