"""A thread's database connection is part of a reference cycle, so Django leaves it open when the thread ends."""

import _thread
import threading
import weakref
from contextlib import suppress

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_local = threading.local()


class _Lifetime:
    """Only its thread holds it."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.database = database
        # On another thread: under granian, closing SQLite on one that is ending crashes Python 3.11.
        weakref.finalize(self, _thread.start_new_thread, _close, (database,)).atexit = False  # type: ignore[misc]


def close_with_thread() -> None:
    database = connections[DEFAULT_DB_ALIAS]
    if not hasattr(_local, "lifetime") or _local.lifetime.database is not database:
        _local.lifetime = _Lifetime(database)


def drop_open_transaction() -> None:
    """Django can close such a connection, but would never open another in its place."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.in_atomic_block or (database.connection and not database.autocommit):
        _close(database)
        del connections[DEFAULT_DB_ALIAS]


def _close(database: BaseDatabaseWrapper) -> None:
    if database.connection:
        # Closing alone keeps SQLite's lock for as long as any cursor lives.
        with suppress(database.Database.Error):  # type: ignore[attr-defined]
            database.connection.rollback()
        database.connection.close()
