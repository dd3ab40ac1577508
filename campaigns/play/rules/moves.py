"""The shape of a move: (state, kit, choices) to an Outcome, or an IllegalMove."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, ParamSpec, TypeVar

from msgspec import Meta

from campaigns.journal.facts import Fact
from oracle.dice import Dice, Roll, Sides, Throw

S = TypeVar("S")
P = ParamSpec("P")

# Gives the campaign's next number.
Numbers = Callable[[], int]

MAX_NAME = 80

# The bounds that a stored state is checked against when it is read back.
Number = Annotated[int, Meta(ge=1, le=2**53)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class IllegalMove(Exception):
    """Its message is for the player. `field` names the choice that is at fault, if one is."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class Unchanged(IllegalMove):
    """The player submitted a card without changing anything, just to close it."""


@dataclass(frozen=True)
class Kit:
    """All that a move takes from outside its state: dice, and numbers for the things that it makes."""

    dice: Dice
    take_number: Numbers

    def roll(self, count: int, sides: Sides, purpose: str) -> Roll:
        return self.dice.roll(Throw(count, sides, purpose))


@dataclass(frozen=True)
class Outcome(Generic[S]):
    state: S
    # Ends the sentence "Undo …".
    label: str
    facts: tuple[Fact, ...] = ()

    def then(self, move: "Move[S]", kit: Kit) -> "Outcome[S]":
        """Makes a further move within the same step."""
        later = move(self.state, kit)
        return Outcome(later.state, later.label, self.facts + later.facts)


Move = Callable[[S, Kit], Outcome[S]]


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def refusal(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> str:
    """Run a rule's check, and return why it refuses the move, or "" if it allows it."""
    try:
        check(*args, **kwargs)
    except IllegalMove as error:
        return str(error) or "That cannot be done now."
    return ""


def is_open(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Whether a rule's check lets a move be made, for a screen that offers only what is legal."""
    return not refusal(check, *args, **kwargs)
