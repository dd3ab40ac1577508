"""Rolls what a notation asks for."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from oracle.dice.clauses import Clause, clauses
from oracle.dice.faces import write_faces
from oracle.dice.notation import MAX_DICE
from oracle.dice.roll import FATE, Dice, Roll, Sides, Throw
from oracle.dice.terms import NO_FACES, BadNotation, Notation, Operator, Term

MAX_PRODUCT = 10**24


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
    """Dice as they fell, or a number. `value` has the term's sign. Of a product or a bracket, the first has it all."""

    term: str
    sign: int
    value: int
    roll: Roll | None = None
    # Indexes of the roll's faces.
    dropped: tuple[int, ...] = ()
    exploded: tuple[int, ...] = ()
    times: int = 1
    label: str = ""
    # The signs and brackets around it, unless it is simply one term of the sum.
    before: str | None = None
    after: str = ""

    @property
    def is_pool(self) -> bool:
        """Its label is the sum that counted its dice, or their sides."""
        return bool(self.roll) and any(f" {sign} " in self.label for sign in "+−×÷")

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
    clauses: tuple[Clause, ...] = ()
    # All that was typed, on the first result of a roll that named values. Rolling it again reads them afresh.
    formula: str = ""

    @property
    def read_as(self) -> str:
        words = "; ".join(map(str, self.clauses))
        return words and f"{words[0].upper()}{words[1:]}."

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
    counted, purpose = CountedDice(dice), purpose or str(notation)
    parts: list[Part] = []
    for term in notation.terms:
        rolled = _roll(term, counted, purpose)
        parts += _led(rolled, _sign(term, bool(parts))) if term.inside or term.factors else rolled
    return Result(notation.labelled, tuple(parts), clauses(notation))


def dropped_from(term: Term, faces: Sequence[int]) -> tuple[int, ...]:
    """The indexes of those that are not kept, or not counted."""
    best_first = sorted(range(len(faces)), key=lambda index: faces[index] if term.keep_lowest else -faces[index])
    failed = [index for index, face in enumerate(faces) if face not in term.counted] if term.counted else []
    return tuple(sorted({*(best_first[term.keep :] if term.keep else ()), *failed}))


def value_of(term: Term, faces: Sequence[int]) -> int:
    """Before its factors. For brackets, `faces` are the totals inside."""
    if not (term.sides or term.inside):
        shown = term.count
    elif term.digits:
        shown = int("".join(map(str, faces)))
    elif term.counted:
        shown = len(faces) - len(dropped_from(term, faces))
    else:
        shown = sum(faces) - sum(faces[index] for index in dropped_from(term, faces))
    return applied("×", term.sign * shown, term.times)


def applied(by: Operator, value: int, factor: int) -> int:
    if by == "÷" and not factor:
        raise BadNotation("Nothing can be divided by 0, and the dice after the ÷ can come to that.")
    value = value // factor if by == "÷" else value * factor
    if abs(value) > MAX_PRODUCT:
        raise BadNotation("That multiplies to a number of more than 24 digits.")
    return value


def _roll(term: Term, dice: Dice, purpose: str) -> list[Part]:
    bare = replace(term, sign=1, factors=())
    value, parts = _roll_inside(bare, dice, purpose) if term.inside else _roll_alone(bare, dice, purpose)
    for by, factor in term.factors:
        more = _roll(factor, dice, purpose)
        value = applied(by, value, more[0].value)
        parts += [replace(each, value=0) for each in _led(more, f"{by} {_sign(factor, False)}")]
    parts[0] = replace(parts[0], value=term.sign * value, sign=term.sign * parts[0].sign)
    return parts


def _sign(term: Term, follows: bool) -> str:
    return "− " if term.sign < 0 else ("+ " if follows else "")


def _led(parts: list[Part], lead: str) -> list[Part]:
    return [replace(parts[0], before=(lead + (parts[0].before or "")).strip()), *parts[1:]]


def _roll_inside(term: Term, dice: Dice, purpose: str) -> tuple[int, list[Part]]:
    rolls = [
        [part for at, each in enumerate(roll.terms) for part in _led(_roll(each, dice, purpose), _sign(each, at > 0))]
        for roll in term.inside
    ]
    totals = [sum(part.value for part in roll) for roll in rolls]
    dropped, (opens, closes) = set(dropped_from(term, totals)), ("{", "}") if len(rolls) > 1 else ("(", ")")
    parts = [
        replace(
            part, value=0, dropped=tuple(range(len(part.roll.faces))) if part.roll and at in dropped else part.dropped
        )
        for at, roll in enumerate(rolls)
        for part in _led(roll, ", " if at else opens)
    ]
    after = [parts[-1].after + closes, f"× {term.times}" if term.times != 1 else "", term.label]
    parts[-1] = replace(parts[-1], after=" ".join(filter(None, after)))
    return value_of(term, totals), parts


def _roll_alone(term: Term, dice: Dice, purpose: str) -> tuple[int, list[Part]]:
    if not (term.sides and term.count):
        return value_of(term, ()), [Part(str(term), 1, 0, label=term.label)]
    roll, standing = _throw(term, term.sides, dice, purpose)
    faces = [roll.faces[index] for index in standing]
    counting = set(standing) - {standing[index] for index in dropped_from(term, faces)}
    dropped = tuple(index for index in range(len(roll.faces)) if index not in counting)
    exploding = term.exploding
    exploded = tuple(index for index in standing if roll.faces[index] in exploding)
    return value_of(term, faces), [Part(str(term), 1, 0, roll, dropped, exploded, term.times, term.label)]


def _throw(term: Term, sides: Sides, dice: Dice, purpose: str) -> tuple[Roll, list[int]]:
    """Every die in the order of its throwing, and the indexes of those that were not rerolled."""
    faces: list[int] = []
    standing: list[int] = []
    by_hand, exploding = True, term.exploding
    order = ", tens first" if term.count == 2 else ", hundreds first"
    throws = deque([(Throw(term.count, sides, purpose + order * term.digits), term.rerolled)])
    while throws:
        throw, rerolled = throws.popleft()
        roll = dice.roll(throw)
        stand = [at for at, face in enumerate(roll.faces, len(faces)) if face not in rerolled]
        faces += roll.faces
        standing += stand
        by_hand &= roll.by_hand
        if again := throw.count - len(stand):
            throws.append(
                (Throw(again, sides, f"the reroll in {purpose}"), NO_FACES if term.rerolled_once else rerolled)
            )
        if more := sum(faces[at] in exploding for at in stand):
            throws.append((Throw(more, sides, f"what exploded in {purpose}"), term.rerolled))
    return Roll(sides, tuple(faces), by_hand), standing
