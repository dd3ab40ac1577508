"""Jobs as a player meets them, with the test in the worker's place."""

import gzip
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.tasks import send_letter
from campaigns.archive import exporting
from campaigns.archive.backup import saving
from campaigns.jobs import files, runner, submitting, tasks, turns
from campaigns.jobs.models import Job, Piece, State, StoredFile
from campaigns.jobs.work import Run
from campaigns.journal import quota
from campaigns.journal.models import Campaign
from campaigns.play.engine import rewinding
from campaigns.play.views import history
from tests.archives.campaigns import FROZEN
from tests.archives.test_pages import upload as send_file
from tests.helpers.archiving import export
from tests.helpers.factories import PASSWORD, UserFactory
from tests.helpers.fixtures import run_jobs
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import HTMX, Tab, url
from tests.pictures.making import noise, saved

pytestmark = pytest.mark.usefixtures("no_worker")
ARCHIVE = (FROZEN / "anygame-3.json").read_bytes()


class Killed(BaseException):
    pass


def kill():
    raise Killed


@contextmanager
def meanwhile(words, then, at=None):
    """Calls `then` at the first report that begins with these words, and has come that far."""
    usual, waiting = Run.report, [then]

    def report(run, doing, done=0, total=0):
        usual(run, doing, done, total)
        if waiting and doing.startswith(words) and at in (None, done):
            waiting.pop()()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Run, "report", report)
        yield
    assert not waiting


def die(words, at=None):
    """The next job's worker is killed at that report, and then the job is missed."""
    with meanwhile(words, kill, at), pytest.raises(Killed):
        runner.run_next()
    miss()


def miss():
    Job.objects.update(heartbeat=timezone.now() - 2 * turns.SILENCE)
    runner.beat()


def ask_for_book(campaign, **more):
    return Tab(campaign.owner).get(url("download", campaign, format="markdown", **more))


def upload(owner, content):
    send_file(owner, content)
    return Tab(owner).get(Job.objects.latest("pk").get_absolute_url())


def again(page):
    return page.tab.get(page.address)


def test_a_job_waits_on_its_page_and_its_file_on_the_accounts(tab, campaign):
    jot(campaign, "The tide came in.")
    page = ask_for_book(campaign)
    assert "Waiting its turn…" in page.text("#job")
    assert "No worker is running" in page.text("#job")
    assert "Waiting its turn…" in tab.get(reverse("account")).text(".jobs")
    run_jobs()
    assert "The tide came in." in again(page).follow("Download (").html
    response = tab.get(reverse("account")).follow(f"{campaign.title}.md").response
    assert response["Content-Disposition"] == f'attachment; filename="{campaign.title}.md"'
    assert tab.get(reverse("account")).press("Remove").soup.select(".jobs") == []
    tasks.sweep.call_local()
    assert not Piece.objects.exists()


def test_only_a_page_that_was_watching_starts_the_download(campaign):
    page = ask_for_book(campaign)
    assert page.tab.get(page.address, HTMX).one("[hx-trigger]")["hx-get"] == page.address
    run_jobs()
    assert [len(page.tab.get(page.address, HTMX).soup.select("[data-at-once]")) for _ in range(2)] == [1, 0]
    assert not again(page).soup.select("[data-at-once], [hx-trigger], noscript")


def test_a_file_of_many_pieces_comes_whole_and_uncompressed(tab, campaign, monkeypatch):
    monkeypatch.setattr(files, "PIECE", 1000)
    tab.get(url("download-archive", campaign))
    run_jobs()
    response = tab.client.get(reverse("job-file", args=[Job.objects.get().code]), headers={"Accept-Encoding": "gzip"})
    assert (response.getvalue(), int(response["Content-Length"])) == (export(campaign), len(export(campaign)))
    assert Piece.objects.count() > 3


def test_a_second_job_is_never_refused_and_a_double_click_is_one(campaign):
    pages = [ask_for_book(campaign), ask_for_book(campaign), ask_for_book(campaign, dice="on")]
    assert ([page.status for page in pages], Job.objects.count()) == ([200] * 3, 2)
    assert pages[0].address == pages[1].address != pages[2].address


def test_an_account_has_only_so_many_waiting(campaign, monkeypatch):
    monkeypatch.setattr(submitting, "MAX_WAITING", 1)
    ask_for_book(campaign)
    page = ask_for_book(campaign, dice="on")
    assert (page.status, "You have 1 jobs waiting" in page.text(".error")) == (422, True)


def test_accounts_take_turns(campaign):
    second, third = (campaign_at(UserFactory(), "empty") for _ in range(2))
    for each in (campaign, second):
        for design in ("classic", "field", "nocturne"):
            ask_for_book(each, design=design)
    runner.run_next()
    ask_for_book(third)
    run_jobs()
    order = [campaign, second, third, campaign, second, campaign, second]
    assert [job.owner for job in Job.objects.order_by("started_at", "ended_at")] == [each.owner for each in order]


def test_an_account_runs_one_at_a_time_and_a_worker_two_but_mail_passes_them(campaign, mailoutbox):
    others = [campaign_at(UserFactory(), "empty") for _ in range(2)]
    ask_for_book(campaign)
    ask_for_book(campaign, dice="on")
    for each in others:
        ask_for_book(each)
    submitting.submit_unowned(send_letter, subject="A key", body="Here.", to=["ada@example.org"])
    states = []

    def innermost():
        run_jobs()
        states.extend(Job.objects.order_by("pk").values_list("state", flat=True))

    def inner():
        with meanwhile("Storing", innermost):
            runner.run_next()

    with meanwhile("Reading the journal", inner):
        runner.run_next()
    assert states == ["running", "waiting", "running", "waiting"]
    assert [each.subject for each in mailoutbox] == ["A key"]


def test_a_picture_is_added_during_ones_own_book(tab, campaign):
    def add():
        form = tab.get(url("pictures", campaign)).form("picture-form form")
        assert form.upload("", "map.png", saved(noise(1, (20, 20)), "PNG")).status == 302

    ask_for_book(campaign)
    with meanwhile("Reading the journal", add):
        run_jobs()
    assert campaign.pictures.count() == 1


def test_a_running_job_shows_its_progress_and_can_be_stopped(owner):
    page = upload(owner, ARCHIVE)

    def stop():
        runner.beat()
        shown = again(page)
        assert "Saving “" in shown.text("#job")
        assert int(shown.one("#job progress")["max"]) > 0
        assert "Stopping…" in shown.press("Stop").text("#job")
        runner.beat()

    with meanwhile("Saving “", stop, at=30):
        run_jobs()
    assert again(page).text("#job .error") == "Nothing was imported. It was stopped before it was done."
    assert (Campaign.with_hidden.count(), StoredFile.objects.count()) == (0, 0)


def test_a_waiting_job_is_stopped_at_once_and_its_upload_goes(owner):
    assert "It was stopped" in upload(owner, ARCHIVE).press("Stop").text("#job .error")
    assert not runner.run_next()
    tasks.sweep.call_local()
    assert not StoredFile.objects.exists()


def test_what_ended_while_the_page_was_closed_is_told_on_the_accounts_page_once(owner, tab):
    upload(owner, ARCHIVE)
    upload(owner, b"Not an archive")
    run_jobs()
    listed = tab.get(reverse("account"))
    assert "is imported." in listed.text(".jobs")
    assert "Nothing was imported. This is not an archive" in listed.text(".jobs")
    pages = [tab.get(link["href"]) for link in listed.soup.select(".jobs a")]
    assert pages[1].address == reverse("shelf")
    assert not tab.get(reverse("account")).soup.select(".jobs")


def test_a_killed_import_runs_again_and_makes_one_campaign(owner):
    page = upload(owner, ARCHIVE)
    die("Saving the notes")
    run_jobs()
    assert "is imported." in again(page).text(".notice")
    assert Campaign.with_hidden.count() == 1


def test_an_import_that_is_killed_just_after_its_last_commit_is_not_made_twice(owner, monkeypatch):
    upload(owner, ARCHIVE)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(runner, "_end", lambda *_, **__: kill())
        runner.run_next()
    miss()
    run_jobs()
    assert (Job.objects.get().state, Campaign.with_hidden.count()) == (State.DONE, 1)


def test_a_run_that_was_taken_for_dead_shows_nothing(owner):
    upload(owner, ARCHIVE)
    with meanwhile("Saving the notes", lambda: Job.objects.update(state=State.WAITING)):
        runner.run_next()
    assert not Campaign.with_hidden.exists()
    run_jobs()
    assert Campaign.objects.count() == 1


def test_a_job_that_kills_its_worker_each_time_says_that_it_failed(campaign):
    page = ask_for_book(campaign)
    for _ in range(turns.MAX_DEATHS):
        die("Reading the journal")
    assert not runner.run_next()
    assert "The server broke off each time" in again(page).text("#job .error")


def test_a_fault_in_a_job_is_raised_for_the_log_and_the_player_is_told(campaign):
    page = ask_for_book(campaign)
    with meanwhile("Reading the journal", lambda: 1 / 0), pytest.raises(ZeroDivisionError):
        runner.run_next()
    assert again(page).text("#job .error") == "Something went wrong."


def test_a_campaign_that_is_deleted_while_its_book_waits(campaign):
    page = ask_for_book(campaign)
    Campaign.objects.update(is_hidden=True)
    run_jobs()
    assert "has been deleted" in again(page).text("#job .error")


def test_a_result_that_finds_no_room_is_made_in_the_request(tab, campaign, monkeypatch):
    def no_room(*_):
        raise OperationalError("database or disk is full")

    page = tab.get(url("download-archive", campaign))
    monkeypatch.setattr(files, "append", no_room)
    run_jobs()
    link = again(page).soup.find("a", string="Download it without storing it")
    assert tab.client.get(link["href"]).getvalue() == export(campaign)


@pytest.fixture
def going_back(tab, campaign, monkeypatch):
    """The page of a job that undoes four steps, one in a transaction, and how many it leaves."""
    for module in (history, rewinding):
        monkeypatch.setattr(module, "IN_ONE_TRANSACTION", 1)
    first, kept = campaign.entries.last(), campaign.steps.count()
    for _ in range(4):
        tab.card(campaign, "dice").form().press(typed={"notation": "d6"})
    return tab.get(url("go-back", campaign, first.number)).press("Undo 4 steps"), kept


def test_going_back_goes_on_after_a_kill_from_where_it_was(campaign, going_back):
    page, kept = going_back
    die("Going back", at=2)
    run_jobs()
    assert "You went back 4 steps." in again(page).text()
    assert campaign.steps.count() == kept


def test_going_back_that_stops_halfway_says_how_far_it_got(campaign, going_back):
    page, kept = going_back
    with meanwhile("Going back", lambda: page.press("Stop"), at=2):
        run_jobs()
    assert again(page).text("#job .error") == "It got through 2 of 4 steps. It was stopped before it was done."
    assert campaign.steps.count() == kept + 2


def test_a_deletion_hides_at_once_cannot_be_stopped_and_outlasts_any_number_of_kills(tab, campaign):
    Campaign.objects.update(binned_at=timezone.now())
    page = tab.get(url("destroy-campaign", campaign)).press("Delete for good")
    assert (Campaign.objects.count(), page.soup.select("#stopping button")) == (0, [])
    page.form("#stopping").press()
    for _ in range(turns.MAX_DEATHS):
        die("Deleting")
    run_jobs()
    assert "is deleted for good" in again(page).text(".notice")
    assert not Campaign.with_hidden.exists()


def test_deleting_for_good_takes_the_files_that_hold_the_campaign(owner, tab, campaign):
    other = campaign_at(owner, "empty")
    for address in (url("download-archive", campaign), url("download-archive", other), reverse("download-account")):
        tab.get(address)
    run_jobs()
    assert StoredFile.objects.count() == 3
    Campaign.objects.filter(pk=campaign.pk).update(binned_at=timezone.now())
    tab.get(url("destroy-campaign", campaign)).press("Delete for good")
    run_jobs()
    assert [each.job.arguments for each in StoredFile.objects.all()] == [{"campaign": other.pk}]


def test_a_deletion_that_keeps_failing_lets_the_accounts_other_jobs_pass(owner, tab, campaign):
    Campaign.objects.update(binned_at=timezone.now())
    tab.get(url("destroy-campaign", campaign)).press("Delete for good")
    ask_for_book(campaign_at(owner, "empty"))
    for _ in range(turns.MAX_DEATHS):
        die("Deleting")
    runner.run_next()
    assert Job.objects.get(kind="book").state == State.DONE


def test_an_import_whose_form_is_sent_twice_is_made_once(owner, tab):
    form = tab.get(reverse("import")).form("#import-form")
    pages = {form.upload("", "a.json", ARCHIVE).response["Location"] for _ in range(2)}
    run_jobs()
    assert (len(pages), owner.campaigns.count()) == (1, 1)


def test_a_second_press_joins_a_way_back_that_is_under_way(tab, campaign, going_back):
    page, _ = going_back
    asked = Job.objects.get()
    asked.pk = None
    with meanwhile("Going back", lambda: submitting.submit(asked), at=2):
        run_jobs()
    assert (Job.objects.count(), "You went back 4 steps." in again(page).text()) == (1, True)


@pytest.mark.django_db(transaction=True)
def test_an_archive_that_waits_still_downloads_when_writes_begin_to_fail(tab, campaign):
    tab.get(url("download-archive", campaign))
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA query_only = ON" if is_sqlite else "SET default_transaction_read_only = on")
    try:
        assert tab.client.get(url("download-archive", campaign)).getvalue() == export(campaign)
    finally:
        connection.close()


def test_an_account_is_closed_at_once_and_deleted_by_the_worker(owner, tab, campaign, visitor):
    link, elsewhere = campaign.share_links.create(), Tab(owner)
    ask_for_book(campaign)
    run_jobs()
    page = tab.get(reverse("delete-account")).press("Delete my account", {"password": PASSWORD})
    assert "is closed, and is being deleted" in page.text()
    assert visitor.get(link.get_absolute_url()).status == 404
    assert elsewhere.get(reverse("shelf")).address.startswith(reverse("account_login"))
    run_jobs()
    assert [each.objects.count() for each in (type(owner), Job, StoredFile, Piece)] == [0] * 4


def test_a_result_lasts_a_day(tab, campaign):
    page = ask_for_book(campaign)
    run_jobs()
    for hours, status in ((23, 200), (25, 404)):
        Job.objects.update(ended_at=timezone.now() - timedelta(hours=hours))
        assert tab.client.get(f"{page.address}file/").status_code == status
        tasks.sweep.call_local()
        assert Piece.objects.exists() == (status == 200)


def test_the_oldest_results_go_when_they_outgrow_their_room(campaign, settings):
    for design in ("classic", "field", "nocturne"):
        ask_for_book(campaign, design=design)
    run_jobs()
    settings.QUOTA = 2 * StoredFile.objects.first().size
    tasks.sweep.call_local()
    assert [job.arguments["chosen"]["design"] for job in Job.objects.order_by("pk")] == ["field", "nocturne"]
    assert StoredFile.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_result_counts_in_neither_quota_nor_backup(owner, campaign, tmp_path):
    def held():
        saving.save(tmp_path / "backup")
        quota.recount(owner.pk)
        return gzip.decompress((tmp_path / "backup").read_bytes()), quota.use(owner.pk)

    tab = Tab(owner)
    before = held()
    tab.get(url("download-archive", campaign))
    run_jobs()
    assert (StoredFile.objects.count(), held()) == (1, before)


def test_a_book_has_the_dates_of_the_browser_that_asked(tab, campaign, monkeypatch):
    zones = []
    monkeypatch.setattr(exporting, "write", lambda *_: zones.append(timezone.get_current_timezone_name()))
    tab.client.cookies["zone"] = "Asia/Tokyo"
    tab.get(url("download-archive", campaign))
    run_jobs()
    assert zones == ["Asia/Tokyo"]


def test_health_says_when_no_worker_runs(visitor):
    page = visitor.get(reverse("health"))
    assert (page.status, "no worker runs" in page.html) == (200, True)
