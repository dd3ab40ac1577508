"""Which questions and rolls came from a note's text. A migration uses this too, with its own models."""

from datetime import timedelta
from itertools import dropwhile, takewhile
from typing import Any

from django.db.models import QuerySet

from campaigns.journal.timeline.entries import Position

# The kinds of fact that can be asked or rolled straight from a text box.
_FROM_TEXT = ("oracle.answered", "oracle.inspired", "play.rolled", "play.table", "fate.rolled", "anygame.rolled")
# The kinds of fact that wait their turn to be told, and so stand between a telling and its rolls.
_AFTERMATH = ("postfactum.died", "postfactum.wiped")
# The box saves its text and then makes the move straight away, unless it has to wait for real dice.
_AT_ONCE = timedelta(minutes=2)
# How many entries to look ahead for the rest of a secret or of a run of rolls.
_REACH = 60


def following(entries: QuerySet[Any], entry: Any) -> list[Any]:
    """Return the entries that follow this one in its scene."""
    later = entries.filter(Position(entry.place, entry.rank + 1).onward).select_related("note")
    return list(takewhile(lambda each: not (each.chapter or each.scene), later.defer("folded")[:_REACH]))


def rolls(entries: QuerySet[Any], entry: Any) -> list[Any]:
    """Return the rolls made straight after the note, or leading to the rest of its sentence or to a private note."""
    later = following(entries, entry)
    if any(each.kind in _AFTERMATH for each in later):
        later = list(dropwhile(lambda each: each.kind in _AFTERMATH or not each.step_id, later))
    found = list(takewhile(lambda each: each.kind in _FROM_TEXT, later))
    after = next((each.note for each in later[len(found) :][:1] if not each.step_id), None)
    if after and (after.private or after.continues == entry.number):
        return found
    return [each for each in found if abs(each.made_at - entry.made_at) < _AT_ONCE]
