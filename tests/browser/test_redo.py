"""Redo, going back and branching, as the play screen offers them."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import LAPTOP, PHONE
from tests.helpers.fate_stages import hero_at


def with_rolls(visit, owner, count, **screen):
    player = visit(owner, **screen).resume(hero_at(owner, "scene"))
    for _ in range(count):
        player.box.fill("/roll 1d1000")
        with player.answered():
            player.box.press("Enter")
    return player, player.journal.locator(".event:not(.run) > details > summary", has_text="1d1000")


def test_the_keys_undo_and_redo_and_the_dice_come_back_as_they_fell(visit, owner):
    player, rolls = with_rolls(visit, owner, 2)
    fallen, redo = rolls.all_inner_texts(), player.page.locator("#redo")
    expect(redo).to_have_count(0)
    player.key("Alt+z")
    player.key("Alt+z")
    expect(rolls).to_have_count(0)
    player.key("Alt+Shift+Z")
    player.page.reload()
    redo.focus()
    player.key("Enter")
    assert (len(fallen), rolls.all_inner_texts()) == (2, fallen)
    expect(redo).to_have_count(0)
    expect(player.dock.locator(":focus")).to_have_count(1)


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_scenes_heading_leads_back_to_it(visit, owner, screen):
    player, rolls = with_rolls(visit, owner, 2, **screen)
    heading = player.journal.locator(".plate").last
    heading.tap() if screen is PHONE else heading.hover()
    player.leave_by("Go back or branch", "link")
    player.leave_by("Undo 2 steps")
    expect(rolls).to_have_count(0)
    player.press("Redo all", player.waiting)
    expect(rolls).to_have_count(2)
