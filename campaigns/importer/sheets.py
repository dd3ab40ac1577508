"""Sheets for an Iron Vault campaign's characters, progress tracks and clocks, so that play can go on at once."""

import re
from collections.abc import Iterator
from typing import Any

from campaigns.games.anygame.rules.parts import (
    CLOCK_SIZES,
    PROGRESS_TICKS,
    CounterPart,
    NumberPart,
    RollPart,
    Shape,
    SheetPart,
    TrackPart,
)
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.importer.documents import Document
from campaigns.importer.ironvault import TICKS_BY_RANK
from campaigns.play.rules.moves import MAX_NAME
from oracle.text import clipped

_STATS = ("edge", "heart", "iron", "shadow", "wits")
# With their lowest and highest values, and the one to reset to.
_METERS = {"health": (0, 5, 5), "spirit": (0, 5, 5), "supply": (0, 5, 5), "momentum": (-6, 10, 2)}


def _number(document: Document, key: str, low: int, high: int) -> int | None:
    return min(max(int(said), low), high) if re.fullmatch(r"-?[0-9]{1,4}", said := document.said(key)) else None


def is_complete(document: Document) -> bool:
    return "complete" in document.listed("tags")


def character_parts(document: Document) -> Iterator[SheetPart]:
    for name in _STATS:
        if (value := _number(document, name, 0, 99)) is not None:
            yield NumberPart(name=name.title(), group="Stats", value=value)
    for name, (low, high, reset) in _METERS.items():
        if (value := _number(document, name, low, high)) is not None:
            yield CounterPart(name=name.title(), group="Meters", low=low, high=high, value=value, reset=reset)
    yield from rolls()


def rolls() -> list[RollPart]:
    return [part for part in STARTERS["action-die"].layout.parts if isinstance(part, RollPart)]


def track(document: Document, thread: str) -> TrackPart | None:
    """Of one that is still open."""
    kind, name = document.said("iron-vault-kind"), clipped(thread, MAX_NAME)
    if kind == "progress" and not is_complete(document):
        shape, high, stride = Shape.PROGRESS, PROGRESS_TICKS, TICKS_BY_RANK.get(document.said("rank").lower(), 4)
    elif kind == "clock" and not is_complete(document):
        shape, high, stride = Shape.CLOCK, _number(document, "segments", CLOCK_SIZES[0], CLOCK_SIZES[-1]) or 6, 1
    else:
        return None
    value = _number(document, "progress", 0, high) or 0
    measures: dict[str, Any] = {"shape": shape, "high": high, "stride": stride, "value": value}
    return TrackPart(name=name, group="Tracks", private=document.is_private, thread=thread, **measures)
