"""No typed word is lost, moved or misfiled, wherever the cursor is and however slow the answer."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Draft, Note
from campaigns.play import desk
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.moves import Outcome
from oracle.dice import SystemDice
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import campaign_at, enrol, shelve, step
from tests.helpers.tab import state_of, url

ROPE, REST = "The rope frays", " and she drops to the ledge, where the puffins nest."


@pytest.fixture
def campaign(owner, monkeypatch):
    # These dice are not four blanks.
    chance = random.Random(1)
    monkeypatch.setattr(desk, "SystemDice", lambda: SystemDice(chance))
    return hero_at(owner, "scene")


@pytest.fixture
def writer(visit, owner, campaign):
    player = visit(owner).resume(campaign)
    expect(player.box).to_be_focused()
    return player


def lose_answer(route):
    route.fetch()
    route.abort()


def put_cursor(player, at):
    player.box.evaluate("(box, at) => box.setSelectionRange(at, at)", at)


def test_a_command_ends_at_the_cursor(writer):
    writer.box.fill(ROPE + REST)
    put_cursor(writer, len(ROPE))
    writer.page.keyboard.type(" /roll 2d6\n")
    expect(writer.journal.locator("summary").last).to_contain_text("2d6")
    expect(writer.box).to_have_value(REST)
    writer.page.keyboard.type("at last")
    writer.key("Control+Enter")
    expect(writer.notes).to_have_text([ROPE, f"at last{REST}"])


def test_the_words_after_a_command_wait_for_its_real_dice(writer):
    writer.use_own_dice()
    writer.box.fill(ROPE + REST)
    put_cursor(writer, len(ROPE))
    writer.page.keyboard.type(" /roll 1d6\n")
    writer.throw("4")
    expect(writer.notes).to_have_text([ROPE])
    expect(writer.box).to_have_value(REST)


def test_a_refused_command_stays_and_is_never_saved_as_prose(writer):
    writer.box.fill(ROPE + REST)
    put_cursor(writer, len(ROPE))
    writer.page.keyboard.type(" /roll 2d\n")
    expect(writer.dock.get_by_role("alert")).to_contain_text("cannot be read as dice")
    expect(writer.box).to_have_value(f"/roll 2d\n{REST}")
    writer.page.keyboard.press("ArrowLeft")
    writer.page.keyboard.type("6\n")
    expect(writer.box).to_have_value(REST)


def test_words_that_follow_a_refused_command_are_no_part_of_it(writer):
    writer.page.keyboard.type("/roll 2d for luck\n")
    expect(writer.dock.get_by_role("alert")).to_contain_text("cannot be read as dice")
    writer.page.keyboard.type("She runs.")
    writer.key("Control+Enter")
    expect(writer.notes).to_have_text(["She runs."])
    expect(writer.box).to_have_value("/roll 2d for luck\n")


def test_a_command_whose_answer_was_lost_is_not_made_twice(writer, campaign):
    writer.page.route("**/moves/dice/", lose_answer, times=1)
    writer.page.keyboard.type("/roll d12\n")
    expect(writer.banner.get_by_text("cannot be reached")).to_be_visible()
    writer.key("Enter")
    expect(writer.box).to_have_value("")
    expect(writer.journal.locator("summary", has_text="d12")).to_have_count(1)
    assert campaign.steps.filter(move="dice").count() == 1


def fail_once(player, address):
    player.page.route(address, lambda route: route.abort(), times=1)


def test_a_command_that_failed_takes_no_word_along_and_enter_tries_it_again(writer):
    fail_once(writer, "**/moves/dice/")
    writer.box.fill(ROPE + REST)
    put_cursor(writer, len(ROPE))
    writer.page.keyboard.type(" /roll 2d6\n")
    expect(writer.banner.get_by_text("cannot be reached")).to_be_visible()
    writer.key("Enter")
    expect(writer.box).to_have_value(REST)
    fail_once(writer, "**/moves/inspire/")
    writer.box.fill("/inspire")
    writer.page.keyboard.press("Enter")
    expect(writer.banner.get_by_text("cannot be reached")).to_be_visible()
    writer.box.fill("Before.\n/inspire me\nThe bar has /table service only. She goes in.")
    writer.key("Control+Enter")
    expect(writer.notes).to_have_text([ROPE, "Before.", "The bar has /table service only. She goes in."])
    expect(writer.box).to_have_value("/inspire me\n")


@pytest.mark.parametrize("then", ["reload", "retry"])
def test_a_command_whose_answer_was_lost_is_known_again_after_more_typing(writer, campaign, then):
    made = campaign.steps.count()
    writer.page.route("**/moves/dice/", lose_answer, times=1)
    writer.page.keyboard.type("/roll 3d6\n")
    expect(writer.box).to_have_value("/roll 3d6\n")
    writer.page.keyboard.type("So")
    if then == "reload":
        writer.page.reload()
        expect(writer.box).to_have_value("\nSo")
    else:
        for key in ("Backspace", "Backspace", "Backspace", "Enter"):
            writer.page.keyboard.press(key)
        expect(writer.box).to_have_value("")
    assert campaign.steps.count() == made + 1


def test_a_private_note_is_private_when_its_save_is_tried_again(writer):
    held = []
    writer.page.route("**/notes/*/", lambda route: held.append(route), times=1)
    writer.box.fill("Hush.")
    writer.dock.get_by_label("Private").check()
    with writer.page.expect_request("**/notes/*/"):
        writer.box.press("Control+Enter")
    writer.button("Turn off", writer.dock).click()
    held[0].abort()
    expect(writer.dock.get_by_label("Private")).to_be_checked()
    expect(writer.notes).to_have_text(["Hush."])
    assert Note.objects.get().private


def test_a_question_that_a_second_undo_takes_from_the_box_goes_to_recover(writer, campaign):
    for question in ("Is the zebra awake?", "Is the walrus hungry tonight?"):
        writer.box.fill(question)
        writer.press("Great", writer.dock)
    for _ in range(2):
        writer.press("Undo")
    expect(writer.box).to_have_value("Is the zebra awake?")
    expect(writer.save_state).to_have_text("Draft saved")
    writer.page.goto(url("recover", campaign), wait_until="networkidle")
    writer.page.reload()
    expect(writer.page.locator("main .prose")).to_have_text(["Is the walrus hungry tonight?"])


def test_a_correction_of_words_that_are_on_their_way_reaches_their_note(writer):
    writer.box.fill("The went quiet.")
    with writer.slow_answer() as start:
        start(lambda: writer.box.press("Control+Enter"))
        put_cursor(writer, 4)
        writer.page.keyboard.type("well ")
    expect(writer.notes).to_have_text(["The well went quiet."])
    expect(writer.box).to_have_value("")


def test_commands_that_are_typed_ahead_keep_their_order(writer):
    with writer.slow_answer() as start:
        start(lambda: writer.page.keyboard.type("One /roll d4\n"))
        writer.page.keyboard.type("two /roll d8\nthree")
    expect(writer.journal.locator(".entry:nth-last-child(-n + 4)")).to_contain_text(["One", "d4", "two", "d8"])
    expect(writer.box).to_have_value("three")


def hold_save(writer, text):
    """Returns the function that lets the save land."""
    held = []
    writer.page.route("**/notes/*/", lambda route: held.append(route), times=1)
    writer.page.keyboard.type(text)
    with writer.page.expect_request("**/notes/*/"):
        writer.page.keyboard.press("Control+Enter")

    def land():
        held.pop().continue_()
        expect(writer.notes).to_have_text([text])

    return land


def test_an_answer_that_lands_before_a_command_is_picked_costs_no_word(writer):
    land = hold_save(writer, "The door opens.")
    writer.page.keyboard.insert_text(ROPE + REST)
    put_cursor(writer, len("The door opens." + ROPE))
    writer.page.keyboard.type(" /roll 2d6")
    land()
    writer.key("Enter")
    expect(writer.journal.locator("summary").last).to_contain_text("2d6")
    expect(writer.box).to_have_value(REST)


def test_an_answer_that_lands_before_a_name_is_picked_costs_no_word(visit, owner, campaign):
    enrol(campaign, "Nino Vashti")
    writer = visit(owner).resume(campaign)
    expect(writer.box).to_be_focused()
    land = hold_save(writer, "Dawn.")
    writer.page.keyboard.insert_text("Then  comes to the door.")
    put_cursor(writer, len("Dawn.Then "))
    writer.page.keyboard.type("[[Nin")
    expect(writer.page.get_by_role("option", name="Nino Vashti")).to_be_visible()
    land()
    writer.page.keyboard.press("Enter")
    expect(writer.box).to_have_value("Then [[Nino Vashti]] comes to the door.")


def test_a_command_that_outlasts_its_secret_is_still_private(writer, campaign):
    writer.page.keyboard.type("We dine. %%Hush /roll 2d\n")
    expect(writer.dock.get_by_role("alert")).to_contain_text("cannot be read as dice")
    writer.page.keyboard.type("hush.%% We sleep.")
    writer.key("Control+Enter")
    expect(writer.box).to_have_value("/roll 2d\n")
    writer.page.keyboard.press("ArrowLeft")
    writer.page.keyboard.type("6 for poison\n")
    expect(writer.journal.locator("summary").last).to_contain_text("2d6")
    assert campaign.steps.get(move="dice").private
    assert not campaign.entries.filter(kind="note", private=True).exists()


def test_a_question_that_is_tried_again_after_a_save_is_asked_without_its_command(writer, campaign):
    fail_once(writer, "**/moves/ask/")
    writer.page.keyboard.type("/ask Is it the cat?\n")
    expect(writer.banner.get_by_text("cannot be reached")).to_be_visible()
    writer.page.keyboard.type("More.")
    writer.key("Control+Enter")
    expect(writer.notes).to_have_text(["More."])
    writer.press("Great", writer.dock)
    expect(writer.box).to_have_value("")
    assert state_of(campaign).oracle.recent[-1].text == "Is it the cat?"


@pytest.mark.parametrize("slow", ["an edit", "its box", "a card"])
def test_no_answer_takes_the_cursor_from_where_the_player_types(writer, slow):
    writer.write("First.")
    if slow == "an edit":
        writer.edit("Second.")
    with writer.slow_answer() as start:
        actions = {
            "an edit": lambda: writer.editor.press("Control+Enter"),
            "its box": writer.journal.get_by_role("link", name="Edit").click,
            "a card": writer.desk.get_by_role("link", name="Roll", exact=True).click,
        }
        start(actions[slow])
        writer.box.focus()
        writer.page.keyboard.type("The well")
    writer.page.keyboard.type(" went quiet.")
    expect(writer.box).to_have_value("The well went quiet.")


@pytest.mark.parametrize("way", ["Undo", "Go back"])
def test_unsaved_words_about_an_undone_event_never_tell_another(visit, owner, way):
    campaign = campaign_at(owner, "home")
    player, before = visit(owner).resume(campaign), campaign.entries.last()
    player.press("Roll the reason")
    player.box.fill("The well went quiet.")
    if way == "Undo":
        player.press("Undo")
    else:
        expect(player.save_state).to_have_text("Draft saved")
        player.page.goto(url("go-back", campaign, before.number))
        player.leave_by(player.page.get_by_role("button", name="Undo").inner_text())
        player.box.press("End")
        player.page.keyboard.type(" ")
    player.press("Roll the reason")
    expect(player.journal).to_contain_text("This told something that was undone")
    assert (Note.objects.get().undone, Note.objects.get().tells) == (True, None)


def test_a_command_that_was_run_does_not_come_back_after_a_quick_reload(writer):
    writer.page.route("**/moves/ask/", lose_answer, times=1)
    writer.box.fill("He waits. Is it dawn?")
    writer.button("Even", writer.dock).click()
    expect(writer.banner.get_by_text("cannot be reached")).to_be_visible()
    writer.page.reload(wait_until="networkidle")
    expect(writer.box).to_have_value("")
    assert not Draft.objects.filter(spent=False).exists()
    assert [note.markdown for note in Note.objects.all()] == ["He waits. "]


def test_another_draft_is_pointed_to_once(writer):
    other = writer.another_tab()
    for tab, text in ((writer, "From the first tab."), (other, "Something else entirely.")):
        tab.box.fill(text)
        expect(tab.save_state).to_have_text("Draft saved")
    shown = []
    for _ in range(2):
        writer.page.reload(wait_until="networkidle")
        expect(writer.box).to_have_value("From the first tab.")
        shown.append(writer.page.locator("#other-drafts").is_visible())
    assert shown == [True, False]


def test_a_kept_choice_does_not_outlive_its_occasion(visit, owner):
    campaign = hero_at(owner, "hit")
    player = visit(owner).resume(campaign)
    ways = player.desk.locator("[name=way]")
    player.desk.locator("label.chip").last.click()
    player.page.reload()
    expect(ways.last).to_be_checked()
    step(
        campaign,
        lambda state, kit: Outcome(replace(state, hit=replace(state.hit, shifts=state.hit.shifts - 1)), "less"),
    )
    player.page.reload()
    expect(ways.first).to_be_checked()


def test_a_renames_draft_stays_with_its_aspect(visit, owner):
    campaign = hero_at(owner, "major")
    page, (first, second, *_) = visit(owner).page, state_of(campaign).aspects
    page.goto(url("move", campaign, "rename-aspect", aspect=first.number))
    page.get_by_label("It becomes").fill("A changed woman")
    for aspect, text in ((second, ""), (first, "A changed woman")):
        page.goto(url("move", campaign, "rename-aspect", aspect=aspect.number))
        expect(page.get_by_label("It becomes")).to_have_value(text)


def test_the_enter_that_ends_a_composition_asks_nothing(writer, campaign):
    steps = campaign.steps.count()
    writer.page.keyboard.type("/ask 雨")
    writer.box.evaluate(
        "box => box.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229, bubbles: true}))"
    )
    writer.idle()
    assert campaign.steps.count() == steps
    writer.page.keyboard.type("ですか？")
    writer.key("Enter")
    assert state_of(campaign).oracle.recent[-1].text == "雨ですか？"


def test_the_prompt_stays_in_view_while_it_is_answered(writer):
    prompt = writer.box.get_attribute("placeholder")
    writer.page.keyboard.type("On the pier")
    expect(writer.dock.get_by_text(prompt).first).to_be_in_viewport()


def test_what_will_be_asked_is_marked(writer):
    asked = writer.dock.locator(".mirror mark")
    for before, question in [
        ("A knock. ", "Is Capt. Rusk at the door?"),
        ("A knock. ", "Is it J. Rusk?"),
        ("He turns. ", "Does he shout “Run! Now”?"),
        ("She whispers it. ", '"Is he there?"'),
        ("Rain.\n", "Does he say “who goes there?”"),
        ("雨だ。", "彼は来るか？"),
    ]:
        writer.box.fill(before + question)
        expect(asked).to_have_text(question)
    writer.box.fill("A knock. If so, is it Rusk?")
    for press, question in (("Less", "is it Rusk?"), ("Take in more", "If so, is it Rusk?")):
        writer.button(press, writer.dock).click()
        expect(asked).to_have_text(question)
    writer.button("Take in more", writer.dock).click()
    writer.press("Great", writer.dock)
    expect(writer.page.locator("#story")).to_contain_text("A knock. If so, is it Rusk?")
    expect(writer.notes).to_have_count(0)


def test_a_question_can_be_kept_in_the_prose(writer, campaign):
    writer.box.fill("He waits. Is it dawn?")
    writer.dock.get_by_label("Keep it in the prose").check()
    writer.press("Great", writer.dock)
    expect(writer.notes).to_have_text(["He waits. Is it dawn?"])
    expect(writer.box).to_have_value("")
    assert state_of(campaign).oracle.recent[-1].text == "Is it dawn?"


def test_undo_gives_a_questions_words_back_and_redo_takes_them_again(writer, campaign):
    writer.box.fill("Is [[Nino]] awake?")
    writer.dock.get_by_label("Private").check()
    writer.press("Great", writer.dock)
    expect(writer.page.locator("#cast")).to_contain_text("Nino")
    writer.button("Turn off", writer.dock).click()
    writer.press("Undo")
    expect(writer.box).to_have_value("Is [[Nino]] awake?")
    expect(writer.dock.get_by_label("Private")).to_be_checked()
    writer.press("Redo", writer.waiting)
    expect(writer.box).to_have_value("")
    assert campaign.entries.filter(kind=Answered.kind).count() == 1


def test_redo_takes_a_command_back_after_a_reload(writer):
    writer.box.fill(REST.strip())
    put_cursor(writer, 0)
    writer.page.keyboard.type("/ask Is it dark?\n")
    expect(writer.box).to_have_value(REST.strip())
    writer.press("Undo")
    expect(writer.box).to_have_value(f"/ask Is it dark?\n{REST.strip()}")
    writer.page.reload()
    expect(writer.box).to_have_value(f"/ask Is it dark?\n{REST.strip()}")
    writer.press("Redo", writer.waiting)
    expect(writer.box).to_have_value(REST.strip())


def test_a_note_that_is_made_private_marks_its_question_at_once(writer):
    writer.box.fill("He waits. Is it dawn?")
    writer.press("Great", writer.dock)
    writer.edit("He waits.")
    writer.journal.get_by_label("Private").check()
    writer.press("Save", writer.journal)
    expect(writer.journal.locator(".entry.private")).to_have_count(2)


def test_italics_across_a_roll_are_shown_at_once(writer):
    writer.page.keyboard.type("*The rope frays /roll d6\n")
    expect(writer.box).to_have_value("")
    writer.write("and she drops.*")
    expect(writer.notes.locator("em")).to_have_text(["The rope frays", "and she drops."])


@pytest.mark.parametrize("stage", ["scene", "duel", "contest", "failing", "parrying"])
def test_a_skill_is_rolled_wherever_the_scene_stands(visit, owner, stage):
    campaign = hero_at(owner, stage)
    player = visit(owner).resume(campaign)
    player.box.focus()
    player.page.keyboard.type("/roll fight for the rope\n")
    if stage == "parrying":
        expect(player.dock.get_by_role("alert")).to_contain_text("lands a hit")
        expect(player.box).to_have_value("/roll fight for the rope\n")
    else:
        expect(player.box).to_have_value("")
        roll = state_of(campaign).roll
        assert (roll.hero.skill, roll.attempt.intent) == ("Fight", "the rope")


def test_a_table_is_rolled_at_once_by_its_whole_name(writer, owner):
    for name in ("Likely", "Unlikely"):
        shelve(owner, f"{name}\n\n1 Yes\n2 No")
    writer.page.keyboard.type("/table likely\n")
    expect(writer.journal.locator("summary").last).to_contain_text("Likely")
    writer.page.keyboard.type("/table like\n")
    expect(writer.desk.locator(".rollable bdi")).to_contain_text(["Likely", "Unlikely"])
    expect(writer.box).to_have_value("")
