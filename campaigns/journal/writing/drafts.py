"""Drafts: text that is typed but not saved yet. Text that leaves its box unsaved is kept for the Recover page.

Each text box has a key of its own, and counts its changes. So no box overwrites another's text, and a
late request never overwrites a newer one. An ended draft stays for a while, to turn such requests away.
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from campaigns.common import paging
from campaigns.common.fields import MAX_PROSE
from campaigns.journal import quota
from campaigns.journal.access import lock
from campaigns.journal.markdown import prose
from campaigns.journal.models import Campaign, Draft, Note
from campaigns.journal.writing import notes
from campaigns.journal.writing.editors import NoteEditor

EMPTY_KEPT = timedelta(days=30)
SET_ASIDE = "From a draft"
# Deleting fewer words than this counts as a correction, and no copy is kept.
CUT = 3
# How many recently deleted notes to check for a duplicate, since holding Backspace cuts one text repeatedly.
RECENTLY_SET_ASIDE = 5
MAX_OFFERED = 100
MAX_PARTS = 50
# Browsers measure text in UTF-16 code units.
_UNITS = "utf-16-le"
_LINE_BREAK = "\n".encode(_UNITS)

# Not worth keeping: the start of a /command, or a single stray character.
_NO_PROSE = re.compile(r"/\w*|[ -~]")


class Part(NamedTuple):
    """A span of a box's text that is being sent to the journal. `key` is its note's code or its receipt's key."""

    key: UUID
    # Offsets in UTF-16 code units, as a browser counts them.
    start: int
    end: int


def read_parts(posted: str) -> list[Part]:
    try:
        return msgspec.json.decode(posted, type=list[Part])[:MAX_PARTS]
    except msgspec.DecodeError:
        return []


def waiting(campaign: Campaign) -> QuerySet[Draft]:
    return campaign.drafts.filter(spent=False).order_by("edited_at")


def settle_all(campaign: Campaign) -> None:
    """Settle the drafts before showing them, since a move may have used a draft's text after it was last sent."""
    for key in waiting(campaign).exclude(under_way=[]).values_list("key", flat=True)[:MAX_OFFERED]:
        settle(campaign, key)


def offered(campaign: Campaign) -> list[dict[str, Any]]:
    """Return as many of the newest drafts as a page can carry back to their boxes. The Recover page has the rest."""
    room, keys = paging.CHARACTERS, []
    settle_all(campaign)
    for key, size in waiting(campaign).reverse().values_list("pk", Length("markdown"))[:MAX_OFFERED]:
        if size <= room:
            room -= size
            keys.append(key)
    return [dict(each) for each in waiting(campaign).filter(pk__in=keys).values("key", "count", "markdown", "form")]


@transaction.atomic
def keep(
    campaign: Campaign,
    key: UUID,
    count: int,
    markdown: str = "",
    form: dict[str, Any] | None = None,
    *,
    used: str = "",
    under_way: Sequence[Part] = (),
) -> bool:
    """Store a box's draft, and return whether it has one afterwards. Empty text ends the draft as of `count`.

    `used` is text that has gone from the box into the journal, so no copy of it needs to be kept.
    """
    lock(campaign)
    draft = campaign.drafts.filter(key=key).first() or Draft(campaign=campaign, key=key)
    spent = not markdown.strip()
    if draft.pk is None or count > draft.count or (spent and count == draft.count):
        grown = -quota.weight([draft]) if draft.pk else 0
        fullest = draft.fullest or draft.markdown
        is_cut = _is_cut(fullest, f"{used} {markdown}")
        if is_cut:
            grown += _set_aside(draft, fullest)
        if fullest != draft.markdown and _is_cut(draft.markdown, f"{used} {markdown}"):
            grown += _set_aside(draft, draft.markdown)
        draft.fullest = "" if is_cut or spent or used or len(markdown) >= len(fullest) else fullest
        draft.count, draft.spent, draft.edited_at = count, spent, timezone.now()
        draft.markdown, draft.form = ("", {}) if spent else (markdown, form or {})
        draft.under_way = [] if spent else msgspec.to_builtins([list(part) for part in under_way])
        grown += quota.weight([draft])
        if spent and draft.pk:
            quota.add(campaign.owner_id, grown)
        else:
            quota.charge(campaign.owner_id, grown, prose=True)
        draft.save()
    if spent and (gone := campaign.drafts.filter(spent=True, edited_at__lt=timezone.now() - EMPTY_KEPT).delete()[0]):
        quota.add(campaign.owner_id, -gone * quota.weight([Draft()]))
    return not draft.spent


@transaction.atomic
def settle(campaign: Campaign, key: UUID) -> str:
    """Remove from a draft whatever has reached the journal, since its box may never be told. Return the rest."""
    lock(campaign)
    if not (draft := waiting(campaign).filter(key=key).first()):
        return ""
    parts = msgspec.convert(draft.under_way, list[Part])
    keys = [part.key for part in parts]
    saved = {note.code: note for note in campaign.notes.filter(code__in=keys)}
    made = set(campaign.receipts.filter(key__in=keys).values_list("key", flat=True)) - saved.keys()
    had, units = quota.weight([draft]), draft.markdown.encode(_UNITS)
    rest, done, unsettled = b"", 0, []
    for part in parts:
        start, end = max(done, 2 * part.start), max(done, 2 * part.end)
        rest += units[done:start]
        text, done = units[start:end].decode(_UNITS, "ignore"), end
        if part.key in saved:
            rest += _not_in(saved[part.key], text).encode(_UNITS)
        elif part.key not in made:
            unsettled.append([str(part.key), len(rest) // 2, (len(rest) + end - start) // 2])
            rest += units[start:end]
            # Restore the line break that ran the command, or the command would swallow the words after it.
            if text.lstrip().startswith("/") and units[end : end + 2] not in (b"", _LINE_BREAK):
                rest += _LINE_BREAK
    rest += units[done:]
    if saved or made or rest != units:
        draft.markdown, draft.fullest = rest.decode(_UNITS, "ignore"), ""
        draft.spent, draft.under_way = not draft.markdown.strip(), unsettled
        if saved:
            # What is left is the start of a new note, which is not about any event yet.
            draft.form = NoteEditor(private=draft.form.get("private", False)).hidden
        if draft.spent:
            draft.markdown, draft.form, draft.under_way = "", {}, []
        quota.add(campaign.owner_id, quota.weight([draft]) - had)
        draft.save()
    return draft.markdown


def _not_in(note: Note, text: str) -> str:
    """Return what was added to the text after it had been sent as this note."""
    texts = [note.markdown, *note.versions.values_list("markdown", flat=True)]
    if any(_holds(each, text) for each in texts):
        return ""
    sent = max((each.strip() for each in texts if each.strip() in text), key=len, default="")
    return text.replace(sent, "", 1)


def end_saved(campaign: Campaign, note: Note) -> None:
    """Ends the drafts that were on their way to becoming this note, in whichever box or on whichever device."""
    for draft in waiting(campaign).filter(form__code=str(note.code), form__version=0):
        if _holds(note.markdown, draft.markdown):
            keep(campaign, draft.key, draft.count, used=note.markdown)


@transaction.atomic
def take_over(campaign: Campaign, key: UUID, count: int, successor: str) -> None:
    """End a draft that another box was filled from. Its tab reported it as saved, so keep a copy if any is missing."""
    lock(campaign)
    draft = waiting(campaign).filter(key=key, count__lte=count).first()
    if draft and not _holds(successor, draft.markdown):
        quota.add(campaign.owner_id, _set_aside(draft, draft.markdown))
    keep(campaign, key, count, used=successor)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _holds(text: str, part: str) -> bool:
    return _spaced(part) in _spaced(text)


def _is_cut(before: str, after: str) -> bool:
    if _holds(after, before):
        return False
    if len(before) + len(after) > 4 * MAX_PROSE:
        # Counting so many words would hold the lock too long, so only the lines that differ are compared.
        old, new = Counter(before.split("\n")), Counter(after.split("\n"))
        before, after = ("\n".join(lines.elements())[: 2 * MAX_PROSE] for lines in (old - new, new - old))
        if not before.strip() or len(before) == 2 * MAX_PROSE:
            return bool(before.strip())
    had = Counter(prose.words(before))
    return (had - Counter(prose.words(after))).total() >= min(CUT, had.total())


def _set_aside(draft: Draft, markdown: str) -> int:
    """Keep the text as a deleted note, unless it is trivial or kept already. Return the bytes added."""
    if _NO_PROSE.fullmatch(markdown.strip()):
        return 0
    stored = draft.campaign.notes.values_list("markdown", flat=True)
    edited = stored.filter(code=draft.form.get("code", draft.key))
    recent = stored.exclude(deleted_at=None).order_by("-deleted_at")[:RECENTLY_SET_ASIDE]
    part = _spaced(markdown)
    if any(part in _spaced(text) for text in (*edited, *recent)):
        return 0
    # A cast member's description was never meant for the story, so it is private too.
    private = draft.form.get("private", False) or draft.form.get("slot", "").startswith("subject")
    return notes.set_aside(draft.campaign, markdown, SET_ASIDE, private=private)
