"""Tells outages (a full disk, or a database that is down, locked or read-only) apart from bugs."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, Error, InterfaceError, OperationalError

_READ_ONLY = "25006"


def outage(error: BaseException | None) -> str:
    """Return the cause of a database outage on one line, or "" for any other error."""
    # SQLite reports a damaged file with the base class.
    known = type(error) in (DatabaseError, InterfaceError, OperationalError)
    if error is None or not (known or getattr(error.__cause__, "sqlstate", "") == _READ_ONLY):
        return ""
    return " ".join(str(error).split()) or type(error).__name__


def is_out_of_room(error: BaseException | None) -> bool:
    if not isinstance(error, OSError):
        return False
    # tempfile reports a full disk with this message when it first looks for a folder.
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "No usable temporary directory" in str(error)


@contextmanager
def despite_outage() -> Iterator[None]:
    """Ignore a database outage during a write that is not essential."""
    try:
        yield
    except Error as error:
        if not outage(error):
            raise
