"""The cast that follows from play, and what keeping one of it shows to readers."""

import json
from functools import partial
from uuid import uuid4

import pytest

from campaigns.games.fate.rules import conflicts
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.play.rules import asking, tray
from oracle.tables.built_in import built_in
from oracle.tables.inspiration import SPARKS, words
from oracle.tables.table import Row, Table
from tests.helpers.fate_stages import FOE, hero_at
from tests.helpers.playing import undo
from tests.helpers.stages import campaign_at, enrol, jot, step
from tests.helpers.tab import state_of, url
from tests.publishing.crawler import crawl, source
from tests.publishing.stories import book, text_of

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def listed(tab, campaign, within=""):
    return [each.text for each in tab.get(url("cast", campaign)).soup.select(f"{within} .subjects b")]


def page_of(tab, campaign, name):
    return tab.get(url("find-subject", campaign, name=name))


def test_the_party_and_its_safe_place_have_pages_before_anything_is_kept(owner, tab):
    campaign = campaign_at(owner, "rested")
    party = state_of(campaign).party
    assert set(listed(tab, campaign)) >= {party.safe_place, *(each.name for each in party.members)}
    assert "Homecoming" in page_of(tab, campaign, party.members[0].name).text(".toc")
    assert "They all come home" in page_of(tab, campaign, party.safe_place).text(".toc")
    assert not campaign.subjects.exists()


def test_the_dead_keep_their_page_after_a_new_party_is_raised(owner, tab):
    campaign = campaign_at(owner, "wiped")
    name = state_of(campaign).party.members[0].name
    tab.play(campaign).form().press("Raise a new party")
    page = page_of(tab, campaign, name)
    assert (page.text(".card .place"), "Dies on expedition 1" in page.text(".toc")) == ("Level 0 · dead", True)


def test_a_named_foe_has_a_page_that_outlasts_the_fight_and_goes_with_an_undo(owner, tab):
    campaign = hero_at(owner, "duel")
    step(campaign, partial(conflicts.dismiss_foe, number=FOE))
    befell = page_of(tab, campaign, "voss").text(".toc bdi")
    assert ("Voss: concedes" in befell, "Ida Marchetti wins, against Voss" in befell) == (True, True)
    assert listed(tab, hero_at(owner, "mob")) == ["Ida Marchetti"]
    undo(campaign)
    undo(campaign)
    assert listed(tab, campaign) == []


def test_the_hero_is_described_and_found_by_a_short_name_and_after_a_renaming(owner, tab):
    campaign = hero_at(owner, "scene")
    jot(campaign, "[[Ida]] kneels.")
    jot(campaign, "Ida gets up, in Florida.")
    jot(campaign, "Nobody is in Florida.")
    page = tab.play(campaign).follow("Ida", ".prose").follow("Describe").press("Save", {"markdown": "Tall."})
    assert page.text(".found span") == "Ida kneels. Ida gets up, in Florida."
    tab.card(campaign, "correct-hero").form().press("", {"name": "Ida Okafor"})
    assert listed(tab, campaign) == ["Ida Okafor"]
    assert [page_of(tab, campaign, name).text(".prose") for name in ("Ida Marchetti", "ida okafor")] == ["Tall."] * 2


def test_linked_names_are_listed_offered_and_kept_with_one_press(owner, either_tab):
    campaign = hero_at(owner, "scene")
    jot(campaign, "[[Niño|Her brother]] is at [[Tallow Street]], says [[ida marchetti]].")
    assert sorted(listed(either_tab, campaign, "section:has(.unkept)")) == ["Niño", "Tallow Street"]
    names = json.loads(either_tab.get(url("cast-names", campaign)).html)["names"]
    assert {each["name"]: each["hint"] for each in names} == {
        "Ida Marchetti": "hero",
        "Niño": "linked",
        "Tallow Street": "linked",
    }
    page = either_tab.get(url("cast", campaign))
    assert [page.press("place: Tallow Street").status for _ in range(2)] == [200, 200]
    assert list(campaign.subjects.values_list("name", "kind")) == [("Tallow Street", "place")]


@pytest.mark.parametrize(
    ("markdown", "private", "is_secret"),
    [("[[Vashti]] waits.", True, True), ("[[Vashti|A stranger]] waits.", False, True), ("[[Vashti]].", False, False)],
)
@pytest.mark.slow
def test_keeping_a_name_changes_nothing_that_a_reader_or_a_book_is_given(owner, tab, markdown, private, is_secret):
    campaign = hero_at(owner, "scene")
    link = campaign.share_links.create(detail=Detail.DICE)
    notes.write(campaign, uuid4(), markdown, private=private)
    jot(campaign, "[[Vashti|Someone]] knocks.")

    def given_out():
        return source(crawl(link)), [text_of(key, book(campaign, key).content) for key in ("markdown", "lonelog")]

    before = given_out()
    page = tab.get(url("cast", campaign)).press("character: Vashti")
    assert (given_out(), campaign.subjects.get().private) == (before, is_secret)
    tab.card(campaign, "draw").form().press("A character")
    assert campaign.entries.last().private
    assert ("Show it to readers" in page.text()) == (not is_secret)


def test_one_press_shows_an_unlisted_one_to_readers_unless_it_has_changed_meanwhile(owner, tab):
    campaign = hero_at(owner, "scene")
    link = campaign.share_links.create()
    subject = enrol(campaign, "Okafor", markdown="A sergeant.", unlisted=True)
    stale = page_of(tab, campaign, "Okafor")
    tab.get(url("edit-subject", campaign, subject.number)).press("Save", {"markdown": "A sergeant. And bribed."})
    page = stale.press("Show it to readers")
    assert "bribed" not in source(crawl(link))
    page.press("Show it to readers")
    assert "bribed" in source(crawl(link))


NPCS = Table("Dockside NPCs", "1d1", (Row(1, 1, "Old Meg: sells eels [cheaply]"),))
WEATHER = Table("Weather", "1d1", (Row(1, 1, "Rain"),))


@pytest.mark.parametrize(
    ("move", "kept"),
    [
        (
            partial(asking.inspire, tables=SPARKS["stranger"][1]),
            ("character", words("name")[0], f"{words('person')[0]}. {words('motive')[0]}."),
        ),
        (partial(asking.inspire, tables=SPARKS["setting"][1]), ("place", words("place")[0], "Abandoned.")),
        (
            partial(tray.roll_on_table, table=built_in()["place-name"], lookup=None),
            ("place", words("place-name")[0], ""),
        ),
        (partial(tray.roll_on_table, table=NPCS, lookup=None), ("character", "Old Meg", NPCS.rows[0].text)),
    ],
)
def test_a_rolled_person_or_place_is_kept_from_its_event(owner, either_tab, move, kept):
    campaign = hero_at(owner, "scene")
    step(campaign, move, *[1] * len(move.keywords.get("tables", "1")))
    either_tab.play(campaign).press("Keep")
    assert campaign.subjects.values_list("kind", "name", "markdown", "unlisted").get() == (*kept, True)
    assert not either_tab.play(campaign).soup.select(".keeping")


def test_other_rolls_offer_nothing_to_keep(owner, tab):
    campaign = hero_at(owner, "scene")
    step(campaign, partial(tray.roll_on_table, table=WEATHER, lookup=None), 1)
    step(campaign, partial(asking.inspire, tables=SPARKS["event"][1]), 1, 1)
    assert not tab.play(campaign).soup.select(".keeping")


def test_search_finds_the_name_behind_other_words_and_pages_the_cast(owner, tab):
    campaign = hero_at(owner, "scene")
    jot(campaign, "She lies for [[Niño|her brother]].")
    for number in range(25):
        enrol(campaign, f"Cousin {number}", markdown="Knows [[Niño|him]].")
    first = tab.get(url("search-campaign", campaign, q="nino"))
    second = first.follow("More of the cast")
    assert "She lies for her brother (Niño)." in first.text(".found")
    assert [len(page.soup.select(".found mark")) for page in (first, second)] == [21, 5]
    assert tab.get(url("search-campaign", campaign, q="nino lies")).text(".found mark") == "lies Niño"
