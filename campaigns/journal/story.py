"""The journal with its dice hidden."""

from collections.abc import Iterable

from campaigns.journal import prose
from campaigns.journal.models import Entry


def without_dice(entries: Iterable[Entry]) -> list[Entry]:
    """Leaves bookkeeping out. A sentence that a roll interrupted is whole again, in the note that began it."""
    story: list[Entry] = []
    # Where the newest note stands in the story, and the number of the last one that went into it.
    at, last = 0, None
    for entry in entries:
        if not entry.is_note:
            if not entry.fact.bookkeeping:
                story.append(entry)
            continue
        begun = story[at] if entry.note.continues == last and entry.private == story[at].private else None
        only_rolls = begun and all(not each.is_note and each.fact.is_roll for each in story[at + 1 :])
        if begun and only_rolls and (whole := prose.joined(begun.note.html, entry.note.html)):
            begun.note.html, begun.note.edited_at = whole, max(begun.note.edited_at, entry.note.edited_at)
            begun.absorbed += [each.number for each in (*story[at + 1 :], entry)]
            del story[at + 1 :]
        else:
            at = len(story)
            story.append(entry)
        last = entry.number
    return story
