"""How an import says no."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from campaigns.play.rules.soundness import Unsound, misshapen
from oracle.dice.faces import quoted

_LONGEST = 300


class BadArchive(Exception):
    """Its message is one line for the player, which names the place."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Turns a fault that is found within into a refusal, with its path from `place`."""
    try:
        yield
    except Unsound as error:
        raise _refusal(place + error.place, str(error)) from error
    except msgspec.ValidationError as error:
        fault = misshapen(error)
        raise _refusal(place + fault.place, str(fault)) from error


@contextmanager
def in_file(name: str) -> Iterator[None]:
    try:
        yield
    except BadArchive as error:
        raise BadArchive(f"In {quoted(name, _LONGEST)}: {error}") from error


def _refusal(place: str, problem: str) -> BadArchive:
    # Both may quote the file.
    shown = (quoted(each, _LONGEST)[1:-1] for each in (place.lstrip(".") or "the top", problem))
    return BadArchive("At {}: {}".format(*shown))
