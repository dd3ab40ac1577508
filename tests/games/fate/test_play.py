"""Fate Solo over several cards: making a hero, real dice, undo, the sheet and share links."""

import pytest
from django.urls import reverse

from campaigns.games.fate.rules.heroes import HEROES
from tests.helpers.fate_stages import CONCEPT, DOCKED, FIGHT, card_at, hero_at
from tests.helpers.tab import OWN, WAITING, state_of, stored, url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")

WREN = {"name": "Wren & 灯", "aspect-1": "Judge", "aspect-2": "In debt", "aspect-3": "Acquit #2?"}


@pytest.mark.parametrize("key", [*HEROES, "own"])
def test_a_campaign_begins_with_the_chosen_hero(owner, tab, key):
    page = tab.get(reverse("new-campaign")).press("Begin", {"game": "fate", "fate-hero": key})
    expected = (HEROES[key].name, "scene") if key in HEROES else ("A new hero", "hero")
    assert (page.text("#side .name"), page.card) == expected


def test_a_hero_is_made_in_full_card_by_card(owner, either_tab):
    campaign = hero_at(owner, "empty")
    page = either_tab.play(campaign).press("On to the skills", WREN)
    page = page.press("Keep this pyramid", {"place-5-0": FIGHT})
    for count in range(5):
        page = page.press("Add the stunt", {"name": f"Trick {count}"})
    assert page.card == "scene"
    assert either_tab.card(campaign, "scene").text("#move .blanks a") == "2 Links 14 skills"


@pytest.mark.parametrize(
    ("card", "typed", "throws"),
    [
        ("roll", {"against": "roll"}, {"Marchetti’s Fight": "++0-", "The opposition": "000-"}),
        ("fight", {"skill": FIGHT}, {"Marchetti’s Fight": "++0-", "Voss": "000-"}),
        ("exchange", {"skill": FIGHT}, {"Marchetti’s Fight": "++0-", "Voss": "000-"}),
        ("treat", {}, {"helper’s treatment": "++0-"}),
    ],
)
@pytest.mark.slow
def test_real_dice_are_asked_for_in_turn(owner, either_tab, card, typed, throws):
    campaign, page = card_at(owner, either_tab, card)
    before, page = stored(campaign), page.form().press("Fight" if card == "roll" else "", typed | OWN)
    for purpose, faces in throws.items():
        assert (purpose in page.text("#move"), stored(campaign)) == (True, before)
        page = page.throw(faces)
    roll = state_of(campaign).roll
    assert roll.hero.roll.faces == (1, 1, 0, -1)
    assert card == "treat" or roll.opposition.roll.faces == (0, 0, 0, -1)
    assert either_tab.play(campaign).text(WAITING) == page.text(WAITING) != ""
    assert "real dice" in page.press("Let it stand").text(f"#entry-{campaign.entries.last().number}")


def test_a_stunt_keeps_the_name_that_was_typed(owner, either_tab):
    campaign = hero_at(owner, "gaining")
    page = either_tab.play(campaign).press("Use the stunt Reads the ashes", {"name": "A clue"})
    assert (state_of(campaign).roll.shifts, page.form().values()["name"]) == (5, ["A clue"])


def test_a_reroll_takes_real_dice(owner, either_tab):
    campaign = hero_at(owner, "gaining")
    page = either_tab.play(campaign).follow("Invoke").press("Reroll: Thick fog", OWN).throw("--00")
    assert state_of(campaign).roll.shifts == 1
    assert "was rerolled" in page.press("Let it stand", {"name": "A clue"}).text(
        f"#entry-{campaign.entries.last().number}"
    )


@pytest.mark.parametrize(
    ("card", "stage", "typed"),
    [
        ("hero", "", WREN),
        ("stunt", "", {"name": "Quick", "text": "Acts first.", "bonus": "0"}),
        ("scene", "", {"scenario": "Ashes", "title": "Docks", "second": "Rain"}),
        ("roll", "", {"intent": "Climb", "rating": "0"}),
        ("open-roll", "gaining", {"name": "A clue"}),
        ("conflict", "", {"name": "Mab", "preset": "named", "first": "Sly"}),
        ("absorb", "", {"way": "moderate", "text-moderate": "Cracked rib"}),
        ("rename-aspect", "", {"aspect": str(CONCEPT), "text": "Sacked"}),
        ("correct-foe", "", {"name": "Vossa"}),
    ],
)
@pytest.mark.slow
def test_undo_hands_back_what_was_typed(owner, either_tab, card, stage, typed):
    campaign, page = card_at(owner, either_tab, card, stage, DOCKED if card == "open-roll" else None)
    button = "Fight" if card == "roll" else ""
    form = page.form().press(button, typed).take_back().form()
    assert form.action == url("move", campaign, card)
    assert {name: form.values()[name][0] for name in typed} == typed
    assert form.press(button).status == 200


def test_ending_a_scenario_on_the_scenes_card_keeps_what_is_typed(owner, either_tab):
    _, page = card_at(owner, either_tab, "scene", "between")
    assert page.form().press("End scenario", {"title": "Docks"}).form().values().get("title") == ["Docks"]


@pytest.mark.slow
def test_the_sheet_keeps_the_history_of_goals(owner, either_tab):
    def history():
        past = either_tab.sheet(campaign).soup.select('h3:-soup-contains("Past Goals") + ul li')
        return [words(each) for each in past]

    campaign = hero_at(owner, "sketchy")
    page = either_tab.play(campaign)
    assert history() == []
    page = (
        page.follow("End it").press("Achieved").follow("Name a new Goal").press("Write it", {"aspect-3": "Leave town"})
    )
    page = page.follow("End the Goal").press("Abandoned")
    both = ["Abandoned Leave town", "Achieved Acquit the thief"]
    assert history() == both
    assert either_tab.play(campaign).follow("Name a new Goal").card == "hero"
    page = page.undo()
    assert history() == both[1:]
    page.undo().undo()
    assert history() == []
    assert state_of(campaign).in_slot(3).text == "Acquit the thief"


def test_a_share_link_tells_the_story_with_or_without_dice(owner, tab, visitor):
    campaign = hero_at(owner, "wounded")
    tab.card(campaign, "ask").form().press("Even", OWN | {"question": "Is he gone?"}).throw("+000", "+++0", "1")
    story = visitor.get(campaign.share_links.create().get_absolute_url())
    dice = story.follow("Show the dice")
    for told in ("Ida Marchetti", "Ashes", "The pier", "Thick fog", "Voss", "Is he gone?"):
        assert (told in story.text(), told in dice.text()) == (told in ("Ashes", "The pier"), True), told
    assert "A minor surprise, and a good one" in dice.text()
    for mechanics in ("shifts: −3", "at even odds", "Surprise roll"):
        assert (mechanics in story.text(), mechanics in dice.text()) == (False, True), mechanics
    assert not story.soup.select("form, script:not([src$='/reader.js'])") + dice.soup.select(
        "form, script:not([src$='/reader.js'])"
    )


def test_a_failed_overcome_asks_what_goes_wrong(owner, either_tab):
    page = either_tab.play(hero_at(owner, "failing")).press("Let it stand")
    assert "What goes wrong" in page.one("[name=prompt]")["value"]
