"""The story has the screen, and the game's moves keep to their dock."""

import pytest
from playwright.sync_api import expect

from campaigns.play.demo import performing
from campaigns.play.engine import games
from tests.browser import in_view
from tests.browser.player import LAPTOP, PHONE
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at

NARROW = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SCREENS = pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])


@pytest.fixture
def play(visit, owner):
    def play(campaign, **options):
        player = visit(owner, **options)
        player.page.goto(campaign.get_absolute_url(), wait_until="networkidle")
        return player

    return play


def shows_result(player, words, *, choice=False):
    result = player.page.locator("#story :is(.entry, .event):not(.note)").filter(has_text=words).last
    expect(result).to_be_visible()
    assert in_view.is_whole(result)
    assert in_view.share(player.page, "#story") >= 0.5
    assert in_view.share(player.page, "#dock") <= (0.4 if choice else 0.25)
    assert player.desk.locator(".choice").count() == choice
    # A dock that kept its height by scrolling would hide its buttons.
    buttons = player.desk.locator(".bar > :is(a, button):visible").all()
    assert buttons
    assert all(map(in_view.is_whole, buttons))


@pytest.mark.parametrize("game", games.every(), ids=lambda game: game.key)
@pytest.mark.parametrize(("screen", "words"), [(LAPTOP, 60), (PHONE, 40)], ids=["laptop", "phone"])
def test_a_demo_opens_on_its_story(play, owner, game, screen, words):
    page = play(performing.perform(owner, game), **screen).page
    assert in_view.words(page) >= words
    assert 3 < len(in_view.controls(page)) <= 15
    expect(page.locator("textarea:visible")).to_have_count(1)


@SCREENS
def test_every_move_of_an_expedition_shows_its_result(play, owner, screen):
    player = play(campaign_at(owner, "home"), **screen)
    player.roll("Roll the reason", "1")
    shows_result(player, "Expedition 1")
    player.write("They left before the bread was out of the oven. " * 30)
    player.follow("Plan the expedition")
    player.roll("Roll the number", "2")
    shows_result(player, "2 dangers ahead")
    player.roll("Set out", "6 6", "2 3")
    shows_result(player, "Setting out")
    player.roll("Face the danger", "4 4")
    shows_result(player, "danger 1 of 2")
    player.roll("Face the danger", "6 6 6")
    expect(player.heading).to_contain_text("will die unless")
    shows_result(player, "danger 2 of 2", choice=True)
    player.press("Spend nothing")
    shows_result(player, "Corvane is dead")
    shows_result(player, "danger 2 of 2")
    player.press("Arrive")
    shows_result(player, "Arrival")
    player.roll("Come home", "1 1 1")
    shows_result(player, "Homecoming")


@SCREENS
def test_every_move_of_a_conflict_shows_its_result(play, owner, screen):
    player = play(hero_at(owner, "scene"), **screen)
    player.write("The quay was empty, and that was the first wrong thing. " * 30)
    player.follow("Ask", exact=True)
    player.desk.get_by_label("A question with").fill("Is anyone waiting?")
    player.roll("Even", "0000")
    shows_result(player, "four blanks", choice=True)
    player.press("badly wrong")
    player.throw("----", "----")
    shows_result(player, "Is anyone waiting?")
    player.more("Begin a conflict")
    player.desk.get_by_label("Who is it?").fill("Varga")
    player.desk.get_by_label("A named foe").check()
    player.press("Begin the conflict")
    shows_result(player, "Varga", choice=True)
    player.roll("Defend", "---0", "+++0")
    shows_result(player, "Failure", choice=True)
    player.follow("Invoke")
    assert in_view.share(player.page, "#dock") <= 0.4
    with player.answered():
        player.button("+2").first.click()
    shows_result(player, "+ 2", choice=True)
    player.press("Let it stand")
    expect(player.heading).to_contain_text("takes 5 shifts")
    shows_result(player, "Failure", choice=True)
    player.desk.get_by_label("Name the mild").fill("Cracked rib")
    player.press("Absorb it")
    shows_result(player, "Cracked rib", choice=True)
    player.more("Concede")
    shows_result(player, "onced")


@SCREENS
def test_the_usual_moves_take_two_presses_at_most(play, owner, screen):
    player = play(hero_at(owner, "scene"), **screen)
    player.follow("Roll", exact=True)
    player.press("Notice")
    expect(player.waiting).to_contain_text("against Fair (+2)")
    player.box.fill("Is it raining?")
    player.press("Good", player.dock)
    expect(player.journal).to_contain_text("Is it raining? Good odds")

    campaign = campaign_at(owner, "road")
    steps = campaign.steps.count()
    play(campaign, **screen).press("Face the danger")
    assert campaign.steps.count() == steps + 1


def test_a_skill_beside_the_story_rolls_and_an_aspect_offers_its_invoke(play, owner):
    player = play(hero_at(owner, "scene"))
    player.press("Roll Investigate", player.side)
    player.side.get_by_text("Lies for her brother").click()
    player.press("Invoke: +2", player.side)
    expect(player.waiting).to_contain_text("+ 2 (“Lies for her brother")


def test_the_sides_fold_away_and_stay_so(play, owner):
    player = play(hero_at(owner, "scene"))
    player.button("Hide the sides", player.page).click()
    player.page.reload()
    expect(player.side).to_be_hidden()
    expect(player.page.locator("#status").get_by_text("Fate points")).to_be_visible()
    player.button("Show the sides", player.page).click()
    expect(player.side).to_be_visible()


@pytest.mark.parametrize(
    ("at", "card", "button"),
    [
        ((hero_at, "scene"), "End the scene", "End the scene"),
        ((hero_at, "between"), "Reach a milestone", "Reach it"),
        ((campaign_at, "road"), "", "Face the danger"),
        ((campaign_at, "deciding"), "", "Spend nothing"),
    ],
)
def test_a_second_tap_makes_no_second_move(play, owner, at, card, button):
    campaign = at[0](owner, at[1])
    player = play(campaign, **PHONE)
    if card:
        player.more(card)
    box, steps = player.button(button).bounding_box(), campaign.steps.count()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(player.page.locator(".shield")).to_be_hidden()
    # With the page's clock stopped, the second tap comes at once however slow the machine is.
    player.page.evaluate("() => { const wait = setTimeout; setTimeout = (then, ms) => ms > 500 || wait(then, ms); }")
    with player.answered():
        player.page.touchscreen.tap(*spot)
    shown = player.desk.inner_text()
    player.page.touchscreen.tap(*spot)
    player.idle()
    assert (campaign.steps.count(), player.desk.inner_text()) == (steps + 1, shown)


def test_a_milestone_is_finished_at_the_end_of_its_card(play, owner):
    player = play(hero_at(owner, "major"), **PHONE)
    expect(player.button("Finish the milestone")).to_have_count(0)
    player.follow("Choose what changes")
    choice = player.desk.get_by_role("link", name="Swap two skills")
    assert in_view.is_whole(choice)
    assert player.button("Finish the milestone").bounding_box()["y"] > choice.bounding_box()["y"]


def test_every_quick_press_of_undo_counts(play, owner):
    campaign = campaign_at(owner, "halfway")
    player, steps = play(campaign), campaign.steps.count()
    with player.slow_answer() as start:
        start(lambda: player.button("Undo").click(click_count=3))
    assert campaign.steps.count() == steps - 3


@pytest.mark.parametrize("at", [(campaign_at, "rested"), (hero_at, "duel"), (hero_at, "scene")])
def test_the_status_line_cuts_no_number(play, owner, at):
    player = play(at[0](owner, at[1]), **NARROW)
    status, figures = player.page.locator("#status"), player.page.locator("#status b").all()
    assert figures
    assert all(map(in_view.is_whole, figures))
    assert status.evaluate("line => line.scrollWidth <= line.clientWidth")
    assert in_view.share(player.page, ".masthead") < 0.07


def test_on_the_road_the_odds_are_one_line_and_only_at_a_choice(play, owner):
    player = play(campaign_at(owner, "road"))
    expect(player.page.locator("main")).not_to_contain_text("% ", use_inner_text=True)
    player.roll("Face the danger", "6 6")
    player.roll("Face the danger", "6")
    expect(player.desk.locator(".odds-line")).to_contain_text("Spend them, and all get home")
    expect(player.desk).not_to_contain_text("all home")


def test_odds_that_cannot_be_had_leave_no_old_figures(play, owner):
    player = play(campaign_at(owner, "called"))
    player.follow("Plan the expedition")
    figures, exact = player.desk.get_by_text("all home").first, player.desk.get_by_text("Exact")
    expect(figures).to_be_visible()
    player.page.route("**/forecast/**", lambda route: route.fulfill(status=500))
    player.desk.get_by_label("Curse").check()
    expect(player.desk).to_contain_text("The odds could not be worked out")
    expect(figures).to_be_hidden()
    expect(exact).to_be_hidden()
    player.page.unroute("**/forecast/**")
    player.button("Try again").click()
    expect(figures).to_be_visible()
