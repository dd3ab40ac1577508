"""A secret that a question or a roll interrupts goes on after it, and that roll is a part of it."""

from collections.abc import Sequence
from itertools import takewhile
from uuid import UUID

from campaigns.journal import entries, secret_html, secrets
from campaigns.journal.fields import MAX_PROSE
from campaigns.journal.models import Campaign, Entry


def at_end(newest_first: Sequence[Entry], last_step: int | None = None) -> str:
    """The mark of the secret that the journal ends in, if it does. A heading ends one.

    With `last_step` it is for the next note, which goes on in a secret only if a step has come since the last.
    """
    since = list(takewhile(lambda entry: not (entry.is_note or entry.chapter or entry.scene), newest_first))
    mark = ""
    for entry in newest_first[len(since) : len(since) + 1]:
        is_interrupted = last_step is None or last_step > entry.number
        if entry.is_note and is_interrupted and not (entry.note.undone or entry.note.heading):
            mark = secret_html.left_open(entry.note.html)
    for entry in reversed(since):
        if mark != secrets.CALLOUT and entry.fact.asked:
            mark = secrets.left_open(mark + entry.fact.asked)
    return mark


def is_secret(asked: str) -> bool:
    """Whether a question or a label is nothing but a secret, or begins one that goes on after it."""
    return bool(asked) and bool(secrets.left_open(asked) or not secrets.removed(asked).strip(" ?"))


def continued(campaign: Campaign, code: UUID, markdown: str) -> tuple[str, bool]:
    """Takes a new note for the journal's end. Returns its text, and whether the whole note must be private.

    The text is given the open secret's mark, so that it holds by itself whatever becomes of the note before.
    """
    if stored := campaign.notes.filter(code=code).values_list("markdown", flat=True).first():
        # It has been posted before, and gets the same mark again.
        marks = (mark for mark in (*secrets.CLOSERS, secrets.CALLOUT) if stored.startswith(mark))
        return next((mark + markdown for mark in marks if (mark + markdown).startswith(stored)), markdown), False
    newest = entries.newest(campaign)
    if not at_end(newest):
        return markdown, False
    last_step = campaign.steps.order_by("number").values_list("number", flat=True).last() or 0
    return reopened(at_end(newest, last_step), markdown)


def reopened(mark: str, markdown: str) -> tuple[str, bool]:
    """The text as a part of the secret that the mark opens, and whether the whole of it must be private."""
    own = secrets.find(markdown)
    is_closed = bool(own) and not own[-1].left_open
    opens_itself = is_closed and own[0].start == 0 and not markdown[len(mark) : len(mark) + 1].isspace()
    if not mark or opens_itself or (mark == secrets.CALLOUT and markdown.startswith("\n")):
        return markdown, False
    if len(mark + markdown) > MAX_PROSE:
        return markdown, True
    # With an even number of marks, nobody can tell which of them close.
    return mark + markdown, is_closed and secrets.left_open(mark + markdown) == mark != secrets.CALLOUT
