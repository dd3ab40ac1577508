"""A sentence that a roll interrupted, as every reader gets it."""

import json
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from campaigns.journal.timeline.detail import Detail
from campaigns.journal.writing import notes
from campaigns.play.rules import asking
from campaigns.publishing.books import pdf
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.manuscript import Manuscript
from campaigns.publishing.extent import Extent
from oracle.rules.answers import Odds
from tests.helpers.playing import play
from tests.helpers.stages import campaign_at, enrol
from tests.oracle.rules.asker import PLUS
from tests.publishing.crawler import crawl, source
from tests.publishing.stories import book, epub_files, text_of

HALVES = "Somebody scratches at the hatch, and it is", "only the cat."
WHOLE, QUESTION = " ".join(HALVES), "Friend or not?"


def interrupted(owner, private_half=None, halves=HALVES):
    campaign = campaign_at(owner, "called")
    begun = notes.write(campaign, uuid4(), halves[0], private=private_half == 0)
    (answer,) = play(campaign, asking.ask, *PLUS, text=QUESTION, odds=Odds.EVEN)
    notes.write(campaign, uuid4(), halves[1], tells=answer.number, continues=begun.number, private=private_half == 1)
    return campaign


def in_html(html):
    return [each.get_text() for each in BeautifulSoup(html, "html.parser").select("p")]


def in_typesetting(node):
    """Each run of text that the typesetter is handed."""
    if isinstance(node, dict | list):
        return [text for each in (node.values() if isinstance(node, dict) else node) for text in in_typesetting(each)]
    return [node] if isinstance(node, str) else []


def paragraphs(campaign, key, detail):
    if key == "page":
        link = campaign.share_links.create()
        return in_html(crawl(link)[link.get_absolute_url() + f"?dice={detail}"].html)
    if key == "pdf":
        return in_typesetting(json.loads(pdf.for_press(Manuscript(Extent(campaign), detail)))["book"]["chapters"])
    content = book(campaign, key, detail=detail).content
    if key == "epub":
        pages = [page.partition("?>")[2] for name, page in epub_files(content).items() if name.endswith(".xhtml")]
        return in_html("".join(pages))
    return content.decode().strip().split("\n\n")


@pytest.mark.parametrize("key", ["page", *FORMATS])
@pytest.mark.slow
def test_it_is_one_paragraph_without_the_dice_and_two_around_them(owner, key):
    campaign = interrupted(owner)

    def read(detail):
        found = paragraphs(campaign, key, detail)
        return [QUESTION if QUESTION in each else each for each in found if any(p in each for p in (*HALVES, QUESTION))]

    assert read(detail=Detail.STORY) == [WHOLE]
    assert read(detail=Detail.OUTCOMES) == [WHOLE, QUESTION]
    assert read(detail=Detail.DICE) == [HALVES[0], QUESTION, HALVES[1]]


@pytest.mark.parametrize("key", ["page", "markdown", "epub"])
def test_a_private_name_that_the_roll_splits_is_covered(owner, key):
    campaign = interrupted(owner, halves=("Rain. At the hatch is *Nino*", "Vashti, dripping. Nino Vashti grins."))
    enrol(campaign, "Nino Vashti", private=True, stand_in="the stranger")
    assert "Rain. At the hatch is the stranger, dripping. The stranger grins." in [
        each.replace("*", "") for each in paragraphs(campaign, key, detail=Detail.STORY)
    ]
    read = " ".join(paragraphs(campaign, key, detail=Detail.DICE)) + source(crawl(campaign.share_links.create()))
    assert ("Nino" in read, "Vashti" in read) == (False, False)


@pytest.mark.parametrize("halves", [("It is Nino %%hm%% ", "Vashti."), ("It is Nino ", "%%hm%% Vashti.")])
def test_a_private_name_that_a_secret_and_the_roll_split_is_covered_and_marked(tab, owner, halves):
    campaign = interrupted(owner, halves=halves)
    enrol(campaign, "Nino Vashti", private=True, stand_in="the stranger")
    read = source(crawl(campaign.share_links.create()))
    assert ("Nino" in read, "Vashti" in read, "It is the stranger" in read) == (False, False, True)
    assert [each.text.strip() for each in tab.play(campaign).soup.select(".prose .covered")] == ["Nino", "Vashti"]


def test_the_feed_has_it_as_one_item(owner):
    link = interrupted(owner).share_links.create()
    feed = ElementTree.fromstring(crawl(link)[f"{link.get_absolute_url()}feed/"].html)
    assert [in_html(each.text) for each in feed.iterfind("{*}entry/{*}summary")] == [[WHOLE]]


def test_a_link_to_the_roll_or_to_the_second_half_arrives_at_the_paragraph(owner):
    campaign = interrupted(owner)
    link = campaign.share_links.create(detail=Detail.STORY)
    pages = crawl(link)
    for entry in list(campaign.entries.all())[-3:]:
        address, _, anchor = pages[f"{link.get_absolute_url()}entries/{entry.number}/"].response.url.partition("#")
        assert WHOLE in pages[address].one(f"#{anchor}").css.closest(".entry").get_text()


@pytest.mark.parametrize("private_half", [0, 1])
@pytest.mark.slow
def test_a_private_half_reaches_no_reader(owner, private_half):
    campaign = interrupted(owner, private_half)
    published = {"link": source(crawl(campaign.share_links.create()))}
    published |= {key: text_of(key, book(campaign, key, detail=Detail.STORY).content) for key in FORMATS}
    for key, text in published.items():
        assert (HALVES[private_half] in text, HALVES[1 - private_half] in text) == (False, True), key
    own = book(campaign, "markdown", detail=Detail.STORY, private=True).content.decode()
    assert [line for line in own.splitlines() if HALVES[private_half] in line] == [f"> {HALVES[private_half]}"]
