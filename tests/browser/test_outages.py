"""When the server cannot take the text, it stays, the page says so, and it saves by itself later."""

import signal

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Draft
from tests.browser.player import Player
from tests.browser.postfactum import begin
from tests.commands.installation import Installation

TEXT = "The well went quiet."


@pytest.mark.journey
@pytest.mark.both_databases
def test_a_dropped_connection(player):
    player.press("Roll the reason")
    context = player.page.context
    context.set_offline(True)
    player.box.fill("The well")
    expect(player.save_state).to_contain_text("Not saved yet")
    context.set_offline(False)
    expect(player.save_state).to_have_text("Draft saved")
    assert Draft.objects.get().markdown == "The well"

    context.set_offline(True)
    player.box.fill(TEXT)
    player.box.press("Control+Enter")
    expect(player.banner.get_by_text("cannot be reached")).to_be_visible()
    expect(player.save_state).to_contain_text("Not saved yet")
    expect(player.box).to_have_value(TEXT)
    context.set_offline(False)
    expect(player.notes).to_have_text([TEXT])
    expect(player.banner.get_by_text("cannot be reached")).to_be_hidden()


@pytest.mark.both_databases
def test_a_save_whose_answer_is_lost_ends_as_one_note(player):
    def lose_answer(route):
        route.fetch()
        route.abort()

    player.press("Roll the reason")
    player.page.route("**/notes/*/", lose_answer, times=1)
    player.box.fill(TEXT)
    player.box.press("Control+Enter")
    expect(player.save_state).to_contain_text("Not saved yet")
    expect(player.notes).to_have_text([TEXT])
    player.page.reload()
    expect(player.notes).to_have_text([TEXT])


def test_a_server_killed_in_mid_save(visit, tmp_path):
    installation = Installation(tmp_path / "data")
    with installation.serving() as server:
        player = visit(base_url=server.origin)
        player.sign_up("ada")
        begin(player).press("Roll the reason")
        player.box.fill(TEXT)
        # Frozen first, so that the save is certain to be under way when the server dies.
        server.process.send_signal(signal.SIGSTOP)
        with player.page.expect_request("**/notes/*/"):
            player.box.press("Control+Enter")
        server.process.kill()
    expect(player.save_state).to_contain_text("Not saved yet")
    expect(player.box).to_have_value(TEXT)
    with installation.serving(("serve", "--port", server.port)):
        expect(player.notes).to_have_text([TEXT])
        player.page.reload()
        expect(player.notes).to_have_text([TEXT])


@pytest.mark.both_databases
def test_a_login_that_expires_in_mid_paragraph(player, owner):
    page, signed_out = player.page, player.banner.get_by_text("You are signed out")
    player.press("Roll the reason")
    player.box.fill("The well")
    expect(player.save_state).to_have_text("Draft saved")
    page.context.clear_cookies(name="sessionid")
    page.keyboard.type(" went")
    expect(player.save_state).to_contain_text("Not saved yet")
    expect(signed_out).to_be_in_viewport()
    with page.context.expect_page() as opened:
        player.banner.get_by_role("link", name="sign in again").click()
    Player(opened.value).sign_in(owner)
    expect(player.save_state).to_have_text("Draft saved")
    expect(signed_out).to_be_hidden()
    assert Draft.objects.get().markdown == "The well went"
    player.box.press_sequentially(" quiet.")
    player.key("Control+Enter")
    expect(player.notes).to_have_text([TEXT])
