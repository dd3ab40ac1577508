"""How large a request may be."""

from collections.abc import Callable
from typing import TypeVar

V = TypeVar("V", bound=Callable[..., object])

# The longest note, with every letter four bytes long and percent-encoded, fits twice.
USUAL_BODY = 2_621_440


def takes_body(most: int, *, stated: int) -> Callable[[V], V]:
    """For a view that takes more than the usual number of bytes. A refusal names the `stated` limit on its file."""

    def mark(view: V) -> V:
        view.body_limit = (most, stated)  # type: ignore[attr-defined]
        return view

    return mark
