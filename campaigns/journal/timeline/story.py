"""The journal as it reads: with its dice, or only the player's prose and headings."""

from collections.abc import Sequence
from copy import copy

from campaigns.journal.markdown import prose
from campaigns.journal.models import Entry


def with_dice(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries, merging adjacent facts that read as one into a copy of the last of them."""
    story: list[Entry] = []
    for entry in entries:
        last = story[-1] if story and not (entry.is_note or story[-1].is_note) else None
        are_alike = last and (last.hidden, last.private) == (entry.hidden, entry.private)
        if last and are_alike and (fact := last.fact.joined(entry.fact)):
            story[-1] = whole = copy(entry)
            # A long run reuses one list, which never belongs to an entry that was passed in.
            absorbed = last.absorbed or []
            absorbed.append(last.number)
            whole.fact, whole.caption, whole.absorbed = fact, fact.caption, absorbed
        else:
            story.append(entry)
    return story


def without_dice(entries: Sequence[Entry], *, sums_up: bool = False) -> list[Entry]:
    """Return only the notes and headings. With `sums_up`, also keep each event that no note tells, as a summary line.

    A sentence that a roll interrupted is joined up again in the note that began it.
    """
    told = {entry.note.tells_id for entry in entries if entry.is_note}
    story: list[Entry] = []
    left_out: list[int] = []
    for entry in with_sentences_whole(entries):
        is_told = entry.is_note or entry.pk in told
        if entry.is_note or entry.chapter or entry.scene or entry.title or (is_told and entry.level):
            story.append(entry)
        elif sums_up and not is_told:
            entry.is_summed_up = True
            story.append(entry)
        else:
            left_out.append(entry.number)
            continue
        entry.absorbed[:0], left_out = left_out, []
    return story


def with_sentences_whole(entries: Sequence[Entry]) -> list[Entry]:
    """Join the notes whose sentence a roll interrupted, and leave bookkeeping out."""
    story: list[Entry] = []
    # The index of the newest note in `story`, and the number of the last note merged into it.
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
