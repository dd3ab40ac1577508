from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.player import PHONE
from tests.browser.postfactum import begin, tour

# A link within a sentence is as high as its line.
TARGETS = ":is(#desk, #offers) :is(a, button, summary, select, label:has(input)):not(.unseen, .rule-link):visible"
TOO_LOW = "all => all.filter(each => each.getBoundingClientRect().height < 43.5).map(each => each.textContent)"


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


def test_fate_solo_fits_a_phone_and_its_fingers(visit, owner):
    player = visit(owner, **PHONE)
    for screen in fate.tour(player):
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 390, screen
        if screen.startswith("play"):
            expect(player.next_action, screen).to_be_in_viewport(ratio=1)
            assert player.desk.locator(".bar").bounding_box()["height"] < 844 / 4, screen
            assert player.page.locator(TARGETS).evaluate_all(TOO_LOW) == [], screen


def test_the_pinned_bar_leads_to_the_offers_below_a_long_answer(visit, owner):
    player = fate.begin(visit(owner, **PHONE))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "0+-0", "+++0", "15", "0-00")
    compel = player.offers.get_by_role("link", name="Take up the compel")
    expect(player.journal.locator(".said")).to_be_in_viewport(ratio=1)
    expect(compel).not_to_be_in_viewport()
    player.desk.get_by_role("link", name="More that you can do").tap()
    expect(compel).to_be_in_viewport(ratio=1)
    expect(player.desk.get_by_role("link", name="Roll", exact=True)).to_be_in_viewport(ratio=1)


def test_a_conflict_puts_the_heros_stress_in_the_status_line(visit, owner):
    player = fate.begin(visit(owner, **PHONE))
    fate.begin_scene(player, "Pier Nine")
    player.follow("Conflict")
    fate.name_foe(player, "Dock thugs", count=3)
    player.press("Begin the conflict")
    expect(player.button("Concede")).to_be_in_viewport(ratio=1)
    fate.use(player, "Fight", "Defend", "0000", "0000")
    player.press("Let it stand")
    player.press("Absorb it")
    expect(player.page.locator("#status .ticked")).to_have_text("2 (ticked)")
    assert player.page.locator("#status").evaluate("line => line.scrollWidth <= line.clientWidth")


def test_a_card_opened_under_the_pinned_bar_comes_wholly_into_view(visit, owner):
    player = fate.begin(visit(owner, **PHONE))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "0+-0", "+++0", "15", "0-00")
    expect(player.way_down).to_be_in_viewport(ratio=1)
    fate.from_sheet(player, "End it")
    expect(player.desk.locator(".bar")).to_have_css("position", "sticky")
    expect(player.desk).to_be_in_viewport(ratio=1)


def test_the_first_tap_after_writing_reaches_what_was_under_the_finger(visit, owner):
    player = fate.begin(visit(owner, **PHONE))
    fate.begin_scene(player, "Pier Nine")
    player.newest_box.tap()
    player.page.keyboard.type("Rain.")
    tab = player.desk.get_by_role("link", name="Roll", exact=True)
    # At the screen's foot, where the bar comes back as the box loses the focus.
    tab.evaluate("tab => scrollBy(0, tab.getBoundingClientRect().bottom - innerHeight + 60)")
    place = tab.bounding_box()
    player.page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    expect(player.heading).to_have_text("Roll a skill")


def test_a_reroll_brings_its_dice_into_view(visit, owner):
    player = fate.begin(visit(owner, **PHONE))
    fate.begin_scene(player, "Pier Nine")
    player.follow("Roll", exact=True)
    fate.use(player, "Lore", "Roll", "----")
    player.desk.get_by_label("My own dice").uncheck()
    reroll = player.desk.locator("li", has_text="Raised over").get_by_role("button", name="Reroll").first
    reroll.evaluate("button => button.scrollIntoView()")
    with player.answered():
        reroll.tap()
    expect(player.desk.locator(".side .sum .dice")).to_be_in_viewport(ratio=1)


def test_the_rest_of_the_campaign_is_reached_from_the_sheet(visit, owner):
    player = begin(visit(owner, **PHONE))
    player.button("Sheet", player.page).tap()
    player.page.locator("#sheet-drawer").get_by_role("link", name="Share").tap()
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Share the log")
