"""What a game of one's own can be built from: rolls with effects, books of prompts, and items that move."""

import pytest
from msgspec.structs import replace as changed

from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import CounterPart, Item, ListPart
from tests.helpers.anygame_stages import part, with_parts
from tests.helpers.playing import play
from tests.helpers.tab import OWN, newest_fact, state_of

pytestmark = pytest.mark.usefixtures("no_missing_variables")

LONG = "It holds. " + "The tower leans a little further, and dust sifts from its joints. " * 5 + "Who hears it?"


def test_a_pool_shrinks_by_its_roll_which_has_a_text_and_a_long_outcome(tab, owner):
    campaign = with_parts(owner, CounterPart(name="Tower", value=4, high=10))
    sheet = state_of(campaign).sheets[0].number
    typed = {"name": "Pull", "formula": "Tower d6", "read_by": "successes", "successes": "6", "otherwise": LONG}
    typed |= {"text": "Take a block.", "effect-0-on": "Tower", "effect-0-by": -1, "effect-0-each": "on"}
    tab.card(campaign, "set-roll", sheet=sheet).form().press("Add it", typed)
    play(campaign, building.put_part, sheet=sheet, part=changed(part(campaign, "Tower"), name="Stack"))
    for faces, left in (("6 1 6 2", 2), ("1 2", 2), ("6 6", 0)):
        card = tab.card(campaign, "roll", part=part(campaign, "Pull").number)
        assert "Take a block." in card.text("#move")
        page = card.form().press("Roll", OWN).throw(faces)
        assert part(campaign, "Stack").value == left
    assert page.text("#journal .upshot").endswith("It holds")
    assert "Who hears it?" in page.text("#journal .read")


def test_a_book_remembers_its_place_and_its_visits(tab, owner):
    campaign = with_parts(owner, ListPart(name="Memories"))
    typed = {"name": "Years", "prompts": "Who made you? | Who returns?\nWho flees?\nWho stays?", "formula": "d10-d6"}
    tab.card(campaign, "set-book", sheet=state_of(campaign).sheets[0].number).form().press("Add it", typed)
    seen = []
    for throws in ((), ("2", "1"), ("1", "6"), ("3", "3")):
        page = tab.card(campaign, "turn", part=part(campaign, "Years").number).form().press("", OWN).throw(*throws)
        seen.append(newest_fact(campaign).caption)
    assert seen == [
        "Years 1: Who made you?",
        "Years 2: Who flees?",
        "Years 1, visit 2: Who returns?",
        "Years 3: Who stays?",
    ]
    assert "Who stays?" in page.one("#box")["placeholder"]


def test_an_item_moves_to_another_list_with_its_tick(tab, owner):
    campaign = with_parts(
        owner, ListPart(name="Memories", items=(Item("The ferry", ticked=True),)), ListPart(name="Diary")
    )
    page = tab.card(campaign, "items", part=part(campaign, "Memories").number).form().press("Move The ferry")
    assert (part(campaign, "Memories").items, part(campaign, "Diary").items) == ((), (Item("The ferry", ticked=True),))
    page.undo()
    assert part(campaign, "Diary").items == ()


def test_an_item_leaves_a_private_list_only_for_one_that_is_chosen(tab, owner):
    campaign = with_parts(owner, ListPart(name="Plots", items=(Item("Hush"),), private=True), ListPart(name="Diary"))
    page = tab.card(campaign, "items", part=part(campaign, "Plots").number).form().press("Move Hush")
    assert (page.error_beside("to"), part(campaign, "Diary").items) == ("Choose the list to move it to.", ())
    assert "Diary (readers see it)" in page.text("[name=to]")
