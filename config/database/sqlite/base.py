"""Django's SQLite backend, which would commit a transaction whose rollback ran out of memory."""

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _set_autocommit(self, autocommit: bool) -> None:
        # Python's sqlite3 commits whatever is open as it returns to autocommit.
        if autocommit and self.connection.in_transaction:
            with self.wrap_database_errors:
                self.connection.rollback()
        super()._set_autocommit(autocommit)  # type: ignore[misc]
