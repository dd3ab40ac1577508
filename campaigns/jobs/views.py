"""A job's page, and the pieces of an upload."""

from http import HTTPStatus
from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.common.body_limits import USUAL_BODY, takes_body
from campaigns.common.forms import error_messages
from campaigns.common.requests import is_htmx
from campaigns.jobs import files, results, submitting, tasks, uploads, worker
from campaigns.jobs.kinds import KINDS, names
from campaigns.jobs.models import UNENDED, Job, State, StoredFile
from campaigns.jobs.work import STOPPED, Failed


def _own_jobs(request: HttpRequest) -> QuerySet[Job]:
    result = StoredFile.objects.filter(job=OuterRef("pk"), is_result=True).order_by("-pk")
    return (
        Job.objects.filter(owner=cast(int, request.user.pk))
        .exclude(ended_at__lt=timezone.now() - tasks.KEPT_FOR)
        .annotate(file_name=Subquery(result.values("name")[:1]), file_size=Subquery(result.values("size")[:1]))
    )


def listed(request: HttpRequest) -> QuerySet[Job]:
    """For the account's page: what is under way, the files that wait, and what the player has not heard of."""
    has_file = Q(state=State.DONE, kind__in=names(lambda kind: kind.makes_file))
    return _own_jobs(request).filter(has_file | Q(is_told=False)).order_by("-pk")


@require_safe
def show_job(request: HttpRequest, code: UUID) -> HttpResponse:
    job = get_object_or_404(_own_jobs(request), code=code)
    kind = KINDS[job.kind]
    if job.state == State.DONE and not kind.makes_file:
        return submitting.to_page(request, job) if is_htmx(request) else submitting.tell(request, job)
    # Of several tabs that watch it, only the first to hear starts the download.
    is_news = job.has_ended and submitting.mark_told(job)
    is_unattended = job.state == State.WAITING and not worker.is_any_running()
    context: dict[str, Any] = {"job": job, "kind": kind, "is_news": is_news, "is_unattended": is_unattended}
    return render(request, "jobs/job.html#state" if is_htmx(request) else "jobs/job.html", context)


@require_safe
def download_result(request: HttpRequest, code: UUID) -> HttpResponseBase:
    job = get_object_or_404(_own_jobs(request), code=code, state__in=(State.DONE, State.UNSTORED))
    try:
        return results.send(job)
    except Failed as error:
        messages.error(request, str(error))
        return redirect(job)


@require_POST
def stop_job(request: HttpRequest, code: UUID) -> HttpResponse:
    job = get_object_or_404(_own_jobs(request), code=code)
    kind, row = KINDS[job.kind], Job.objects.filter(pk=job.pk)
    if not kind.must_finish:
        # One that has begun before may have done a part, which it reports itself.
        never_begun = row.filter(state=State.WAITING, started_at=None)
        never_begun.update(state=State.FAILED, message=kind.failure(job, STOPPED), ended_at=timezone.now())
        row.filter(state__in=UNENDED).update(is_stopping=True)
    return redirect(job)


@require_POST
def remove_job(request: HttpRequest, code: UUID) -> HttpResponse:
    """The sweep deletes its file."""
    get_object_or_404(_own_jobs(request).exclude(state__in=UNENDED), code=code).delete()
    return redirect("account")


@takes_body(files.PIECE + USUAL_BODY, stated=files.PIECE)
@require_POST
def receive_piece(request: HttpRequest) -> HttpResponse:
    form = uploads.PieceForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            raise Failed(" ".join(error_messages(form)))
        file = uploads.receive(cast(int, request.user.pk), **form.cleaned_data)
    except Failed as error:
        return JsonResponse({"error": str(error)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return JsonResponse({"upload": file.pk, "received": file.received})
