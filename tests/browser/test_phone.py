from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.browser.postfactum import begin, tour


def test_a_phone_never_scrolls_sideways_and_has_the_next_action_in_view(visit, owner):
    player = visit(**PHONE)
    for screen in tour(player, owner):
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 390, screen
        if screen.startswith("play"):
            expect(player.next_action, screen).to_be_in_viewport(ratio=1)


def test_a_phone_keeps_the_sheet_and_the_contents_in_drawers(visit, owner):
    player = begin(visit(owner, **PHONE))
    player.press("Roll the reason")
    expect(player.sheet).to_be_hidden()
    player.button("Sheet", player.page).tap()
    player.follow("House rules", player.sheet)
    expect(player.sheet).to_be_hidden()
    expect(player.heading).to_have_text("House rules")
    expect(player.heading).to_be_in_viewport()
    player.page.locator(".status [popovertarget=margin-drawer]").tap()
    contents = player.page.locator("#contents")
    contents.get_by_role("link").first.tap()
    expect(contents).to_be_hidden()
    expect(player.journal.locator("textarea:focus")).to_be_in_viewport()
