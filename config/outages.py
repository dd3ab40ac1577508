"""A database that is down, full, locked or read-only is no bug, and is answered and logged as what it is."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import DatabaseError, Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

_READ_ONLY = "25006"


def outage(error: BaseException | None) -> str:
    """Its cause on one line, or nothing for any other error."""
    # SQLite reports a damaged file with the base class.
    known = type(error) in (DatabaseError, InterfaceError, OperationalError)
    if error is None or not (known or getattr(error.__cause__, "sqlstate", "") == _READ_ONLY):
        return ""
    return " ".join(str(error).split()) or type(error).__name__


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
    if not outage(sys.exception()):
        return defaults.server_error(request)
    return HttpResponse(
        render_to_string("503.html"), status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"}
    )
