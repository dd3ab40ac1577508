from playwright.sync_api import expect

from campaigns.journal.models import Step
from tests.browser import fate
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at
from tests.helpers.tab import url


def test_a_turn_is_played_written_and_undone_by_keyboard(player):
    keyboard = player.page.keyboard
    keyboard.press("Alt+n")
    expect(player.button("Roll the reason")).to_be_focused()
    player.key("Control+Enter")
    expect(player.page.locator("#announcer")).to_contain_text("Expedition 1")
    keyboard.press("Alt+w")
    keyboard.type("Who goes there?")
    expect(player.page.get_by_role("dialog")).to_be_hidden()
    player.key("Control+Enter")
    expect(player.notes).to_have_text(["Who goes there?"])
    expect(player.box).to_be_focused()
    expect(player.box).to_have_value("")
    player.key("Alt+z")
    expect(player.button("Roll the reason")).to_be_visible()
    expect(player.page.locator("#announcer")).to_contain_text("Undone: the reason roll")


def throw(player, *throws):
    for faces in throws:
        player.page.keyboard.type(faces)
        player.key("Enter")


def choose(player, words):
    """From More."""
    player.page.keyboard.press("Alt+m")
    expect(player.dock.get_by_role("searchbox")).to_be_focused()
    player.page.keyboard.type(words)
    player.key("Enter")


def test_a_whole_expedition_is_played_by_keyboard(player):
    choose(player, "my own dice")
    # The reason, the plan's card, the number, the route and the danger.
    for throws in (["1"], [], ["1"], ["6", "2"], ["4 4"]):
        player.key("Control+Enter")
        throw(player, *throws)
    expect(player.box).to_be_focused()
    player.page.keyboard.press("Alt+n")
    expect(player.button("Arrive")).to_be_focused()
    player.key("Enter")
    player.page.keyboard.type("We limped on.")
    player.key("Control+Enter")
    expect(player.box).to_have_value("")
    player.key("Control+Enter")
    throw(player, "1 1 1 1")
    expect(player.journal).to_contain_text("Homecoming")
    expect(player.notes).to_have_text(["We limped on."])


def test_a_conflict_is_fought_by_keyboard(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", hero_at(owner, "duel")))
    choose(player, "my own dice")
    choose(player, "defend")
    throw(player, "0000", "0000")
    player.page.keyboard.press("Alt+n")
    expect(player.button("Let it stand")).to_be_focused()
    player.key("Enter")
    expect(player.button("Absorb it")).to_be_focused()
    player.key("Enter")
    # Defence is by Athletics, which leaves a hit of 1.
    expect(player.side.locator(".ticked")).to_have_text("1 (ticked)")
    choose(player, "concede")
    expect(player.desk.get_by_role("link", name="Ask", exact=True)).to_be_visible()
    expect(player.box).to_be_focused()


def test_a_question_mark_outside_the_box_lists_the_shortcuts(player):
    player.page.keyboard.press("Escape")
    player.page.keyboard.press("?")
    expect(player.page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("dialog")).to_be_hidden()


def test_escape_leaves_a_text_box_and_keeps_its_text(player):
    player.press("Roll the reason")
    player.box.fill("Later")
    player.page.keyboard.press("Escape")
    expect(player.next_action).to_be_focused()
    expect(player.box).to_have_value("Later")


def test_real_dice_are_typed_at_once_and_sent_with_enter(player):
    player.roll("Roll the reason")
    player.page.keyboard.type("4")
    player.key("Enter")
    expect(player.journal).to_contain_text("A thinking menace is already here")
    expect(player.box).to_be_focused()


def test_control_enter_in_a_field_presses_the_main_button(player):
    player.press("Roll the reason")
    player.follow("Plan the expedition")
    player.desk.get_by_text("A danger of your own").click()
    player.desk.get_by_role("textbox").first.fill("Bees")
    player.desk.get_by_role("textbox").last.fill("Beekeeping")
    with player.page.expect_request("**/moves/**") as sent:
        player.key("Control+Enter")
    assert sent.value.post_data_json["main"] == "1"
    expect(player.next_action).to_have_text("Set out")
    expect(player.journal).to_contain_text("Bees (Beekeeping)")


def test_a_key_held_down_makes_one_step(visit, owner):
    player = visit(owner)
    player.page.goto(url("play", campaign_at(owner, "doomed")))
    steps = Step.objects.count()
    player.button("Face the danger").focus()
    with player.answered():
        player.page.keyboard.down("Enter")
    # The dice decide whether the roll waits for a choice, or settles and asks to be told.
    expect(player.page.locator("#desk .bar .primary:focus, #box:focus")).to_have_count(1)
    player.page.keyboard.down("Enter")
    player.idle()
    assert Step.objects.count() == steps + 1


def test_the_focus_stays_in_view_after_a_long_answer(player):
    fate.begin_scene(fate.begin(player), "The pier")
    player.page.set_viewport_size({"width": 1280, "height": 600})
    fate.ask(player, "Is the witness alive?", "0+-0", "+++0", "15", "0-00")
    expect(player.page.locator(":focus")).to_be_in_viewport(ratio=1)
    player.key("Alt+o")
    expect(player.desk.get_by_label("A question with")).to_be_focused()
    expect(player.button("Even")).to_be_in_viewport(ratio=1)


def test_the_next_scene_is_titled_and_begun_without_a_tab(player):
    fate.begin_scene(fate.begin(player), "The pier")
    fate.end_scene(player)
    player.key("Control+Enter")
    player.page.keyboard.type("The shop")
    player.key("Enter")
    expect(player.journal).to_contain_text("The shop")


def test_the_play_screen_opens_with_the_focus_in_the_box_or_on_its_card(player):
    player.page.reload()
    expect(player.box).to_be_focused()
    player.more("House rules")
    player.page.reload()
    expect(player.heading).to_be_focused()


def test_a_question_sent_with_enter_leaves_the_focus_in_view_in_a_low_window(player):
    fate.begin_scene(fate.begin(player), "The pier")
    player.use_own_dice()
    player.page.set_viewport_size({"width": 1280, "height": 420})
    player.key("Alt+o")
    player.page.keyboard.type("Is it dawn?")
    player.key("Enter")
    throw(player, "+000", "0000")
    expect(player.journal).to_contain_text("Is it dawn?")
    expect(player.box).to_be_focused()
    expect(player.box).to_be_in_viewport(ratio=1)


def test_a_shortcut_works_from_a_field_unless_it_would_type_a_letter(player):
    player.key("Alt+r")
    field = player.desk.get_by_label("Dice", exact=True)
    field.dispatch_event("keydown", {"key": "ñ", "code": "KeyN", "altKey": True})
    expect(field).to_be_focused()
    player.page.keyboard.press("Alt+n")
    expect(player.next_action).to_be_focused()
