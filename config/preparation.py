"""What a command does first, so that nobody has to set anything up by hand."""

import hashlib
import stat
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from campaigns.common.outages import despite_outage
from campaigns.journal.quota import count_uncounted

# Of django-htmx's bundles only htmx 2 is used, and compressing the rest takes seconds.
UNUSED_STATIC = ["htmax-*", "htmx-4*", "htmx-2.js", "django-htmx.js", "ext"]
# Nor do the operator's pages use these of the admin's.
UNUSED_STATIC += ["select2", "xregexp.js", "gis", "*.md"]


def reach_database() -> None:
    if connection.vendor == "postgresql":
        connection.ensure_connection()


def prepare_database() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    _close_to_others()


def _close_to_others() -> None:
    """The operator may have made the data folder, for all users to read. SQLite's later files follow the database."""
    for path in settings.DATA_FOLDER.glob("*.sqlite3*"):
        with suppress(OSError):
            if path.stat().st_mode & stat.S_IROTH:
                path.chmod(0o600)


def prepare_to_serve() -> None:
    prepare_database()
    # A full or read-only database must not keep players from reading.
    with despite_outage():
        call_command("clearsessions")
        count_uncounted()
    with FileLock(settings.DATA_FOLDER / "static.lock"):
        _collect()


def _collect() -> None:
    stamp = settings.DATA_FOLDER / "static" / ".fingerprint"
    fingerprint = _static_fingerprint()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    stamp.parent.mkdir(exist_ok=True)
    # Cleared first: an upgrade's files may be dated before the copies that they replace.
    call_command("collectstatic", interactive=False, verbosity=0, clear=True, ignore_patterns=UNUSED_STATIC)
    stamp.write_text(fingerprint)


def _static_fingerprint() -> str:
    files = {name: storage.path(name) for each in get_finders() for name, storage in each.list(UNUSED_STATIC)}
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + Path(files[name]).read_bytes())
    return digest.hexdigest()
