"""Where things stand, for a player who comes back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.games.anygame.rules import scenes
from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.journal.timeline.detail import Detail
from campaigns.play.demo import performing
from tests.helpers.anygame_stages import blank
from tests.helpers.fate_stages import hero_at
from tests.helpers.playing import play
from tests.helpers.stages import campaign_at, jot, tell
from tests.helpers.tab import url
from tests.publishing.crawler import crawl, source
from tests.publishing.stories import book, text_of

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def leave(campaign, hours=5):
    type(campaign).objects.filter(pk=campaign.pk).update(played_at=timezone.now() - timedelta(hours=hours))
    return campaign


def line_of(campaign):
    campaign.refresh_from_db()
    return campaign.reminder


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (POST_FACTUM, ["eleven letters", "only for the rhythm", "Corvane’s letters", "Bertil", "spend Resources?"]),
        (FATE_SOLO, ["The six o’clock boat", "no speech.", "Okafor’s trust", "Get Nino to the inquest", "1 untold"]),
    ],
    ids=lambda each: getattr(each, "key", ""),
)
def test_it_has_the_purpose_the_last_words_the_threads_the_people_and_what_waits(owner, tab, game, said):
    text = tab.play(leave(performing.perform(owner, game))).text(".previously")
    assert [text.count(each) > 0 for each in (*said, game.demo.reminder)] == [True] * 6


@pytest.mark.parametrize(("stage", "hours", "opens"), [("road", 5, True), ("road", 3, False), ("empty", 50, False)])
def test_it_opens_only_after_hours_away_from_a_story(owner, tab, stage, hours, opens):
    page = tab.play(leave(campaign_at(owner, stage), hours))
    assert (bool(page.soup.select(".previously")), len(page.soup.select("#move"))) == (opens, 1)


@pytest.mark.parametrize("go_on", [lambda page: page.press("Go on"), lambda page: page.click(".previously .put-away")])
def test_going_on_makes_no_step_and_a_reload_does_not_ask_again(owner, either_tab, go_on):
    campaign = leave(hero_at(owner, "scene"))
    steps = campaign.steps.count()
    pages = [go_on(either_tab.play(campaign)), either_tab.play(campaign)]
    assert ([page.soup.select(".previously") for page in pages], campaign.steps.count()) == ([[], []], steps)
    assert either_tab.play(campaign).follow("Previously").soup.select(".previously")


def test_a_link_to_an_entry_is_not_covered(owner, tab):
    campaign = hero_at(owner, "scene")
    note = jot(campaign, "Here.")
    assert not tab.get(url("entry", leave(campaign), note.number)).soup.select(".previously")


def test_words_are_shown_once_and_a_long_paragraph_by_its_ends(owner, tab):
    short, long = hero_at(owner, "scene"), hero_at(owner, "scene")
    tell(short, "Only this.")
    tell(long, f"First <b> {'word ' * 5000}last.")
    assert tab.get(url("previously", short)).text(".previously .prose") == "Only this."
    text = tab.get(url("previously", long)).text(".previously .prose")
    assert (text.startswith("First <b> word"), text.endswith("word last."), len(text) < 1100) == (True, True, True)


def test_a_scene_that_is_in_no_chapter_has_its_opening(owner, tab):
    campaign = blank(owner)
    play(campaign, scenes.begin_scene, title="The ford")
    tell(campaign, "The water is high.")
    text = tab.play(leave(campaign)).text(".previously")
    assert ("The ford" in text, text.count("The water is high.")) == (True, 1)


def test_the_line_for_next_time_is_kept_is_private_and_is_never_lost(owner, either_tab):
    campaign = hero_at(owner, "scene")
    link = campaign.share_links.create(detail=Detail.DICE)
    older = either_tab.get(url("previously", campaign))
    either_tab.play(campaign).follow("Leave a line").press("Go on", {"reminder": "Ask about the <coat>"})
    older.press("Go on")
    assert line_of(campaign) == "Ask about the <coat>"
    assert "coat" not in source(crawl(link)) + text_of("markdown", book(campaign, "markdown").content)
    page = either_tab.get(url("previously", campaign))
    assert "Ask about the <coat>" in page.text(".reminder")
    refused = page.press("Go on", {"reminder": "x" * 501})
    assert (refused.status, refused.form(".previously").values()["reminder"]) == (422, ["x" * 501])
    page.press("Go on", {"reminder": ""})
    assert (line_of(campaign), either_tab.get(url("recover", campaign)).text(".prose")) == ("", "Ask about the <coat>")
