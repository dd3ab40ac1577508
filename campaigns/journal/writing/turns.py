"""An event and its aftermath are told in turn: first the danger, and then each epitaph."""

from collections.abc import Sequence
from itertools import dropwhile

from campaigns.journal.models import Campaign, Entry


def latest(campaign: Campaign, newest_first: Sequence[Entry]) -> list[Entry]:
    """Return the newest event and its aftermath in order, or nothing if it has no aftermath."""
    last = next(dropwhile(is_beside_the_story, newest_first), None)
    if last is None or last.is_note or not last.fact.is_aftermath:
        return []
    step = [each for each in campaign.entries.filter(step=last.step_id) if each.fact.told_as]
    return step[max((at for at, each in enumerate(step) if not each.fact.is_aftermath), default=0) :]


def is_beside_the_story(entry: Entry) -> bool:
    if entry.is_note:
        return not entry.note.heading
    return entry.fact.told_as in ("", "meaning") and (entry.fact.is_roll or entry.fact.bookkeeping)


def untold(events: Sequence[Entry], wanted: int = 0) -> list[Entry]:
    """Return those still to come: from the one numbered `wanted`, or else after the last that has been told."""
    told = max((each.number for each in events if not each.unwritten), default=0)
    return [each for each in events if each.unwritten and each.number >= (wanted or told)]
