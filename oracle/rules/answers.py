"""Yes or no: 4dF read in the column of the odds.

The table is adapted from Fate Solo by Kenny Norris, and like it is under CC BY-SA 4.0.
"""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated

from msgspec import Meta

from oracle.dice import FATE, Throw

FATE_DICE = 4


class Odds(StrEnum):
    TERRIBLE = "terrible"
    POOR = "poor"
    EVEN = "even"
    GOOD = "good"
    GREAT = "great"


@dataclass(frozen=True)
class Answer:
    yes: bool
    # Above 0 is good for the hero and below is bad; 2 is strongly so.
    modifier: Annotated[int, Meta(ge=-2, le=2)] = 0

    def __str__(self) -> str:
        return ("Yes" if self.yes else "No") + "+" * self.modifier + "-" * -self.modifier

    @classmethod
    def read(cls, text: str) -> "Answer":
        return cls(text.startswith("Yes"), text.count("+") - text.count("-"))

    @property
    def shown(self) -> str:
        # Thin spaces, or two minus signs would run together into a dash.
        return "\u2009".join(["Yes" if self.yes else "No", *"+" * self.modifier, *"−" * -self.modifier])

    @property
    def rider(self) -> str:
        """What its plus or minus adds to the yes or no."""
        joint = "and" if self.yes == (self.modifier > 0) else "but"
        how = ("goes badly wrong", "goes against you", "", "goes your way", "goes very much your way")
        return f"{joint} something {how[self.modifier + 2]}" if self.modifier else ""

    @property
    def words(self) -> str:
        plain = "yes" if self.yes else "no"
        return f"{plain.capitalize()}, {self.rider}" if self.modifier else f"Plainly {plain}"


SPLIT = (Answer(False, 2), Answer(True, -2))

# By the total of the dice. The columns are in the order of Odds, and are not shifts of each other.
_CELLS = {
    -4: "No--   No--   No-    No-    No",
    -3: "No--   No-    No-    No     No+",
    -2: "No-    No-    No     No+    split",
    -1: "No     No     No+    split  Yes-",
    +0: "No     No+    split  Yes-   Yes",
    +1: "No+    split  Yes-   Yes    Yes",
    +2: "split  Yes-   Yes    Yes+   Yes+",
    +3: "Yes-   Yes    Yes+   Yes+   Yes++",
    +4: "Yes    Yes+   Yes+   Yes++  Yes++",
}

TABLE: dict[int, dict[Odds, tuple[Answer, ...]]] = {
    total: {
        odds: SPLIT if cell == "split" else (Answer.read(cell),) for odds, cell in zip(Odds, row.split(), strict=True)
    }
    for total, row in _CELLS.items()
}


@dataclass(frozen=True)
class Reading:
    # None where four blanks leave the choice to the player.
    answer: Answer | None
    # The index of the die that settled a split cell.
    deciding: int | None = None


def fate_dice(purpose: str) -> Throw:
    return Throw(FATE_DICE, FATE, purpose)


def consult(odds: Odds, faces: tuple[int, ...]) -> Reading:
    cell = TABLE[sum(faces)][odds]
    if cell != SPLIT:
        return Reading(cell[0])
    for index, face in enumerate(faces):
        if face:
            return Reading(SPLIT[face > 0], index)
    return Reading(None)


ROLLS = 3**FATE_DICE


@cache
def yes_rolls(odds: Odds) -> int:
    """How many of the 81 rolls answer yes. Four blanks at Even odds are the player's, and not counted."""
    answers = (consult(odds, faces).answer for faces in product((-1, 0, 1), repeat=FATE_DICE))
    return sum(bool(answer and answer.yes) for answer in answers)


def chance_of_yes(odds: Odds) -> Fraction:
    return Fraction(yes_rolls(odds), ROLLS)
