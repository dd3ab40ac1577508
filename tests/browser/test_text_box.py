"""Asking, rolling and moving from inside the text."""

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Draft, Note
from campaigns.journal.timeline.detail import Detail
from campaigns.publishing.models import ShareLink
from tests.browser.player import PHONE
from tests.helpers.fate_stages import hero_at

BEGUN = "Somebody scratches at the hatch, and it is"


@pytest.fixture
def campaign(owner):
    return hero_at(owner, "scene")


@pytest.fixture
def writer(visit, owner, campaign):
    player = visit(owner)
    player.page.goto(campaign.get_absolute_url())
    expect(player.box).to_be_focused()
    return player


def ask_by_command(keyboard):
    keyboard.type("\n/ask Is it the cat?")
    for key in ("Tab", "ArrowRight", "Enter"):
        keyboard.press(key)


def ask_by_question_mark(keyboard):
    keyboard.type("\nIs it the cat?")
    for key in ("Tab", "ArrowRight", "Enter"):
        keyboard.press(key)


def nothing_is_left_over(player):
    expect(player.box).to_have_value("")
    player.page.reload(wait_until="networkidle")
    expect(player.box).to_have_value("")
    assert not Draft.objects.filter(spent=False).exists()
    assert not Note.objects.exclude(deleted_at=None).exists()


@pytest.mark.parametrize("ask", [ask_by_command, ask_by_question_mark])
def test_a_sentence_that_the_oracle_interrupts_is_one_paragraph(visit, writer, campaign, ask):
    keyboard = writer.page.keyboard
    keyboard.type(BEGUN)
    ask(keyboard)
    # No waiting for the answer: a quick typist does not.
    keyboard.type("the cat, ")
    expect(writer.journal).to_contain_text("Is it the cat? Good odds")
    keyboard.type("soaked through.")
    keyboard.press("Control+Enter")
    expect(writer.notes).to_have_text([BEGUN, "the cat, soaked through."])
    expect(writer.box).to_be_focused()
    nothing_is_left_over(writer)

    reader = visit().page
    reader.goto(ShareLink.objects.create(campaign=campaign, detail=Detail.STORY).get_absolute_url())
    expect(reader.locator(".prose p")).to_have_text([f"{BEGUN} the cat, soaked through."])


def test_the_ask_card_hands_the_cursor_back_also_after_real_dice(writer):
    writer.use_own_dice()
    writer.box.focus()
    writer.page.keyboard.type(BEGUN)
    writer.key("Alt+o")
    writer.page.keyboard.type("Is it the cat?")
    writer.key("Enter")
    expect(writer.page.locator("#faces")).to_be_focused()
    writer.page.keyboard.type("++00")
    writer.key("Enter")
    expect(writer.box).to_be_focused()
    expect(writer.box).to_have_attribute("placeholder", "…Somebody scratches at the hatch, and it is")


def test_only_the_last_sentence_is_asked(writer):
    writer.box.fill("He stood there. “Well?” said Mrs. Adler. Has Dr. Voss seen [[Nino|her brother]]?")
    writer.press("Great", writer.dock)
    expect(writer.journal.locator("summary").last).to_contain_text("Has Dr. Voss seen her brother? Great odds")
    expect(writer.notes).to_have_text(["He stood there. “Well?” said Mrs. Adler."])
    nothing_is_left_over(writer)


def test_ignoring_the_odds_costs_nothing(writer, campaign):
    steps = campaign.steps.count()
    writer.page.keyboard.type("Who goes there?")
    expect(writer.dock.get_by_role("group", name="Ask at these odds")).to_be_visible()
    writer.page.keyboard.type("\nNobody?")
    writer.key("Control+Enter")
    expect(writer.notes).to_have_text(["Who goes there? Nobody?"])
    assert campaign.steps.count() == steps


def test_a_slash_rolls_dice_and_skills(writer):
    writer.page.keyboard.type("She counts the guards.\n/roll 2d6+1\n")
    expect(writer.journal.locator("summary").last).to_contain_text("2d6+1")
    expect(writer.notes).to_have_text(["She counts the guards."])
    expect(writer.box).to_have_value("")
    writer.page.keyboard.type("/roll inv\n")
    expect(writer.waiting).to_contain_text("Investigate")
    expect(writer.box).to_be_focused()
    nothing_is_left_over(writer)


def test_a_slash_lists_the_moves_and_is_otherwise_text(writer):
    writer.page.keyboard.type("/")
    expect(writer.page.get_by_role("option").nth(3)).to_contain_text("/inspire")
    writer.page.keyboard.type("shrugs, and/or leaves")
    expect(writer.page.get_by_role("listbox")).to_have_count(0)
    writer.page.keyboard.type("\n/end sc\n")
    expect(writer.heading).to_have_text("Is the scene over?")
    writer.press("End the scene")
    expect(writer.notes).to_have_text(["/shrugs, and/or leaves"])


def test_a_question_that_cannot_be_sent_stays_in_the_box(writer):
    writer.box.fill("He waits. Is it dawn?")
    writer.page.route("**/moves/ask/", lambda route: route.abort())
    writer.button("Even", writer.dock).click()
    expect(writer.banner.get_by_text("cannot be reached")).to_be_visible()
    expect(writer.notes).to_have_text(["He waits."])
    expect(writer.box).to_have_value("Is it dawn?")


def test_more_is_searched_by_typing(writer):
    writer.page.keyboard.press("Alt+m")
    expect(writer.page.get_by_label("Find a move")).to_be_focused()
    writer.page.keyboard.type("beg con")
    expect(writer.page.get_by_role("menuitem")).to_have_text(["Begin a conflict", "Begin a contest"])
    writer.page.keyboard.press("ArrowUp")
    writer.key("Enter")
    expect(writer.heading).to_have_text("A contest")


def test_an_event_that_was_skipped_can_still_be_told(writer):
    writer.more("End the scene")
    writer.press("End the scene")
    writer.follow("New scene")
    writer.press("Begin the scene")
    writer.follow("Tell this", writer.journal)
    writer.journal.locator("note-box textarea").fill("The quay, at dawn.")
    writer.press("Save", writer.journal)
    assert Note.objects.get(markdown="The quay, at dawn.").told_as == "scene"
    expect(writer.journal.get_by_role("link", name="Tell this")).to_have_count(0)


def test_fate_dice_are_tapped_in_or_typed_as_a_phone_types_them(visit, owner, campaign):
    player = visit(owner, **PHONE)
    player.page.goto(campaign.get_absolute_url())
    player.follow("Roll", exact=True)
    player.roll("Notice", "—00")
    expect(player.waiting.locator(".dice")).to_have_accessible_name("4dF: minus, minus, blank, blank")
    player.press("Undo")
    player.follow("Roll", exact=True)
    player.roll("Notice")
    for face in ("Plus", "Blank", "Minus", "Plus"):
        player.button(face).tap()
    player.press("Use these faces")
    expect(player.waiting.locator(".dice")).to_have_accessible_name("4dF: plus, blank, minus, plus")


def test_a_command_works_in_mid_sentence_and_is_never_saved_as_prose(writer):
    writer.page.keyboard.type(f"{BEGUN} /roll 1d6 for luck\n")
    expect(writer.journal.locator("summary").last).to_contain_text("luck 1d6")
    expect(writer.box).to_have_value("")
    writer.page.keyboard.type("the cat.\n/roll 2d6")
    writer.page.keyboard.press("Escape")
    writer.button("Inspire").click()
    expect(writer.notes).to_have_text([BEGUN, "the cat."])
    expect(writer.box).to_have_value("/roll 2d6")


def test_what_is_written_while_a_roll_waits_goes_under_it(writer):
    writer.page.keyboard.type("She reaches for his sleeve, and\n/roll athl\n")
    expect(writer.waiting).to_contain_text("Athletics")
    writer.write("catches it.")
    writer.box.fill("He turns.")
    writer.button("Let it stand").click()
    last = writer.journal.locator(".entry:nth-last-child(-n + 4)")
    expect(last).to_contain_text(["She reaches", "Athletics", "catches it.", "He turns."])
