"""A link that waits for the writer, and what no link opens."""

from uuid import uuid4

import pytest

from campaigns.anygame.rules import marking
from campaigns.journal import cast, notes
from tests.publishing.crawler import crawl, source
from tests.store.playing import play, redo, undo
from tests.web.anygame_stages import part, with_parts
from tests.web.fate_stages import hero_at
from tests.web.stages import enrol, jot
from tests.web.tab import OWN, Tab, url


@pytest.fixture
def campaign(owner):
    campaign = with_parts(owner)
    jot(campaign, "Oldtext.")
    return campaign


def waiting_link(tab, campaign):
    tab.get(url("share", campaign)).press("Create", {"waits": "on"}).press("Let readers have this")
    return campaign.share_links.get()


def read(link):
    return source(crawl(link))


def preview(tab, campaign):
    return tab.get(url("share", campaign)).follow("Move it on")


def test_all_that_is_new_waits_until_one_press(tab, campaign):
    abbot = enrol(campaign, "Abbot", markdown="Oldpage")
    link = waiting_link(tab, campaign)
    assert all(each in read(link) for each in ("Oldtext", "Oldpage"))
    enrol(campaign, "Vashti", private=True)
    jot(campaign, "Newtext of Vashti %%Hush%%.")
    notes.write(campaign, uuid4(), "Newbetween.", after=campaign.entries.first().number)
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="Newitem")
    enrol(campaign, "Newcomer")
    abbot.markdown = "Newpage"
    cast.save(campaign, abbot, abbot.version)
    new = ("Newtext of someone.", "Newbetween", "Newitem", "Newcomer", "Newpage")
    assert not any(each in read(link) for each in new)
    page = preview(tab, campaign)
    assert all(each in page.text(".foretaste") for each in new)
    assert not any(each in page.one(".foretaste").decode() for each in ("Oldtext", "Hush", "Vashti"))
    jot(campaign, "Unseen.")
    page.press("Let readers have this")
    assert [each for each in (*new, "Unseen") if each in read(link)] == [*new]


def test_it_stops_where_the_player_says(tab, campaign):
    link = waiting_link(tab, campaign)
    jot(campaign, "Sooner.")
    later = jot(campaign, "Later.")
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="Newitem")
    enrol(campaign, "Newcomer")
    page = preview(tab, campaign).click(f'.stop[href$="={later.number}"]')
    assert page.text(".foretaste .prose") == "Sooner."
    page.press("Let readers have this")
    notes.delete(later)
    assert [each for each in ("Sooner", "Later", "Newitem", "Newcomer") if each in read(link)] == ["Sooner"]
    preview(tab, campaign).press("Follow the story")
    assert "Newitem" in read(link)


def test_what_redo_brings_back_was_never_shown_and_so_waits(tab, campaign):
    (entry,) = play(campaign, marking.adjust, part=part(campaign, "Doom").number, by=1)[-1:]
    notes.write(campaign, uuid4(), "Newtext.", tells=entry.number)
    undo(campaign)
    link = waiting_link(tab, campaign)
    redo(campaign)
    assert not any(each in read(link) for each in ("full", "Newtext"))
    assert all(each in preview(tab, campaign).text(".foretaste") for each in ("Doom is full", "Newtext"))


def test_a_page_that_changed_after_the_preview_is_shown_first(tab, campaign):
    link, abbot = waiting_link(tab, campaign), enrol(campaign, "Abbot")
    page = preview(tab, campaign)
    abbot.markdown = "Newpage"
    cast.save(campaign, abbot, abbot.version)
    page = page.press("Let readers have this")
    assert (page.status, "Newpage" in page.text(".foretaste"), "Newpage" in read(link)) == (409, True, False)


def test_a_link_that_follows_can_be_made_to_wait_and_privacy_never_waits(tab, campaign):
    link = campaign.share_links.create()
    tab.get(url("share", campaign)).follow("Make it wait").press("Stop the link here")
    jot(campaign, "Newtext.")
    first = campaign.notes.earliest("pk")
    notes.write(campaign, first.code, "Rain %%Oldtext%%.", version=1)
    assert [each for each in ("Rain", "Oldtext", "Newtext") if each in read(link)] == ["Rain"]


def test_an_undone_heading_is_nowhere(tab, campaign):
    point = campaign.entries.last().number
    play(campaign, marking.add_item, part=part(campaign, "Gear").number, text="A knife")
    heading = notes.write(campaign, uuid4(), "Hush", heading="chapter")
    own = campaign.share_links.create(chapter=heading.number)
    tab.get(url("go-back", campaign, point)).press("Undo")
    assert "Hush" not in read(campaign.share_links.create()) + read(own)


def test_a_link_without_dice_has_no_question_in_its_chronicle(tab, owner):
    campaign = hero_at(owner, "scene")
    tab.card(campaign, "ask").form().press("Even", {"question": "Is it Hush?", **OWN}).throw("+++0", "++++", "1")
    pages = [
        Tab().get(f"{campaign.share_links.create(with_dice=each).get_absolute_url()}chronicle/")
        for each in (True, False)
    ]
    assert ["Hush" in page.html for page in pages] == [True, False]


def test_switching_an_account_off_closes_its_links_and_ends_its_logins(tab, visitor, campaign, owner):
    address = campaign.share_links.create().get_absolute_url()
    for is_active, status in ((False, 404), (True, 200)):
        owner.is_active = is_active
        owner.save()
        assert visitor.get(address).status == status
    assert "/accounts/login/" in tab.play(campaign).address
