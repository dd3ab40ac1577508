"""Which job runs next, and what becomes of one whose worker has died."""

from collections.abc import Collection
from datetime import timedelta
from uuid import uuid4

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Now
from django.db.models.lookups import GreaterThanOrEqual
from django.utils import timezone

from campaigns.jobs.kinds import KINDS
from campaigns.jobs.models import Job, State

# A job without a heartbeat for so long has lost its worker. By the database's clock, which all machines share.
SILENCE = timedelta(seconds=10)
# A job may be what kills its worker.
MAX_DEATHS = 3


def in_turn(kinds: Collection[str]) -> QuerySet[Job]:
    """Return the jobs that could start now. An account runs one at a time, and the one served longest ago is first."""
    theirs = Job.objects.filter(owner=OuterRef("owner"))
    last_start = theirs.exclude(started_at=None).order_by("-started_at").values("started_at")[:1]
    return (
        Job.objects.filter(state=State.WAITING, kind__in=kinds)
        .exclude(Exists(theirs.filter(state=State.RUNNING)))
        # A deletion that keeps failing must not hold up the account's other jobs.
        .alias(last_start=Subquery(last_start), keeps_failing=GreaterThanOrEqual(F("deaths"), MAX_DEATHS))
        .order_by(F("last_start").asc(nulls_first=True), "keeps_failing", "pk")
    )


def claim(kinds: Collection[str]) -> Job | None:
    while job := in_turn(kinds).first():
        job.state, job.claim = State.RUNNING, uuid4()
        try:
            with transaction.atomic():
                waiting = Job.objects.filter(pk=job.pk, state=State.WAITING)
                if waiting.update(state=job.state, claim=job.claim, started_at=Now(), heartbeat=Now()):
                    return job
        except IntegrityError:
            # Another worker has just begun another job of this account.
            continue
    return None


def recover(alive: Collection[int] = ()) -> None:
    """Queue again, or end, each job that has fallen silent. `alive` are those that the caller is running."""
    silent = Job.objects.filter(state=State.RUNNING, heartbeat__lt=Now() - SILENCE).exclude(pk__in=alive)
    for job in silent.filter(kind__in=KINDS):
        kind, row = KINDS[job.kind], silent.filter(pk=job.pk, claim=job.claim)
        if job.deaths + 1 < MAX_DEATHS or kind.must_finish or job.is_made:
            row.update(state=State.WAITING, deaths=job.deaths + 1, doing="", total=0)
        else:
            message = kind.failure(job, "The server broke off each time that it tried, perhaps for lack of memory.")
            row.update(state=State.FAILED, message=message, ended_at=timezone.now())
