"""What is typed and not saved yet. No draft is erased: a text that leaves its box any other way goes to Recover.

Each text box has a key of its own, and counts its changes. So no box overwrites another's text, and a
late request never overwrites a newer one. An ended draft stays for a while, to turn such requests away.
"""

import re
from collections import Counter
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from campaigns.journal import notes, paging, prose, quota
from campaigns.journal.access import lock
from campaigns.journal.fields import MAX_PROSE
from campaigns.journal.models import Campaign, Draft

EMPTY_KEPT = timedelta(days=30)
SET_ASIDE = "From a draft"
# Taking out fewer words than this is correcting a text, and leaves no copy.
CUT = 3
# Holding Backspace cuts one text again and again.
RECENTLY_SET_ASIDE = 5
MOST_OFFERED = 100

# A command that was begun, or a slip of the finger.
_NO_PROSE = re.compile(r"/\w*|[ -~]")


def waiting(campaign: Campaign) -> QuerySet[Draft]:
    return campaign.drafts.filter(spent=False).order_by("edited_at")


def offered(campaign: Campaign) -> list[dict[str, Any]]:
    """The newest, as many as a page carries back to their boxes. Recover has the rest."""
    room, keys = paging.CHARACTERS, []
    for key, size in waiting(campaign).reverse().values_list("pk", Length("markdown"))[:MOST_OFFERED]:
        if size <= room:
            room -= size
            keys.append(key)
    return [dict(each) for each in waiting(campaign).filter(pk__in=keys).values("key", "count", "markdown", "form")]


@transaction.atomic
def keep(
    campaign: Campaign, key: UUID, count: int, markdown: str = "", form: dict[str, Any] | None = None, *, used: str = ""
) -> bool:
    """Returns whether the box has a draft afterwards. With no text, it ends the draft as it was at `count`.

    `used` has left the box for the journal, and so is not lost.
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
def take_over(campaign: Campaign, key: UUID, count: int, successor: str) -> None:
    """Ends a draft that another box was filled from. Its own tab called it saved, so any difference keeps it."""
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
    """Returns the weight that this adds."""
    if _NO_PROSE.fullmatch(markdown.strip()):
        return 0
    stored = draft.campaign.notes.values_list("markdown", flat=True)
    edited = stored.filter(code=draft.form.get("code", draft.key))
    recent = stored.exclude(deleted_at=None).order_by("-deleted_at")[:RECENTLY_SET_ASIDE]
    part = _spaced(markdown)
    if any(part in _spaced(text) for text in (*edited, *recent)):
        return 0
    # What is known of the cast was never meant for the story.
    private = draft.form.get("private", False) or draft.form.get("slot", "").startswith("subject")
    return notes.set_aside(draft.campaign, markdown, SET_ASIDE, private=private)
