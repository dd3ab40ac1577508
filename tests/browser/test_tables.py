"""The library, and the rolls of any dice and of tables, which must leave the game's own move as it was."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.player import PHONE
from tests.browser.postfactum import begin, meet_danger
from tests.browser.test_look import violations
from tests.browser.test_phone import TARGETS, TOO_LOW, WIDEST
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at

ROAD = "Road\n\n1-2 [[2d6]] wolves\n2-3 A cart of [[Goods]]\n5-6 " + "o" * 120
SEVERAL = b"# Goods\n\n1. Salt\n2. Iron\n\n# Loop\n\n1. [[Loop]]\n2. More [[Loop]]\n\nCredit: Ada Quill\n"


def open_dice(player):
    player.follow("Dice and tables", player.sides())


def open_tables(player):
    open_dice(player)
    player.follow("Tables")


def die(player, name):
    return player.desk.get_by_role("button", name=name, exact=True)


def roll_typed(player, notation):
    player.desk.get_by_label("Dice", exact=True).fill(notation)
    player.key("Enter")


def tour(player):
    """Stops at each screen of the library and the dice card, and yields its name."""
    page = player.page
    page.goto("/tables/new/")
    yield "new table"
    page.get_by_label("Paste or type it").fill(ROAD)
    player.leave_by("Preview")
    yield "preview"
    player.leave_by("Save this table")
    page.goto("/tables/new/")
    with page.expect_event("load"):
        page.get_by_label("Or choose a file").set_input_files(
            {"name": "two.md", "mimeType": "text/markdown", "buffer": SEVERAL}
        )
    page.locator(".candidate summary").last.click()
    yield "several tables"
    player.leave_by("Save the ticked tables")
    yield "library"
    play = begin(player).page.url
    open_tables(player)
    player.press("Pin Road")
    with player.answered():
        player.desk.get_by_role("button", name="Loop", exact=True).click()
    expect(player.desk.locator(".error")).to_be_in_viewport()
    yield "play: tables"
    player.press("Road", player.sides())
    yield "play: a table's reading"
    open_dice(player)
    roll_typed(player, "4d6kh3, 30d6!, 4dF, d1000")
    yield "play: dice"
    roll_typed(player, "wolves")
    yield "play: refused notation"
    page.goto(play + "moves/setting/")
    player.desk.get_by_label("Add dangers").fill("Drowning (Swimming)")
    expect(player.desk).to_contain_text("1 new danger")
    yield "play: the setting"
    page.goto("/tables/?q=wolves")
    with page.expect_event("load"):
        page.get_by_role("link", name="Road").click()
    yield "table"
    player.leave_by("Edit", "link")
    other = player.another_tab()
    other.page.get_by_label("Paste or type it").fill("1-6: " + "Mud and reeds " * 80)
    other.leave_by("Save the changes")
    page.get_by_label("Paste or type it").fill("1-6: Dust")
    player.leave_by("Save the changes")
    expect(page.locator(".conflict pre")).to_be_in_viewport()
    yield "changed in another tab"
    page.goto(other.page.url)
    player.leave_by("Delete", "link")
    yield "delete"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_the_screens_of_tables_and_dice(visit, owner, theme):
    player = visit(owner, color_scheme=theme)
    found = violations(player.page, tour(player))
    assert not found, "\n".join(found)


def test_tables_and_dice_fit_a_phone_and_its_fingers(visit, owner):
    player = visit(owner, **PHONE)
    for screen in tour(player):
        assert player.page.evaluate(WIDEST) <= 390, screen
        assert player.page.locator(TARGETS).evaluate_all(TOO_LOW) == [], screen
        if screen == "play: dice":
            assert player.page.locator(TARGETS).count()
            expect(player.journal.locator(".event summary .upshot").last).to_be_in_viewport()


def test_a_refused_table_is_still_there_after_leaving_it(visit, owner):
    player, text = visit(owner), "1 wolf\n2 bears\n3 foxes"
    player.page.goto("/tables/new/")
    player.page.get_by_label("Paste or type it").fill(text)
    player.leave_by("Preview")
    player.leave_by("Cancel", "link")
    player.page.goto("/tables/new/")
    expect(player.page.get_by_label("Paste or type it")).to_have_value(text)


def test_a_roll_of_any_dice_leaves_an_encounter_waiting_as_it_was(player):
    meet_danger(player)
    choice, blow = player.heading.text_content(), player.waiting.text_content()
    open_dice(player)
    player.desk.get_by_label("My own dice").uncheck()
    with player.answered():
        die(player, "d6").click()
    player.follow("Close")
    expect(player.journal.locator(".from-tray")).to_have_count(1)
    expect(player.heading).to_have_text(choice)
    expect(player.waiting).to_have_text(blow)
    expect(player.next_action).to_have_text("Spend nothing")


def test_typing_on_a_card_outlasts_refusals_real_dice_and_undo(visit, owner):
    player = visit(owner).resume(hero_at(owner, "ready"))
    title, rolls = player.desk.get_by_label("The scene’s title"), player.journal.locator(".from-tray, .from-table")

    def expect_the_title():
        player.follow("New scene")
        expect(title).to_have_value("Pier Nine")

    title.fill("Pier Nine")
    open_dice(player)
    roll_typed(player, "wolves")
    player.follow("Close")
    expect_the_title()

    open_dice(player)
    player.use_own_dice()
    for notation in ("wolves", "2d6"):
        roll_typed(player, notation)
    player.throw("3 9", "3 4")
    expect(rolls).to_contain_text("= 7")
    player.press("Undo the roll")
    expect(rolls).to_have_count(0)
    player.press("Open it again", player.waiting)
    expect(player.desk.get_by_label("Dice", exact=True)).to_have_value("2d6")
    player.follow("Close")
    expect_the_title()

    open_tables(player)
    player.press(re.compile("^Pin Place$"))
    player.press("Place", player.sides())
    player.throw("7")
    expect(rolls).to_have_count(1)
    expect_the_title()


def test_quick_taps_each_roll_in_their_order(player):
    open_dice(player)
    with player.slow_answer() as start:
        start(die(player, "d6").dblclick)
        die(player, "d20").click()
        die(player, "d8").click()
    expect(player.journal.locator(".from-tray .notation")).to_have_text(["1d6", "1d6", "1d20", "1d8"])
    expect(player.desk.locator(".notice")).to_have_count(0)


def test_any_dice_are_rolled_by_keyboard(player):
    player.key("Alt+r")
    player.page.keyboard.type("3d1+4")
    player.page.keyboard.press("Tab")
    player.page.keyboard.type("Wits")
    player.key("Enter")
    expect(player.page.locator("#announcer")).to_contain_text("Wits: 3d1+4 = 7")
    expect(player.desk.get_by_label("Dice", exact=True)).to_have_value("")
    again = die(player, "Wits: 3d1+4")
    again.focus()
    player.key("Enter")
    expect(player.journal.locator(".from-tray")).to_have_count(2)
    expect(again).to_be_focused()


def test_a_table_is_added_pinned_and_rolled_without_javascript(visit, owner):
    player = visit(owner, java_script_enabled=False)
    player.page.goto("/tables/new/")
    player.page.get_by_label("Paste or type it").fill("Sky\n\n1 Rain\n2 Rain")
    player.leave_by("Preview")
    player.leave_by("Save this table")
    fate.begin(player)
    open_tables(player)
    player.press("Pin Sky")
    player.press("Sky", player.sides())
    expect(player.journal.locator(".reading")).to_have_text("Rain")
    open_dice(player)
    roll_typed(player, "2d1")
    expect(player.journal.locator(".from-tray")).to_contain_text("= 2")


def test_a_die_and_a_pinned_table_stay_under_the_pointer_as_they_are_rolled(visit, owner):
    player = visit(owner).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    open_tables(player)
    player.press(re.compile("^Pin Place$"))
    open_dice(player)
    for button in (die(player, "d6"), player.button("Place", player.sides())):
        place = button.bounding_box()
        with player.answered():
            button.click()
        assert button.bounding_box() == place
    expect(player.journal.locator(".from-tray, .from-table")).to_have_count(2)


def test_a_phone_shows_each_roll_above_the_dice_card(visit, owner):
    player = visit(owner, **PHONE).resume(campaign_at(owner, "home"))
    open_dice(player)
    for notation, total in (("2d1", "2"), ("3d1", "3")):
        roll_typed(player, notation)
        newest = player.journal.locator(".upshot").last
        expect(newest).to_have_text(total)
        expect(newest).to_be_in_viewport(ratio=1)
        expect(player.next_action).to_be_in_viewport(ratio=1)
