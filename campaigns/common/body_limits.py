"""How large a request may be."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

V = TypeVar("V", bound=Callable[..., object])

# The longest note, with every letter four bytes long and percent-encoded, fits twice.
USUAL_BODY = 2_621_440
# MAX_BODY is the server's limit for every URL. It fits the largest file sent in one request, plus its form.
MAX_BODY, MAX_WHOLE_FILE = 26 * 2**20, 25 * 2**20


class Limit(NamedTuple):
    most: int
    # The limit that the error message states: that of the file inside the body.
    stated: int


def takes_body(most: int, *, stated: int) -> Callable[[V], V]:
    """Return a decorator that lets a view accept a body of up to `most` bytes."""

    def mark(view: V) -> V:
        view.body_limit = Limit(most, stated)  # type: ignore[attr-defined]
        return view

    return mark


def body_limit(view: object) -> Limit:
    return getattr(view, "body_limit", Limit(USUAL_BODY, USUAL_BODY))
