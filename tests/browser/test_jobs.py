"""A job's page follows it, and a large upload outlasts its connection."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.jobs.models import Job
from campaigns.play.engine import rewinding
from campaigns.play.views import history
from tests.archives.campaigns import FROZEN
from tests.helpers.fixtures import run_jobs
from tests.helpers.playing import undo
from tests.helpers.stages import campaign_at
from tests.helpers.tab import url


def test_a_book_that_waits_its_turn_arrives_by_itself_and_stays_on_the_accounts_page(visit, owner, no_worker):
    page = visit(owner).page
    page.goto(url("download", campaign := campaign_at(owner, "called")))
    page.get_by_role("button", name="Lonelog").click()
    expect(page.locator("#job")).to_contain_text("Waiting its turn…")
    page.context.set_offline(True)
    expect(page.locator("#banner")).to_contain_text("The job goes on", use_inner_text=True)
    page.context.set_offline(False)
    with page.expect_download() as arrival:
        run_jobs()
    assert "## Session 1" in arrival.value.path().read_text("utf-8")
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)
    page.get_by_role("link", name="your account’s page").click()
    with page.expect_download() as second:
        page.get_by_role("link", name=f"{campaign.title}.lonelog.md").click()
    assert second.value.path().read_bytes() == arrival.value.path().read_bytes()


@pytest.mark.parametrize("scripted", [True, False])
def test_the_page_of_an_import_leads_on_when_it_is_done(visit, owner, no_worker, scripted):
    page = visit(owner, java_script_enabled=scripted).page
    page.goto(reverse("import"))
    page.set_input_files("[name=file]", FROZEN / "anygame-3.json")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#job")).to_contain_text("Waiting its turn…")
    run_jobs()
    expect(page.locator("main .notice")).to_contain_text("is imported.")


def test_a_long_redo_leads_to_its_page_and_back_to_the_game(visit, owner, no_worker, monkeypatch):
    for module in (history, rewinding):
        monkeypatch.setattr(module, "IN_ONE_TRANSACTION", 1)
    campaign = campaign_at(owner, "road")
    undo(campaign), undo(campaign)
    page = visit(owner).resume(campaign).page
    page.get_by_role("button", name="Redo all").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Redoing 2 steps")
    run_jobs()
    expect(page.locator("body")).to_contain_text("You redid 2 steps.")


def test_a_large_upload_goes_in_pieces_and_on_from_where_it_broke_off(visit, owner, tmp_path):
    (path := tmp_path / "large.json").write_bytes((FROZEN / "anygame-3.json").read_bytes() + b" " * 15 * 2**20)
    page, carried, line = visit(owner).page, [], {"is up to": 2}

    def carry(route):
        if len(carried) >= line["is up to"]:
            return route.abort()
        carried.append(route.request.url)
        return route.continue_()

    page.route("**/uploads/", carry)
    page.goto(reverse("import"))
    page.set_input_files("[name=file]", path)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".progress")).to_contain_text(
        "Afterword cannot be reached, or has no room. It goes on when it can…"
    )
    expect(page.locator(".progress progress")).to_have_js_property("value", 8 * 2**20)
    line["is up to"] = 3
    expect(page.locator(".progress progress")).to_have_js_property("value", 12 * 2**20)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".progress")).to_contain_text("It was stopped.")

    line["is up to"] = 9
    page.reload()
    page.set_input_files("[name=file]", path)
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main .notice")).to_contain_text("is imported.")
    # The first piece goes again, to learn how far the server is.
    assert (len(carried), Job.objects.count(), owner.campaigns.count()) == (5, 1, 1)


def test_files_past_the_limit_are_refused_before_they_are_sent(visit, owner, settings, tmp_path):
    settings.IMPORT_SIZE = 2**20
    (path := tmp_path / "large.json").write_bytes(b" " * 2**21)
    page = visit(owner).page
    page.goto(reverse("import"))
    page.set_input_files("[name=file]", path)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".progress")).to_have_text("That is more than 1 MB, the limit of this server.")
