"""The backups that the worker makes by itself. Their folder is the only record of them."""

import gzip
import hashlib
import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from django.utils.crypto import salted_hmac
from filelock import FileLock, Timeout

from campaigns.archive.backup import file, restoring, saving
from campaigns.archive.backup.file import Refused

DAILY, WEEKLY = 7, 4
# Of the room that the disk would have without them.
SHARE = 1 / 4


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int


def _name() -> str:
    """Return the pattern for strftime. It tells apart installations that share a folder."""
    return f"afterword-%Y-%m-%d-%H%M%S-{salted_hmac('backups', '').hexdigest()[:6]}.gz"


def kept_in(folder: Path, now: datetime) -> list[Backup]:
    """Return them newest first. A file of another name is not ours, and one from a wrong clock's future is left be."""
    found, name = [], _name()
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError, FileNotFoundError):
                found.append(Backup(datetime.strptime(path.name, name).replace(tzinfo=UTC), path, path.stat().st_size))
    return sorted((each for each in found if each.made_at <= now), reverse=True)


def worth_keeping(backups: Sequence[Backup], room: float) -> list[Backup]:
    """Choose the newest few, and the first of some earlier weeks, as far as they fit. The newest always stays."""
    weeks = groupby(backups[DAILY:], lambda each: each.made_at.isocalendar()[:2])
    chosen = [*backups[:DAILY], *[min(week) for _, week in weeks][:WEEKLY]]
    fitting = sum(total <= room for total in accumulate(each.size for each in chosen))
    return chosen[: max(1, fitting)]


def back_up(folder: Path, now: datetime) -> None:
    """Make the day's backup, unless that is done. Raises `Refused` or `OSError`."""
    # Without its parents: if they are missing, a drive is not mounted.
    folder.mkdir(0o700, exist_ok=True)
    with suppress(Timeout), FileLock(folder / ".lock", timeout=0):
        last = next(iter(kept_in(folder, now)), None)
        # A backup's file is touched on each day on which it is found to be up to date.
        if last and datetime.fromtimestamp(last.path.stat().st_mtime, UTC).date() == now.date():
            return
        _prune(folder, now)
        draft = folder / ".unchecked.gz"
        try:
            draft.unlink(missing_ok=True)
            # Players need the disk more.
            saving.save(draft, max_bytes=shutil.disk_usage(folder).free // 2)
            restoring.check(draft)
            if last and _is_same(last.path, draft):
                last.path.touch()
            else:
                draft.replace(folder / now.strftime(_name()))
        finally:
            draft.unlink(missing_ok=True)
        _prune(folder, now)


def _prune(folder: Path, now: datetime) -> None:
    backups = kept_in(folder, now)
    room = SHARE * (shutil.disk_usage(folder).free + sum(each.size for each in backups))
    for each in set(backups) - set(worth_keeping(backups, room)):
        each.path.unlink()


def _is_same(old: Path, new: Path) -> bool:
    """An old one that has been damaged is not."""
    with suppress(Refused), file.damage_reported(lambda: 1), gzip.open(old) as one, gzip.open(new) as other:
        return hashlib.file_digest(one, "sha256").digest() == hashlib.file_digest(other, "sha256").digest()
    return False
