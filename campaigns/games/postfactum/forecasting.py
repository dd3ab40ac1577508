"""Runs forecasts for the web: cached by their input, rate limited, and never many at once."""

import hashlib
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile

import msgspec
from django.core.cache import cache
from django.db import Error

from campaigns.games.postfactum.rules.forecast import odds
from campaigns.games.postfactum.rules.forecast.journey import Journey
from campaigns.games.postfactum.rules.forecast.odds import Plan, Prospect

# Raised when the model changes, or the shape or the module of a result, since results are pickled.
VERSION = 2
KEPT_SECONDS = 24 * 60 * 60
PER_MINUTE = 60
# The server's other threads stay free for play.
_AT_ONCE = threading.BoundedSemaphore(2)


class Busy(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


def _keep(key: str, value: object, seconds: int) -> None:
    # Odds can be read while the database is full or read-only.
    with suppress(Error):
        cache.set(key, value, seconds)


@contextmanager
def _turn(user: int) -> Iterator[None]:
    if not _AT_ONCE.acquire(blocking=False):
        raise Busy(1)
    try:
        minute, second = divmod(int(time.time()), 60)
        key = f"forecasts:{user}:{minute}"
        if (used := cache.get(key, 0)) >= PER_MINUTE:
            raise Busy(60 - second)
        _keep(key, used + 1, 60)
        yield
    finally:
        _AT_ONCE.release()


def _key(*inputs: object) -> str:
    return f"forecast:{VERSION}:{hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()}"


def prospect(user: int, journey: Journey) -> Prospect:
    key = _key(journey)
    if kept := cache.get(key):
        return msgspec.convert(kept, Prospect)
    with _turn(user):
        found = odds.prospect(journey)
    _keep(key, msgspec.to_builtins(found), KEPT_SECONDS)
    return found


def plans(user: int, journeys: Sequence[Journey], up_to: int, seconds: float = 1.0) -> list[Plan]:
    """Those of the first journeys that can be had in about that time, and at least one. Ask again for more."""
    keys = [_key(journey, up_to) for journey in journeys]
    found = {key: msgspec.convert(kept, Plan) for key, kept in cache.get_many(keys).items()}
    if missing := {key: journey for key, journey in zip(keys, journeys, strict=True) if key not in found}:
        with _turn(user):
            deadline = time.monotonic() + seconds
            for key, journey in missing.items():
                found[key] = odds.plan(journey, up_to)
                _keep(key, msgspec.to_builtins(found[key]), KEPT_SECONDS)
                if time.monotonic() > deadline:
                    break
    return [found[key] for key in takewhile(found.__contains__, keys)]
