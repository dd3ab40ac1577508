"""huey's queue, which wakes the workers and fires the periodic tasks. What there is to do is in the jobs' rows."""

from typing import Any

from django.conf import settings
from django.db import connection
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


@huey.post_execute()  # type: ignore[untyped-decorator]
def _close_connection(*_: object) -> None:
    drop_open_transaction()
    connection.close()
