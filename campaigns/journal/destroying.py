"""Deleting a campaign for good."""

from typing import Any

from django.db.models import QuerySet, Value
from django.db.models.functions import Length

from campaigns.journal import paging
from campaigns.journal.models import Campaign, NoteVersion, PictureFile
from campaigns.journal.transactions import let_others_write

# What one transaction deletes: rows, and characters of their text.
ROWS, CHARACTERS = 900, 10_000_000


def destroy(campaign: Campaign) -> None:
    """Out of sight at once, it goes a part at a time. What a kill leaves of it is swept with unfinished imports."""
    Campaign.with_unfinished.filter(pk=campaign.pk).update(importing=True)
    versions = NoteVersion.objects.filter(note__campaign=campaign)
    for written in (
        versions,
        campaign.notes.all(),
        campaign.drafts.all(),
        campaign.subjects.all(),
        campaign.former_subjects.all(),
    ):
        _delete(written.annotate(weight=Length("markdown")))
    _delete(PictureFile.objects.filter(picture__campaign=campaign).annotate(weight=Length("content")))
    _delete(campaign.mentions.annotate(weight=Value(0)))
    _delete(campaign.entries.annotate(weight=Length("folded")))
    _delete(campaign.steps.annotate(weight=Value(0)))
    _delete(campaign.undone_steps.annotate(weight=Value(0)))
    Campaign.with_unfinished.filter(pk=campaign.pk).delete()


def _delete(rows: QuerySet[Any]) -> None:
    while found := list(rows.order_by().values_list("pk", "weight")[: ROWS + 1]):
        taken = paging.fitting((size for _, size in found), ROWS, CHARACTERS)
        rows.model.objects.filter(pk__in=[key for key, _ in found[:taken]]).only("pk").delete()
        if taken == len(found):
            return
        let_others_write()
