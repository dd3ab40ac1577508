"""The traps of swapping parts of a page, one test for each."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Note, Step
from tests.browser.postfactum import set_out
from tests.helpers.stages import campaign_at
from tests.helpers.tab import url


def test_an_expired_login_shows_a_banner_and_keeps_the_prose(player):
    player.press("Roll the reason")
    player.page.context.clear_cookies(name="sessionid")
    player.try_to_write("The well went quiet.")
    expect(player.banner.get_by_text("You are signed out")).to_be_in_viewport()
    expect(player.box).to_have_value("The well went quiet.")
    expect(player.page.get_by_label("Password")).to_have_count(0)


def test_a_page_from_before_a_new_login_can_still_post(player, owner):
    player.press("Roll the reason")
    tab = player.another_tab()
    player.page.context.clear_cookies(name="sessionid")
    player.try_to_write("The well went quiet.")
    expect(player.banner.get_by_text("You are signed out")).to_be_visible()
    tab.sign_in(owner)
    # On a slow machine the page has posted again by itself by now, and the button has gone.
    player.button("Save", player.dock).evaluate_all("buttons => buttons.forEach((button) => button.click())")
    expect(player.notes).to_have_text(["The well went quiet."])
    expect(player.banner.get_by_text("You are signed out")).to_be_hidden()


def test_a_refusal_is_shown_beside_its_field(player):
    player.roll("Roll the reason", "7")
    faces = player.desk.locator("#faces")
    expect(faces).to_have_value("7")
    expect(faces).to_be_focused()
    expect(player.desk.locator("#faces-error")).to_contain_text("6")


def test_a_stale_tab_catches_up_and_changes_nothing(player):
    player.another_tab().roll("Roll the reason", "1")
    steps = Step.objects.count()
    player.press("Roll the reason")
    expect(player.desk.get_by_role("alert")).to_contain_text("already moved on")
    expect(player.next_action).to_have_text("Plan the expedition")
    expect(player.journal.get_by_text("Expedition 1", exact=True)).to_have_count(1)
    assert Step.objects.count() == steps


@pytest.mark.parametrize(
    ("fail", "said"),
    [
        (lambda route: route.fulfill(status=500, body="Broken"), "Something went wrong"),
        (lambda route: route.fulfill(status=404, body="Gone"), "not there any more"),
        (lambda route: route.abort(), "cannot be reached"),
    ],
    ids=["500", "404", "offline"],
)
def test_a_failure_shows_a_banner_until_a_retry_works(player, fail, said):
    player.page.route("**/moves/**", fail, times=1)
    player.button("Roll the reason").click()
    expect(player.banner.get_by_text(said)).to_be_in_viewport()
    expect(player.desk.locator(".stand-in")).to_have_count(0)
    player.press("Roll the reason")
    expect(player.next_action).to_have_text("Plan the expedition")
    expect(player.banner.get_by_text(said)).to_be_hidden()


def test_back_shows_the_whole_current_page_and_nothing_after_signing_out(player):
    player.press("Roll the reason")
    player.leave_by("Shelf", "link")
    player.page.go_back()
    expect(player.next_action).to_have_text("Plan the expedition")
    expect(player.page.get_by_role("navigation", name="Main")).to_be_visible()
    player.sign_out()
    player.page.go_back()
    player.page.go_back()
    expect(player.page.get_by_role("heading", name="Open your journal")).to_be_visible()
    expect(player.journal).to_have_count(0)


@pytest.mark.parametrize(
    ("stage", "move", "onward"),
    [("home", "Roll the reason", "Plan the expedition"), ("frail", "Face the danger", "Spend nothing")],
    ids=["at rest", "a choice"],
)
def test_a_roll_landing_leaves_the_draft_and_the_cursor_alone(visit, owner, stage, move, onward):
    player = visit(owner)
    player.page.goto(url("play", campaign_at(owner, stage)))
    with player.slow_answer() as start:
        start(player.button(move).click)
        player.box.fill("The went quiet.")
        player.box.evaluate("box => box.setSelectionRange(4, 4)")
    expect(player.desk.locator(".bar")).to_contain_text(onward)
    player.page.keyboard.type("well ")
    expect(player.box).to_have_value("The well went quiet.")


def test_focus_moves_to_the_box_or_to_a_waiting_choice_when_its_button_goes(player):
    player.button("Roll the reason").focus()
    player.key("Enter")
    expect(player.box).to_be_focused()
    player.press("Undo")
    expect(player.button("Undo")).to_be_focused()
    set_out(player, "4", "3")
    player.roll("Face the danger", "6 6 6")
    expect(player.next_action).to_be_focused()


@pytest.mark.both_databases
def test_a_double_click_makes_one_step(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", campaign_at(owner, "deciding")))
    steps = Step.objects.count()
    with player.slow_answer() as start:
        start(player.button("Spend nothing").dblclick)
    # With a quick answer, the second click comes down on the next move.
    player.button("Face the danger").hover()
    player.page.mouse.down(click_count=2)
    player.page.mouse.up(click_count=2)
    player.idle()
    expect(player.next_action).to_have_text("Face the danger")
    assert Step.objects.count() == steps + 1


def test_markup_in_prose_is_only_text(player):
    markup = '<b hx-get="/rules/" hx-trigger="load">Hi</b> <script>document.title = "ran"</script>'
    player.press("Roll the reason")
    player.write(markup)
    expect(player.notes).to_have_text([markup])
    expect(player.notes.locator("b, script")).to_have_count(0)


def test_htmx_ignores_prose_even_if_markup_reached_the_store(player):
    player.press("Roll the reason")
    player.write("Hi")
    Note.objects.update(html='<b hx-get="/rules/">Hi</b>')
    player.page.reload()
    requests = []
    player.page.on("request", lambda request: requests.append(request.url))
    player.notes.locator("b").click()
    player.follow("Plan the expedition")
    assert not [address for address in requests if address.endswith("/rules/")]


def test_htmx_adds_no_style_of_its_own(player):
    set_out(player)
    expect(player.page.locator("style")).to_have_count(0)


def test_only_the_reader_withholds_the_referrer(player):
    assert player.page.reload().headers["referrer-policy"] != "no-referrer"
    # Making the link is a plain POST, which that policy would break.
    link = player.share()
    assert player.page.goto(link).headers["referrer-policy"] == "no-referrer"
    expect(player.page.locator("form[method=post]")).to_have_count(0)
