"""Django's SQLite backend, which would commit a transaction whose rollback ran out of memory."""

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        # Python's sqlite3 commits whatever is open as it returns to autocommit.
        if autocommit and self.connection and self.connection.in_transaction:
            with self.wrap_database_errors:
                self.connection.rollback()
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
