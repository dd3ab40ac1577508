from base64 import urlsafe_b64decode
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from campaigns.publishing import reader
from tests.helpers.stages import campaign_at, jot, tell
from tests.helpers.tab import url


@pytest.fixture
def campaign(owner):
    campaign = campaign_at(owner, "called")
    tell(campaign, "A rider came.")
    return campaign


def share(tab, campaign):
    page = tab.get(url("share", campaign)).press("Create")
    return urlsplit(page.soup.select_one(".share-link input[readonly]")["value"]).path


def story(visitor, address):
    """The prose that a reader meets by turning every page."""
    page = visitor.get(address)
    assert page.status == 200
    prose = page.text(".prose")
    if onward := page.soup.select_one("[rel=next]"):
        href = onward["href"]
        prose += " " + story(visitor, urlsplit(address).path + href if href.startswith("?") else href)
    return prose.strip()


def test_each_link_has_its_own_256_bits(tab, campaign):
    tokens = {share(tab, campaign).split("/")[-2] for _ in range(2)}
    assert [len(urlsafe_b64decode(token + "=")) for token in tokens] == [32, 32]


@pytest.mark.parametrize(
    ("public", "is_local"),
    [("http://[::1]:8000", True), ("https://localhost", True), ("http://localhost.example.org", False)],
)
def test_the_owner_is_told_when_a_link_opens_on_this_computer_only(tab, campaign, settings, public, is_local):
    settings.PUBLIC_URL = public
    share(tab, campaign)
    assert ("on this computer only" in tab.get(url("share", campaign)).text()) == is_local


def test_a_reader_gets_the_story_and_nothing_else(owner, tab, visitor, campaign):
    address = share(tab, campaign)
    assert story(visitor, address) == "A rider came."
    page = visitor.get(address)
    assert not visitor.client.cookies
    assert not page.soup.select("form, script:not([src$='/reader.js'])")
    assert owner.username not in page.html
    assert str(campaign.code) not in page.html
    assert page.response["Referrer-Policy"] == "no-referrer"
    assert "noindex" in page.response["X-Robots-Tag"]
    assert tab.get(address).html == page.html


def test_revoking_closes_that_link_alone(tab, visitor, campaign):
    kept, revoked = share(tab, campaign), share(tab, campaign)
    chapter = f"{revoked}chapters/{campaign.entries.exclude(chapter='').get().number}/"
    assert visitor.get(chapter).status == 200
    tab.get(url("share", campaign)).form(f'form:has([href="{revoked}"])').press("Revoke")
    assert [visitor.get(each).status for each in (kept, revoked, chapter)] == [200, 404, 404]


def test_a_link_opens_in_the_archive_but_not_in_the_bin(tab, visitor, campaign):
    address, manage = share(tab, campaign), url("manage", campaign)
    for page, label, status in [(manage, "Archive", 200), (manage, "Move to", 404), (reverse("bin"), "Restore", 200)]:
        tab.get(page).press(label)
        assert visitor.get(address).status == status


def test_an_undone_note_is_hidden_until_it_is_kept(tab, visitor, campaign):
    address = share(tab, campaign)
    page = tab.play(campaign).undo()
    assert story(visitor, address) == story(visitor, address + "?dice=on") == ""
    page.press("Keep it here")
    assert story(visitor, address) == "A rider came."


def test_turning_the_pages_tells_everything_once(owner, tab, visitor, monkeypatch):
    monkeypatch.setattr(reader, "CHAPTER_PAGE", 3)
    campaign = campaign_at(owner, "rested")
    for index in range(7):
        if index == 4:
            tab.play(campaign).press("Roll the reason")
        jot(campaign, f"n{index}")
    assert story(visitor, share(tab, campaign)) == "n0 n1 n2 n3 n4 n5 n6"


def test_bookkeeping_is_shown_with_the_dice_only(tab, visitor, campaign):
    tab.card(campaign, "correct-party").press("Correct", {"xp": 417})
    page = visitor.get(f"{share(tab, campaign)}chapters/{campaign.entries.exclude(chapter='').last().number}/")
    assert "417" not in page.text()
    assert "417" in page.follow("Show the dice").text()
