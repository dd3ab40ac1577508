import pytest
from playwright.sync_api import expect

from tests.browser import fate
from tests.browser.player import PHONE
from tests.browser.postfactum import tour
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at
from tests.helpers.tab import url

# A link within a sentence is as high as its line.
TARGETS = (
    ":is(#dock, .offered, #sides) :is(a, button, summary, select, label:has(input))"
    ":not(.unseen, .rule-link, .next a, .odds-line a):visible"
)
# The play screen hides what overflows it, so its scrollers are measured too.
WIDEST = (
    """Math.max(...[...document.querySelectorAll("html, body, #story, .desk, #sides")].map(each => each.scrollWidth))"""
)
TOO_LOW = "all => all.filter(each => each.getBoundingClientRect().height < 43.5).map(each => each.textContent.trim())"


def tap(player, name, role="button", within=None):
    with player.answered():
        (within or player.desk).get_by_role(role, name=name).tap()


def expect_the_way_on_in_view(player, screen):
    """A long card opens at its head, with its button at its end. Anything else shows its buttons at once."""
    if player.desk.locator(".docked").count():
        expect(player.desk.locator(".bar"), screen).to_be_in_viewport(ratio=1)
    elif player.desk.locator(".short").count():
        buttons = player.desk.locator(".primary, .odds, .skill-keys, .put-away").all()
        assert buttons, screen
        for button in buttons:
            expect(button, screen).to_be_in_viewport(ratio=1)
    else:
        expect(player.heading, screen).to_be_in_viewport(ratio=1)
        player.desk.locator(".long").evaluate("card => card.scrollTo(0, card.scrollHeight)")
        expect(player.desk.locator(".bar"), screen).to_be_in_viewport(ratio=1)
    assert player.desk.locator(".bar").bounding_box()["height"] < 844 / 4, screen


def test_a_phone_never_scrolls_sideways_and_has_the_next_action_in_view(visit, owner):
    player = visit(**PHONE)
    for screen in tour(player, owner):
        assert player.page.evaluate(WIDEST) <= 390, screen
        if screen.startswith("play"):
            expect_the_way_on_in_view(player, screen)


@pytest.mark.journey
def test_an_expedition_is_played_and_written_by_touch(visit, owner):
    player = visit(owner, **PHONE)
    player.page.goto(url("play", campaign_at(owner, "home")))
    player.button("More").tap()
    tap(player, "Use my own dice", "menuitem", player.dock)
    for opener, move, throws in (
        (None, "Roll the reason", ["1"]),
        ("Plan the expedition", "Roll the number", ["1"]),
        (None, "Set out", ["6", "2"]),
        (None, "Face the danger", ["4 4"]),
        (None, "Arrive", []),
        (None, "Come home", ["1 1 1 1"]),
    ):
        if opener:
            tap(player, opener, "link")
        tap(player, move)
        for faces in throws:
            player.page.keyboard.type(faces)
            tap(player, "Use th")
        # It would bring the keyboard up over the story.
        expect(player.box).not_to_be_focused()
    player.box.tap()
    player.page.keyboard.type("Home.")
    tap(player, "Save", within=player.dock)
    expect(player.journal).to_contain_text("Homecoming")
    expect(player.notes).to_have_text(["Home."])


def test_a_phone_keeps_the_sides_in_a_drawer(visit, owner):
    player = visit(owner, **PHONE).resume(campaign_at(owner, "home"))
    player.press("Roll the reason")
    expect(player.side).to_be_hidden()
    player.button("Sheet", player.page).tap()
    tap(player, "Open the sheet", "link", player.side)
    expect(player.side).to_be_hidden()
    tap(player, "House rules", "link")
    expect(player.heading).to_have_text("House rules")
    expect(player.heading).to_be_in_viewport()


def test_a_phone_reaches_what_is_unwritten_from_more(visit, owner):
    player = visit(owner, **PHONE).resume(campaign_at(owner, "home"))
    player.press("Roll the reason")
    player.button("More").tap()
    player.button("Show all", player.dock).tap()
    with player.page.expect_event("load"):
        player.dock.get_by_role("menuitem", name="Catch up on the unwritten").tap()
    expect(player.editor).to_be_in_viewport()


def test_fate_solo_fits_a_phone_and_its_fingers(visit, owner):
    player = visit(owner, **PHONE)
    too_low = {}
    for screen in fate.tour(player):
        assert player.page.evaluate(WIDEST) <= 390, screen
        if screen.startswith("play"):
            expect_the_way_on_in_view(player, screen)
            assert player.page.locator(TARGETS).count(), screen
        too_low |= dict.fromkeys(player.page.locator(TARGETS).evaluate_all(TOO_LOW), screen)
    assert not too_low, "\n".join(f"{screen}: {name}" for name, screen in too_low.items())


def test_a_long_answer_its_offers_and_the_dock_are_all_in_view(visit, owner):
    player = visit(owner, **PHONE).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "0+-0", "+++0", "15", "0-00")
    expect(player.journal.locator(".event summary").last).to_be_in_viewport(ratio=1)
    expect(player.offers.get_by_role("link", name="Take the compel")).to_be_in_viewport(ratio=1)
    expect(player.desk.get_by_role("link", name="Roll", exact=True)).to_be_in_viewport(ratio=1)


def test_a_conflict_puts_the_heros_stress_in_the_status_line(visit, owner):
    player = visit(owner, **PHONE).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    fate.begin_conflict(player, "Dock thugs", count=3)
    player.button("More").tap()
    expect(player.dock.get_by_role("menuitem", name="Concede, for")).to_be_in_viewport(ratio=1)
    player.page.keyboard.press("Escape")
    fate.use(player, "Fight", "Defend", "0000", "0000")
    player.press("Let it stand")
    player.press("Absorb it")
    expect(player.page.locator("#status .ticked")).to_have_text("2 (ticked)")
    assert player.page.locator("#status").evaluate("line => line.scrollWidth <= line.clientWidth")


def test_a_card_opened_under_a_long_answer_comes_wholly_into_view(visit, owner):
    player = visit(owner, **PHONE).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    fate.ask(player, "Is the watchman here?", "0+-0", "+++0", "15", "0-00")
    fate.from_sheet(player, "End it")
    expect(player.button("Abandoned")).to_be_in_viewport(ratio=1)
    expect(player.desk).to_be_in_viewport(ratio=1)


def test_the_first_tap_after_writing_reaches_what_was_under_the_finger(visit, owner):
    player = visit(owner, **PHONE).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    player.box.tap()
    player.page.keyboard.type("Rain.")
    # By its place, which must not change as the box loses the focus.
    place = player.desk.get_by_role("link", name="Roll", exact=True).bounding_box()
    player.page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    expect(player.heading).to_have_text("Roll a skill")


def test_a_reroll_brings_its_dice_into_view(visit, owner):
    player = visit(owner, **PHONE).resume(hero_at(owner, "ready"))
    fate.begin_scene(player, "Pier Nine")
    fate.roll(player, "Lore", "----")
    player.follow("Invoke")
    player.desk.get_by_label("My own dice").uncheck()
    reroll = player.desk.locator("li", has_text="Raised over").get_by_role("button", name="Reroll").first
    reroll.evaluate("button => button.scrollIntoView()")
    with player.answered():
        reroll.tap()
    expect(player.page.locator("#status")).to_contain_text("Fate points 3")
    expect(player.waiting.locator(".dice")).to_be_in_viewport(ratio=1)


def test_the_rest_of_the_campaign_is_reached_from_the_menu(visit, owner):
    player = visit(owner, **PHONE).resume(campaign_at(owner, "home"))
    player.button("Menu", player.page).tap()
    player.page.get_by_role("navigation", name="Main").get_by_role("link", name="Share").tap()
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Share the story")
