"""A full disk, or a database that is down, locked or read-only, is no bug, and is told apart from one."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, Error, InterfaceError, OperationalError

_READ_ONLY = "25006"


def outage(error: BaseException | None) -> str:
    """Return its cause on one line, or nothing for any other error."""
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


@contextmanager
def despite_outage() -> Iterator[None]:
    """For a write that can be done without."""
    try:
        yield
    except Error as error:
        if not outage(error):
            raise
