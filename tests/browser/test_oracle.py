"""The oracle's card, which must not disturb the game's own move."""

import pytest
from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.postfactum import meet_danger
from tests.helpers.fate_stages import hero_at


def spend_by_hand(player):
    player.more("Spend Resources by hand")
    return player.desk.get_by_role("spinbutton").first


def begin_spending(player):
    meet_danger(player)
    spend_by_hand(player).fill("2")
    expect(player.desk).to_contain_text("That spends 2 Resources")


def ask(player, question, *throws):
    """Straight from whatever card is open."""
    player.key("Alt+o")
    player.desk.get_by_label("A question with").fill(question)
    player.desk.get_by_label("My own dice").set_checked(bool(throws))
    player.press("Even" if throws else "Good")
    player.throw(*throws)


@pytest.mark.parametrize("throws", [(), ("+000", "0000")], ids=["rolled", "real dice"])
def test_a_half_filled_spending_survives_a_question(player, throws):
    begin_spending(player)
    side = player.side.text_content()
    ask(player, "Does the rope hold?", *throws)
    expect(player.journal.locator(".answer")).to_contain_text("Does the rope hold?")
    expect(player.offers.get_by_text("compel")).to_have_count(0)
    expect(player.side).to_have_text(side)
    player.key("Alt+o")
    expect(player.desk.get_by_label("A question with")).to_have_value("")
    player.follow("Close")
    expect(spend_by_hand(player)).to_have_value("2")
    player.press("Spend as shown")
    expect(player.journal).to_contain_text("pays 2 Resources")


def test_a_half_filled_spending_survives_four_blanks(player):
    begin_spending(player)
    ask(player, "Does the rope hold?", "0000")
    player.press("your way")
    player.throw("0000", "0000")
    expect(player.journal.locator(".answer")).to_contain_text("four blanks, so you chose")
    expect(spend_by_hand(player)).to_have_value("2")


def test_four_blanks_wait_across_a_reload(visit, owner):
    player = visit(owner).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the door locked?", "0000")
    player.page.reload()
    expect(player.waiting).to_contain_text("Is the door locked?")
    expect(player.desk.locator(".bar .offer")).to_have_count(2)
    expect(player.button("badly wrong")).to_be_in_viewport(ratio=1)
    expect(player.journal.locator(".answer")).to_have_count(0)
    player.press("badly wrong")
    player.throw("0000", "0000")
    expect(player.journal.locator(".said")).to_contain_text("Yes, but something goes badly wrong")
    expect(player.desk.locator(".bar .offer")).to_have_count(0)


def test_a_follow_up_links_to_the_answer_that_raised_it(visit, owner):
    player = visit(owner).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "+000", "0000")
    player.journal.locator("summary", has_text="Is the watchman here?").click()
    player.follow("Follow it up", player.offers)
    fate.ask(player, "Is he drunk?", "++00")
    first, second = player.journal.locator(".answer").first, player.journal.locator(".answer").nth(1)
    player.journal.locator("summary", has_text="Is he drunk?").click()
    link = second.get_by_role("link", name="Is the watchman here?")
    expect(link).to_have_attribute("href", f"#{first.get_attribute('id')}")
