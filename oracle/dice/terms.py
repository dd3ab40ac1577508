"""What dice notation asks for, and its usual spelling."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from oracle.dice.roll import Sides, Throw

Operator = Literal["×", "÷"]
NO_FACES = range(0)


class BadNotation(ValueError):
    """Its message is one line, and says what would be right."""


@dataclass(frozen=True)
class Term:
    """Dice, or what is `inside` brackets, or else the plain number `count`."""

    count: int
    sides: Sides | None = None
    sign: int = 1
    # d66 and d666: the dice are read as digits.
    digits: bool = False
    explodes: bool = False
    # Of its dice, or of the rolls inside it.
    keep: int | None = None
    keep_lowest: bool = False
    times: int = 1
    label: str = ""
    # Where that is not just the highest face.
    explodes_on: range = NO_FACES
    rerolled: range = NO_FACES
    rerolled_once: bool = False
    # With these, its value is how many of its dice show one.
    counted: range = NO_FACES
    # One roll for (…), several for {…, …}.
    inside: tuple["Notation", ...] = ()
    # Applied from left to right, after `times`.
    factors: tuple[tuple[Operator, "Term"], ...] = ()
    # It was typed in a way that other programs read otherwise.
    is_disputed: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        """Without its sign and label."""
        return self.written(labels=False)

    @property
    def possible(self) -> range:
        return Throw(1, self.sides or 1).possible

    @property
    def exploding(self) -> range:
        return self.explodes_on or self.possible[-1:] if self.explodes else NO_FACES

    @property
    def keeping(self) -> str:
        return "" if self.keep is None else f"k{'l' if self.keep_lowest else 'h'}{self.keep}"

    def written(self, *, labels: bool) -> str:
        if self.inside:
            rolls = ", ".join(each.written(labels=labels) for each in self.inside)
            text = f"{{{rolls}}}" if len(self.inside) > 1 else f"({rolls})"
        elif self.sides:
            text = "d" + "6" * self.count if self.digits else f"{self.count}d{self.sides}"
            text += self._test("ro" if self.rerolled_once else "r", self.rerolled)
            text += self._test("!", self.explodes_on) or ("!" if self.explodes else "")
        else:
            text = str(self.count)
        text += self.keeping + self._test("cs", self.counted) + (f"×{self.times}" if self.times != 1 else "")
        text += f"[{self.label}]" if labels and self.label else ""
        return text + "".join(
            by + ("-" if each.sign < 0 else "") + each.written(labels=labels) for by, each in self.factors
        )

    def _test(self, mark: str, faces: range) -> str:
        if len(faces) < 2:
            return f"{mark}={faces[0]}" if faces else ""
        return f"{mark}<={faces[-1]}" if faces[0] == self.possible[0] else f"{mark}>={faces[0]}"

    def leaves(self) -> Iterator["Term"]:
        """All its dice and numbers, in the order in which they are written."""
        yield from (leaf for each in self.inside for leaf in each.leaves) if self.inside else (self,)
        for _, factor in self.factors:
            yield from factor.leaves()


@dataclass(frozen=True)
class Notation:
    terms: tuple[Term, ...]
    # The words after it.
    label: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.written(labels=False)

    @property
    def labelled(self) -> str:
        return self.written(labels=True)

    @property
    def leaves(self) -> list[Term]:
        return [leaf for term in self.terms for leaf in term.leaves()]

    @property
    def dice(self) -> int:
        return sum(term.count for term in self.leaves if term.sides)

    @property
    def names_dice(self) -> bool:
        """Even if they are an empty pool."""
        return any(term.sides for term in self.leaves)

    def written(self, *, labels: bool) -> str:
        signed = (f"{'-' if term.sign < 0 else '+'}{term.written(labels=labels)}" for term in self.terms)
        return "".join(signed).removeprefix("+")
