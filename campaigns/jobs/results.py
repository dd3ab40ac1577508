"""Sending a job's file, and discarding it."""

import threading
from collections.abc import Callable
from urllib.parse import quote

from django.db.models import F
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from campaigns.jobs import files
from campaigns.jobs.kinds import KINDS, MadeFile, names
from campaigns.jobs.models import UNENDED, Job, State, StoredFile
from campaigns.jobs.work import Run

_MAX_IN_MEMORY = 256 * 2**20
_one_at_a_time = threading.Lock()


def send(job: Job) -> HttpResponseBase:
    if job.state == State.UNSTORED:
        return make_here(job)
    file = get_object_or_404(job.files.filter(is_result=True, received=F("size")).order_by("-pk")[:1])
    headers = {"Content-Disposition": content_disposition_header(True, file.name), "Content-Length": str(file.size)}
    response = StreamingHttpResponse(files.pieces(file), content_type=file.content_type, headers=headers)
    return _with_remark(response, job.message)


def make_here(job: Job) -> HttpResponseBase:
    """For when nothing can be stored, which is when a player most wants a copy. Raises `Failed`."""
    run = Run(job)
    # The disk may be what is full.
    run.in_memory = _MAX_IN_MEMORY
    with _one_at_a_time:
        made = KINDS[job.kind].call(run)
    assert isinstance(made, MadeFile)
    made.content.seek(0)
    response = FileResponse(made.content, as_attachment=True, filename=made.name, content_type=made.content_type)
    return _with_remark(response, made.remark)


def _with_remark(response: HttpResponseBase, remark: str) -> HttpResponseBase:
    if remark:
        response["Afterword-Remark"] = quote(remark)
    return response


def discard(owner: int, is_doomed: Callable[[Job], bool]) -> None:
    """Delete some of an account's finished files, with their jobs."""
    finished = Job.objects.filter(owner=owner, kind__in=names(lambda kind: kind.makes_file)).exclude(state__in=UNENDED)
    doomed = [job.pk for job in finished if is_doomed(job)]
    stored = list(StoredFile.objects.filter(job__in=doomed).values_list("pk", flat=True))
    finished.filter(pk__in=doomed).delete()
    files.delete(StoredFile.objects.filter(pk__in=stored))
