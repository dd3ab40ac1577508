import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from campaigns.common.outages import despite_outage
from campaigns.jobs import queue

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
            changes = options["migration_name"] or executor.migration_plan(loader.graph.leaf_nodes())
            if (
                connection.vendor == "sqlite"
                and applied
                and changes
                and not (options["plan"] or options["check_unapplied"])
            ):
                self.stderr.write(f"The database is copied to {_copy_aside()} before it is migrated.", str)
            super().handle(*args, **options)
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


def _copy_aside() -> Path:
    source = Path(connection.settings_dict["NAME"])
    target = source.with_name(f"before-migration-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    # Half a copy, left by a kill, must not pass for a whole one. The next try takes its place.
    draft = source.with_name("before-migration.part")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        draft.unlink(missing_ok=True)
        raise CommandError(f"The database could not be copied aside, so it was not migrated: {error}.") from error
    return draft.replace(target)
