"""A card below the fold is led to, and its button is not pressed unseen."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Step
from tests.browser import fate
from tests.browser.player import LAPTOP, PHONE
from tests.browser.postfactum import begin
from tests.web.fate_stages import hero_at
from tests.web.tab import url


@pytest.fixture(params=[LAPTOP, PHONE, LAPTOP | {"reduced_motion": "no-preference"}], ids=["laptop", "phone", "smooth"])
def player(request, visit, owner):
    return begin(visit(owner, **request.param))


def go_down(player, words, button):
    steps = Step.objects.count()
    expect(player.way_down).to_have_text(words)
    expect(player.way_down).to_be_focused()
    expect(player.way_down).to_be_in_viewport(ratio=1)
    expect(player.desk.locator(".way-down .undo")).to_be_in_viewport(ratio=1)
    player.page.keyboard.press("Enter")
    expect(player.button(button)).to_be_in_viewport(ratio=1)
    expect(player.heading).to_be_in_viewport()
    expect(player.way_down).to_have_count(0)
    assert Step.objects.count() == steps


def test_the_plan_a_death_and_the_levelling_are_each_seen_before_play_goes_on(player):
    player.roll("Roll the reason", "1")
    go_down(player, "On to the plan", "Roll the number")
    expect(player.page.locator("#risk-1")).to_be_focused()
    player.roll("Roll the number", "1")
    player.roll("Roll the route", "4", "3")
    player.roll("Face the danger", "6 6 6")
    player.press("Spend nothing")
    expect(player.journal.locator(".writer[open]")).to_contain_text("Write an epitaph")
    expect(player.newest_box).to_be_in_viewport()
    go_down(player, "Go on without them", "Come home")
    player.roll("Come home", "1 1 1")
    go_down(player, "On to the levelling", "Roll the reason")


def test_a_wipes_ending_is_reached_from_above_its_graves(player):
    player.roll("Roll the reason", "1")
    player.roll("Roll the number", "1")
    player.roll("Roll the route", "4", "5")
    player.roll("Face the danger", "6 6 6 6 6")
    player.press("Spend nothing")
    go_down(player, "On to the ending", "Raise a new party")
    expect(player.journal.get_by_text("how long do they wait?")).to_be_in_viewport(ratio=1)


def test_a_card_with_nothing_to_choose_pins_its_own_bar_under_the_journal(visit, owner):
    player = begin(visit(owner, viewport={"width": 1280, "height": 500}))
    player.page.evaluate("scrollTo(0, 0)")
    expect(player.heading).not_to_be_in_viewport()
    expect(player.button("Roll the reason")).to_be_in_viewport(ratio=1)
    bar, journal = player.desk.locator(".bar").bounding_box(), player.journal.bounding_box()
    assert (bar["x"], bar["width"]) == pytest.approx((journal["x"], journal["width"]), abs=1)


def test_a_rolls_skill_and_opposition_are_said_beside_its_button(visit, owner):
    player = fate.begin(visit(owner))
    echo = player.desk.locator(".echo")
    fate.begin_scene(player, "Pier Nine")
    player.follow("Roll", exact=True)
    player.desk.get_by_role("radio", name="Notice").check()
    player.desk.get_by_label("How strong?").select_option("4")
    expect(echo).to_have_text("Notice +4 against Great (+4)")
    player.follow("Conflict")
    fate.name_foe(player, "Thugs", count=3)
    player.press("Begin the conflict")
    expect(echo).to_have_text("Fight +1 against Thugs, a mob of 3, at +3")


def test_a_second_tap_on_the_way_down_presses_nothing(visit, owner):
    player = begin(visit(owner, **PHONE))
    player.press("Roll the reason")
    steps, place = Step.objects.count(), player.way_down.bounding_box()
    tap = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    # Both in one script, so that a slow machine cannot part them.
    pressed = player.page.evaluate(
        """([x, y]) => [1, 2].map(() => {
          const target = document.elementFromPoint(x, y);
          const click = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
          target.dispatchEvent(new MouseEvent("click", click));
          return target.textContent;
        })""",
        tap,
    )
    player.idle()
    assert (pressed, Step.objects.count()) == (["On to the plan", "Roll the number of dangers"], steps)


def test_a_laptop_keeps_the_next_action_in_view_while_one_writes(visit, owner):
    player = begin(visit(owner))
    player.press("Roll the reason")
    player.newest_box.fill("The well")
    player.way_down.click()
    expect(player.button("Roll the number")).to_be_in_viewport(ratio=1)


def test_a_contest_keeps_its_skill_from_one_exchange_to_the_next(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", hero_at(owner, "contest")))
    fate.use(player, "Notice", "Roll the exchange", "0000", "0000")
    player.press("Let it stand")
    expect(player.desk.locator(".echo")).to_have_text("Notice +4 against Fair (+2)")
