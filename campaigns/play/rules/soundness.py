"""Helpers for checking imported data, which can have the right shape and still contradict itself."""

import re
from collections.abc import Sequence
from itertools import pairwise

import msgspec

from oracle.dice import FATE, Roll
from oracle.rules.answers import FATE_DICE

# Far above anything that play reaches, and low enough for a page to count up to.
MAX_POINTS = 99_999
_LONGEST = 300
_PLACED = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$([^`]*)`)?", re.DOTALL)


class Unsound(ValueError):
    """`place` is a path within the thing that was checked, such as ".party.members[0].sp"."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(problem)
        self.place = place


def misshapen(error: msgspec.ValidationError) -> Unsound:
    # Shorten the message, which may quote a key of any length.
    message = str(error)
    found = _PLACED.fullmatch(message[:_LONGEST] + message[_LONGEST:][-_LONGEST:])
    assert found
    return Unsound(found[2] or "", found[1].replace("`", "") + ".")


def require(holds: object, place: str, problem: str) -> None:
    if not holds:
        raise Unsound(place, problem)


def within(value: int, low: int, high: int, place: str) -> None:
    if not low <= value <= high:
        raise Unsound(place, f"It must be from {low:,} to {high:,}, and is {value:,}.")


def rising(numbers: Sequence[int], place: str) -> None:
    require(all(one < other for one, other in pairwise(numbers)), place, "Their numbers must rise, with none twice.")


def four_fate_dice(roll: Roll, place: str) -> None:
    require(roll.sides == FATE and len(roll.faces) == FATE_DICE, place, "This must be a roll of 4dF.")
