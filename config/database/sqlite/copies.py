"""The copy of the database from before an upgrade: one for each upgrade, however often that is killed."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

Migrations = set[tuple[str, str]]


def before_upgrade(applied: Migrations, *, is_next_atomic: bool) -> Path:
    """Return the copy that is the way back, and make it if need be."""
    target, had = _of_unfinished_upgrade()
    if target and (had < applied or (had == applied and not is_next_atomic)):
        return target
    # If a killed upgrade had changed nothing, the old release may have been played since, so its copy is renewed.
    if not target or had != applied:
        target = _beside(f"before-migration-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    # Half a copy, left by a kill, must not pass for a whole one. The next try takes its place.
    draft = _beside("before-migration.part")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as old, closing(sqlite3.connect(draft)) as new:
            new.execute("PRAGMA fullfsync=ON")
            old.backup(new)
        _marker().write_text(target.name)
    except (sqlite3.Error, OSError) as error:
        draft.unlink(missing_ok=True)
        raise CommandError(f"The database could not be copied aside, so it was not migrated: {error}.") from error
    return draft.replace(target)


def end_upgrade() -> None:
    if _marker().exists():
        _marker().unlink()


def _of_unfinished_upgrade() -> tuple[Path | None, Migrations]:
    """Return its copy, and the migrations that the copy has."""
    with suppress(OSError, sqlite3.Error):
        copy = _beside(_marker().read_text() or "none")
        with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1&mode=ro", uri=True)) as opened:
            return copy, set(opened.execute("SELECT app, name FROM django_migrations"))
    return None, set()


def _marker() -> Path:
    return _beside("upgrading")


def _beside(name: str) -> Path:
    return Path(connection.settings_dict["NAME"]).with_name(name)
