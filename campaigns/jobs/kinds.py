"""The kinds of job. An app declares its own in tasks.py, with the decorator `job`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404
from django.utils import timezone

from campaigns.jobs.models import Job
from campaigns.jobs.work import Failed, Run


class Made(NamedTuple):
    message: str = ""
    leads_to: str = ""


class MadeFile(NamedTuple):
    content: IO[bytes]
    content_type: str
    name: str
    remark: str = ""


Function = Callable[..., Made | MadeFile]


@dataclass(frozen=True)
class Kind:
    # Stored in the job's row, so it outlasts a release.
    name: str
    # Takes the run, and the job's arguments by name.
    function: Function
    # Errors whose messages are for the player.
    refusals: tuple[type[Exception], ...] = ()
    # What the message of a failure begins with. It may name the job's arguments, in braces.
    on_failure: str = ""
    # It only reads, so a request can do it when no job can be stored.
    makes_file: bool = False
    # A deletion: it cannot be stopped, and runs again until it is done.
    must_finish: bool = False
    # Mail, which waits behind no book.
    is_light: bool = False

    def call(self, run: Run) -> Made | MadeFile:
        """Raises `Failed` for whatever the player should be told."""
        try:
            with timezone.override(run.job.zone):
                return self.function(run, **run.job.arguments)
        except self.refusals as error:
            raise Failed(str(error)) from error
        except (Http404, ObjectDoesNotExist) as error:
            raise Failed("What it was about has been deleted or undone meanwhile.") from error

    def failure(self, job: Job, cause: object) -> str:
        # A run may have remembered how far it came.
        stored = Job.objects.filter(pk=job.pk).values_list("arguments", flat=True).first()
        return f"{self.on_failure.format_map(stored or job.arguments)} {cause}".strip()


KINDS: dict[str, Kind] = {}


def job(name: str, **traits: Any) -> Callable[[Function], Kind]:
    def declare(function: Function) -> Kind:
        KINDS[name] = Kind(name, function, **traits)
        return KINDS[name]

    return declare


def names(trait: Callable[[Kind], bool]) -> list[str]:
    return [kind.name for kind in KINDS.values() if trait(kind)]
