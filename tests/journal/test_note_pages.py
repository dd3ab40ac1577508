import pytest

from campaigns.journal.writing import notes
from tests.helpers.stages import campaign_at, jot, tell
from tests.helpers.tab import entry_numbers, state_of, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

EDITOR = "note-box.editing form"


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "called")


def unwritten(campaign):
    return list(campaign.entries.filter(unwritten=True).values_list("number", flat=True))


def test_a_note_posted_twice_is_written_once_and_is_no_step(either_tab, campaign):
    page, card = either_tab.play(campaign), either_tab.card(campaign, "count")
    for _ in range(2):
        saved = page.form("#composer form").press(typed={"markdown": "    code\r\n\r\nA **rider**."})
        assert saved.text(".prose strong") == "rider"
    assert list(campaign.notes.values_list("markdown", "version")) == [("    code\n\nA **rider**.", 1)]
    assert card.press("Roll the number").status == 200


def test_an_entry_is_told_later_in_its_own_place(tab, either_tab, campaign):
    number, old = unwritten(campaign)[-1], either_tab.play(campaign)
    tab.card(campaign, "count").press("Roll the number")
    old.click(f"#untold-{number}").form(f"#tell-{number} form").press(typed={"markdown": "A rider came."})
    assert tab.play(campaign).text(f"#entry-{number} + .note .prose") == "A rider came."
    assert number not in unwritten(campaign)


def test_the_unwritten_list_shrinks_as_it_is_written_even_after_a_slip(owner, tab):
    campaign = campaign_at(owner, "rested")
    first, *rest = unwritten(campaign)
    page = tab.get(url("unwritten", campaign)).form(f"#tell-{first} form").press(typed={"markdown": "\x00"})
    page = page.press("Save", {"markdown": "Told."})
    assert page.address == url("unwritten", campaign)
    assert [each["id"] for each in page.soup.select(".writer")] == [f"tell-{number}" for number in rest]


@pytest.mark.parametrize(
    ("markdown", "message"),
    [("x" * 100_001, "at most 100,000"), ("\nA\x00", "control code"), ("  ", "nothing to save")],
    ids=["long", "NUL", "empty"],
)
def test_refused_prose_stays_in_its_box(either_tab, campaign, markdown, message):
    before = stored(campaign)
    page = either_tab.play(campaign).form("#composer form").press(typed={"markdown": markdown})
    assert (page.status, stored(campaign)) == (422, before)
    if either_tab.htmx:
        # The box itself is left alone.
        assert (message in page.text(), page.response["HX-Retarget"]) == (True, "#box-error")
    else:
        assert message in page.error_beside("markdown")
        assert page.form_with("Save").values()["markdown"] == [markdown.replace("\x00", "\ufffd")]


def test_an_edit_of_an_old_version_shows_both_texts(either_tab, campaign):
    note = tell(campaign, "First.")
    here, there = (either_tab.play(campaign).follow("Edit", ".note").form(EDITOR) for _ in range(2))
    assert here.values()["markdown"] == ["First."]
    there.press(typed={"markdown": "Theirs."})
    page = here.press(typed={"markdown": "Mine."})
    note.refresh_from_db()
    assert (page.status, page.text(".conflict pre"), note.markdown) == (409, "Theirs.", "Theirs.")
    assert page.press("Replace it with mine").text(".prose") == "Mine."


def test_deleting_asks_first_and_leaves_the_entry_unwritten(either_tab, campaign):
    before = unwritten(campaign)
    tell(campaign, "First.")
    question = either_tab.play(campaign).follow("Delete", ".note")
    either_tab.play(campaign).follow("Edit", ".note").press("Save", {"markdown": "Second."})
    question = question.press("Delete it")
    assert (question.status, question.text(".prose")) == (409, "Second.")
    shown = f'[data-untold="{before[-1]}"]' if either_tab.htmx else f"#untold-{before[-1]}:not([hidden])"
    question.press("Delete it").one(shown)
    assert (campaign.notes.get().entry, unwritten(campaign)) == (None, before)


@pytest.fixture
def adrift(tab, campaign):
    """A note whose reason roll was undone and made again."""
    note = tell(campaign, "A rider came.")
    tab.play(campaign).undo().press("Roll the reason")
    return note


def test_an_undone_note_stays_marked_and_does_not_tell_the_reroll(tab, campaign, adrift):
    assert tab.play(campaign).text(".note.undone .prose") == "A rider came."
    assert campaign.entries.last().unwritten


def test_an_undone_note_is_kept(either_tab, campaign, adrift):
    page = either_tab.play(campaign).press("Keep it here")
    assert page.text(".note:not(.undone) .prose") == "A rider came."


def test_an_undone_note_is_moved(either_tab, campaign, adrift):
    number = unwritten(campaign)[-1]
    either_tab.play(campaign).follow("Move", ".note").press("Move it")
    assert either_tab.play(campaign).text(f"#entry-{number} + .note:not(.undone) .prose") == "A rider came."


def test_a_note_is_not_moved_to_an_entry_that_is_gone(either_tab, campaign, adrift):
    question = either_tab.play(campaign).follow("Move", ".note")
    either_tab.play(campaign).undo()
    assert question.press("Move it").status == 422
    assert campaign.notes.get().undone


def test_an_undone_note_is_deleted(either_tab, campaign, adrift):
    before = state_of(campaign)
    assert either_tab.play(campaign).follow("Delete", ".note").press("Delete it").status == 200
    assert (campaign.notes.get().entry, state_of(campaign)) == (None, before)


def test_prose_for_an_entry_undone_meanwhile_is_not_lost(either_tab, campaign):
    page = either_tab.play(campaign)
    form = page.click(f"#untold-{unwritten(campaign)[-1]}").form("note-box form")
    page.undo()
    assert form.press(typed={"markdown": "Too late."}).text(".undone .prose") == "Too late."


def test_a_note_is_added_after_any_entry(either_tab, campaign):
    tell(campaign, "Told.")
    jot(campaign, "Jotted.")
    for number in entry_numbers(campaign):
        expected = entry_numbers(campaign)
        writer = either_tab.get(url("journal", campaign)).follow("Add a note", f"#entry-{number}")
        for _ in range(2):
            assert f"After {number}." in writer.press("Save", {"markdown": f"After {number}."}).text(".prose")
        expected.insert(expected.index(number) + 1, campaign.notes.latest("pk").number)
        assert entry_numbers(campaign) == expected


def test_a_note_for_after_an_entry_that_is_gone_goes_to_the_end(tab, campaign):
    gone = jot(campaign, "Gone.")
    jot(campaign, "Last.")
    writer = tab.get(url("add-note", campaign, gone.number))
    notes.delete(gone)
    assert writer.press("Save", {"markdown": "Kept."}).text(".prose") == "Last. Kept."


def test_keeping_both_puts_the_edit_after_the_note_once(either_tab, campaign):
    note = tell(campaign, "First.")
    jot(campaign, "Last.")
    editor = either_tab.play(campaign).follow("Edit", f"#entry-{note.number}")
    notes.write(campaign, note.code, "Theirs.", version=1)
    conflict = editor.form(EDITOR).press(typed={"markdown": "Mine."})
    for _ in range(2):
        assert conflict.press("Keep both").status == 200
    assert either_tab.play(campaign).text(".prose") == "Theirs. Mine. Last."


@pytest.mark.parametrize(
    ("second", "journal"),
    [("Rain fell.", "A rider came. Rain fell."), ("A rider came. He waited.", "A rider came. He waited.")],
    ids=["another", "written on"],
)
def test_a_second_new_text_under_one_code_is_a_second_note_unless_it_goes_on(either_tab, campaign, second, journal):
    form = either_tab.play(campaign).form("#composer form")
    for markdown in ("A rider came.", second, second):
        assert form.press(typed={"markdown": markdown}).status == 200
    assert either_tab.play(campaign).text(".prose") == journal


def test_the_box_tells_the_newest_event_and_then_nothing(either_tab, campaign):
    entry, page = campaign.entries.last(), either_tab.play(campaign)
    assert page.one("#box")["placeholder"] == entry.fact.prompt
    page = page.form("#composer form").press(typed={"markdown": "A rider came."})
    assert (campaign.notes.get().tells, page.one("[name=tells]")["value"]) == (entry, "0")
    assert entry.number not in unwritten(campaign)


def test_what_the_box_tells_stays_at_the_end_after_a_later_roll(tab, campaign):
    entry = campaign.entries.last()
    page = tab.card(campaign, "dice").press("d6").form("#composer form").press(typed={"markdown": "A rider came."})
    assert (campaign.notes.get().tells, page.text("#journal > :last-child .prose")) == (entry, "A rider came.")


def test_only_an_event_is_told_and_one_with_no_story_gets_a_note_after_it(tab, campaign):
    tab.card(campaign, "dice").press("d6")
    roll, note = campaign.entries.last(), jot(campaign, "Last.")
    page = tab.get(url("tell", campaign, roll.number)).press("Save", {"markdown": "Six."})
    assert page.text(f"#entry-{roll.number} + .note:not(.undone) .prose") == "Six."
    assert [tab.get(url("tell", campaign, number)).status for number in (note.number, 999)] == [404, 404]
