"""The oracle in the margin, which must not disturb the game on the desk."""

import pytest
from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.postfactum import meet_danger


def ask_from_margin(player, question, *throws):
    player.margin.get_by_label("Ask the oracle").fill(question)
    player.margin.get_by_role("checkbox", name="My own dice").set_checked(bool(throws))
    player.press("Good" if not throws else "Even", player.margin)
    player.throw(*throws)


@pytest.mark.parametrize("throws", [(), ("+000", "0000")], ids=["rolled", "real dice"])
def test_a_half_filled_spending_survives_a_question(player, throws):
    meet_danger(player)
    player.desk.get_by_text("Spend by hand").click()
    amount = player.desk.get_by_role("spinbutton").first
    amount.fill("2")
    expect(player.desk).to_contain_text("That spends 2 Resources")
    sheet = player.sheet.text_content()
    ask_from_margin(player, "Does the rope hold?", *throws)
    expect(player.journal.locator(".answer")).to_contain_text("Does the rope hold?")
    expect(player.margin.get_by_label("Ask the oracle")).to_have_value("")
    expect(player.offers.get_by_role("link", name="compel")).to_have_count(0)
    expect(player.sheet).to_have_text(sheet)
    expect(amount).to_have_value("2")
    player.press("Spend as shown")
    expect(player.journal).to_contain_text("pays 2 Resources")


def test_a_half_filled_spending_survives_four_blanks(player):
    meet_danger(player)
    player.desk.get_by_text("Spend by hand").click()
    amount = player.desk.get_by_role("spinbutton").first
    amount.fill("2")
    expect(player.desk).to_contain_text("That spends 2 Resources")
    ask_from_margin(player, "Does the rope hold?", "0000")
    player.press("No, but", player.offers)
    player.throw("0000", "0000")
    expect(player.journal.locator(".answer")).to_contain_text("four blanks, so you chose")
    expect(amount).to_have_value("2")


def test_four_blanks_wait_across_a_reload(visit, owner):
    player = fate.begin(visit(owner))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the door locked?", "0000")
    player.page.reload()
    expect(player.offers).to_contain_text("Is the door locked?")
    expect(player.offers.get_by_role("button")).to_have_count(2)
    expect(player.button("Yes, but", player.offers)).to_be_in_viewport(ratio=1)
    expect(player.journal.locator(".answer")).to_have_count(0)
    player.press("Yes, but", player.offers)
    player.throw("0000", "0000")
    expect(player.journal.locator(".said")).to_contain_text("Yes, but something goes badly wrong")
    expect(player.offers.get_by_role("button")).to_have_count(0)


def test_a_follow_up_links_to_the_answer_that_raised_it(visit, owner):
    player = fate.begin(visit(owner))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "+000", "0000")
    player.follow("Ask a follow-up", player.offers)
    fate.ask(player, "Is he drunk?", "++00")
    first, second = player.journal.locator(".answer").first, player.journal.locator(".answer").nth(1)
    link = second.get_by_role("link", name="Is the watchman here?")
    expect(link).to_have_attribute("href", f"#{first.get_attribute('id')}")
