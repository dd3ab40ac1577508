"""What stands beside the story and in More, for a small sheet and for huge ones."""

import pytest

from campaigns.games.anygame.rules import building, scenes
from campaigns.games.anygame.rules.parts import CounterPart, DeckPart, Pack, RollPart
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.sheet import Sheets
from campaigns.journal.models import Campaign
from tests.games.anygame.rules.sheets import with_sheet
from tests.helpers.anygame_stages import with_parts
from tests.helpers.playing import play
from tests.helpers.tab import words


def counters(count):
    return [CounterPart(name=f"Meter {at}", high=9) for at in range(count)]


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_is_unfolded_on_either_side_but_for_the_rolls_that_its_stats_make(starter):
    parts = STARTERS[starter].layout.parts
    sheets = Sheets(with_sheet(*parts, state=with_sheet(*parts), name="The fen", is_world=True))
    wanted = [part.name for part in parts if not (isinstance(part, RollPart) and "Stat" in part.dice + part.against)]
    assert [[each.part.name for each in side.parts] for side in (*sheets.characters, *sheets.worlds)] == [wanted] * 2


def test_the_sides_are_bounded_for_a_huge_sheet_and_for_a_hundred():
    state = with_sheet(*counters(100))
    for at in range(99):
        state = with_sheet(*counters(7), state=state, name=f"Sheet {at}", is_world=bool(at % 2))
    sheets = Sheets(state)
    assert [(len(each.parts), len(each.rest)) for each in sheets.characters] == [(32, 68), *[(7, 0)] * 4]
    assert [len(each.parts) for each in sheets.worlds] == [7, 7]


def test_characters_are_unfolded_together_while_they_fit(tab, owner):
    campaign = with_parts(owner, *counters(6))
    for name, unfolded in (("Osk", ["Maren", "Osk"]), ("Wren", ["Wren"])):
        play(campaign, building.add_sheet, name=name, parts=counters(6))
        assert [words(each) for each in tab.play(campaign).soup.select(".character[open] h2")] == unfolded


def test_the_right_side_follows_the_scene_and_begins_the_next(tab, owner):
    campaign = with_parts(owner)
    play(campaign, scenes.begin_scene)
    tab.htmx = True
    page = tab.play(campaign).follow("New scene", "#scene").press("Begin the scene", {"title": "The ford"})
    assert page.text("[hx-swap-oob='innerHTML:#scene']") == "Scene 2 The ford New scene"


@pytest.mark.parametrize(("own_dice", "deck"), [(False, "Draw a card from"), (True, "Open the deck")])
def test_more_lists_six_of_its_own_unasked_whatever_the_sheet_holds(tab, owner, own_dice, deck):
    rolls = [RollPart(name=f"Try {at}", dice="d6") for at in range(5)]
    campaign = with_parts(owner, DeckPart(name="Omens", pack=Pack.TAROT), *rolls, *counters(3))
    Campaign.objects.filter(pk=campaign.pk).update(own_dice=own_dice)
    groups = ", ".join(f"[aria-label='{name}']" for name in ("The story", "Maren", "Sheets"))
    listed = tab.play(campaign).soup.select(f".moves :is({groups}) > :not([data-sought], [data-typed])")
    assert [words(each).removesuffix(" to draw") for each in listed] == [
        *("Begin a new scene", f"{deck} Omens", "Roll Try 0", "Roll Try 1"),
        *("Add a track or a clock", "Add a sheet"),
    ]
