"""Contents, paging, the story without its dice, dates, and catching up."""

from datetime import UTC, datetime
from functools import partial
from uuid import uuid4

import pytest

from campaigns.games.fate.rules import scenes
from campaigns.journal.timeline import entries
from campaigns.journal.writing import notes
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, jot, step, tell
from tests.helpers.tab import url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def test_contents_count_each_expeditions_words_as_they_are_now(owner, tab):
    campaign = campaign_at(owner, "home")
    jot(campaign, "Before it all")
    tab.play(campaign).press("Roll the reason")
    notes.write(campaign, tell(campaign, "One").code, "A rider came at dusk", version=1)
    notes.delete(jot(campaign, "Not these words"))
    page = tab.get(url("contents", campaign))
    assert page.text(".lead").startswith("8 words")
    assert [words(each) for each in page.soup.select(".toc small")] == ["3 words", "5 words"]
    assert page.follow(campaign.entries.exclude(chapter="").get().chapter).text(".prose") == "A rider came at dusk"


def test_contents_list_scenes_under_their_scenario(owner, tab):
    campaign = hero_at(owner, "scene")
    first = jot(campaign, "Fog again")
    step(campaign, scenes.end_scene)
    step(campaign, partial(scenes.begin_scene, title="The morgue"))
    jot(campaign, "Cold")
    notes.write(campaign, uuid4(), "An afterthought", after=first.number)
    page = tab.get(url("contents", campaign))
    chapter, pier, morgue = page.soup.select(".toc li")[-1].select("a")
    for link, title, count in [(chapter, "Ashes", "5 words"), (pier, "pier", "4 words"), (morgue, "morgue", "1 word")]:
        assert (title in words(link), words(link.small)) == (True, count)
    assert tab.get(morgue["href"]).text(".prose") == "Cold"


@pytest.mark.slow
def test_paging_either_way_shows_each_note_once(owner, either_tab):
    campaign = campaign_at(owner, "empty")
    written = [jot(campaign, f"n{index}") for index in range(2 * entries.PAGE + 5)]

    def walk(page, link):
        yield page.text(".prose").split()
        if link in page.text("a"):
            yield from walk(page.follow(link), link)

    back = list(walk(either_tab.play(campaign), "Earlier entries"))[::-1]
    on = list(walk(either_tab.get(url("journal", campaign)), "Later entries"))
    for pages in (back, on):
        assert len(pages) == 3
        assert [text for page in pages for text in page] == [note.markdown for note in written]
    for note in (written[0], written[-entries.PAGE - 1], written[-entries.PAGE], written[-1]):
        either_tab.get(url("entry", campaign, note.entry.number)).one(f"#entry-{note.entry.number}")


def test_paging_back_neither_repeats_nor_skips_while_entries_come_and_go(owner, either_tab, monkeypatch):
    for size in ("PAGE", "IN_PLAY"):
        monkeypatch.setattr(entries, size, 3)
    campaign = campaign_at(owner, "empty")
    written = [jot(campaign, f"n{index}") for index in range(9)]
    page = either_tab.play(campaign)
    seen = page.text(".prose")
    # The entry whose place is the next page's key.
    notes.delete(written[6])
    notes.write(campaign, uuid4(), "added", after=written[1].number)
    while "Earlier entries" in page.text("a"):
        jot(campaign, "new")
        page = page.follow("Earlier entries")
        seen = f"{page.text('.prose')} {seen}"
    assert seen == "n0 n1 added n2 n3 n4 n5 n6 n7 n8"


def test_paging_on_ends_with_what_arrived_meanwhile(owner, tab):
    campaign = campaign_at(owner, "empty")
    written = [jot(campaign, f"n{index}") for index in range(entries.PAGE + 2)]
    page = tab.get(url("journal", campaign, story="only"))
    assert page.text(".prose").split() == [note.markdown for note in written[:-2]]
    notes.delete(written[0])
    jot(campaign, "new")
    assert page.follow("Later entries").text(".story .prose") == f"{written[-2].markdown} {written[-1].markdown} new"


def test_the_story_is_read_with_or_without_its_dice(owner, tab):
    campaign = campaign_at(owner, "arrived")
    tell(campaign, "A rider came.")
    counted = f"#entry-{campaign.entries.get(kind='postfactum.counted').number}"
    story = tab.get(url("journal", campaign)).follow("Show the story")
    assert (story.text(".prose"), story.soup.select(f"{counted}, .tell")) == ("A rider came.", [])
    whole = story.follow("Show the dice")
    assert whole.text(counted)
    assert whole.soup.select(".tell:not([hidden])")


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        (None, "31 Dec 2024, 23:30 UTC"),
        ("Asia/Tokyo", "1 Jan 2025, 08:30"),
        ("America/St_Johns", "31 Dec 2024, 20:00"),
        ("Mars/Olympus", "31 Dec 2024, 23:30 UTC"),
    ],
)
def test_dates_are_in_the_players_zone_or_say_that_they_are_not(owner, tab, zone, shown):
    campaign = campaign_at(owner, "empty")
    jot(campaign, "Late.")
    campaign.entries.update(made_at=datetime(2024, 12, 31, 23, 30, tzinfo=UTC))
    if zone:
        tab.client.cookies["zone"] = zone
    assert tab.get(url("journal", campaign)).text("time") == shown


def test_catching_up_walks_through_the_unwritten_and_comes_round_to_the_skipped(owner, tab):
    campaign = campaign_at(owner, "arrived")
    skipped, *rest = campaign.entries.filter(unwritten=True)
    page = tab.get(url("catch-up", campaign)).follow("Skip this one")
    for index, entry in enumerate(rest):
        assert f"{len(rest) - index} to go" in page.text(".eyebrow")
        assert page.text(f"#tell-{entry.number} .prompt") == entry.fact.prompt
        assert page.text(".fold .prose") == (f"Told {rest[index - 1].number}" if index else "")
        page = page.press("Save", {"markdown": f"Told {entry.number}"})
    assert page.text(".empty h2") == "That was the last"
    page = page.follow("Go round again").press("Save", {"markdown": f"Told {skipped.number}"})
    assert page.text(".empty h2") == "You are all caught up"
    told = dict(campaign.notes.values_list("tells__number", "markdown"))
    assert told == {each.number: f"Told {each.number}" for each in (skipped, *rest)}


def test_catching_up_with_scripts_is_told_where_to_go_even_after_a_slip(owner, tab):
    campaign, tab.htmx = campaign_at(owner, "arrived"), True
    second = campaign.entries.filter(unwritten=True)[1]
    page = tab.get(url("catch-up", campaign)).press("Save", {"markdown": "\x00"})
    assert (page.status, "saved" in page.events) == (422, False)
    onward = page.press("Save", {"markdown": "Told."}).events["saved"]["onward"]
    tab.get(onward).one(f"#tell-{second.number}")
