import pytest
from selenium.webdriver import Keys

LONG_NOTE = "\n\n".join(f"Day {day}. The river rose again, and we waited on the bank." for day in range(1, 7))
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); }"


@pytest.fixture
def writer(player):
    player.begin()
    player.press("Roll their Resources")
    return player


def test_asking_and_rolling_from_the_box(writer):
    writer.type("#box", "The door gives. Is anyone in?")
    # At these odds, no answer waits to be chosen.
    writer.click("dock-box .odds button", "Good")
    writer.find("#journal .question", "Is anyone in?")
    assert writer.find("#journal .prose").text == "The door gives."
    writer.until(lambda: not writer.text)
    writer.keys("/roll 2d6+100", Keys.ENTER)
    writer.find("#journal .event", "2d6+100")
    writer.until(lambda: not writer.text)
    writer.keys("Nobody was.")
    writer.type("#box", Keys.CONTROL, Keys.ENTER)
    writer.find("#journal .prose", "Nobody was.")


def test_a_draft_survives_a_reload(writer):
    writer.type("#box", "Half a thought, and")
    writer.reload()
    writer.find("dock-box .state", "brought back")
    assert writer.text == "Half a thought, and"


def test_a_draft_outlives_its_page_when_the_browser_cannot_keep_it(writer):
    address = writer.driver.current_url
    writer.run(FULL_STORAGE)
    writer.type("#box", "Typed on the way out")
    writer.visit("/campaigns/")
    writer.until(lambda: writer.visit(address) or writer.text == "Typed on the way out")


def test_a_form_says_when_the_browser_cannot_keep_it(player):
    """On an iPhone, leaving the page asks no question."""
    player.visit("/campaigns/new/")
    player.run(FULL_STORAGE)
    player.type("[name=title]", "The long road")
    player.find("kept-fields", "cannot keep")


def test_a_long_note_opens_for_editing_at_its_full_height(writer):
    writer.write(LONG_NOTE)
    writer.hover(writer.find("#journal .note"))
    writer.click("#journal .note .edit")
    editor = writer.find("note-box textarea")
    assert editor.get_property("value") == LONG_NOTE
    line = float(writer.style("note-box textarea", "line-height").removesuffix("px"))
    assert editor.get_property("clientHeight") >= len(LONG_NOTE.splitlines()) * line
    writer.keys(" Then it fell.")
    writer.click("note-box button", "Save")
    writer.find("#journal .prose", "on the bank. Then it fell.")
