"""The odds under the text box are the chosen oracle's, and follow it without a reload."""

from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.games.anygame.rules.oracles import WIDEST
from tests.helpers.anygame_stages import blank


def test_the_odds_follow_the_oracle_its_counter_and_undo(visit, owner):
    player = visit(owner, **PHONE).resume(blank(owner))
    odds = player.page.locator("#odds button")
    player.more("Choose the oracle")
    player.desk.get_by_text("A grid that I paste").click()
    player.desk.get_by_label("The grid").fill(WIDEST)
    player.desk.get_by_label("The counter to follow").select_option("new")
    player.press("Use this oracle")
    player.box.fill("Is the door shut?")
    expect(odds).to_have_count(11)
    assert odds.evaluate_all(
        "(all) => all.every((each) => each.offsetHeight >= 44 && each.scrollWidth <= each.clientWidth)"
    )
    player.box.press("Tab")
    expect(player.page.locator(":focus")).to_have_text("Toss-up 50%")
    player.page.keyboard.press("ArrowRight")
    player.key("Enter")
    expect(player.journal.locator(".event summary").last).to_contain_text("Is the door shut? Leaning yes")
    player.box.fill("/chaos +1")
    player.key("Enter")
    expect(odds.nth(5)).to_have_text("Toss-up 58%")
    for _ in range(3):
        player.box.fill("")
        player.press("Undo")
    expect(odds.locator("b")).to_have_text(["Terrible", "Poor", "Even", "Good", "Great"])
