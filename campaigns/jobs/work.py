"""What long work tells of itself while it runs."""

import tempfile
from typing import IO, Any, NamedTuple

from django.db.models import QuerySet

from campaigns.jobs.models import Job, State

STOPPED = "It was stopped before it was done."


class Failed(Exception):
    """Its message is for the player."""


class Progress(NamedTuple):
    doing: str = ""
    done: int = 0
    total: int = 0


class Work:
    """Work that is no job, such as a command's: nobody watches it, and nobody stops it."""

    # A scratch file that grows past this moves to the disk.
    in_memory = 8 * 2**20

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Cheap enough for every item of a loop. Raises `Failed` once the work is stopped."""

    def mark_made(self) -> None:
        """Call it in the transaction that shows the result, so that a kill just after it does not make a second."""

    def remember(self, **arguments: Any) -> None:
        """Call it in a transaction that keeps a part of the work. A run after a kill is given these arguments."""

    def scratch_file(self) -> IO[bytes]:
        return tempfile.SpooledTemporaryFile(self.in_memory)


class Run(Work):
    """One run of a job. A report writes nothing: the worker's heartbeat stores it, and brings word of a stop."""

    def __init__(self, job: Job) -> None:
        self.job, self.progress, self.is_stopped = job, Progress(), job.is_stopping

    @property
    def owner(self) -> int:
        assert self.job.owner_id
        return self.job.owner_id

    @property
    def row(self) -> QuerySet[Job]:
        """Empty once the job is no longer this run's."""
        return Job.objects.filter(pk=self.job.pk, claim=self.job.claim, state=State.RUNNING)

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        if self.is_stopped:
            raise Failed(STOPPED)
        self.progress = Progress(doing, done, total)

    def mark_made(self) -> None:
        self._store(is_made=True)

    def remember(self, **arguments: Any) -> None:
        self._store(arguments=self.job.arguments | arguments)

    def _store(self, **columns: Any) -> None:
        if not self.row.filter(is_stopping=False).update(**columns):
            raise Failed(STOPPED)
