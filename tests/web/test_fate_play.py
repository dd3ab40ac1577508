"""Fate Solo over several cards: making a hero, real dice, undo, the sheet and share links."""

import pytest
from django.urls import reverse

from campaigns.fate.rules.heroes import HEROES
from tests.web.fate_stages import CONCEPT, FIGHT, card_at, hero_at
from tests.web.tab import OWN, state_of, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

WREN = {"name": "Wren & 灯", "aspect-1": "Judge", "aspect-2": "In debt", "aspect-3": "Acquit #2?"}


@pytest.mark.parametrize("key", [*HEROES, "own"])
def test_a_campaign_begins_with_the_chosen_hero(owner, tab, key):
    page = tab.get(reverse("new-campaign")).press("Begin", {"game": "fate", "fate-hero": key})
    expected = (HEROES[key].name, "scene") if key in HEROES else ("A new hero", "hero")
    assert (page.text(".sheet-title"), page.card) == expected


def test_a_hero_is_made_in_full_card_by_card(owner, either_tab):
    page = either_tab.play(hero_at(owner, "empty")).press("On to the skills", WREN)
    page = page.press("Keep this pyramid", {"place-5-0": FIGHT})
    for count in range(5):
        page = page.press("Add the stunt", {"name": f"Trick {count}"})
    assert (page.card, page.text("#move .blanks a")) == ("scene", "2 Links 14 skills")


@pytest.mark.parametrize(
    ("card", "typed", "throws"),
    [
        ("roll", {"skill": FIGHT, "against": "roll"}, {"Marchetti’s Fight": "++0-", "The opposition": "000-"}),
        ("fight", {"skill": FIGHT}, {"Marchetti’s Fight": "++0-", "Voss": "000-"}),
        ("exchange", {"skill": FIGHT}, {"Marchetti’s Fight": "++0-", "Voss": "000-"}),
        ("treat", {}, {"helper’s treatment": "++0-"}),
    ],
)
def test_real_dice_are_asked_for_in_turn(owner, either_tab, card, typed, throws):
    campaign, page = card_at(owner, either_tab, card)
    before, page = stored(campaign), page.form().press(typed=typed | OWN)
    for purpose, faces in throws.items():
        assert (purpose in page.text("#move"), stored(campaign)) == (True, before)
        page = page.throw(faces)
    roll = state_of(campaign).roll
    assert roll.hero.roll.faces == (1, 1, 0, -1)
    assert card == "treat" or roll.opposition.roll.faces == (0, 0, 0, -1)
    assert either_tab.play(campaign).text("#move .sides") == page.text("#move .sides") != ""
    assert "real dice" in page.press("Let it stand").text(f"#entry-{campaign.entries.last().number}")


def test_a_reroll_with_real_dice_keeps_the_name_that_was_typed(owner, either_tab):
    campaign = hero_at(owner, "gaining")
    page = either_tab.play(campaign).press("Reroll: Thick fog", OWN | {"name": "A clue"}).throw("--00")
    assert (state_of(campaign).roll.shifts, page.form().values()["name"]) == (1, ["A clue"])
    assert "was rerolled" in page.press("Let it stand").text(f"#entry-{campaign.entries.last().number}")


@pytest.mark.parametrize(
    ("card", "stage", "typed"),
    [
        ("hero", "", WREN),
        ("stunt", "", {"name": "Quick", "text": "Acts first.", "bonus": "0"}),
        ("scene", "", {"scenario": "Ashes", "title": "Docks", "second": "Rain"}),
        ("roll", "", {"skill": str(FIGHT), "intent": "Climb", "rating": "0"}),
        ("open-roll", "gaining", {"name": "A clue"}),
        ("conflict", "", {"name": "Mab", "preset": "named", "first": "Sly"}),
        ("absorb", "", {"way": "moderate", "text-moderate": "Cracked rib"}),
        ("rename-aspect", "", {"aspect": str(CONCEPT), "text": "Sacked"}),
        ("correct-foe", "", {"name": "Vossa"}),
    ],
)
def test_undo_hands_back_what_was_typed(owner, either_tab, card, stage, typed):
    campaign, page = card_at(owner, either_tab, card, stage)
    form = page.form().press(typed=typed).undo().form()
    assert form.action == url("move", campaign, card)
    assert {name: form.values()[name][0] for name in typed} == typed
    assert form.press().status == 200


def test_the_sheet_keeps_the_history_of_goals(owner, either_tab):
    def history(page):
        return [" ".join(each.text.split()) for each in page.soup.select('h2:-soup-contains("Past Goals") + ul li')]

    campaign = hero_at(owner, "sketchy")
    page = either_tab.play(campaign)
    assert history(page) == []
    page = page.follow("End it").press("Achieved").press("Write it", {"aspect-3": "Leave town"})
    page = page.follow("End it").press("Abandoned")
    both = ["Abandoned Leave town", "Achieved Acquit the thief"]
    assert history(page) == history(either_tab.play(campaign)) == both
    assert either_tab.play(campaign).follow("Name a new Goal").card == "hero"
    page = page.undo()
    assert history(page) == both[1:]
    assert history(page.undo().undo()) == []
    assert state_of(campaign).in_slot(3).text == "Acquit the thief"


def test_a_share_link_tells_the_story_with_or_without_dice(owner, tab, visitor):
    campaign = hero_at(owner, "wounded")
    tab.play(campaign).form().press("Even", OWN | {"question": "Is he gone?"}).throw("+000", "+++0", "1")
    story = visitor.get(campaign.share_links.create().get_absolute_url())
    dice = story.follow("Show the dice")
    for told in ("Ida Marchetti", "Ashes", "The pier", "Thick fog", "Voss", "Is he gone?"):
        assert told in story.text(), told
        assert told in dice.text(), told
    assert "A good minor surprise" in story.text()
    assert "A minor surprise, and a good one" in dice.text()
    for mechanics in ("shifts: −3", "at even odds", "Surprise roll"):
        assert (mechanics in story.text(), mechanics in dice.text()) == (False, True), mechanics
    assert not story.soup.select("form, script") + dice.soup.select("form, script")


def test_a_failed_overcome_asks_what_goes_wrong(owner, either_tab):
    _, page = card_at(owner, either_tab, "open-roll")
    assert "What goes wrong" in page.press("Let it stand").text(".writer[open]")
