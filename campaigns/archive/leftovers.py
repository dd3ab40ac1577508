"""Deletes the hidden campaigns and tables that a failed or killed import has left, and packages that nothing needs."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from campaigns.archive.models import RunningImport
from campaigns.common.transactions import let_others_write
from campaigns.journal import quota
from campaigns.journal.destroying import delete_in_parts, destroy
from campaigns.journal.models import Campaign
from campaigns.library import collections, previewed_files
from campaigns.library.catalogue import lock_library
from campaigns.rulesets import shelf
from oracle.models import RandomTable

# An import that has been silent for so long is dead. Twice as long as SQLite lets a writer wait.
SILENCE = timedelta(seconds=60)


def sweep_account(owner: int) -> None:
    """It deletes nothing while some process is importing for the account."""
    with transaction.atomic():
        lock_library(owner)
        running = RunningImport.objects.filter(owner=owner)
        running.filter(seen_at__lt=timezone.now() - SILENCE).delete()
        if running.exists():
            return
        # Listed under the lock, so that nothing of a later import is among them.
        campaigns = list(Campaign.with_hidden.filter(owner=owner, is_hidden=True))
        tables = list(RandomTable.with_hidden.filter(owner=owner, is_hidden=True).values_list("pk", flat=True))
    for campaign in campaigns:
        destroy(campaign)
        let_others_write()
    delete_in_parts(RandomTable.with_hidden.filter(pk__in=tables), Length("folded"))
    with transaction.atomic():
        lock_library(owner)
        if not running.exists():
            collections.drop_empty(owner)
            shelf.sweep(owner)
    if campaigns or tables:
        quota.recount(owner)


def sweep() -> None:
    previewed_files.sweep()
    unfinished: list[QuerySet[Any]] = [model.with_hidden.filter(is_hidden=True) for model in (Campaign, RandomTable)]
    unfinished.append(shelf.abandoned())
    for owner in sorted({owner for rows in unfinished for owner in rows.values_list("owner", flat=True)}):
        sweep_account(owner)
