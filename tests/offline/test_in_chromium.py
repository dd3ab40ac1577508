"""Against a real server that is really stopped."""

import re
import shutil
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.browser.player import LAPTOP, PATIENCE, PHONE
from tests.commands.installation import CHECKOUT
from tests.offline.traveller import CACHED, Traveller
from tests.pictures.making import plain

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

# The next dice that the browser throws are blank.
BLANKS = """() => {
  const real = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => (array.length > 1 ? real(array) : [1]);
}"""


@pytest.fixture
def new_device(server, new_context):
    faults = []

    def new_device(**screen):
        context = new_context(base_url=server.origin, reduced_motion="reduce", **screen or LAPTOP)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda failure: faults.append(failure.error.stack or failure.error.message))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        return Traveller(context.new_page())

    yield new_device
    assert not faults


@pytest.fixture
def player(new_device):
    return new_device().begin().keep()


def test_a_journey_with_no_server(new_device, server):
    player = new_device(**PHONE).begin().keep()
    player.write("Written after the switch.")
    player.await_copy_of("Written after the switch.")
    server.stop()
    # The screen that was open plays on.
    player.say("The lights go out. Is anyone there?", "good")
    expect(player.line).to_contain_text("Offline.", use_inner_text=True)
    player.say("/roll 3d6+d20-2 for nerve")
    player.box.fill("Half a thought")

    # From the home screen, with the HTTP cache gone.
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    player, first = player.in_another_tab("/"), player
    first.page.close()
    player.leave_by("Night train", "link")
    expect(player.line).to_contain_text("3 to send")
    expect(player.box).to_have_value("Half a thought")
    player.say("Half a thought, and the rest.")
    player.desk.get_by_role("link", name="Roll").click()
    player.button("d66").click()
    expect(player.events).to_have_count(3)
    player.page.reload()
    expect(player.heading).to_have_text("Roll plain dice")
    player.desk.get_by_role("link", name="Close").click()
    player.sides().get_by_role("link", name="Add a sheet").click()
    expect(player.desk.get_by_role("alert")).to_contain_text("waits for the server")
    player.sides().get_by_role("link", name="Open the sheet").click()
    expect(player.desk).to_contain_text("Surprise Factor")
    player.desk.get_by_role("link", name="Close").click()
    seen = player.story()
    assert len(seen) == 7

    player.box.fill("Typed across the reconnection")
    server.start()
    player.await_online()
    assert player.story() == seen
    expect(player.box).to_have_value("Typed across the reconnection")
    player.say("/roll d4")
    player.page.goto(f"{player.address}recover/")
    expect(player.page.locator("main")).not_to_contain_text("The lights go out")


def test_the_outbox_outlives_its_tab_its_login_and_another_account(player, new_device, server):
    server.stop()
    player.say("Written in the tunnel. Is it long?", "poor")
    seen = player.story()
    context = player.page.context
    tab = player.in_another_tab("about:blank")
    player.page.close()
    context.clear_cookies()
    server.start()

    elsewhere = new_device()
    elsewhere.page.goto(tab.address)
    elsewhere.enter(tab.name)
    elsewhere.write("From the laptop.")

    tab.sign_up(f"other-{uuid4().hex[:8]}")
    tab.page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.includes(':kept:'))")
    server.stop()
    for address in ("/", tab.address):
        tab.page.goto(address)
        expect(tab.page.get_by_role("heading", level=1)).to_have_text("No connection")
        expect(tab.page.locator("body")).not_to_contain_text("Night train")
    assert "A secret first line" not in tab.page.evaluate(CACHED)
    server.start()
    # With no question, which would show the other account's words.
    tab.sign_out()

    tab.page.goto("/accounts/login/")
    tab.enter(tab.name)
    tab.page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.includes(':outbox:'))")
    tab.page.goto(tab.address)
    assert tab.story() == [seen[0], "From the laptop.", *seen[1:]]


def test_a_login_that_ended_is_asked_for_on_the_open_screen(player, server):
    server.stop()
    player.say("Before the login ended.")
    player.page.context.clear_cookies()
    server.start()
    expect(player.line.get_by_role("link", name="Sign in again")).to_be_visible()
    player.say("After it.")
    player.in_another_tab("/accounts/login/").enter(player.name)
    player.await_online()
    assert player.story() == ["A secret first line.", "Before the login ended.", "After it."]


def test_lost_replies_and_a_second_tab_make_nothing_twice(player):
    lost = []

    def lose_first_reply(route):
        about = re.search(r"(?:^|&)key=([\w-]+)", route.request.post_data or "")
        if not about or about[1] in lost:
            return route.fallback()
        lost.append(about[1])
        route.fetch()
        return route.abort()

    player.page.context.route(re.compile("/outbox/|/moves/dice/"), lose_first_reply)
    player.say("/roll 9d100")
    player.say("And then.")
    seen = player.story()
    other = player.in_another_tab()
    for tab in (player, other):
        tab.await_online()
    assert len(lost) >= 2
    player.page.reload()
    assert player.story() == seen


def test_four_blanks_undo_and_edit(player, server):
    server.stop()
    player.say("A tpyo.")
    player.journal.get_by_role("button", name="Edit").click()
    expect(player.box).to_have_value("A tpyo.")
    player.say("No typo.")
    player.say("/roll d20")
    player.button("Undo").click()
    expect(player.events).to_have_count(0)
    player.box.fill("/roll 4d6kh3")
    player.box.press("Enter")
    expect(player.dock.get_by_role("alert")).to_contain_text("waits for the server")
    expect(player.box).to_have_value("/roll 4d6kh3\n")
    player.page.evaluate(BLANKS)
    player.say("Is it <b>so</b>?", "even")
    player.page.reload()
    expect(player.heading).to_contain_text("Four blanks")
    player.button("goes badly wrong").click()
    expect(player.events).to_have_count(2)
    server.start()
    player.await_online()
    assert player.story()[1:] == ["No typo.", "blank, blank, blank, blank Yes\u2009−\u2009−"]
    expect(player.events.locator("summary .question")).to_have_text("Is it <b>so</b>?")


def test_drafts_stay_straight_over_many_openings(player, server):
    player.edit("A secret first line, mended.")
    server.stop()
    for number in range(4):
        player.box.fill(f"Draft number {number}")
        player, closed = player.in_another_tab(), player
        closed.page.close()
        expect(player.box).to_have_value(f"Draft number {number}")
        player.box.press("Control+Enter")
        expect(player.box).to_have_value("")
        if not number:
            expect(player.page.locator("#other-drafts")).to_be_visible()
        player.page.reload()
        expect(player.box).to_have_value("")
    server.start()
    player.await_online()
    assert player.story()[1:] == [f"Draft number {number}" for number in range(4)]
    expect(player.editor).to_have_value("A secret first line, mended.")


def test_the_private_box_outlasts_a_reload_offline(player, server):
    with server.frozen():
        player.page.reload()
        player.box.fill("Hush. Is it Hush?")
        player.dock.get_by_label("Private").check()
        player.say("Hush. Is it Hush?", "great")
        player.page.reload()
        expect(player.page.locator(".private-tab")).to_be_visible()
        player.say("/roll d6 for Hush")
        expect(player.journal.locator(".unsent.private")).to_have_count(3)
    player.await_online()
    expect(player.journal.locator(".entry.private")).to_have_count(3)


def test_what_the_outbox_delivered_is_no_draft_on_another_device(player, new_device, server):
    player.box.fill("He waits. Is it dawn?")
    expect(player.save_state).to_have_text("Draft saved")
    server.stop()
    player.say("He waits. Is it dawn?", "great")
    player.page.goto("about:blank")
    server.start()
    # The shelf has no text box, and sends the outbox all the same.
    player.page.goto("/campaigns/")
    player.page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.includes(':outbox:'))")
    elsewhere = new_device()
    elsewhere.page.goto(player.address)
    elsewhere.enter(player.name)
    elsewhere.page.wait_for_load_state("networkidle")
    expect(elsewhere.notes).to_have_text(["A secret first line.", "He waits."])
    expect(elsewhere.box).to_have_value("")


def test_previously_has_what_was_written_and_asked_offline(player, server):
    player.await_copy_of("A secret first line.")
    server.stop()
    player.page.goto(f"{player.address}previously/")
    expect(player.desk).to_contain_text("A secret first line.")
    player.button("Go on").click()
    player.page.evaluate(BLANKS.replace("[1]", "[2]"))
    player.say("He waits. Is it dawn?", "great")
    player.say("/previously")
    expect(player.desk.locator("[data-ending]")).to_have_text("He waits.")
    expect(player.desk.locator("[data-answer]")).to_contain_text("Is it dawn? Yes")


def test_a_server_that_hangs(player, server):
    player.box.fill("Half a paragraph")
    with server.frozen():
        player.page.reload()
        expect(player.box).to_have_value("Half a paragraph")
        player.box.fill("A private")
        player.dock.get_by_label("Private").check()
        player.say("A private word and /roll d6")
        expect(player.dock.get_by_label("Private")).to_be_checked()
        player.desk.get_by_role("link", name="Ask").click()
        seen = player.story()
    player.button("Back to the game", player.line).click()
    player.await_online()
    assert player.story() == seen


def test_with_no_server_signing_out_says_so_and_the_copies_can_be_erased(player, server):
    said = []
    player.page.on("dialog", lambda dialog: (said.append(dialog.message), dialog.accept()))
    player.page.goto("/accounts/logout/")
    server.stop()
    with player.page.expect_event("dialog"):
        player.page.locator("main").get_by_role("button", name="Sign out").click()
    assert "still signed in" in said[0]
    player.page.goto("/")
    player.page.get_by_role("button", name="Erase the copies").click()
    expect(player.page.locator("#kept")).to_be_hidden()
    assert not re.search("A secret first line|Night train", player.everything_stored())


def test_the_browsers_own_word_that_it_is_offline_is_enough(player):
    player.page.wait_for_load_state("networkidle")
    player.page.context.set_offline(True)
    expect(player.line).to_be_visible()
    player.say("No signal.")
    player.page.context.set_offline(False)
    player.await_online()
    assert player.story()[-1] == "No signal."


@pytest.mark.parametrize("way", ["switch", "sign-out"])
def test_erasing_asks_about_what_is_unsent(player, server, way):
    player.page.context.route("**/outbox/**", lambda route: route.abort())
    server.stop()
    player.say("Never sent.")
    server.start()
    answers, questions = [False, True], []

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept() if answers.pop(0) else dialog.dismiss()

    player.page.on("dialog", answer)
    player.page.goto(f"{player.address}settings/" if way == "switch" else "/accounts/logout/")
    control = player.switch if way == "switch" else player.page.locator("main").get_by_role("button", name="Sign out")
    with player.page.expect_event("dialog"):
        control.click()
    expect(player.page.locator("[aria-busy]")).to_have_count(0)
    assert all(words in player.everything_stored() for words in ("Never sent.", "A secret first line."))
    control.click()
    if way == "switch":
        expect(player.page.locator("keep-switch [role=status]")).to_have_text("Off")
    else:
        player.page.wait_for_url(f"{server.origin}/")
    assert ["“Never sent.”" in each for each in questions] == [True, True]
    assert not re.search("A secret first line|Night train", player.everything_stored())
    assert not [name for name in player.page.evaluate("Object.keys(localStorage)") if ":outbox:" in name]


def test_without_the_switch_nothing_is_kept_and_the_page_is_ours(new_device, server):
    player = new_device().begin()
    player.page.goto(f"{player.address}settings/")
    expect(player.switch).not_to_be_checked()
    player.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert not re.search("A secret first line|Night train", player.everything_stored())
    server.stop()
    player.leave_by("Rename")
    expect(player.page.get_by_role("heading", level=1)).to_have_text("No connection")
    player.page.goto(player.address)
    expect(player.page.locator("main")).to_contain_text("Keep on this device")
    server.start()
    player.leave_by("Try again")
    expect(player.notes).to_have_text(["A secret first line."])


def test_pictures_are_in_the_copy(player, server):
    with player.page.expect_file_chooser() as chooser:
        player.box.fill("Look. ")
        player.dock.get_by_role("button", name="Picture").click()
    chooser.value.set_files({"name": "fen.png", "mimeType": "image/png", "buffer": plain()})
    expect(player.box).to_have_value(re.compile(r"picture:[0-9a-f]+\)"))
    player.box.press("Control+Enter")
    player.page.wait_for_function("() => document.querySelector('#journal img')")
    player.await_copy_of(f"\n{player.address}pictures/")
    server.stop()
    player.page.reload()
    player.page.wait_for_function("() => document.querySelector('#journal img').naturalWidth > 0")


def test_a_new_release_replaces_the_cached_files_and_takes_the_old_outbox(player, server, tmp_path):
    (old,) = set(re.findall(r"/static/css/base\.\w+\.css", player.page.evaluate(CACHED)))
    server.stop()
    player.say("Written under the old release.")
    player.page.goto("about:blank")
    newer = shutil.copytree(CHECKOUT / "static", tmp_path / "static")
    with (newer / "css/base.css").open("a") as styles:
        styles.write("body { order: 7; }")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.offline.next_release", "PYTHONPATH": str(CHECKOUT)}
    server.start(NEWER_STATIC=str(newer), **settings)
    try:
        player.page.goto("/campaigns/")
        player.await_copy_of("Written under the old release.")
        for _ in range(100):
            if old not in player.page.evaluate(CACHED):
                break
            player.page.wait_for_timeout(100)
        assert old not in player.page.evaluate(CACHED)
    finally:
        server.stop()
    for address in (player.address, "/tables/"):
        player.page.goto(address)
        expect(player.page.locator("body")).to_have_css("order", "7")


def test_a_chosen_oracle_answers_with_no_server(player, server):
    player.more("Choose the oracle")
    player.desk.get_by_text("A grid that I paste").click()
    player.desk.get_by_label("The grid").fill("Chaos: 1 2 3\nNever: 0 0 0\nSure: 0 12 0")
    player.desk.get_by_label("Its dice").fill("d4+d8")
    player.desk.get_by_label("The counter to follow").select_option("new")
    player.press("Use this oracle")
    player.await_copy_of('"usual": "Sure"')
    server.stop()
    player.say("Is it late?", "Never")
    player.box.fill("/ask Is it dark?")
    player.box.press("Enter")
    expect(player.journal.locator(".unsent .upshot")).to_have_text(["No", "Yes"])
    seen = player.story()
    server.start()
    player.await_online()
    expect(player.journal.locator(".answer .said b")).to_have_text(["No", "Yes"])
    assert player.story() == seen
