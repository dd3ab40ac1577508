"""The answer to a request that failed. An outage gets a 503 that names it."""

import sqlite3
import sys
import time
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaigns.common.outages import is_out_of_room, outage

_DISK_FULL = "53100"

_last_full = -float("inf")


def seconds_since_full() -> float:
    """Since a request to this process last found the database full."""
    return time.monotonic() - _last_full


def show_failure(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which hears of an error in any view, template or middleware. It needs no database."""
    global _last_full
    error = sys.exception()
    if not (outage(error) or is_out_of_room(error)):
        return HttpResponse(render_to_string("500.html"), status=HTTPStatus.INTERNAL_SERVER_ERROR)
    cause = getattr(error, "__cause__", None)
    if getattr(cause, "sqlstate", "") == _DISK_FULL or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
        _last_full = time.monotonic()
    page = render_to_string("503.html" if outage(error) else "503_disk.html")
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})
