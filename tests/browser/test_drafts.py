"""What is typed and not saved yet outlives the page, and goes when it is done with."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Draft, Note
from tests.browser.player import PHONE, Player, is_draft

TEXT = "The well went quiet."


@pytest.fixture
def player(player):
    player.press("Roll the reason")
    return player


def cut_off_drafts(player):
    # In the page, since a route does not catch a request that outlives its page.
    player.page.evaluate(
        """() => {
          const send = fetch;
          window.fetch = (address, options) =>
            String(address).includes("/drafts/") ? Promise.reject(new TypeError("Failed")) : send(address, options);
        }"""
    )


def expect_no_draft(player):
    """Reloads, and proves that the page has looked for drafts by leaving it one to find."""
    player.box.press_sequentially("Marker")
    player.page.reload()
    expect(player.box).to_have_value("Marker")
    expect(player.editor).to_have_count(0)
    assert [draft.markdown for draft in Draft.objects.filter(spent=False)] == ["Marker"]


@pytest.mark.parametrize("server_hears", [True, False], ids=["online", "browser alone"])
def test_text_outlives_a_reload_back_and_closing_the_tab(player, server_hears):
    address, typed = player.page.url, ""

    def type_on(words):
        nonlocal typed
        expect(player.box).to_have_value(typed)
        if not server_hears:
            cut_off_drafts(player)
        player.box.press("Control+End")
        player.page.keyboard.type(words)
        typed += words

    type_on("The well")
    player.page.reload()
    type_on(" went")
    player.leave_by("Shelf", "link")
    player.page.go_back()
    type_on(" quiet.")
    closed, player = player.page, Player(player.page.context.new_page())
    with closed.expect_event("close"):
        closed.close(run_before_unload=True)
    player.page.goto(address)
    expect(player.box).to_have_value(TEXT)
    player.press("Save", player.dock)
    expect(player.notes).to_have_text([TEXT])
    expect_no_draft(player)


@pytest.mark.both_databases
def test_a_draft_begun_on_a_laptop_is_finished_on_a_phone(player, visit, owner):
    player.box.fill("The well")
    expect(player.save_state).to_have_text("Draft saved")
    phone = visit(owner, **PHONE)
    phone.page.goto(player.page.url)
    expect(phone.box).to_have_value("The well")
    phone.write(TEXT)
    # The laptop still has its own copy of the beginning.
    player.page.reload()
    expect_no_draft(player)
    expect(player.notes).to_have_text([TEXT])


@pytest.mark.both_databases
def test_an_edit_comes_back_until_it_is_saved_or_cancelled(player):
    player.write("First.")
    player.edit("The well")
    player.page.reload()
    expect(player.editor).to_have_value("The well")
    player.editor.fill(TEXT)
    player.page.reload()
    expect(player.editor).to_have_value(TEXT)
    player.press("Save", player.journal)
    expect(player.notes).to_have_text([TEXT])

    player.edit("Second thoughts.")
    expect(player.journal.locator(".state")).to_have_text("Draft saved")
    cut_off_drafts(player)
    player.journal.get_by_role("link", name="Cancel").click()
    expect_no_draft(player)
    expect(player.notes).to_have_text([TEXT])


def test_nothing_is_called_saved_before_the_server_has_answered(player):
    announcer = player.page.locator("#announcer")
    with player.slow_answer(is_draft) as start:
        start(lambda: player.box.fill("The well"))
        expect(player.save_state).to_have_text("Writing…")
    expect(player.save_state).to_have_text("Draft saved")
    assert Draft.objects.get().markdown == "The well"
    with player.slow_answer(is_draft) as start:
        start(lambda: player.box.fill(TEXT))
        expect(player.save_state).to_have_text("Writing…")
    with player.slow_answer() as start:
        start(lambda: player.box.press("Control+Enter"))
        expect(announcer).not_to_contain_text("Saved")
        expect(player.notes).to_have_count(0)
    expect(announcer).to_have_text("Saved.")
    assert Note.objects.get().markdown == TEXT


def test_signing_out_warns_and_leaves_nothing_in_the_browser(player, owner):
    page, address, warnings = player.page, player.page.url, []

    def answer(dialog):
        warnings.append(dialog.message)
        dialog.dismiss() if len(warnings) == 1 else dialog.accept()

    page.on("dialog", answer)
    cut_off_drafts(player)
    player.box.fill(TEXT)
    player.leave_by("Shelf", "link")
    cut_off_drafts(player)
    page.get_by_role("button", name="Account").click()
    with page.expect_event("dialog"):
        page.get_by_role("button", name="Sign out").click()
    assert TEXT in warnings[0]
    assert "signing out erases it" in warnings[0]
    assert TEXT in "".join(player.stored())

    player.sign_out()
    assert "kept as a draft" in warnings[1]
    assert player.stored() == []
    player.sign_in(owner)
    page.goto(address)
    expect(player.box).to_have_value(TEXT)
