"""Books, archives and imports take seconds and much memory. An account gets one at a time, and a process two.

Work that is under way is listed in the cache, where every server can read its progress or ask it to stop.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus

from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest

from campaigns.journal.access import signed_in

AT_ONCE = 2
REPORT_SECONDS = 0.5
# How long a killed server's work stays listed.
LISTED_SECONDS = 20

_turns = threading.BoundedSemaphore(AT_ONCE)
# The accounts with work in this process, which holds when the cache cannot be written.
_working: dict[int, "Work"] = {}


class Refused(Exception):
    """Its message is for the player."""

    status: HTTPStatus


class Busy(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS


class Stopped(Refused):
    status = HTTPStatus.CONFLICT


@dataclass(frozen=True)
class Progress:
    doing: str
    done: int = 0
    # 0 where nobody can tell.
    total: int = 0


class Work:
    """Made without arguments, for a command, it is listed nowhere and never stopped."""

    def __init__(self, owner: int | None = None, is_abandoned: Callable[[], bool] = lambda: False) -> None:
        self._owner, self._is_abandoned = owner, is_abandoned
        self._reported = time.monotonic()

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Cheap enough for every item of a loop. Call it between transactions. Raises `Stopped` if nobody waits."""
        if self._owner is None or time.monotonic() - self._reported < REPORT_SECONDS:
            return
        if self._is_abandoned() or cache.get(_stop_key(self._owner)):
            raise Stopped("It was stopped before it was done.")
        # Downloads go on while the database is full or read-only.
        with suppress(Error):
            cache.set(_key(self._owner), Progress(doing, done, total), LISTED_SECONDS)
        self._reported = time.monotonic()


def _key(owner: int) -> str:
    return f"work:{owner}"


def _stop_key(owner: int) -> str:
    return f"stop-work:{owner}"


def progress(owner: int) -> Progress | None:
    found: Progress | None = cache.get(_key(owner))
    return found


def stop(owner: int) -> None:
    if progress(owner):
        cache.set(_stop_key(owner), True, LISTED_SECONDS)


@contextmanager
def turn(request: HttpRequest, doing: str) -> Iterator[Work]:
    owner = signed_in(request).pk
    # Waitress says when the browser has gone. Under any server, our own page says so as it closes.
    work = Work(owner, request.META.get("waitress.client_disconnected", lambda: False))
    if progress(owner) or _working.setdefault(owner, work) is not work:
        raise Busy("Another book, archive, import or picture of yours is under way. Try again when it is done.")
    try:
        # A longer wait would keep the server's threads from play.
        if not _turns.acquire(timeout=1):
            raise Busy("The server is busy with other players’ books and archives. Try again in a moment.")
        try:
            with suppress(Error):
                cache.delete(_stop_key(owner))
                cache.set(_key(owner), Progress(doing), LISTED_SECONDS)
            yield work
        finally:
            _turns.release()
            with suppress(Error):
                cache.delete(_key(owner))
    finally:
        del _working[owner]
