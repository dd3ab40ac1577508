"""The library, and rolls from the margin, which must leave the desk as it was."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.player import PHONE
from tests.browser.postfactum import begin, meet_danger
from tests.browser.test_look import violations
from tests.browser.test_phone import TARGETS, TOO_LOW

ROAD = "Road\n\n1-2 [[2d6]] wolves\n2-3 A cart of [[Goods]]\n5-6 " + "o" * 120
SEVERAL = b"# Goods\n\n1. Salt\n2. Iron\n\n# Loop\n\n1. [[Loop]]\n2. More [[Loop]]\n\nCredit: Ada Quill\n"


def margin(player):
    if player.margin.is_hidden():
        player.page.locator(".status [popovertarget=margin-drawer]").click()
    return player.margin


def tray_button(player, name):
    return margin(player).locator("#tray").get_by_role("button", name=name, exact=True)


def roll_typed(player, notation):
    margin(player).get_by_label("Dice to roll").fill(notation)
    player.key("Enter")


def tour(player):
    """Stops at each screen of the library and the tray, and yields its name."""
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
    begin(player)
    player.follow("Roll or pin a table", margin(player))
    player.press("Pin Road")
    with player.answered():
        player.desk.get_by_role("button", name="Loop", exact=True).click()
    expect(player.desk.locator(".error")).to_be_in_viewport()
    yield "play: tables"
    player.press("Road", margin(player))
    roll_typed(player, "4d6kh3, 30d6!, 4dF, d1000")
    yield "play: tray"
    roll_typed(player, "wolves")
    yield "play: refused notation"
    page.goto(page.url.partition("#")[0] + "moves/danger-list/")
    player.desk.get_by_label("One danger a line").fill("Drowning (Swimming)")
    expect(player.desk).to_contain_text("1 new danger")
    yield "play: danger list"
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
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 390, screen
        assert player.page.locator(f"{TARGETS}, #tray button:visible").evaluate_all(TOO_LOW) == [], screen
        if screen == "play: tray":
            expect(player.margin.locator(".last-roll")).to_be_in_viewport()


def test_leaving_a_refused_table_asks_first(visit, owner):
    player = visit(owner)
    player.page.goto("/tables/new/")
    player.page.get_by_label("Paste or type it").fill("1 wolf\n2 bears\n3 foxes")
    player.leave_by("Preview")
    asked = []
    player.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    player.leave_by("Cancel", "link")
    assert asked == ["beforeunload"]


def test_a_margin_roll_leaves_an_encounter_folded_as_it_was(player):
    meet_danger(player)
    player.margin.get_by_role("checkbox", name="My own dice").uncheck()
    for button in ("Spend nothing", "Spend as shown"):
        with player.answered():
            tray_button(player, "d6").click()
        expect(player.next_action).to_have_text(button)
        player.desk.get_by_text("Spend by hand").click()
    expect(player.journal.locator(".from-tray")).to_have_count(2)


def test_typing_on_the_desk_outlasts_refusals_real_dice_and_undo(visit, owner):
    player = fate.begin(visit(owner))
    title, rolls = player.desk.get_by_label("The scene’s title"), player.journal.locator(".from-tray, .from-table")
    title.fill("Pier Nine")
    roll_typed(player, "wolves")
    player.follow("Cancel")
    expect(title).to_have_value("Pier Nine")

    player.margin.get_by_role("checkbox", name="My own dice").check()
    for notation in ("wolves", "d8", "2d6"):
        roll_typed(player, notation)
    player.throw("3 9", "3 4")
    expect(rolls).to_contain_text("= 7")
    expect(title).to_have_value("Pier Nine")
    player.press("Undo the roll")
    expect(rolls).to_have_count(0)
    expect(player.desk.get_by_label("Dice", exact=True)).to_have_value("2d6")
    player.follow("Cancel")
    expect(title).to_have_value("Pier Nine")

    player.follow("Roll or pin a table", player.margin)
    player.press("Pin Place")
    player.press("Place", player.margin)
    player.throw("7")
    expect(rolls).to_have_count(1)
    expect(title).to_have_value("Pier Nine")


def test_quick_taps_each_roll_in_their_order(player):
    with player.slow_answer() as start:
        start(tray_button(player, "d6").dblclick)
        tray_button(player, "d20").click()
        tray_button(player, "d8").click()
    expect(player.journal.locator(".from-tray .notation")).to_have_text(["1d6", "1d6", "1d20", "1d8"])
    expect(player.desk.locator(".notice")).to_have_count(0)


def test_the_tray_by_keyboard(player):
    player.page.keyboard.press("Alt+r")
    player.page.keyboard.type("3d1+4")
    player.page.keyboard.press("Tab")
    player.page.keyboard.type("Wits")
    player.key("Enter")
    expect(player.page.locator("#announcer")).to_contain_text("Wits: 3d1+4 = 7")
    expect(player.margin.get_by_label("Dice to roll")).to_have_value("")
    again = tray_button(player, "Wits: 3d1+4")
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
    player.follow("Roll or pin a table", player.margin)
    player.press("Pin Sky")
    player.press("Sky", player.margin)
    expect(player.journal.locator(".reading")).to_have_text("Rain")
    roll_typed(player, "2d1")
    expect(player.journal.locator(".from-tray")).to_contain_text("= 2")


def test_the_tray_stays_under_the_pointer_as_the_desk_comes_into_view(visit, owner):
    player = fate.begin(visit(owner))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "0+-0", "+++0", "15", "0-00")
    question = player.margin.get_by_label("Ask the oracle")
    expect(question).to_be_visible()
    player.margin.get_by_role("checkbox").uncheck()
    place = tray_button(player, "d6").bounding_box()
    with player.answered():
        tray_button(player, "d6").click()
    expect(player.desk).not_to_have_class(re.compile("out-of-sight|ahead"))
    assert tray_button(player, "d6").bounding_box() == place
    player.sheet.hover()
    expect(question).to_be_hidden()


def test_a_phones_tray_forgets_its_last_roll_after_another_step(visit, owner):
    player = begin(visit(owner, **PHONE))
    roll_typed(player, "2d6")
    expect(player.margin.locator(".last-roll")).to_be_visible()
    player.button("Close", player.margin).click()
    player.press("Roll the reason")
    expect(margin(player).locator(".last-roll")).to_have_count(0)
