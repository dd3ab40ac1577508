"""huey's queue, which wakes the workers and fires the periodic tasks. What there is to do is in the jobs' rows."""

from typing import Any

from django.conf import settings
from django.db import Error, OperationalError, connection
from huey import PostgresHuey, SqliteHuey

from campaigns.common.transactions import drop_open_transaction


def _connect() -> Any:
    import psycopg

    return psycopg.connect(**connection.get_connection_params())


if connection.vendor == "postgresql":
    huey = PostgresHuey("afterword", results=False, create_tables=False, connection=_connect)
else:
    # In a file of its own, so that waiting for work never takes the players' write lock.
    huey = SqliteHuey("afterword", results=False, create_tables=False, filename=settings.DATA_FOLDER / "queue.sqlite3")


def create_tables() -> None:
    with connection.wrap_database_errors:
        huey.storage.initialize_schema()


def check() -> None:
    """Raise if the queue cannot be read, since no job would ever start."""
    try:
        with connection.wrap_database_errors:
            huey.pending_count()
    except Error as error:
        advice = " Delete queue.sqlite3 and start again: no job is lost." if connection.vendor == "sqlite" else ""
        raise OperationalError(f"its queue cannot be read ({error}).{advice}") from error


@huey.post_execute()  # type: ignore[untyped-decorator]
def _close_connection(*_: object) -> None:
    drop_open_transaction()
    connection.close()
