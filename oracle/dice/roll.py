from dataclasses import dataclass
from typing import Final, Literal, Protocol

FATE: Final = "F"
Sides = int | Literal["F"]


@dataclass(frozen=True)
class Throw:
    """Dice that a move asks for. The purpose ends the sentence "Roll 2d6 for …"."""

    count: int
    sides: Sides
    purpose: str = ""

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def possible(self) -> range:
        return range(-1, 2) if self.sides == FATE else range(1, self.sides + 1)


@dataclass(frozen=True)
class Roll:
    """Faces in the order in which they fell."""

    sides: Sides
    faces: tuple[int, ...]
    by_hand: bool = False

    def __str__(self) -> str:
        return f"{len(self.faces)}d{self.sides}"

    @property
    def total(self) -> int:
        return sum(self.faces)

    def singly(self) -> tuple["Roll", ...]:
        return tuple(Roll(self.sides, (face,), self.by_hand) for face in self.faces)


class Dice(Protocol):
    def roll(self, throw: Throw) -> Roll: ...
