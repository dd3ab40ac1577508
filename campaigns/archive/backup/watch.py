"""Has the daily backup made when it is due, and tells operators how it went."""

import logging
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.core.cache import cache, caches
from django.db import Error
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.archive.backup import daily
from campaigns.archive.backup.file import Refused

# So often a worker looks whether one is due, or tries again one that failed.
LOOK_SECONDS = 3600
# A worker repeats its report each minute, so the report ends soon after backups are turned off.
REPORT_SECONDS = 150

logger = logging.getLogger(__name__)


class Report(NamedTuple):
    folder: str
    last_made: datetime | None
    failure: str


def report() -> Report | None:
    """Return what a worker last found, on whichever machine. None if no worker makes backups."""
    found = cache.get("backups")
    return Report(*found) if found else None


def look(folder: Path) -> None:
    if not User.objects.exists():
        return
    if caches["process"].add("backups-tried", True, LOOK_SECONDS):
        caches["process"].set("backups", _try(folder))
    if found := caches["process"].get("backups"):
        cache.set("backups", tuple(found), REPORT_SECONDS)


def _try(folder: Path) -> Report:
    failure, now = "", timezone.now()
    try:
        daily.back_up(folder, now)
    except (Refused, OSError, Error) as error:
        failure = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
        logger.error("The daily backup to %s failed, and is tried again in an hour: %s", folder, failure)
    return Report(str(folder), next((each.made_at for each in daily.kept_in(folder, now)), None), failure)
