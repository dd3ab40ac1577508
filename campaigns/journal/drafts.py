"""What is typed and not saved yet.

Each text box has a key of its own, and counts its keystrokes. So no box overwrites another's text, and a
late request never overwrites a newer one. An emptied draft stays for a while, to turn such requests away.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.journal.access import lock
from campaigns.journal.models import Campaign, Draft

EMPTY_KEPT = timedelta(days=30)


def waiting(campaign: Campaign) -> QuerySet[Draft]:
    return campaign.drafts.filter(spent=False).order_by("edited_at")


@transaction.atomic
def keep(campaign: Campaign, key: UUID, count: int, markdown: str = "", form: dict[str, Any] | None = None) -> bool:
    """Returns whether the box has a draft afterwards. With no text, it ends the draft as it was at `count`."""
    lock(campaign)
    draft = campaign.drafts.filter(key=key).first() or Draft(campaign=campaign, key=key)
    spent = not markdown.strip()
    if draft.pk is None or count > draft.count or (spent and count == draft.count):
        draft.count, draft.spent, draft.edited_at = count, spent, timezone.now()
        draft.markdown, draft.form = ("", {}) if spent else (markdown, form or {})
        draft.save()
    if spent:
        campaign.drafts.filter(spent=True, edited_at__lt=timezone.now() - EMPTY_KEPT).delete()
    return not draft.spent
