"""How soon a newcomer rolls, and how soon the dice move."""

import re

import pytest
from playwright.sync_api import expect

from tests import PASSWORD
from tests.helpers.stages import campaign_at

MAX_CLICKS = 6

# What tumbles, in sight, as the frame after the next click is about to be drawn.
WATCH_NEXT_FRAME = """() => {
  window.moving = new Promise((resolve) => addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    requestAnimationFrame(() => resolve(
      button.getAnimations({ subtree: true })
        .filter((each) => each.animationName === "tumble" && each.playState === "running")
        .filter((each) => each.effect.target.checkVisibility({ opacityProperty: true })).length
    ));
  }, { capture: true, once: true }));
}"""
TUMBLING = "document.getAnimations().filter((each) => each.animationName === 'tumble').length"


@pytest.mark.parametrize(
    ("choices", "moves"),
    [([], ["Roll their Resources"]), (["Fate Solo"], ["Begin the scene", "Inspire"])],
    ids=["Post Factum", "Fate"],
)
def test_a_newcomer_rolls_within_six_clicks_of_the_front_page(visit, choices, moves):
    player, clicks = visit(), []
    page = player.page
    page.expose_function("countClick", lambda: clicks.append(page.url))
    page.add_init_script("addEventListener('pointerdown', () => countClick(), true)")
    page.goto("/")
    player.leave_by("Start a journal", "link")
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Newcomer")
    page.keyboard.press("Tab")
    page.keyboard.type(PASSWORD)
    player.leave_by("Sign up")
    for choice in choices:
        page.get_by_role("radio", name=choice).click()
    player.leave_by("Begin")
    for move in moves:
        expect(player.journal.locator(".die")).to_have_count(0)
        player.press(move)
    expect(player.journal.locator(".die").first).to_be_visible()
    assert len(clicks) == 3 + len(choices) + len(moves) <= MAX_CLICKS, clicks


def rollers(player):
    """Yields each kind of button that rolls, once it is on the screen."""
    yield "dock", player.button("Roll the reason")
    player.follow("Dice and tables", player.sides())
    yield "dice card", player.button("d20")
    player.follow("Tables")
    player.press(re.compile("^Pin Place$"))
    player.follow("Close")
    yield "pinned table", player.button("Place", player.sides())
    # At these odds, no answer waits to be chosen.
    player.follow("Ask", exact=True)
    yield "odds on the card", player.button("Good")
    player.box.fill("Is it dawn?")
    yield "odds in the box", player.button("Good", player.dock)


@pytest.mark.parametrize(("motion", "dice"), [("no-preference", 1), ("reduce", 0)])
def test_a_die_tumbles_from_the_frame_after_the_click_until_the_answer(visit, owner, motion, dice):
    player = visit(owner, reduced_motion=motion).resume(campaign_at(owner, "home"))
    page = player.page
    for roll, button in rollers(player):
        page.evaluate(WATCH_NEXT_FRAME)
        with player.slow_answer() as start:
            start(button.click)
            assert page.evaluate("window.moving") == dice, roll
            assert page.evaluate(TUMBLING) == dice, roll
        assert page.evaluate(TUMBLING) == 0, roll


def test_a_roll_that_is_dropped_behind_another_stops_tumbling(visit, owner):
    player = visit(owner, reduced_motion="no-preference").resume(campaign_at(owner, "home"))
    player.more("Roll on a table")
    player.press(re.compile("^Pin Place$"))
    player.follow("Dice and tables", player.sides())
    player.desk.get_by_label("Dice", exact=True).fill("wolves")
    with player.slow_answer() as start:
        start(player.next_action.click)
        player.button("Place", player.sides()).click()
        assert player.page.evaluate(TUMBLING) == 2
    expect(player.desk.locator(".error")).to_be_visible()
    expect(player.journal.locator(".from-table")).to_have_count(0)
    assert player.page.evaluate(TUMBLING) == 0
