"""How an import says no."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from campaigns.play.rules.soundness import Unsound, misshapen
from oracle.dice.faces import quoted

_LONGEST = 300


class BadArchive(Exception):
    """Its message is one line for the player, which names the place."""


class at:  # noqa: N801
    """Turns a fault that is found within into a refusal, with its path from `place`.

    It is entered several times for each record, and a class costs a fraction of what a generator would.
    """

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and isinstance(error, Unsound | msgspec.ValidationError):
            fault = error if isinstance(error, Unsound) else misshapen(error)
            raise _refusal(self._place + fault.place, str(fault)) from error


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
