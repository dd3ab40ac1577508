"""No paragraph is ever lost."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Note

TEXT = "The well went quiet."


@pytest.fixture
def player(player):
    player.press("Roll the reason")
    return player


def roll_the_number(player):
    player.follow("Plan the expedition")
    player.press("Roll the number")


def test_moving_on_saves_what_was_written(player):
    player.box.fill(TEXT)
    roll_the_number(player)
    expect(player.next_action).to_have_text("Set out")
    expect(player.notes).to_have_text([TEXT])


def test_undo_leaves_unsaved_text_in_the_box(player):
    player.box.fill(TEXT)
    player.press("Undo")
    expect(player.next_action).to_have_text("Roll the reason")
    expect(player.box).to_have_value(TEXT)
    player.press("Save", player.dock)
    expect(player.notes).to_have_text([TEXT])


def test_undo_keeps_what_told_the_step_as_a_marked_note(player):
    player.write(TEXT)
    player.press("Undo")
    expect(player.journal).to_contain_text("This told something that was undone")
    expect(player.notes).to_have_text([TEXT])
    player.press("Keep it here", player.journal)
    expect(player.journal).not_to_contain_text("undone")
    expect(player.notes).to_have_text([TEXT])


@pytest.mark.both_databases
def test_text_typed_while_an_undo_is_on_its_way_can_still_be_saved(player):
    with player.slow_answer() as start:
        start(player.button("Undo").click)
        player.box.fill(TEXT)
    expect(player.button("Roll the reason")).to_be_visible()
    expect(player.box).to_be_focused()
    expect(player.box).to_have_value(TEXT)
    player.key("Control+Enter")
    expect(player.notes).to_have_text([TEXT])


def test_a_draft_and_its_cursor_survive_a_stale_post(player):
    roll_the_number(player.another_tab())
    with player.slow_answer() as start:
        start(player.button("Undo").click)
        player.box.fill("The went quiet.")
        player.box.evaluate("box => box.setSelectionRange(4, 4)")
    expect(player.desk.get_by_role("alert")).to_contain_text("already moved on")
    player.page.keyboard.type("well ")
    player.key("Control+Enter")
    expect(player.notes).to_have_text([TEXT])


@pytest.mark.both_databases
def test_typing_on_during_a_save_loses_nothing_and_repeats_nothing(player):
    player.box.fill(TEXT)
    with player.slow_answer() as start:
        start(lambda: player.box.press("Control+Enter"))
        player.page.keyboard.type("Nobody spoke.")
    expect(player.box).to_have_value("Nobody spoke.")
    player.key("Control+Enter")
    expect(player.notes).to_have_text([TEXT, "Nobody spoke."])


@pytest.mark.both_databases
def test_typing_on_during_the_save_of_an_edit_ends_as_one_note(player):
    player.write("First.")
    player.edit("The well")
    with player.slow_answer() as start:
        start(lambda: player.editor.press("Control+Enter"))
        player.page.keyboard.type(" went quiet.")
    expect(player.editor).to_have_value(TEXT)
    player.key("Control+Enter")
    expect(player.notes).to_have_text([TEXT])
    assert Note.objects.get().markdown == TEXT


def test_a_card_that_is_opened_during_a_save_waits_its_turn(player):
    roll_the_number(player.another_tab())
    player.box.fill(TEXT)
    with player.slow_answer() as start:
        start(lambda: player.box.press("Control+Enter"))
        player.desk.get_by_role("link", name="Ask", exact=True).click()
    # The page was stale, so the card brings the whole journal.
    expect(player.heading).to_have_text("Ask the oracle")
    expect(player.journal).to_contain_text("The risk")
    expect(player.notes).to_have_text([TEXT])


@pytest.mark.both_databases
def test_edits_in_two_tabs_show_both_texts(player):
    player.write(TEXT)
    tab = player.another_tab()
    player.note_tool("Edit")
    expect(player.editor).to_be_focused()
    tab.rewrite("Theirs.")
    player.editor.fill("Mine.")
    player.press("Save", player.journal)
    expect(player.journal.get_by_role("alert")).to_contain_text("Theirs.")
    expect(player.editor).to_have_value("Mine.")
    player.press("Replace it with mine", player.journal)
    expect(player.notes).to_have_text(["Mine."])
    player.notes.hover()
    player.leave_by("Versions", "link")
    expect(player.page.locator(".source")).to_have_text(["Mine.", "Theirs.", TEXT])


def test_an_overwritten_and_a_deleted_note_are_restored(player):
    player.write(TEXT)
    player.rewrite("Oops.")
    player.notes.hover()
    player.leave_by("Versions", "link")
    player.leave_by("Restore version 1")
    expect(player.notes).to_have_text([TEXT])

    player.note_tool("Delete")
    player.press("Delete it", player.journal)
    player.leave_by("Restore it")
    expect(player.notes).to_have_text([TEXT])

    player.note_tool("Delete")
    player.press("Delete it", player.journal)
    player.leave_by("Journal", "link")
    player.leave_by("Recover drafts and deleted notes", "link")
    player.leave_by("Restore it")
    expect(player.notes).to_have_text([TEXT])


def test_a_note_that_is_too_long_is_refused_and_stays_in_the_box(player):
    long = "word " * 20_000 + "more"
    player.try_to_write(long)
    expect(player.dock.get_by_role("alert")).to_contain_text("100,000")
    expect(player.box).to_have_value(long)
    assert not Note.objects.exists()
    player.page.reload()
    expect(player.box).to_have_value(long)
    player.write(TEXT)
    expect(player.notes).to_have_text([TEXT])


def test_deleting_asks_first_and_offers_the_box_again(player):
    player.write(TEXT)
    player.note_tool("Delete")
    expect(player.journal.get_by_role("link", name="Leave it")).to_be_focused()
    player.press("Delete it", player.journal)
    expect(player.notes).to_have_count(0)
    expect(player.page.locator("body")).not_to_be_focused()
    player.page.keyboard.press("Alt+w")
    expect(player.box).to_be_focused()


def test_leaving_with_text_that_could_not_be_stored_asks_first(player):
    player.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full') } }")
    player.page.route("**/drafts/**", lambda route: route.abort())
    player.box.press_sequentially("Hm")
    expect(player.save_state).to_contain_text("Keep this page open")
    with player.page.expect_event("dialog") as asked:
        player.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(player.box).to_have_value("Hm")
