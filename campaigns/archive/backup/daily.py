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

from filelock import FileLock, Timeout

from campaigns.archive.backup import file, restoring, saving
from campaigns.archive.backup.file import Refused

DAILY, WEEKLY = 7, 4
# Of the room that the disk would have without them.
SHARE = 1 / 4
_NAME = "afterword-%Y-%m-%d-%H%M%S.gz"


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int


def kept_in(folder: Path) -> list[Backup]:
    """Return them newest first. A file of any other name is not ours."""
    found = []
    for path in folder.glob("afterword-*.gz"):
        with suppress(ValueError, FileNotFoundError):
            found.append(Backup(datetime.strptime(path.name, _NAME).replace(tzinfo=UTC), path, path.stat().st_size))
    return sorted(found, reverse=True)


def worth_keeping(backups: Sequence[Backup], room: float) -> list[Backup]:
    """Choose the newest few, and the last of some earlier weeks, as far as they fit. The newest always stays."""
    weeks = groupby(backups[DAILY:], lambda each: each.made_at.isocalendar()[:2])
    chosen = [*backups[:DAILY], *[next(week) for _, week in weeks][:WEEKLY]]
    fitting = sum(total <= room for total in accumulate(each.size for each in chosen))
    return chosen[: max(1, fitting)]


def back_up(folder: Path, now: datetime) -> None:
    """Make the day's backup, unless that is done. Raises `Refused` or `OSError`."""
    # Without its parents: if they are missing, a drive is not mounted.
    folder.mkdir(0o700, exist_ok=True)
    with suppress(Timeout), FileLock(folder / ".lock", timeout=0):
        last = next(iter(kept_in(folder)), None)
        # A backup's file is touched on each day on which it is found to be up to date.
        if last and datetime.fromtimestamp(last.path.stat().st_mtime, UTC).date() == now.date():
            return
        _prune(folder)
        draft = folder / ".unchecked.gz"
        try:
            draft.unlink(missing_ok=True)
            # Players need the disk more.
            saving.save(draft, max_bytes=shutil.disk_usage(folder).free // 2)
            restoring.check(draft)
            if last and _is_same(last.path, draft):
                last.path.touch()
            else:
                draft.replace(folder / now.strftime(_NAME))
        finally:
            draft.unlink(missing_ok=True)
        _prune(folder)


def _prune(folder: Path) -> None:
    backups = kept_in(folder)
    room = SHARE * (shutil.disk_usage(folder).free + sum(each.size for each in backups))
    for each in set(backups) - set(worth_keeping(backups, room)):
        each.path.unlink()


def _is_same(old: Path, new: Path) -> bool:
    """An old one that has been damaged is not."""
    with suppress(Refused), file.damage_reported(lambda: 1), gzip.open(old) as one, gzip.open(new) as other:
        return hashlib.file_digest(one, "sha256").digest() == hashlib.file_digest(other, "sha256").digest()
    return False
