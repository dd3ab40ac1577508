"""SQLite has one write lock for all players. These keep long reads, long writes and failures from holding it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import DEFAULT_DB_ALIAS, Error, connection, connections, transaction

# A writer that is waiting for SQLite's lock retries at least every 100 ms, and could miss a shorter gap.
GAP_SECONDS = 0.11


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Open a read-only transaction in which every query sees the same data, without blocking writers."""
    with ExitStack() as stack:
        if connection.in_atomic_block:
            pass
        elif connection.vendor == "sqlite":
            connection.ensure_connection()
            usual = connection.transaction_mode  # type: ignore[attr-defined]
            stack.callback(setattr, connection, "transaction_mode", usual)
            connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
            stack.enter_context(transaction.atomic())
        else:
            stack.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def let_others_write(passed: float = 0) -> None:
    """Pause between two transactions of a long job, so that other writers can take SQLite's lock.

    `passed` is how many seconds the lock has been free already.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(GAP_SECONDS - passed)


def drop_open_transaction() -> None:
    """Discard the thread's connection if a lack of memory has left it inside a transaction.

    Django can close such a connection, but would never open another in its place.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.in_atomic_block or (database.connection and not database.autocommit):
        if database.connection:
            # Closing alone keeps SQLite's lock for as long as any cursor lives.
            with suppress(Error), database.wrap_database_errors:
                database.connection.rollback()
            database.connection.close()
        del connections[DEFAULT_DB_ALIAS]
