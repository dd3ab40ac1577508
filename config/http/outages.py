"""A full disk, or a database that is down, locked or read-only, is no bug, and is answered and logged as what it is."""

import errno
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import DatabaseError, Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

_READ_ONLY, _DISK_FULL = "25006", "53100"

_last_full = -float("inf")


def outage(error: BaseException | None) -> str:
    """Its cause on one line, or nothing for any other error."""
    # SQLite reports a damaged file with the base class.
    known = type(error) in (DatabaseError, InterfaceError, OperationalError)
    if error is None or not (known or getattr(error.__cause__, "sqlstate", "") == _READ_ONLY):
        return ""
    return " ".join(str(error).split()) or type(error).__name__


def is_out_of_room(error: BaseException | None) -> bool:
    if not isinstance(error, OSError):
        return False
    # The second is how tempfile says it, when it first looks for a folder.
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "No usable temporary directory" in str(error)


def seconds_since_full() -> float:
    """Since a request to this process last found the database full."""
    return time.monotonic() - _last_full


@contextmanager
def despite_outage() -> Iterator[None]:
    """For a write that can be done without."""
    try:
        yield
    except Error as error:
        if not outage(error):
            raise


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
