"""Whether a player could save. Only a write tells, so a process tries one at most once a second, whoever asks."""

import threading
import time

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.db import Error, OperationalError, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.archive.backup import watch
from campaigns.common.outages import outage
from campaigns.jobs import worker
from campaigns.journal.models import Campaign
from config.http.outages import seconds_since_full

FRESH_SECONDS = 1
# Less than the container's health check waits.
LOCK_SECONDS = 3
# A full database may still have room for our own small write, so a player's failed one counts this long.
FULL_SECONDS = 10


class _Verdict:
    def __init__(self) -> None:
        self._trying, self._fresh_until, self._trouble = threading.Lock(), 0.0, ""

    def trouble(self) -> str:
        if time.monotonic() >= self._fresh_until and self._trying.acquire(blocking=False):
            try:
                self._trouble = _try_writing()
                self._fresh_until = time.monotonic() + FRESH_SECONDS
            finally:
                self._trying.release()
        return self._trouble


_verdict = _Verdict()


@login_not_required
@require_safe
def check_health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if trouble := "it was full a moment ago" if seconds_since_full() < FULL_SECONDS else _verdict.trouble():
        raise OperationalError(trouble)
    said = "ok" if worker.is_any_running() else "ok, but no worker runs: books, imports and mail wait for one"
    if said == "ok" and (report := watch.report()) and report.failure:
        said = "ok, but the daily backup fails"
    return HttpResponse(f"{said}\n", content_type="text/plain")


def _try_writing() -> str:
    try:
        (_write_sqlite if connection.vendor == "sqlite" else _write_postgresql)()
    except Error as error:
        if not (cause := outage(error)):
            raise
        return cause
    return ""


def _write_sqlite() -> None:
    patience, version = _pragma("busy_timeout"), _pragma("data_version")
    _pragma(f"busy_timeout = {LOCK_SECONDS * 1000}")
    try:
        with transaction.atomic():
            cache.set("health", time.time())
    except OperationalError as error:
        # SQLite's queue is not fair. While others commit, the lock is only in demand.
        if "locked" not in str(error) or _pragma("data_version") == version:
            raise
    finally:
        _pragma(f"busy_timeout = {patience}")


def _pragma(text: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {text}")
        return int(cursor.fetchone()[0])


def _write_postgresql() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"SET LOCAL statement_timeout = {LOCK_SECONDS * 1000}")
        # It changes no row, but waits as every step would for a lock on the whole table.
        Campaign.objects.filter(pk=0).update(revision=0)
        cache.set("health", time.time())
