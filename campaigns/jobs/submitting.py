"""How a view hands work to the worker, and waits a moment, so that a short job is still one press."""

import hashlib
import json
import threading
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.db import Error, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from campaigns.common.outages import despite_outage, outage
from campaigns.common.requests import is_htmx
from campaigns.jobs import results, tasks
from campaigns.jobs.kinds import KINDS, Kind
from campaigns.jobs.models import UNENDED, Job, State, StoredFile
from campaigns.jobs.work import Failed

WAIT_SECONDS = 3
MAX_WAITING = 100
# The same job, asked for again so soon, is a double click.
DOUBLE_CLICK = timedelta(seconds=3)

# Half of the server's threads, so that play never queues behind those who wait.
_waiters = threading.BoundedSemaphore(4)


def new_job(request: HttpRequest, kind: Kind, title: str, back: str, /, **arguments: Any) -> Job:
    """Return a job of the player's, not stored yet. Its page leads `back` until it has made something."""
    zone = timezone.get_current_timezone_name()
    return Job(owner_id=request.user.pk, kind=kind.name, title=title, leads_to=back, zone=zone, arguments=arguments)


def submit(job: Job, uploads: Sequence[StoredFile] = ()) -> Job:
    """Store the job, or return the same one if an earlier press has asked for it."""
    asked = [job.kind, job.arguments, [(each.name, each.size) for each in uploads]]
    job.fingerprint = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
    now = timezone.now()
    theirs = Job.objects.filter(owner=job.owner_id, state__in=UNENDED, is_stopping=False)
    same = theirs.filter(fingerprint=job.fingerprint)
    if KINDS[job.kind].makes_file:
        # One that has run for a while may have read what has changed since.
        same = same.filter(Q(state=State.WAITING) | Q(made_at__gt=now - DOUBLE_CLICK))
    with transaction.atomic():
        list(get_user_model().objects.select_for_update(no_key=True).filter(pk=job.owner_id or 0).values_list("pk"))
        # A write, so that a database which takes none says so, and nobody waits for a job that cannot run.
        if same.update(made_at=now):
            job = same.latest("pk")
        elif theirs.count() >= MAX_WAITING:
            raise Failed(f"You have {MAX_WAITING} jobs waiting. Let some end, or stop them on your account’s page.")
        else:
            job.save()
            StoredFile.objects.filter(pk__in=[each.pk for each in uploads], job=None).update(job=job)
    tasks.wake()
    return job


def submit_unowned(kind: Kind, /, **arguments: Any) -> Job:
    """For work that belongs to no account. It has no page, and its row goes when it ends."""
    job = Job.objects.create(kind=kind.name, zone="UTC", arguments=arguments)
    tasks.wake()
    return job


def ends_soon(job: Job) -> bool:
    """Wait a moment for the job. If it ends by then, `job` is brought up to date."""
    row, deadline = Job.objects.filter(pk=job.pk), time.monotonic() + WAIT_SECONDS
    if _waiters.acquire(blocking=False):
        try:
            while row.filter(state__in=UNENDED).exists() and time.monotonic() < deadline:
                time.sleep(0.02)
        finally:
            _waiters.release()
    if job.owner_id is None:
        return not row.exists()
    job.refresh_from_db()
    return job.has_ended


def follow(request: HttpRequest, job: Job) -> HttpResponse:
    """Lead to what the job has made, or to its page if it takes longer. Raises `Failed`, for the form to show."""
    return tell(request, job) if ends_soon(job) else to_page(request, job)


def to_page(request: HttpRequest, job: Job) -> HttpResponse:
    return HttpResponseClientRedirect(job.get_absolute_url()) if is_htmx(request) else redirect(job)


def tell(request: HttpRequest, job: Job) -> HttpResponse:
    check(job)
    if job.message:
        messages.success(request, job.message)
    return redirect(job.leads_to)


def check(job: Job) -> None:
    """For a job that has ended, and whose owner is about to be told how. Raises `Failed`."""
    mark_told(job)
    if job.state == State.FAILED:
        raise Failed(job.message)


def mark_told(job: Job) -> bool:
    """Return whether this is the first that its owner hears of its end."""
    with despite_outage():
        return bool(Job.objects.filter(pk=job.pk, is_told=False).update(is_told=True))
    return False


def fetch(request: HttpRequest, job: Job) -> HttpResponseBase:
    """Submit a job that makes a file. Answer with the file, or with the job's page if it takes longer."""
    try:
        job = submit(job)
    except Error as error:
        if not outage(error):
            raise
        return results.make_here(job)
    if not ends_soon(job):
        return to_page(request, job)
    if job.state == State.FAILED:
        check(job)
    return results.send(job)
