"""Downloads, and the pages that a reader gets."""

import pytest
from playwright.sync_api import expect

from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.publishing.books import pdf
from tests.browser.player import PHONE
from tests.browser.test_look import violations
from tests.helpers.stages import campaign_at, jot
from tests.helpers.tab import url
from tests.publishing.stories import ODD_PROSE, retitle


@pytest.mark.journey
@pytest.mark.both_databases
def test_a_book_shows_that_it_is_being_made_and_then_arrives(visit, owner):
    campaign, player = campaign_at(owner, "called"), visit(owner)
    retitle(campaign, title="Café: noir?")
    jot(campaign, "\U00012f90")
    page = player.page
    page.goto(url("download", campaign))
    progress = page.get_by_role("main").get_by_role("status").first
    with page.expect_download() as arrival, player.slow_answer(lambda request: "format=" in request.url) as start:
        start(page.get_by_role("button", name="PDF").click)
        expect(progress).to_contain_text("Making your book…")
    assert arrival.value.suggested_filename == "Café noir.pdf"
    assert arrival.value.path().read_bytes().startswith(b"%PDF")
    expect(progress).to_contain_text("Café noir.pdf is in your downloads. No font here has a glyph for U+12F90")


def test_a_book_that_fails_says_why(visit, owner, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_SECONDS", 0)
    page = visit(owner).page
    page.goto(url("download", campaign_at(owner, "called")))
    page.get_by_role("button", name="PDF").click()
    expect(page.get_by_role("main").get_by_role("status").first).to_contain_text("The PDF took too long")


def test_a_book_arrives_without_javascript(visit, owner):
    page = visit(owner, java_script_enabled=False).page
    page.goto(url("download", campaign_at(owner, "called")))
    with page.expect_download() as arrival:
        page.get_by_role("button", name="Lonelog").click()
    assert "## Session 1" in arrival.value.path().read_text("utf-8")


def test_odd_prose_fits_a_phone_and_paper_has_no_controls(visit, owner):
    campaign = campaign_at(owner, "called")
    for text in ODD_PROSE:
        jot(campaign, text)
    page = visit(java_script_enabled=False, **PHONE).page
    page.goto(campaign.share_links.create().get_absolute_url())
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.emulate_media(media="print")
    expect(page.get_by_text("deeply quoted")).to_be_visible()
    expect(page.locator("nav:visible, .anchor:visible")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_the_pages_of_publishing(visit, owner, theme):
    party, hero = (performing.perform(owner, games.named(key)) for key in ("postfactum", "fate"))
    performing.illustrate(party)
    key, call = party.cover, party.entries.exclude(chapter="").first().number
    first, second = (each.share_links.create().get_absolute_url() for each in (party, hero))
    scene = hero.entries.exclude(scene="").last().number
    addresses = [
        *(url("share", party), url("download", party), "/read/nothing/"),
        *(url(name, party) for name in ("edition", "cover", "pictures")),
        *(url("picture", party, key), url("edit-entry", party, call)),
        *(first + part for part in ("", "new/", "cast/", "chronicle/")),
        *(second + part for part in ("who/", f"chapters/{scene}/?dice=on")),
    ]
    page = visit(owner, color_scheme=theme).page
    found = violations(page, (page.goto(address).url for address in addresses))
    assert not found, "\n".join(found)
