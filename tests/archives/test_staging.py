"""An import writes a part at a time. Nobody sees a part, whatever becomes of it."""

import errno
import gzip
import io
import json
import random
import tempfile
import threading
import tracemalloc
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.urls import reverse
from django.utils import timezone

from campaigns.archive import account, exporting, leftovers, staging
from campaigns.archive.backup import saving
from campaigns.archive.models import RunningImport
from campaigns.jobs.work import Failed, Work
from campaigns.journal import quota
from campaigns.journal.markdown import prose
from campaigns.journal.models import Campaign, Draft, NoteVersion
from campaigns.journal.writing import notes
from campaigns.library import catalogue
from oracle.models import RandomTable
from tests.archives.campaigns import FROZEN, WEATHER, frozen, load, rich
from tests.archives.test_pages import FILES, FIRST, LAST, upload, zipped
from tests.helpers.archiving import check, export
from tests.helpers.factories import UserFactory
from tests.helpers.playing import undo
from tests.helpers.tab import Tab, url

FILES = FILES | {FIRST: (FROZEN / "postfactum-3.json").read_bytes(), LAST: (FROZEN / "fate-3.json").read_bytes()}
ACCOUNT = zipped(FILES)
really_committed = pytest.mark.django_db(transaction=True)


class Watching(Work):
    """Calls a function at the first report that begins with these words."""

    def __init__(self, words, then):
        super().__init__()
        self.words, self.then = words, then

    def report(self, doing, done=0, total=0):
        if self.then and doing.startswith(self.words):
            then, self.then = self.then, None
            then()


def import_account(owner, then):
    """`then` is called near the end, when the table, a campaign and the steps of another are stored."""
    work = Watching(f"Saving the notes of “{json.loads(FILES[LAST])['title']}", then)
    try:
        return account.import_account(owner, io.BytesIO(ACCOUNT), work)
    finally:
        assert work.then is None


def counts():
    labels = ("journal", "play", "fate", "postfactum", "oracle", "library", "archive")
    models = (model for label in labels for model in apps.get_app_config(label).get_models())
    return {model: count for model in models if model.__name__ != "Storage" and (count := model._base_manager.count())}


def fail(error):
    def raising():
        raise error

    return raising


def killed(owner, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(staging, "sweep_account", lambda owner: None)
        patch.setattr(staging.Stage, "end", lambda self: None)
        with pytest.raises(SystemExit):
            import_account(owner, fail(SystemExit))
    assert Campaign.with_hidden.filter(is_hidden=True).count() == 2


def fall_silent():
    RunningImport.objects.update(seen_at=timezone.now() - leftovers.SILENCE - timedelta(seconds=1))


def elsewhere(function):
    """What it returns on another connection."""
    found = []

    def run():
        try:
            found.append(function())
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    thread.join(20)
    return found.pop()


@really_committed
def test_another_connection_can_write_meanwhile_and_sees_nothing_until_the_end(owner):
    seen = []

    def look():
        UserFactory()
        models = (Campaign.with_hidden, RandomTable.with_hidden, Campaign.objects, RandomTable.objects)
        return [each.count() for each in models]

    import_account(owner, lambda: seen.append(elsewhere(look)))
    assert [*seen, elsewhere(look)] == [[2, 1, 0, 0], [2, 1, 2, 1]]
    assert not RunningImport.objects.exists()


@really_committed
def test_no_transaction_renders_prose_or_takes_more_than_a_few_rows(owner, monkeypatch):
    monkeypatch.setattr(staging, "MAX_ROWS", 20)
    rendered, inserted, render = [], [0], prose.render
    monkeypatch.setattr(prose, "render", lambda *a: rendered.append(connection.in_atomic_block) or render(*a))
    commit = connection.commit
    monkeypatch.setattr(connection, "commit", lambda: inserted.append(0) or commit())

    def count(execute, sql, values, *others):
        # PostgreSQL is sent a list for each column.
        inserted[-1] += sql.startswith("INSERT") and (len(values[0]) if "UNNEST" in sql else 1 + sql.count("), ("))
        return execute(sql, values, *others)

    with connection.execute_wrapper(count):
        load(owner, frozen("postfactum"))
    assert set(rendered) == {False}
    assert sum(inserted) > 300
    assert max(inserted) <= 20


@pytest.mark.parametrize("error", [Failed("Gone."), OperationalError("The disk is full."), KeyboardInterrupt()])
def test_one_that_fails_leaves_nothing_and_gives_its_room_back(owner, error):
    rich(owner, "fate")
    quota.recount(owner.pk)
    before, used = counts(), quota.use(owner.pk)
    with pytest.raises(type(error)):
        import_account(owner, fail(error))
    assert (counts(), quota.use(owner.pk)) == (before, used)


def test_what_a_kill_leaves_is_swept_once_it_has_been_silent(owner, monkeypatch):
    killed(owner, monkeypatch)
    before = counts()
    leftovers.sweep()
    assert counts() == before
    fall_silent()
    leftovers.sweep()
    assert (counts(), quota.use(owner.pk).used) == ({}, 0)


def test_the_next_import_sweeps_at_once(owner, monkeypatch):
    killed(owner, monkeypatch)
    upload(owner, ACCOUNT)
    assert Campaign.with_hidden.count() == 2
    assert [each.table for each in RandomTable.with_hidden.all()] == [WEATHER]


def test_a_sweep_leaves_a_running_import_alone(owner):
    assert import_account(owner, leftovers.sweep) == (2, 1)
    assert owner.campaigns.count() == 2


def test_one_that_was_swept_while_it_stood_still_shows_nothing(owner):
    with pytest.raises(Failed, match="stood still"):
        import_account(owner, lambda: fall_silent() or leftovers.sweep())
    assert counts() == {}


@really_committed
def test_a_backup_holds_nothing_of_an_unfinished_import(owner, monkeypatch, tmp_path):
    rich(owner, "postfactum")
    catalogue.add(UserFactory().pk, [WEATHER])
    saving.save(tmp_path / "before")
    killed(owner, monkeypatch)
    saving.save(tmp_path / "after")
    assert gzip.decompress((tmp_path / "after").read_bytes()) == gzip.decompress((tmp_path / "before").read_bytes())


def test_an_import_counts_towards_the_quota(owner):
    upload(owner, ACCOUNT)
    charged = quota.use(owner.pk).used
    quota.recount(owner.pk)
    assert charged == pytest.approx(quota.use(owner.pk).used, rel=0.01)


@pytest.mark.parametrize(("share", "begun"), [(0.01, 0), (0.99, 1)])
def test_one_past_the_quota_is_refused_as_early_as_can_be_told(owner, settings, monkeypatch, share, begun):
    friend, deleted, destroy = UserFactory(), [], leftovers.destroy
    load(friend, FILES[FIRST])
    before, settings.QUOTA = counts(), int(quota.use(friend.pk).used * share)
    monkeypatch.setattr(leftovers, "destroy", lambda campaign: deleted.append(destroy(campaign)))
    page = upload(owner, FILES[FIRST])
    assert (page.status, counts(), len(deleted), quota.use(owner.pk).used) == (422, before, begun, 0)
    assert page.error_beside("file").startswith(f"Nothing was imported. {quota.Full()}")


def test_one_past_the_number_of_campaigns_is_refused(owner, monkeypatch):
    monkeypatch.setattr(staging, "MAX_CAMPAIGNS", 1)
    assert "at most 1 campaigns" in upload(owner, ACCOUNT).error_beside("file")
    assert "is imported" in upload(owner, FILES[FIRST]).text()
    assert "at most 1 campaigns" in upload(owner, FILES[FIRST]).error_beside("file")


@pytest.mark.parametrize("name", ["fate-1.json", "postfactum-1.json"])
def test_a_checked_archive_takes_little_more_memory_than_its_file(name):
    """Of an older version too, which an upgrade must not unpack whole."""
    data = (FROZEN / name).read_bytes()
    check(data)
    tracemalloc.start()
    try:
        check(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * len(data)


@really_committed
def test_an_export_is_of_one_moment_and_lets_its_campaign_be_played_meanwhile(owner, monkeypatch):
    campaign = rich(owner, "fate")
    before, read_cast = export(campaign), exporting._cast

    def change():
        ours = Campaign.objects.get()
        undo(ours)
        notes.delete(ours.notes.filter(deleted_at=None).latest("number"))
        return Draft.objects.all().delete()

    with monkeypatch.context() as patch:
        patch.setattr(exporting, "_cast", lambda *given: elsewhere(change) and read_cast(*given))
        assert export(campaign) == before
    assert export(campaign) != before


@really_committed
def test_an_export_reports_its_progress_and_can_be_stopped(owner, monkeypatch):
    load(owner, frozen("fate"))
    with pytest.raises(Failed):
        account.pack(owner, io.BytesIO(), Watching("Packing “", fail(Failed())))


@pytest.mark.parametrize("name", ["download-account", "download-archive"])
def test_a_download_is_not_held_in_memory(owner, monkeypatch, name):
    campaign = load(owner, FILES[LAST])
    note = campaign.notes.earliest("number")
    note.versions.all().delete()
    NoteVersion.objects.bulk_create(
        NoteVersion(note=note, version=n, markdown=random.Random(n).randbytes(10_000).hex(), saved_at=note.edited_at)
        for n in range(1, 1000)
    )
    campaign.notes.filter(pk=note.pk).update(version=1000)
    monkeypatch.setattr(Work, "in_memory", 2**16)
    monkeypatch.setattr("campaigns.jobs.files.PIECE", 2**18)
    client, address = Tab(owner).client, url(name, campaign) if "archive" in name else reverse(name)
    tracemalloc.start()
    try:
        size = sum(map(len, client.get(address).streaming_content))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (size > 100_000, peak < 999 * 20_000 / 4) == (True, True)


def test_a_download_does_without_a_disk_that_is_full(owner, monkeypatch):
    campaign = load(owner, FILES[LAST])
    address, whole = url("download-archive", campaign), export(campaign)
    monkeypatch.setattr(Work, "in_memory", 1)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: fail(OSError(errno.ENOSPC, "No space left"))())
    assert Tab(owner).client.get(address).getvalue() == whole


@really_committed
def test_downloads_work_on_a_database_that_cannot_be_written(owner):
    upload(owner, ACCOUNT)
    tab, campaign = Tab(owner), owner.campaigns.earliest("pk")
    addresses = (reverse("download-account"), url("download-archive", campaign))
    before = [tab.client.get(each).getvalue() for each in addresses]
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA query_only = ON" if is_sqlite else "SET default_transaction_read_only = on")
    try:
        assert [tab.client.get(each).getvalue() for each in addresses] == before
    finally:
        connection.close()
