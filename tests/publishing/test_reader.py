from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest

from campaigns.games.postfactum.rules import setting_out
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules import asking
from campaigns.publishing import feed, reader
from oracle.rules.answers import Odds
from tests.archives.campaigns import GAMES
from tests.helpers.playing import at_home, play, present
from tests.helpers.stages import campaign_at, enrol, jot, tell
from tests.play.test_queries import queries, repeat_until
from tests.publishing.crawler import PARTS, crawl
from tests.publishing.stories import played, retitle

ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_link_to_each_entry_leads_to_it(owner, game, monkeypatch):
    monkeypatch.setattr(reader, "CHAPTER_PAGE", 8)
    monkeypatch.setattr(reader, "CONTENTS_PAGE", 2)
    campaign = played(owner, game, seed=3, length=25)
    link = campaign.share_links.create()
    pages = crawl(link)
    secret = {f"/entries/{each.number}/" for each in campaign.entries.filter(private=True)}
    for address, page in pages.items():
        assert page.status in ({404} if any(each in address for each in secret) else {200, 302}), address
    for entry in campaign.entries.filter(private=False):
        address, anchor = pages[f"{link.get_absolute_url()}entries/{entry.number}/"].response["Location"].split("#")
        assert anchor == f"entry-{entry.number}"
        assert pages[address].soup.find(id=anchor)


def test_turning_back_ends_on_the_title_page(owner, visitor, monkeypatch):
    monkeypatch.setattr(reader, "CHAPTER_PAGE", 3)
    campaign = campaign_at(owner, "rested")
    page = visitor.get(campaign.share_links.create().get_absolute_url() + "?from=99999&dice=on")
    assert page.text(".empty") == "Nothing is written past here."
    seen = []
    while page.soup.select("[rel=prev]"):
        page = page.follow("Before")
        seen += [each["id"] for each in page.soup.select(".entry")]
    assert set(seen) == {f"entry-{entry.number}" for entry in campaign.entries.all()}
    assert page.text(".title-page h1") == campaign.title


def test_the_party_the_cast_and_the_memorial_are_a_link_away(owner, visitor):
    campaign = performing.perform(owner, games.named("postfactum"))
    enrol(campaign, "A carter", markdown="Is *owed* a winter.")
    page = visitor.get(campaign.share_links.create().get_absolute_url())
    assert page.follow("The party").text(".figure h2") == "Tamsin Pell Sister Aud Bertil"
    assert page.follow("The cast").text(".figure").startswith("A carter Character Is owed a winter. ")
    assert "Corvane He said that he would call" in page.follow("The chronicle").text(".memorial")


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_campaign_has_every_page(owner, visitor, game, no_missing_variables):
    address = played(owner, game, seed=0, length=0).share_links.create().get_absolute_url()
    assert all(visitor.get(address + part).text(".empty") for part in PARTS if part != "feed/")
    assert not ElementTree.fromstring(visitor.get(address + "feed/").html).findall("entry", ATOM)


def test_a_stretch_of_the_chronicle_keeps_its_scenes_numbers(owner):
    campaign = performing.perform(owner, game := games.named("fate"))
    ended = campaign.entries.filter(kind="fate.goal_ended").first()
    scene = campaign.entries.filter(kind="fate.scene", place__lt=ended.place).last()
    shown = game.chronicle(campaign.entries.filter(place__gte=scene.place), game.demo.first_state(lambda: 0), None)
    assert shown.past_goals[0].scene == scene.fact.ordinal > 1


def test_the_feed_has_the_newest_prose_first(owner, visitor, monkeypatch):
    monkeypatch.setattr(feed, "ITEMS", 3)
    campaign = campaign_at(owner, "called")
    retitle(campaign, title="Salt & <pepper> \ufffe")
    for text in ("Too old.", "***", "A *plain* <note> \ufffe"):
        jot(campaign, text)
    told = tell(campaign, "Told late.")
    root = ElementTree.fromstring(visitor.get(campaign.share_links.create().get_absolute_url() + "feed/").html)
    items = root.findall("entry", ATOM)
    assert root.findtext("title", namespaces=ATOM).strip() == "Salt & <pepper>"
    titles = [item.findtext("title", namespaces=ATOM).strip() for item in items]
    assert titles == [told.tells.chapter, "A plain <note>", "An entry"]
    assert "<em>plain</em> &lt;note&gt;" in items[1].findtext("summary", namespaces=ATOM)
    assert len({item.findtext("id", namespaces=ATOM) for item in items}) == 3
    assert "Told late." in visitor.get(urlsplit(items[0].find("link", ATOM).get("href")).path).text()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_readers_page_makes_as_many_queries_in_a_log_ten_times_as_long(owner, visitor, game, monkeypatch):
    # So that the shorter log fills its pages too.
    monkeypatch.setattr(reader, "CONTENTS_PAGE", 5)
    campaign = performing.perform(owner, games.named(game))
    repeat_until(campaign, 400)
    chapter = campaign.entries.exclude(chapter="")[1].number
    links = [campaign.share_links.create(chapter=each).get_absolute_url() for each in (0, chapter)]
    parts = (*PARTS, f"chapters/{chapter}/", f"entries/{chapter}/")

    def counts():
        return {link + part: queries(visitor.get, f"{link}{part}?dice=on") for link in links for part in parts}

    # The first request of a process also reads the game’s state and the private names.
    counts()
    short = counts()
    repeat_until(campaign, 4000)
    assert counts() == short


def test_a_chapter_link_quotes_no_question_from_before_its_chapter(owner, visitor):
    campaign = at_home(owner)
    quiet = (1, 0, 0, 0, -1, -1, -1, -1)
    play(campaign, asking.ask, *quiet, text="Is the mayor lying?", odds=Odds.EVEN)
    earlier = present(campaign).oracle.recent[-1].number
    called = next(entry for entry in play(campaign, setting_out.roll_reason, 1) if entry.chapter)
    play(campaign, asking.ask, *quiet, text="Does it matter?", odds=Odds.EVEN, follows=earlier)
    whole, part = (
        visitor.get(f"{campaign.share_links.create(chapter=number).get_absolute_url()}?dice=on")
        for number in (0, called.number)
    )
    assert "Following up Is the mayor lying?" in whole.text()
    assert "Does it matter?" in part.text()
    assert "mayor" not in part.html
