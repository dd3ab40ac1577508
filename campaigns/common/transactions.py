"""SQLite has one write lock for all players. These two keep long reads and long writes from holding it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

# A writer that waits for SQLite looks again every 100 ms at the slowest, and would miss a shorter gap.
GAP_SECONDS = 0.11


@contextmanager
def read_snapshot() -> Iterator[None]:
    """For reading only: every query sees the database as it was at the first, and no writer waits."""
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


def let_others_write() -> None:
    """Between two transactions of one long piece of work."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(GAP_SECONDS)
