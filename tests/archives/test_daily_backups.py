import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.cache import cache, caches
from django.urls import reverse

from campaigns.archive.backup import daily, restoring, watch
from campaigns.archive.backup.file import Refused
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import Tab

pytestmark = pytest.mark.django_db(transaction=True)

FIRST = datetime(2026, 3, 2, 9, tzinfo=UTC)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "called")


def back_up(folder, day):
    """Gives the days of those that are kept."""
    now = FIRST + timedelta(days=day)
    daily.back_up(folder, now)
    os.utime(daily.kept_in(folder, now)[0].path, (now.timestamp(),) * 2)
    return [(each.made_at - FIRST).days for each in daily.kept_in(folder, now)]


def newest(folder):
    return daily.kept_in(folder, datetime.now(UTC))[0]


def leave_free(monkeypatch, free):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)


def test_there_is_one_for_each_day_with_a_change(campaign, folder):
    assert back_up(folder, 0) == [0]
    jot(campaign, "A rider came.")
    assert back_up(folder, 0.5) == [0]
    assert back_up(folder, 1) == back_up(folder, 2) == [1, 0]
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.glob("*.gz"))} == {0}


def test_a_damaged_one_is_followed_by_a_sound_one_though_nothing_changed(campaign, folder):
    back_up(folder, 0)
    os.truncate(newest(folder).path, 200)
    os.utime(newest(folder).path, (FIRST.timestamp(),) * 2)
    assert back_up(folder, 1) == [1, 0]
    restoring.check(newest(folder).path)


def test_one_from_a_wrong_clock_neither_counts_as_the_newest_nor_is_deleted(campaign, folder):
    back_up(folder, 200)
    jot(campaign, "The clock is right again.")
    assert back_up(folder, 0) == back_up(folder, 0.1) == [0]
    assert len(list(folder.glob("*.gz"))) == 2


def test_installations_that_share_a_folder_each_have_their_own(campaign, folder, settings):
    back_up(folder, 0)
    settings.SECRET_KEY = "another installation's"
    assert back_up(folder, 0) == [0]
    assert len(list(folder.glob("*.gz"))) == 2


def test_day_by_day_a_week_and_the_first_of_four_earlier_weeks_are_kept():
    kept = []
    for day in range(100):
        kept = daily.worth_keeping([daily.Backup(FIRST + timedelta(days=day), Path(), 1), *kept], room=100)
    assert [(each.made_at - FIRST).days for each in kept] == [*range(99, 92, -1), 91, 84, 77, 70]


def test_on_a_small_disk_the_oldest_go_and_other_files_stay(campaign, folder, monkeypatch):
    for day in range(4):
        jot(campaign, f"Day {day}.")
        back_up(folder, day)
    (mine := folder / "afterword-before-the-move.gz").write_bytes(b"The operator's own")
    leave_free(monkeypatch, 7 * newest(folder).size)
    jot(campaign, "Day 4.")
    assert back_up(folder, 4) == [4, 3]
    assert mine.exists()


def test_one_that_would_fill_the_disk_is_given_up_and_the_last_stays(campaign, folder, monkeypatch):
    back_up(folder, 0)
    before = sorted(folder.iterdir())
    jot(campaign, os.urandom(40_000).hex())
    leave_free(monkeypatch, 10_000)
    with pytest.raises(Refused, match="too little room"):
        back_up(folder, 1)
    assert sorted(folder.iterdir()) == before


def test_operators_hear_of_a_failure_until_a_backup_works(owner, tmp_path, settings, caplog):
    def after_a_look():
        caches["process"].clear()
        watch.look(drive / "backups")
        cache.set("worker", True)
        return operator.get("/admin/").text(), operator.get(reverse("shelf")).text(), Tab().get("/health/").html

    settings.REACHES_FURTHER = True
    operator, drive = Tab(UserFactory(is_staff=True, is_superuser=True)), tmp_path / "not mounted"
    try:
        admin, shelf, health = after_a_look()
        assert all("failed, and is tried again" in each for each in (admin, shelf, caplog.text))
        assert health == "ok, but the daily backup fails\n"
        assert "backup" not in Tab(owner).get(reverse("shelf")).text()
        drive.mkdir()
        admin, shelf, health = after_a_look()
        assert ("The last backup was made on" in admin, "backup" in shelf, health) == (True, False, "ok\n")
    finally:
        # Emptying the database after a test passes over the cache's table.
        cache.clear()
