"""Which questions and rolls came from a note's text. A migration uses this too, with its own models."""

from datetime import timedelta
from itertools import takewhile
from typing import Any

from django.db.models import QuerySet

from campaigns.journal.timeline.entries import Position

# What a text box could ask and roll by itself.
_FROM_TEXT = ("oracle.answered", "oracle.inspired", "play.rolled", "play.table", "fate.rolled", "anygame.rolled")
# The box saved its text and then made the move, unless it had to wait for real dice.
_AT_ONCE = timedelta(minutes=2)
# How many entries a secret or a run of rolls is followed over.
_REACH = 60


def following(entries: QuerySet[Any], entry: Any) -> list[Any]:
    """What comes after the entry in its scene."""
    later = entries.filter(Position(entry.place, entry.rank + 1).onward).select_related("note")
    return list(takewhile(lambda each: not (each.chapter or each.scene), later.defer("folded")[:_REACH]))


def rolls(entries: QuerySet[Any], entry: Any) -> list[Any]:
    """Those that came at once after the note, or that lead on to the rest of its sentence or to a private note."""
    later = following(entries, entry)
    found = list(takewhile(lambda each: each.kind in _FROM_TEXT, later))
    after = next((each.note for each in later[len(found) :][:1] if not each.step_id), None)
    if after and (after.private or after.continues == entry.number):
        return found
    return [each for each in found if abs(each.made_at - entry.made_at) < _AT_ONCE]
