"""Questions and outcomes: the detail between the story alone and all the dice."""

import re
from uuid import uuid4

import pytest

from campaigns.games.anygame.rules.parts import NumberPart, TextPart
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.play.demo import performing
from campaigns.play.engine import games
from campaigns.play.rules import asking
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.stops import Stop
from oracle.rules.answers import Odds
from tests.helpers.anygame_stages import with_parts
from tests.helpers.fate_stages import hero_at
from tests.helpers.playing import play
from tests.helpers.stages import campaign_at, enrol, jot
from tests.helpers.tab import url
from tests.oracle.rules.asker import PLUS
from tests.publishing.crawler import crawl, source
from tests.publishing.stories import book, make, text_of, with_loose_rolls

QUESTION = "Is the bridge guarded?"
SAID = f"{QUESTION} Yes, and something goes your way."
# What shows dice, sums or a sheet.
NUMBERS = ".dice, .sum, .mechanics, .answer, .remark, .figure dl:not(.in-words), .histories, .annals, .costs, .outcome"


def ask(campaign, text=QUESTION, **more):
    return play(campaign, asking.ask, *PLUS, text=text, odds=Odds.EVEN, **more)[0]


@pytest.fixture
def campaign(owner):
    campaign = campaign_at(owner, "called")
    jot(campaign, "We came to the river.")
    ask(campaign)
    return campaign


def address(campaign, detail=Detail.OUTCOMES):
    return campaign.share_links.create(detail=detail).get_absolute_url()


def lines(page, selector=".prose p, .gist"):
    """From the first note on."""
    found = [" ".join(each.get_text().split()) for each in page.soup.select(selector)]
    return found[found.index("We came to the river.") + 1 :]


def test_a_link_opens_with_them_and_a_reader_can_put_them_away(visitor, campaign):
    page = visitor.get(address(campaign))
    assert lines(page) == [SAID]
    assert [each.text for each in page.soup.select(".detail-switch a")] == ["Show the story", "Show the outcomes"]
    story = page.follow("Show the story")
    assert lines(story) == lines(story.follow("The chronicle").follow("The story")) == []


@pytest.mark.parametrize(
    ("detail", "shown"),
    [(Detail.STORY, "ssssss"), (Detail.OUTCOMES, "osoooo"), (Detail.DICE, "ssoddd")],
)
def test_no_address_gives_more_than_its_link(visitor, campaign, detail, shown):
    root = address(campaign, detail)
    pages = [visitor.get(root + each) for each in ("", "?dice=off", "?dice=outcomes", "?dice=on", "?dice", "?dice=1")]
    assert "".join("d" if each.soup.select(".dice") else "o" if lines(each) else "s" for each in pages) == shown


@pytest.mark.parametrize("game", ["postfactum", "fate", "anygame"])
@pytest.mark.slow
@pytest.mark.one_database
def test_no_page_of_such_a_link_has_dice_sums_or_a_sheet(owner, visitor, game):
    campaign = performing.perform(owner, games.named(game))
    pages = crawl(campaign.share_links.create(detail=Detail.OUTCOMES), guessing=False)
    read = [page for page in pages.values() if page.status == 200 and "html" in page.response["Content-Type"]]
    assert [page.address for page in read if page.soup.select(NUMBERS)] == []
    assert any("chronicle" in page.address and page.soup.select(".gist") for page in read)
    whole = address(campaign, Detail.DICE)
    assert all(visitor.get(whole + part).soup.select(NUMBERS) for part in ("?dice=on", "who/", "chronicle/"))


def test_the_hero_keeps_the_words_of_their_sheet_and_none_of_its_numbers(owner, visitor):
    hero = visitor.get(address(hero_at(owner, "scene")) + "who/").text(".figure")
    assert ("Raised over a pawnshop" in hero, re.findall(r"\d|Fight", hero)) == (True, [])
    sheet = with_parts(owner, TextPart(name="Look", text="Weathered"), NumberPart(name="Wits", value=2))
    assert visitor.get(address(sheet) + "who/").text(".figure dt, .figure dd") == "Look Weathered"


def test_a_table_and_inspiration_are_outcomes_and_a_total_is_not(visitor, campaign):
    with_loose_rolls(campaign)
    (inspired,) = make(campaign, asking.inspire, tables=["theme", "place"])
    reading = campaign.entries.get(kind="play.table").fact.reading
    root = address(campaign)
    assert lines(visitor.get(root))[1:] == [
        f"{reading.table}: {reading.texts[0]}.",
        "A random character: Okafor.",
        f"Inspiration: {'; '.join(word.text for word in inspired.fact.words)}.",
    ]
    assert visitor.get(f"{root}entries/{campaign.entries.get(kind='play.rolled').number}/").status == 404
    assert visitor.get(f"{root}entries/{inspired.number}/?dice=off").one(f"#entry-{inspired.number} .gist")


def test_a_surprise_is_told_in_words(campaign):
    campaign.refresh_from_db()
    make(campaign, asking.correct_factor, factor=4)
    (answer,) = play(campaign, asking.ask, 1, 1, 1, 0, 1, 1, 1, 1, 1, text="Alone?", odds=Odds.EVEN)
    assert answer.fact.gist.outcome == "Yes, and something goes your way. A major surprise, and a good one"


def test_a_roll_follows_the_paragraph_whose_sentence_it_broke(visitor, campaign):
    begun = jot(campaign, "Dusk.\n\nOn the bridge is")
    answer = ask(campaign, "A friend?")
    notes.write(campaign, uuid4(), "my brother.\n\nHe waves.", tells=answer.number, continues=begun.number)
    assert lines(visitor.get(address(campaign)))[1:] == [
        "Dusk.",
        "On the bridge is my brother.",
        "A friend? Yes, and something goes your way.",
        "He waves.",
    ]


def test_a_question_that_the_prose_has_just_asked_is_not_asked_again(visitor, campaign):
    jot(campaign, "I wonder. Isn't it late?")
    ask(campaign, "Isn't it late?")
    assert lines(visitor.get(address(campaign)))[2:] == ["Yes, and something goes your way."]


def test_a_heading_is_not_doubled(visitor, owner):
    campaign = campaign_at(owner, "rested")
    text = visitor.get(address(campaign)).text(".journal")
    assert text.count(campaign.entries.exclude(chapter="").get().fact.reason) == text.count("Homecoming") == 1


def test_the_owner_reads_them_and_sees_them_before_moving_a_link(tab, campaign):
    assert lines(tab.get(url("journal", campaign)).follow("Show the outcomes")) == [SAID]
    link = campaign.share_links.create(detail=Detail.OUTCOMES)
    link.stop_at(Stop.now(campaign, campaign.entries.first()))
    page = tab.get(url("move-link", campaign, link.pk))
    assert (lines(page), page.soup.select(NUMBERS)) == ([SAID], [])


def test_they_pass_the_veil(campaign):
    enrol(campaign, "Nino Hush", private=True, stand_in="the stranger")
    hidden = ask(campaign, "Is it Hushed?")
    campaign.entries.filter(pk=hidden.pk).update(hidden=True)
    ask(campaign, "Is Nino Hush there %%with Hushling%%?", follows=hidden.fact.question)
    sent = [source(crawl(campaign.share_links.create(detail=Detail.OUTCOMES), guessing=False))]
    sent += [text_of(key, book(campaign, key, detail=Detail.OUTCOMES).content) for key in ("markdown", "lonelog")]
    assert [("Is the stranger there?" in each, "Hush" in each) for each in sent] == [(True, False)] * 3


@pytest.mark.parametrize(
    ("tick", "has_dice"), [("on", True), ("1", True), ("true", True), ("false", False), ("", False)]
)
def test_a_bookmarked_download_has_the_dice_that_it_ticked(tab, campaign, tick, has_dice):
    text = tab.client.get(url("download", campaign, format="markdown", dice=tick)).getvalue().decode()
    assert (QUESTION in text, "even odds" in text) == (has_dice, has_dice)


@pytest.mark.parametrize("key", FORMATS)
def test_the_download_page_gives_them_unless_told_otherwise(tab, campaign, key):
    chosen = tab.get(url("download", campaign)).one("[name=dice][checked]")["value"]
    text = text_of(key, tab.client.get(url("download", campaign, format=key, dice=chosen)).getvalue())
    assert re.search(r"Is the bridge guarded\?[* >-]+Yes, and something goes your way\.", text)
    assert not re.search(r"odds|4dF|\bd: |Surprise|Level \d", text)
