"""The private box, a private name and signing out, as a player meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.helpers.anygame_stages import blank
from tests.helpers.stages import enrol, jot
from tests.helpers.tab import url
from tests.pictures.making import plain
from tests.privacy.reading import sent


@pytest.fixture
def campaign(owner):
    return blank(owner)


def test_the_box_stays_private_and_says_so_until_it_is_turned_off(visit, owner, campaign):
    player = visit(owner, **PHONE).resume(campaign)
    word = player.page.locator(".private-tab")
    expect(word).to_be_hidden()
    player.box.fill("Hush. Is it Hush?")
    player.dock.get_by_label("Private").check()
    player.press("Great", player.dock)
    player.write("Hush again.")
    player.page.reload()
    expect(word).to_be_visible()
    player.follow("Ask")
    expect(word).to_be_visible()
    player.press("Great")
    expect(player.journal.locator(".entry.private")).to_have_count(4)
    player.press("Turn off", word)
    player.write("Rain.")
    player.page.reload()
    expect(word).to_be_hidden()
    text = sent(campaign)
    assert ("Hush" in text, "Rain." in text) == (False, True)


def test_a_move_does_not_wait_for_the_server_to_hear_of_the_mode(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.page.route("**/private/", lambda route: route.abort())
    player.box.fill("/private")
    player.box.press("Enter")
    player.page.reload()
    player.box.fill("/roll d6 for Hush")
    player.key("Enter")
    expect(player.journal.locator(".event.private")).to_contain_text("Hush")
    assert "Hush" not in sent(campaign)


def test_a_roll_inside_a_secret_is_part_of_it(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.box.fill("She smiles ||Hush /roll d6 for Hush")
    player.box.press("Enter")
    expect(player.journal.locator(".event.private")).to_be_visible()
    expect(player.page.locator(".private-tab")).to_be_visible()
    player.write("Hush|| and goes.")
    expect(player.page.locator(".private-tab")).to_be_hidden()
    text = sent(campaign)
    assert ("Hush" in text, "She smiles and goes." in text) == (False, True)


@pytest.mark.parametrize("typed", ["She smiles. %%Hush?%% Is the door open?", "%%Hush. Hush%% Is the door open?"])
def test_a_question_after_a_closed_secret_is_public(visit, owner, campaign, typed):
    player = visit(owner).resume(campaign)
    player.box.fill(typed)
    player.press("Great", player.dock)
    player.write("It creaks.")
    text = sent(campaign)
    assert ("Hush" in text, "It creaks." in text, campaign.notes.first().markdown.strip()[-2:]) == (False, True, "%%")


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ("She smiles %%Hush %%Hush. Is it Hush?", "Hush%% Hush%% and goes."),
        ("She smiles %%Hush. %%Is it Hush?", "Hush%% Hush%% and goes."),
        ("She smiles %%Hush %%Hush. Is it Hush?%%", "Hush%% and goes."),
    ],
)
def test_a_question_inside_a_nested_secret_is_part_of_it(visit, owner, campaign, typed, after):
    player = visit(owner).resume(campaign)
    player.box.fill(typed)
    player.press("Great", player.dock)
    player.write(after)
    expect(player.page.locator(".private-tab")).to_be_hidden()
    text = sent(campaign)
    assert ("Hush" in text, "She smiles" in text, "and goes." in text) == (False, True, True)


@pytest.mark.parametrize(
    ("typed", "is_private"),
    [
        ("Rain. %%Hush. Is it Hush?%%", True),
        ("Rain. <!-- Hush. Is it Hush? -->", True),
        ("Rain and <!-- is it Hush?", True),
        ("Rain. >!Hush. Hush!< Is it open?", False),
        ("Rain. <!-- Hush. --> Is it open?", False),
    ],
)
def test_a_question_is_as_private_as_its_place_in_the_text(visit, owner, campaign, typed, is_private):
    player = visit(owner).resume(campaign)
    player.box.fill(typed)
    player.press("Great", player.dock)
    expect(player.box).to_have_value("")
    answer, text = campaign.entries.get(kind="oracle.answered"), sent(campaign)
    assert (answer.hidden, "it " in answer.fact.asked, "Hush" in text, "Rain" in text) == (
        is_private,
        True,
        False,
        True,
    )


def edit_last(player, markdown):
    player.journal.get_by_role("link", name="Edit").last.click()
    player.journal.locator("textarea").fill(markdown)
    player.press("Save", player.journal)
    expect(player.journal.locator("textarea")).to_have_count(0)


def test_an_edit_that_opens_or_closes_a_secret_shows_on_an_empty_box(visit, owner, campaign):
    jot(campaign, "Rain.")
    player = visit(owner).resume(campaign)
    edit_last(player, "Rain. %%Hush")
    expect(player.page.locator(".private-tab")).to_contain_text("until you close it with %%")
    edit_last(player, "Rain. %%Hush%%")
    expect(player.page.locator(".private-tab")).to_be_hidden()
    player.write("Sun.")
    assert "Sun." in sent(campaign)


def test_an_edit_that_closes_the_secret_leaves_words_in_the_box_secret(visit, owner, campaign):
    jot(campaign, "Rain. %%Hush")
    player = visit(owner).resume(campaign)
    player.box.fill("Hush again.")
    edit_last(player, "Rain. %%Hush%%")
    player.write("Hush again.")
    assert "Hush" not in sent(campaign)


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_draft_from_a_secret_comes_back_private_if_that_was_closed_meanwhile(visit, owner, campaign, is_closed):
    jot(campaign, "Rain. %%Hush")
    player = visit(owner).resume(campaign)
    player.box.fill("Hush again.")
    expect(player.page.get_by_text("Draft saved")).to_be_visible()
    if is_closed:
        jot(campaign, "%%Hush%% Sun.")
    player.page.reload()
    expect(player.box).to_have_value("Hush again.")
    expect(player.page.locator("#composer [name=private]")).to_be_checked(checked=is_closed)
    player.write("Hush again.")
    assert "Hush" not in sent(campaign)


def test_the_notes_that_an_edit_encloses_look_private_at_once(visit, owner, campaign):
    _, between, _ = (jot(campaign, each) for each in ("Rain. %%Hush.", "Hush again.", "Hush. Sun."))
    player = visit(owner).resume(campaign)
    edit_last(player, "Hush.%% Sun.")
    expect(player.page.locator(f"#entry-{between.number}")).to_contain_text("Private")


def test_undoing_a_question_that_is_a_secret_by_its_marks_leaves_the_box_public(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.box.fill("Rain. %%Is it Hush?%%")
    player.press("Great", player.dock)
    player.dock.get_by_role("button", name="Undo").click()
    expect(player.box).to_have_value("%%Is it Hush?%%")
    expect(player.page.locator(".private-tab")).to_be_hidden()


def test_no_roll_splits_a_link(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.box.fill("It is [[Nino /roll d6")
    player.box.press("Enter")
    expect(player.box).to_have_value("It is [[Nino /roll d6\n")


def test_the_words_before_a_secret_question_are_public(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.box.fill("I open the door and %%is he Hush?")
    player.press("Great", player.dock)
    expect(player.page.locator(".private-tab")).to_contain_text("until you close it with %%")
    text = sent(campaign)
    assert ("Hush" in text, "I open the door and" in text) == (False, True)


def test_a_picture_stays_in_the_secret_callout_that_it_is_added_to(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.box.fill("Rain.\n\n> [!secret]\n> The map: ")
    with player.page.expect_file_chooser() as chooser:
        player.dock.get_by_role("button", name="Picture").click()
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": plain(1)})
    player.page.get_by_label("Caption of picture 1").fill("Hush")
    player.press("Save", player.dock)
    expect(player.journal.locator("aside img")).to_be_visible()
    text = sent(campaign)
    assert ("Hush" in text, "Rain." in text) == (False, True)


def test_another_tab_cannot_make_a_private_draft_public(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    player.box.fill("Hush")
    player.dock.get_by_label("Private").check()
    expect(player.dock.get_by_text("Draft saved")).to_be_visible()
    other = player.another_tab()
    expect(other.box).to_have_value("Hush")
    with other.page.expect_response("**/private/"):
        other.press("Turn off", other.dock)
    player.page.reload()
    expect(player.box).to_have_value("Hush")
    expect(player.page.locator(".private-tab")).to_be_visible()


def test_a_marked_name_offers_its_choice_in_place(visit, owner, campaign):
    enrol(campaign, "Vashti", private=True)
    jot(campaign, "Vashti waits.")
    player = visit(owner).resume(campaign)
    player.box.fill("Half a thought")
    player.journal.get_by_role("link", name="Vashti").click()
    expect(player.page.get_by_role("dialog", name="A private name")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.locator("dialog.private-name")).to_have_count(0)
    player.journal.get_by_role("link", name="Vashti").click()
    with player.page.expect_event("load"):
        player.page.get_by_role("dialog", name="A private name").get_by_role("button", name="Reveal").click()
    expect(player.journal.locator(".covered")).to_have_count(0)
    expect(player.box).to_have_value("Half a thought")


def test_the_tick_for_a_private_book_is_never_remembered(visit, owner, campaign):
    page = visit(owner).page
    page.goto(url("download", campaign))
    tick = page.get_by_label("With everything private")
    tick.check()
    page.reload()
    expect(tick).not_to_be_checked()
    tick.check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert download.value.suggested_filename == "PRIVATE - A test.md"
    expect(tick).not_to_be_checked()


def test_signing_out_takes_the_journal_from_every_tab(visit, owner, campaign):
    jot(campaign, "Hush.")
    player = visit(owner).resume(campaign)
    other = player.another_tab()
    expect(other.notes).to_have_text("Hush.")
    player.sign_out()
    expect(other.page.get_by_role("link", name="Sign in").first).to_be_visible()
    assert "Hush" not in other.page.content()
