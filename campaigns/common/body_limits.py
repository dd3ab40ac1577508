"""How large a request may be."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

V = TypeVar("V", bound=Callable[..., object])

# The longest note, with every letter four bytes long and percent-encoded, fits twice.
USUAL_BODY = 2_621_440
# The server takes no larger body at any address. It holds the largest file that can be sent whole, with its form.
MAX_BODY, MAX_WHOLE_FILE = 26 * 2**20, 25 * 2**20


class Limit(NamedTuple):
    most: int
    # What a refusal names: the limit on the file within the body.
    stated: int


def takes_body(most: int, *, stated: int) -> Callable[[V], V]:
    """For a view that takes more than the usual number of bytes."""

    def mark(view: V) -> V:
        view.body_limit = Limit(most, stated)  # type: ignore[attr-defined]
        return view

    return mark


def body_limit(view: object) -> Limit:
    return getattr(view, "body_limit", Limit(USUAL_BODY, USUAL_BODY))
