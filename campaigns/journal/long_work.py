"""Books, archives and imports take seconds and much memory, so each process does only two at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_AT_ONCE = threading.BoundedSemaphore(2)


class Busy(Exception):
    def __init__(self) -> None:
        super().__init__("The press is busy with other books and archives. Try again in a moment.")


@contextmanager
def turn() -> Iterator[None]:
    # A longer wait would keep the server's threads from play.
    if not _AT_ONCE.acquire(timeout=1):
        raise Busy
    try:
        yield
    finally:
        _AT_ONCE.release()
