"""A note that is overwritten or deleted comes back."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest

from campaigns.journal.writing import notes, recovery_views
from tests.helpers.stages import campaign_at, jot, tell
from tests.helpers.tab import entry_numbers, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")


@pytest.fixture
def campaign(owner):
    return campaign_at(owner, "called")


def rewrite(note, *texts):
    for text in texts:
        note = notes.write(note.campaign, note.code, text, version=note.version)
    return note


def after(campaign, number, markdown):
    return notes.write(campaign, uuid4(), markdown, after=number)


def restore(tab, campaign):
    return tab.get(url("recover", campaign)).press("Restore it")


def test_an_earlier_version_is_restored_and_none_is_lost(tab, campaign):
    rewrite(jot(campaign, "*One*"), "Two", "Three")
    page = tab.play(campaign).follow("Versions")
    assert page.text(".source") == "Three Two *One*"
    for _ in range(2):
        assert page.press("Restore version 1").text(".prose em") == "One"
    assert tab.play(campaign).follow("Versions").text(".source") == "*One* Three Two *One*"


def test_versions_come_a_page_at_a_time(tab, campaign, monkeypatch):
    monkeypatch.setattr(recovery_views, "RECOVERED_PAGE", 2)
    note = rewrite(jot(campaign, "a"), *"bcde")
    page = tab.get(url("versions", campaign, note.code))
    older = page.follow("Older versions")
    assert (page.text(".source"), older.text(".source")) == ("e d c", "e b a")
    assert "Older versions" not in older.text()


@pytest.mark.parametrize("version", ["99", "-1", "9" * 15, "\x00"])
def test_restoring_a_version_that_never_was_changes_nothing(tab, campaign, version):
    note = rewrite(jot(campaign, "One"), "Two")
    form = tab.get(url("versions", campaign, note.code)).form_with("Restore version 1")
    assert form.send(form.values() | {"version": version}).text(".prose") == "Two"
    assert campaign.notes.get().version == 2


def test_the_text_that_loses_a_conflict_stays_among_the_versions(tab, campaign):
    note = jot(campaign, "One")
    editor = tab.get(url("edit-note", campaign, note.code))
    rewrite(note, "Theirs")
    page = editor.press("Save", {"markdown": "Mine"}).press("Replace it with mine")
    assert page.follow("Versions").text(".source") == "Mine Theirs One"


def test_a_deleted_note_is_restored_from_where_it_stood(tab, campaign):
    note = tell(campaign, "A rider came.")
    jot(campaign, "Later.")
    before, tab.htmx = entry_numbers(campaign), True
    gone = tab.play(campaign).follow("Delete", f"#entry-{note.number}").press("Delete it")
    assert tab.get(url("entry", campaign, note.number)).status == 404
    for _ in range(2):
        page = gone.press("Restore it")
        assert page.text(f"#entry-{note.tells.number} + #entry-{note.number} .prose") == "A rider came."
    assert (entry_numbers(campaign), campaign.entries.get(pk=note.tells.pk).unwritten) == (before, False)
    assert "A rider came." not in tab.get(url("recover", campaign)).text()


@pytest.mark.parametrize("first", [jot, tell])
@pytest.mark.parametrize("which", range(3))
def test_a_restored_note_stands_between_the_same_neighbours(tab, campaign, first, which):
    head = first(campaign, "a")
    last = after(campaign, head.number, "c")
    row = [head, after(campaign, head.number, "b"), last]
    notes.delete(row[which])
    assert restore(tab, campaign).text(".prose") == "a b c"


def test_a_note_is_restored_ahead_of_a_follower_that_came_back_first(tab, campaign):
    head = jot(campaign, "a")
    follower = after(campaign, head.number, "b")
    for change, note in [(notes.delete, head), (notes.delete, follower), (notes.restore, follower)]:
        change(note)
    assert restore(tab, campaign).text(".prose") == "a b"


@pytest.mark.parametrize("edits", [(), ("Two", "Three")])
def test_a_restored_note_keeps_its_date(tab, campaign, edits):
    note, long_ago = jot(campaign, "One"), datetime(2020, 3, 4, 12, tzinfo=UTC)
    campaign.notes.update(edited_at=long_ago)
    campaign.entries.update(made_at=long_ago)
    notes.delete(rewrite(note, *edits))
    assert restore(tab, campaign).text(".note time") == "4 Mar 2020, 12:00 UTC"


@pytest.mark.parametrize("undone_first", [False, True])
def test_a_note_is_restored_after_its_step_was_undone(tab, campaign, undone_first):
    note = tell(campaign, "A rider came.")
    if not undone_first:
        notes.delete(note)
    tab.play(campaign).undo().press("Roll the reason")
    if undone_first:
        notes.delete(note)
    jot(campaign, "Later.")
    page = restore(tab, campaign)
    assert (page.text(f"#entry-{note.number}.undone .prose"), page.text(".prose")) == (
        "A rider came.",
        "A rider came. Later.",
    )
    assert campaign.entries.exclude(kind="note").last().unwritten


def test_a_deleted_note_comes_back_as_an_earlier_version(tab, campaign):
    notes.delete(rewrite(jot(campaign, "One"), "Two"))
    page = tab.get(url("recover", campaign)).follow("Earlier versions").press("Restore version 1")
    assert (page.text(".prose"), page.follow("Versions").text(".source")) == ("One", "One Two One")
