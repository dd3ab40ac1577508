"""What a reader with a link must never get, even in the page's source."""

from uuid import uuid4

import pytest

from campaigns.journal.writing import drafts, notes
from tests.helpers.stages import campaign_at, enrol, jot, tell
from tests.helpers.tab import OWN, url
from tests.publishing.crawler import crawl, source


@pytest.fixture
def campaign(owner):
    campaign = campaign_at(owner, "called")
    jot(campaign, "For all to read.")
    return campaign


@pytest.fixture
def published(visitor, campaign):
    """The source of the pages that tell the story."""
    address = campaign.share_links.create().get_absolute_url()
    chapter = f"{address}chapters/{campaign.entries.exclude(chapter='').last().number}/"

    def published():
        found = "".join(visitor.get(page + dice).html for page in (address, chapter) for dice in ("", "?dice=on"))
        assert "For all to read." in found
        return found

    return published


@pytest.fixture
def anywhere(campaign):
    """The source of every page that a link leads to, the cast and the feed among them."""
    link = campaign.share_links.create()

    def anywhere():
        found = source(crawl(link))
        assert "For all to read." in found
        return found

    return anywhere


def editor(tab, note):
    return tab.get(url("edit-note", note.campaign, note.code))


def test_a_private_note_is_the_owners_until_the_tick_is_taken_off(tab, campaign, published, anywhere):
    page = tab.play(campaign).form("#composer form").press(typed={"markdown": "Zanzibar", "private": "on"})
    assert page.text(".note.private .prose") == "Zanzibar"
    note = campaign.notes.latest("pk")
    editor(tab, note).press("Save", {"markdown": "Zanzibar, still"})
    assert "Zanzibar" not in anywhere()
    editor(tab, note).press("Save", {"private": []})
    assert "Zanzibar, still" in published()


def test_a_post_sent_again_does_not_publish_a_note_made_private_since(tab, campaign, anywhere):
    form = tab.play(campaign).form("#composer form")
    form.press(typed={"markdown": "Zanzibar"})
    editor(tab, campaign.notes.latest("pk")).press("Save", {"private": "on"})
    form.press(typed={"markdown": "Zanzibar"})
    assert "Zanzibar" not in anywhere()


@pytest.mark.parametrize("markdown", ["Zanzibar", "Zanzibar, with a comma"])
def test_an_older_tab_does_not_publish_a_note_made_private_since(tab, campaign, anywhere, markdown):
    note = jot(campaign, "Zanzibar")
    older = editor(tab, note)
    editor(tab, note).press("Save", {"private": "on"})
    page = older.press("Save", {"markdown": markdown})
    if markdown != note.markdown:
        assert page.status == 409
        page = page.press("Replace it with mine")
    assert page.text(".note.private .prose") == markdown
    assert "Zanzibar" not in anywhere()


def test_a_private_note_is_still_private_when_it_is_restored(tab, campaign, anywhere):
    note = notes.write(campaign, uuid4(), "Zanzibar", private=True)
    notes.delete(notes.write(campaign, note.code, "Zanzibar again", version=1, private=True))
    page = tab.get(url("versions", campaign, note.code)).press("Restore version 1")
    assert page.text(".note.private .prose") == "Zanzibar"
    assert "Zanzibar" not in anywhere()


def test_drafts_old_versions_deleted_notes_and_the_private_cast_are_not_published(campaign, published, anywhere):
    drafts.keep(campaign, uuid4(), 1, "Zanzibar drafted")
    notes.write(campaign, jot(campaign, "Zanzibar at first").code, "Reworded", version=1)
    notes.delete(tell(campaign, "Zanzibar deleted"))
    enrol(campaign, "Zanzibar", markdown="Zanzibar is known", private=True)
    assert "Reworded" in published()
    assert "Zanzibar" not in anywhere()


@pytest.mark.slow
def test_a_roll_that_picks_a_private_subject_is_hidden_while_that_is_private(tab, campaign, published, anywhere):
    enrol(campaign, "Abbot")
    secret = enrol(campaign, "Zanzibar", private=True)
    for face in "12":
        tab.card(campaign, "draw").form().press("A character", OWN).throw(face)
    assert ("Abbot" in published(), "Zanzibar" in anywhere()) == (True, False)
    for tick, shown in [("listed", True), ("private", False)]:
        tab.get(url("edit-subject", campaign, secret.number)).press("Save", {"standing": tick})
        assert ("Zanzibar" in published(), "Zanzibar" in anywhere()) == (shown, shown)
    tab.get(url("delete-subject", campaign, secret.number)).press("Delete for good")
    assert "Zanzibar" not in anywhere()


def test_a_mention_is_no_link_for_a_reader(campaign, published, anywhere):
    jot(campaign, "[[Abbot]] waits.")
    assert "Abbot" in published()
    assert str(campaign.code) not in anywhere()


def test_a_mention_in_other_words_does_not_give_the_name_away(campaign, published, anywhere):
    enrol(campaign, "Zanzibar", private=True)
    jot(campaign, "[[Zanzibar|A masked rider]] waits.")
    assert "A masked rider" in published()
    assert "Zanzibar" not in anywhere()
