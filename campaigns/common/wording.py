"""Small pieces of English that facts and messages share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def listed(names: Iterable[str], last: str = "and") -> str:
    """Join names into a phrase: “Brann, Isolde and Wick”."""
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def some_of(names: Sequence[str], most: int = 4) -> str:
    """Join names as listed() does, but shorten a long list: “Brann, Isolde and 10 others”."""
    return listed(names if len(names) <= most else [*names[:2], f"{len(names) - 2} others"])


def one_of(choices: Sequence[T], turn: int) -> T:
    """Take the choices in turn, so that wording varies and yet the same moment always reads the same."""
    return choices[turn % len(choices)]


def counted(count: int, one: str, many: str = "") -> str:
    """Return a count with its noun: “1 danger”, “9 dangers”."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def signed(value: int) -> str:
    """Format a number with its sign: “+3”, “0”, “−1”."""
    return f"{value:+d}".replace("-", "−") if value else "0"


def term(value: int) -> str:
    """Format a number as a later term of a sum: “+ 3”, “− 1”."""
    return f"{'−' if value < 0 else '+'}\u00a0{abs(value)}"
