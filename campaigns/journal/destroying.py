"""Deleting for good, in transactions that are short enough for other players to write between them."""

from typing import Any

from django.db.models import Expression, F, QuerySet, Value
from django.db.models.functions import Length

from campaigns.common import paging
from campaigns.common.transactions import let_others_write
from campaigns.journal.models import Campaign, NoteVersion, PictureFile

# What one transaction deletes: rows, and characters of their text.
ROWS, CHARACTERS = 900, 10_000_000


def hide(campaign: Campaign) -> None:
    Campaign.with_hidden.filter(pk=campaign.pk).update(is_hidden=True)


def destroy(campaign: Campaign) -> None:
    """Hide the campaign, then delete it in batches. If killed, the clean-up of unfinished imports removes the rest."""
    hide(campaign)
    versions = NoteVersion.objects.filter(note__campaign=campaign)
    for written in (
        versions,
        campaign.notes.all(),
        campaign.drafts.all(),
        campaign.subjects.all(),
        campaign.former_subjects.all(),
    ):
        delete_in_parts(written, Length("markdown"))
    delete_in_parts(PictureFile.objects.filter(picture__campaign=campaign), Length("content"))
    delete_in_parts(campaign.mentions.all())
    delete_in_parts(campaign.entries.all(), Length("folded"))
    delete_in_parts(campaign.steps.all())
    delete_in_parts(campaign.undone_steps.all())
    Campaign.with_hidden.filter(pk=campaign.pk).delete()


def delete_in_parts(rows: QuerySet[Any], size: Expression | F | None = None) -> None:
    """Delete the rows in batches. For rows that can be large, `size` is an expression for the size of one."""
    while found := list(rows.order_by().values_list("pk", size or Value(0))[: ROWS + 1]):
        taken = paging.fitting((each for _, each in found), ROWS, CHARACTERS)
        rows.model._base_manager.filter(pk__in=[key for key, _ in found[:taken]]).only("pk").delete()
        if taken == len(found):
            return
        let_others_write()
