"""Stores what an import or a branch brings in short transactions, hidden, and shows it all at once at the end."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TypeVar

from django.db import Error, transaction
from django.db.models import Model
from django.utils import timezone

from campaigns.archive.leftovers import sweep_account
from campaigns.archive.models import RunningImport
from campaigns.archive.refusals import BadArchive
from campaigns.common.transactions import GAP_SECONDS, let_others_write
from campaigns.jobs.work import Failed, Work
from campaigns.journal import quota
from campaigns.journal.models import MAX_CAMPAIGNS, Campaign
from campaigns.library.catalogue import lock_library
from campaigns.play.engine import games, steps
from campaigns.play.models import CampaignOracle
from campaigns.play.rules.state import GameState
from campaigns.rulesets import shelf
from oracle import store as oracle_store
from oracle.models import RandomTable

T = TypeVar("T")
M = TypeVar("M", bound=Model)

# A transaction ends with the row that reaches either.
MAX_ROWS, MAX_BYTES = 600, 2**20
# For so long it may write without a gap in which a waiting writer is sure to get its turn.
BURST_SECONDS = 0.25
RENEW_SECONDS = 5


class Stage(Work):
    """One import. Whatever it stores is of a campaign or a table that is marked as `is_hidden`."""

    def __init__(self, owner: int, work: Work) -> None:
        super().__init__()
        self.owner, self._work = owner, work
        self._running = RunningImport.objects.filter(pk=RunningImport.objects.create(owner_id=owner).pk)
        self._renewed = self._wrote = self._gave_way = time.monotonic()
        self.campaigns: list[int] = []
        self.tables: list[int] = []
        # The digests of the packages that join the library's list at the end.
        self.packages: list[str] = []

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        self._work.report(doing, done, total)
        if time.monotonic() - self._renewed > RENEW_SECONDS:
            self._renew()

    def counted(self, doing: str, things: Iterable[T], total: int) -> Iterator[T]:
        for done, each in enumerate(things):
            self.report(doing, done, total)
            yield each

    def _renew(self) -> None:
        if not self._running.update(seen_at=timezone.now()):
            raise Failed("It stood still for too long, or another import of yours took its place.")
        self._renewed = time.monotonic()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Raises `Failed` once a sweep has taken this import for dead, so that what it has deleted is never shown."""
        self._give_way()
        with transaction.atomic():
            lock_library(self.owner)
            self._renew()
            yield
        self._wrote = time.monotonic()

    def _give_way(self) -> None:
        # Making the rows may have taken long enough by itself.
        if (gap := time.monotonic() - self._wrote) < GAP_SECONDS:
            if time.monotonic() - self._gave_way < BURST_SECONDS:
                return
            let_others_write(gap)
        self._gave_way = time.monotonic()

    def check_count(self, campaigns: int) -> None:
        if campaigns and Campaign.objects.filter(owner=self.owner).count() + campaigns > MAX_CAMPAIGNS:
            raise BadArchive(f"An account holds at most {MAX_CAMPAIGNS:,} campaigns. Delete some for good first.")

    def store(self, doing: str, rows: Iterable[Model], total: int = 0) -> list[int]:
        """Each comes after those that it points to. They are made and weighed outside the transactions.

        Returns their keys, in order.
        """
        keys = []
        for batch in batches(self.counted(doing, rows, total)):
            kinds: dict[type[Model], list[Model]] = defaultdict(list)
            for row, _ in batch:
                kinds[type(row)].append(row)
            with self.transaction():
                quota.charge(self.owner, sum(size for row, size in batch if row._meta.label in quota.WEIGHED))
                for model in sorted(kinds, key=_generation):
                    model._base_manager.bulk_create(kinds[model])
            keys += [row.pk for row, _ in batch]
        return keys

    def begin_campaign(self, campaign: Campaign, state: GameState) -> CampaignOracle:
        """Saves it hidden, with the present state of its oracle."""
        campaign.owner_id, campaign.is_hidden, campaign.revision = self.owner, True, 1
        campaign.waiting = steps.waiting(games.named(campaign.game), state)
        with self.transaction():
            quota.charge(self.owner, quota.weight([campaign]))
            campaign.save()
            oracle = CampaignOracle.objects.create(campaign=campaign, **oracle_store.columns(state.oracle))
        self.campaigns.append(campaign.pk)
        return oracle

    def show(self) -> None:
        with self.transaction():
            Campaign.with_hidden.filter(pk__in=self.campaigns).update(is_hidden=False)
            RandomTable.with_hidden.filter(pk__in=self.tables).update(is_hidden=False)
            if self.packages:
                shelf.list_if_free(self.owner, self.packages)
            self._work.mark_made()
            self.end()

    def end(self) -> None:
        self._running.delete()


def batches(rows: Iterable[M]) -> Iterator[list[tuple[M, int]]]:
    """Enough for one transaction, each with its weight."""
    batch: list[tuple[M, int]] = []
    size = 0
    for row in rows:
        batch.append((row, quota.weight([row])))
        size += batch[-1][1]
        if len(batch) >= MAX_ROWS or size >= MAX_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@cache
def _generation(model: type[Model]) -> int:
    """Higher than that of any table which it points to."""
    return 1 + max((_generation(each.related_model) for each in model._meta.fields if each.is_relation), default=0)


@contextmanager
def staged(owner: int, work: Work) -> Iterator[Stage]:
    stage = _begin(owner, work)
    try:
        quota.check_room(owner, 1)
        yield stage
        stage.show()
    except BaseException:
        # If the database is what failed, a later sweep does this.
        with suppress(Error):
            stage.end()
            sweep_account(owner)
        raise


def _begin(owner: int, work: Work) -> Stage:
    # An account runs one job at a time, so an import that seems to run was killed. If it was not, it stops now.
    RunningImport.objects.filter(owner=owner).delete()
    sweep_account(owner)
    with transaction.atomic():
        lock_library(owner)
        RunningImport.objects.filter(owner=owner).delete()
        return Stage(owner, work)
