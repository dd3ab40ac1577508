"""Runs jobs in this process, and stores how each one ends."""

import logging
import threading
from typing import Any

from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from campaigns.common.outages import despite_outage, is_out_of_room, outage
from campaigns.common.transactions import drop_open_transaction
from campaigns.jobs import files, turns
from campaigns.jobs.kinds import KINDS, Kind, Made, MadeFile, names
from campaigns.jobs.models import Job, State
from campaigns.jobs.work import Failed, Run

# A book or an import may take hundreds of megabytes.
HEAVY_AT_ONCE, LIGHT_AT_ONCE = 2, 1

logger = logging.getLogger(__name__)
_runs: list[Run] = []
_claiming = threading.Lock()


def kinds_with_room() -> list[str]:
    are_light = [KINDS[run.job.kind].is_light for run in list(_runs)]
    return names(lambda kind: are_light.count(kind.is_light) < (LIGHT_AT_ONCE if kind.is_light else HEAVY_AT_ONCE))


def run_next() -> bool:
    """Return whether there was a job to run."""
    with _claiming:
        if not (job := turns.claim(kinds_with_room())):
            return False
        _runs.append(run := Run(job))
    try:
        _perform(KINDS[job.kind], run)
    finally:
        _runs.remove(run)
    return True


def beat() -> None:
    """Show that this process's jobs are alive, store their progress, and hear whether they are stopped."""
    runs = list(_runs)
    for run in runs:
        run.row.update(heartbeat=Now(), **run.progress._asdict())
        run.is_stopped = not run.row.filter(is_stopping=False).exists()
    turns.recover([run.job.pk for run in runs])


def hand_back() -> None:
    """For a worker that is shutting down: the next one begins its jobs again at once."""
    for run in list(_runs):
        with despite_outage():
            run.row.update(state=State.WAITING, doing="", total=0)
        run.is_stopped = True


def _perform(kind: Kind, run: Run) -> None:
    try:
        if run.job.is_made:
            _end(run, State.DONE, "It is done.", leads_to=reverse("shelf"))
        else:
            _keep(run, kind.call(run))
    except Failed as error:
        _end(run, State.FAILED, kind.failure(run.job, error))
    except Exception as error:
        if isinstance(error, MemoryError):
            drop_open_transaction()
        _break_off(kind, run, error)


def _keep(run: Run, made: Made | MadeFile) -> None:
    if isinstance(made, Made):
        _end(run, State.DONE, made.message, leads_to=made.leads_to or run.job.leads_to)
        return
    with made.content:
        run.report("Storing the file")
        about = {"name": made.name, "content_type": made.content_type}
        files.delete(run.job.files.all())
        files.store(made.content, owner_id=run.owner, job=run.job, is_result=True, **about)
    _end(run, State.DONE, made.remark)


def _break_off(kind: Kind, run: Run, error: Exception) -> None:
    """A job that is left running here falls silent, and so is run again."""
    cause = outage(error) or (str(error) if is_out_of_room(error) else "")
    if not (kind.must_finish or run.row.filter(is_made=True).exists()):
        told = "The server’s disk or database is full, or was out of reach." if cause else "Something went wrong."
        _end(run, State.UNSTORED if cause and kind.makes_file else State.FAILED, kind.failure(run.job, told))
    if not cause:
        raise error
    logger.error("A job of the kind “%s” broke off: %s", kind.name, cause)


def _end(run: Run, state: State, message: str, **columns: Any) -> None:
    job = run.job
    if not run.row.update(state=state, message=message, ended_at=timezone.now(), **columns):
        return
    if job.owner_id is None:
        # A letter holds a link that opens an account.
        Job.objects.filter(pk=job.pk).delete()
    else:
        files.delete(job.files.filter(is_result=False) if state == State.DONE else job.files.all())
