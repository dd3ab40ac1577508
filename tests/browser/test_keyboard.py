from playwright.sync_api import expect

from campaigns.journal.models import Step
from tests.browser import fate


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
    expect(player.button("Roll the number")).to_be_focused()
    player.key("Alt+z")
    expect(player.button("Roll the reason")).to_be_visible()
    expect(player.page.locator("#announcer")).to_contain_text("Undone: the reason roll")


def test_a_question_mark_lists_the_shortcuts(player):
    player.page.keyboard.press("?")
    expect(player.page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("dialog")).to_be_hidden()


def test_escape_leaves_a_text_box_and_keeps_its_text(player):
    player.press("Roll the reason")
    player.newest_box.fill("Later")
    player.page.keyboard.press("Escape")
    expect(player.next_action).to_be_focused()
    expect(player.newest_box).to_have_value("Later")


def test_real_dice_are_typed_at_once_and_sent_with_enter(player):
    player.roll("Roll the reason")
    player.page.keyboard.type("4")
    player.key("Enter")
    expect(player.journal).to_contain_text("A thinking menace is already here")
    expect(player.next_action).to_be_focused()


def test_control_enter_in_a_field_presses_the_main_button(player):
    player.follow("Dangers", player.sheet)
    expect(player.heading).to_be_focused()
    player.desk.get_by_role("textbox").first.fill("Bees")
    player.desk.get_by_role("textbox").last.fill("Beekeeping")
    with player.page.expect_request("**/moves/**") as sent:
        player.key("Control+Enter")
    assert sent.value.post_data_json["add_danger"] == "1"
    expect(player.desk.get_by_role("link", name="Bees")).to_be_visible()


def test_a_key_held_down_makes_one_step(player):
    player.press("Roll the reason")
    steps = Step.objects.count()
    player.button("Roll the number").focus()
    with player.answered():
        player.page.keyboard.down("Enter")
    expect(player.button("Roll the route")).to_be_focused()
    player.page.keyboard.down("Enter")
    player.idle()
    assert Step.objects.count() == steps + 1


def test_the_focus_stays_in_view_after_an_answer_that_fills_the_screen(player):
    fate.begin_scene(fate.begin(player), "The pier")
    player.page.set_viewport_size({"width": 1280, "height": 600})
    fate.ask(player, "Is the witness alive?", "0+-0", "+++0", "15", "0-00")
    expect(player.desk.get_by_role("link", name="Ask", exact=True)).not_to_be_in_viewport()
    expect(player.page.locator(":focus")).to_be_in_viewport()
    player.page.keyboard.press("Enter")
    expect(player.desk.get_by_label("A question with")).to_be_focused()
    expect(player.button("Even")).to_be_in_viewport(ratio=1)


def test_the_next_scene_is_titled_and_begun_without_a_tab(player):
    fate.begin_scene(fate.begin(player), "The pier")
    fate.end_scene(player)
    player.page.keyboard.type("The shop")
    player.key("Enter")
    expect(player.journal).to_contain_text("The shop")


def test_the_play_screen_opens_with_the_focus_on_its_card(player):
    player.page.reload()
    expect(player.heading).to_be_focused()


def test_a_question_sent_with_enter_leaves_the_focus_on_the_way_down(player):
    fate.begin_scene(fate.begin(player), "The pier")
    player.page.set_viewport_size({"width": 1280, "height": 420})
    player.page.keyboard.press("Alt+o")
    player.page.keyboard.type("Is it dawn?")
    player.key("Enter")
    expect(player.offers.get_by_role("button").first.or_(player.way_down)).to_be_focused()


def test_a_shortcut_works_from_a_field_unless_it_would_type_a_letter(player):
    player.page.keyboard.press("Alt+r")
    field = player.page.locator("#tray-notation")
    field.dispatch_event("keydown", {"key": "ñ", "code": "KeyN", "altKey": True})
    expect(field).to_be_focused()
    player.page.keyboard.press("Alt+n")
    expect(player.button("Roll the reason")).to_be_focused()
