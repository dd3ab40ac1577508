from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from campaigns.common.outages import despite_outage
from campaigns.jobs import queue
from config.database.sqlite import copies

# Any number will do, as long as every process uses the same.
_ADVISORY_LOCK = 0xAF7E_2D


class Command(migrate.Command):
    """Django's own, but one process at a time, never on a newer database, and with SQLite copied aside first."""

    def handle(self, *args: Any, **options: Any) -> None:
        with _alone():
            executor = MigrationExecutor(connection)
            loader = executor.loader
            applied = set(loader.applied_migrations)
            labels = {app.label for app in apps.get_app_configs() if app.name.startswith(("campaigns.", "oracle"))}
            replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
            if unknown := sorted(key for key in applied - set(loader.disk_migrations) - replaced if key[0] in labels):
                raise CommandError(
                    f"The database is from a newer Afterword (it has {'.'.join(unknown[0])}). Upgrade, and start again."
                )
            plan = executor.migration_plan(loader.graph.leaf_nodes())
            is_copied = connection.vendor == "sqlite" and not (options["plan"] or options["check_unapplied"])
            if is_copied and applied and (plan or options["migration_name"]):
                copy = copies.before_upgrade(applied, is_next_atomic=not plan or plan[0][0].atomic)
                self.stderr.write(f"The database is copied to {copy} before it is migrated.", str)
            super().handle(*args, **options)
            if is_copied:
                copies.end_upgrade()
            # A full or read-only database must not keep the server from starting.
            with despite_outage():
                queue.create_tables()


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
    try:
        yield
    finally:
        # After a failure the session, and the lock with it, ends with the process.
        if not connection.needs_rollback and connection.is_usable():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
