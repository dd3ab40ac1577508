"""Long work says how far it is, and stops with its page."""

import psutil
from playwright.sync_api import expect

from campaigns.publishing.books import pdf
from tests.helpers.stages import campaign_at
from tests.helpers.tab import url
from tests.publishing.test_long_work import ENDLESS


def test_a_book_shows_its_progress_and_ends_on_stop_and_on_leaving(visit, owner, monkeypatch):
    monkeypatch.setattr(pdf, "PRESS", ENDLESS)
    page = visit(owner).page
    page.goto(url("download", campaign_at(owner, "called")))
    progress = page.get_by_role("main").get_by_role("status").first
    page.get_by_role("button", name="PDF").click()
    expect(progress).to_contain_text("Setting the pages…")
    page.get_by_role("button", name="Stop").click()
    expect(progress).to_have_text("It was stopped before it was done.")

    page.get_by_role("button", name="PDF").click()
    expect(progress).to_contain_text("Setting the pages…")
    (press,) = [each for each in psutil.Process().children() if ENDLESS[-1] in each.cmdline()]
    page.get_by_role("link", name="Shelf").click()
    assert psutil.wait_procs([press], timeout=20)[1] == []
