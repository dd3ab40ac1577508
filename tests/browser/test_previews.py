"""Figures that follow the fields, without making a step."""

from playwright.sync_api import expect

from campaigns.journal.models import Step
from tests.browser.player import is_preview
from tests.browser.postfactum import meet_danger, open_plan


def test_the_builder_counts_levels_as_they_are_placed(player):
    player.more("Level up, recruit or retire")
    player.follow("Recruit someone")
    level = player.desk.get_by_role("spinbutton", name="Getting lost")
    level.fill("6")
    expect(player.desk).to_contain_text("6 of 6 placed")
    expect(level).to_be_focused()
    player.button("One more: Starving").click()
    expect(player.desk).to_contain_text("7 of 6 placed: take 1 off")


def test_the_plan_warns_of_a_table_with_no_uncovered_row(player):
    open_plan(player)
    player.desk.get_by_role("checkbox", name="uncovered", checked=True).first.click()
    expect(player.desk).to_contain_text("At least one row must be a danger in which nobody has expertise")


def test_spending_by_hand_shows_its_result_first(player):
    meet_danger(player)
    steps = Step.objects.count()
    player.more("Spend Resources by hand")
    player.desk.get_by_role("spinbutton").first.fill("2")
    expect(player.desk).to_contain_text("That spends 2 Resources")
    assert Step.objects.count() == steps
    player.press("Spend as shown")
    expect(player.journal).to_contain_text("pays 2 Resources")


def test_a_preview_overtaken_by_its_own_step_is_dropped(player):
    open_plan(player)
    with player.slow_answer(is_preview) as start:
        start(player.desk.locator("#risk-2").check)
        player.button("Roll the number").click()
        expect(player.next_action).to_have_text("Set out")
    player.page.evaluate("new Promise(requestAnimationFrame)")
    expect(player.desk).not_to_contain_text("already moved on")
    expect(player.next_action).to_have_text("Set out")
    expect(player.banner.locator("[data-trouble]:visible")).to_have_count(0)
    expect(player.box).to_be_focused()


def test_the_risk_can_be_chosen_with_the_arrow_keys(player):
    open_plan(player)
    player.desk.locator("#risk-1").focus()
    for _ in range(2):
        with player.page.expect_response(lambda response: is_preview(response.request)):
            player.page.keyboard.press("ArrowDown")
        expect(player.desk.locator("#preview[aria-busy]")).to_have_count(0)
    expect(player.desk.locator("#risk-3")).to_be_focused()
    player.key("Control+Enter")
    expect(player.journal).to_contain_text("at a multiplier of 9")
