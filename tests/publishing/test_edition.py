"""What the writer decides that readers get: headings, hidden entries, the title page and a book's design."""

import io
import random
from uuid import uuid4

import pytest
from django.urls import reverse
from pypdf import PdfReader

from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules import asking
from campaigns.publishing.books.formats import FORMATS
from oracle.rules.answers import Odds
from tests.archives.campaigns import GAMES, copied
from tests.helpers.anygame_stages import blank
from tests.helpers.fate_stages import hero_at
from tests.helpers.playing import meet, on_the_road, redo, undo
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import url, words
from tests.helpers.traps import TRAP, checked
from tests.publishing.crawler import crawl
from tests.publishing.stories import ODD_PROSE, book, make, played, retitle, text_of

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return on_the_road(owner)


@pytest.fixture
def met(campaign):
    """Three dangers, of which the first and the last are told."""
    entries = [meet(campaign) for _ in range(3)]
    for entry, text in zip(entries[::2], ("The first.", "The last."), strict=True):
        notes.write(campaign, uuid4(), text, tells=entry.number)
    return entries


def decide(tab, entry, **typed):
    page = tab.get(url("edit-entry", entry.campaign, entry.number)).press("Save", typed)
    assert page.status == 200
    return page


def head(tab, entry, heading, begins):
    page = tab.get(url("edit-entry", entry.campaign, entry.number))
    for _ in range(2):
        page.press("Save", {"heading": heading, "begins": begins})
    return entry.campaign.entries.get(note__markdown=heading)


def read(visitor, campaign, path="", **link):
    page = visitor.get(campaign.share_links.create(**link).get_absolute_url() + path)
    return [words(each) for each in page.soup.select(".journal > .entry")]


def test_without_dice_there_is_only_prose_under_headings_or_a_line_if_the_player_likes(tab, visitor, campaign, met):
    make(campaign, asking.ask, text="Is it dawn?", odds=Odds.GREAT)
    call = campaign.entries.exclude(chapter="").get()
    told = [call.chapter.replace(":", ""), met[0].fact.name, "The first.", met[2].fact.name, "The last."]
    assert read(visitor, campaign) == told
    for key in FORMATS:
        assert "Is it dawn" not in text_of(key, book(campaign, key, detail=Detail.STORY).content)
    tab.get(url("edition", campaign)).press("Save", {"sums_up": "on"})
    campaign.refresh_from_db()
    formed, *story, answer = read(visitor, campaign)
    assert (formed, story) == (campaign.entries.first().caption, [*told[:3], met[1].caption, *told[3:]])
    assert "Is it dawn?" in answer
    for key in FORMATS:
        assert "Is it dawn" in text_of(key, book(campaign, key, detail=Detail.STORY).content)


def test_a_new_title_stands_everywhere_and_outlasts_undo_redo_and_an_archive(tab, visitor, owner, campaign, met):
    call, revision = campaign.entries.exclude(chapter="").get(), campaign.revision
    decide(tab, call, title="The drowned bell")
    decide(tab, met[2], title="Under the ice")
    decide(tab, met[1], hidden="on")
    campaign.refresh_from_db()
    assert campaign.revision == revision
    for act in (undo, undo, redo):
        act(campaign)
    copy = copied(owner, campaign)
    redo(copy)
    assert copy.entries.get(number=met[1].number).hidden
    assert read(visitor, copy)[::3] == ["Expedition 1 The drowned bell", "Under the ice"]
    texts = [tab.get(url(name, copy)).text() for name in ("play", "journal")]
    texts += [" ".join(read(visitor, copy, "?dice=on"))]
    texts += [text_of(key, book(copy, key, detail=detail).content) for key in FORMATS for detail in Detail]
    assert [("drowned bell" in each, "under the ice" in each.lower()) for each in texts] == [(True, True)] * 15
    for name, query in (("contents", {}), ("chronicle", {}), ("search-campaign", {"q": "drowned"})):
        assert "drowned" in tab.get(url(name, copy, **query)).text("main")
    decide(tab, copy.entries.get(number=call.number), title="")
    assert copy.entries.get(number=call.number).chapter == call.chapter


def test_an_untitled_scene_takes_a_title_as_text_and_gives_no_private_name_away(tab, visitor, owner):
    campaign = hero_at(owner, "scene")
    scene = campaign.entries.exclude(scene="").get()
    decide(tab, scene, title=TRAP)
    assert TRAP in checked(visitor.get(campaign.share_links.create().get_absolute_url())).text()
    enrol(campaign, "Vashti", private=True)
    assert decide(tab, scene, title="Vashti calls").text("#journal .covered") == "Vashti"
    assert visitor.get(campaign.share_links.create().get_absolute_url()).text(".plate h3") == "Someone calls"
    decide(tab, scene, title="[[Vashti|A stranger]] calls")
    assert "Scene 1: A stranger calls" in tab.get(reverse("shelf")).text(".waiting")


def test_a_heading_of_ones_own_begins_a_chapter_anywhere_and_no_undo_takes_it(tab, visitor, campaign, met):
    heading = head(tab, met[2], "1. *The* thaw", "chapter")
    notes.write(campaign, uuid4(), "The second, told late.", tells=met[1].number)
    assert read(visitor, campaign)[-1] == "The second, told late."
    second = ["1. *The* thaw", met[2].fact.name, "The last."]
    assert (
        read(visitor, campaign, f"chapters/{heading.number}/")
        == read(visitor, campaign, chapter=heading.number)
        == second
    )
    assert "1. *The* thaw" in tab.get(url("contents", campaign)).text(".toc")
    for key in FORMATS:
        assert "thaw" in text_of(key, book(campaign, key).content)
    for _ in range(2):
        undo(campaign)
    decide(tab, heading, title="The thaw", level="scene")
    assert read(visitor, campaign)[-1] == "The thaw"


def test_a_heading_goes_at_the_end_and_the_next_note_under_it(tab, visitor, campaign):
    tab.play(campaign).follow("Add a heading").press("Add the heading", {"heading": "Later"})
    jot(campaign, "Much later.")
    assert read(visitor, campaign)[-2:] == ["Later", "Much later."]


def test_a_hidden_entry_is_nowhere_that_a_reader_can_go(tab, owner):
    campaign = hero_at(owner, "scene")
    scene = campaign.entries.exclude(scene="").get()
    decide(tab, scene, title="Zebra", hidden="on")
    notes.write(campaign, uuid4(), "Told all the same.", tells=scene.number)
    (asked,) = make(campaign, asking.ask, text="Is it a zebra?", odds=Odds.GREAT)
    make(campaign, asking.ask, text="And then?", odds=Odds.GREAT, follows=asked.fact.question)
    decide(tab, asked, hidden="on")
    decide(tab, jot(campaign, "A zebra.").entry, hidden="on")
    decide(tab, head(tab, asked, "Zebras", "chapter"), hidden="on")
    retitle(campaign, sums_up=True)
    texts = [b"".join(page.response.content for page in crawl(campaign.share_links.create()).values()).decode()]
    texts += [text_of(key, book(campaign, key).content) for key in FORMATS]
    assert [("zebra" in each.lower(), "Told all the same" in each) for each in texts] == [(False, True)] * 5
    assert "Is it a zebra?" in text_of("markdown", book(campaign, "markdown", private=True).content)


def test_an_old_tab_does_not_show_again_what_another_has_hidden(tab, campaign, met):
    note = jot(campaign, "A secret.").entry
    for entry, typed in ((met[0], {"title": "Deep water"}), (note, {"heading": "Above"})):
        old = tab.get(url("edit-entry", campaign, entry.number))
        decide(tab, entry, hidden="on")
        old.press("Save", typed)
        entry.refresh_from_db()
    assert (met[0].title, met[0].hidden, note.private) == ("Deep water", True, True)


def test_the_writer_is_told_that_links_follow_the_chapters(tab, campaign, met):
    heading = head(tab, met[2], "Two", "chapter")
    pages = url("edit-entry", campaign, heading.number), url("delete-note", campaign, heading.note.code)
    for count in (0, 1):
        assert [tab.get(each).text().count("gives them more") for each in pages] == [count] * 2
        campaign.share_links.create(chapter=heading.number)


def test_hiding_a_chapters_heading_does_not_widen_the_link_to_the_one_before(tab, visitor, campaign, met):
    first = campaign.entries.exclude(chapter="").get()
    decide(tab, head(tab, met[2], "Two", "chapter"), hidden="on")
    assert read(visitor, campaign)[-1] == "The last."
    assert read(visitor, campaign, chapter=first.number)[-1] == "The first."


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_hidden_every_page_and_book_still_opens(owner, visitor, game):
    campaign, chance = played(owner, game, 10, 34), random.Random(0)
    address, facts = campaign.share_links.create().get_absolute_url(), campaign.entries.exclude(kind="note")
    for _ in range(12):
        facts.update(hidden=False)
        facts.filter(pk__in=[each.pk for each in facts if chance.random() < 0.4]).update(hidden=True)
        assert {visitor.get(address + part).status for part in ("", "?dice=on", "chronicle/", "who/", "feed/")} == {200}
        assert book(campaign, "epub").content


def test_a_returning_reader_is_given_the_notes_since_their_last_visit(visitor, campaign, met):
    address = campaign.share_links.create().get_absolute_url()
    since = visitor.get(address).one(".journal")["data-newest"]
    notes.write(campaign, uuid4(), "Told late.", tells=met[1].number)
    notes.write(campaign, uuid4(), "Only mine.", private=True)
    news = visitor.get(f"{address}new/?since={since}")
    assert [words(each) for each in news.soup.select(".found span")] == ["Told late."]
    assert "Told late." in news.click(".found a").text(".journal")


def test_the_byline_and_the_dedication_open_the_link_and_every_book(tab, visitor, campaign):
    tab.get(url("edition", campaign)).press("Save", {"byline": "A player", "dedication": "For the dice"})
    campaign.refresh_from_db()
    texts = [visitor.get(campaign.share_links.create().get_absolute_url()).text(".title-page")]
    texts += [text_of(key, book(campaign, key).content) for key in FORMATS]
    assert [("A player" in each, "For the dice" in each) for each in texts] == [(True, True)] * 5


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize(
    ("design", "size", "points"), [("classic", "trade", 432), ("field", "a4", 595), ("nocturne", "letter", 612)]
)
def test_each_design_sets_all_the_words_on_the_page_that_was_chosen(tab, owner, design, size, points):
    campaign = performing.perform(owner, games.named("postfactum"))
    performing.illustrate(campaign)
    for text in ODD_PROSE:
        jot(campaign, text)
    choosing = tab.get(url("download", campaign))
    assert tab.client.get(choosing.one(f"label:has([value={design}]) img")["src"]).status_code == 200
    content = tab.client.get(
        url("download", campaign, format="pdf", dice="on", design=design, page_size=size)
    ).getvalue()
    assert round(PdfReader(io.BytesIO(content)).pages[0].mediabox.width) == points
    assert all(each in text_of("pdf", content) for each in ("He did not call.", "deeply quoted", "from memory"))


def test_a_scene_whose_own_title_is_longer_than_a_players_can_still_be_hidden(owner, tab):
    campaign = blank(owner)
    tab.card(campaign, "scene").form().press(typed={"title": "Long " * 30})
    entry = campaign.entries.last()
    assert len(entry.given_title) > 120
    decide(tab, entry, hidden="on")
    entry.refresh_from_db()
    assert (entry.hidden, entry.title) == (True, "")
