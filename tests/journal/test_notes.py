from uuid import uuid4

import pytest

from campaigns.games.postfactum.rules import encounters
from campaigns.journal.writing import notes
from tests.helpers.playing import at_home, meet, play, undo


def tell(campaign, entry, markdown="It rained."):
    return notes.write(campaign, uuid4(), markdown, tells=entry.number, caption=entry.caption)


def unwritten(campaign, entry):
    return campaign.entries.get(number=entry.number).unwritten


@pytest.fixture
def adrift(campaign):
    note = tell(campaign, meet(campaign))
    undo(campaign)
    return campaign.notes.get(pk=note.pk)


def test_a_late_note_follows_the_fact_that_it_tells_and_leaves_the_revision_alone(campaign):
    first, second = meet(campaign), meet(campaign)
    revision = campaign.revision
    note = tell(campaign, first, "    *as typed*\n")
    assert list(campaign.entries.all())[-3:] == [first, note.entry, second]
    assert (unwritten(campaign, first), unwritten(campaign, second)) == (False, True)
    campaign.refresh_from_db()
    assert (campaign.revision, campaign.notes.get().markdown) == (revision, "    *as typed*\n")


def test_posting_a_note_or_an_edit_twice_is_harmless(campaign):
    code = uuid4()
    for markdown, version in [("One", 0), ("One", 0), ("*Two*", 1), ("*Two*", 1)]:
        notes.write(campaign, code, markdown, version=version)
    note = campaign.entries.get(kind="note").note
    assert (note.version, note.html) == (2, "<p><em>Two</em></p>\n")


def test_an_edit_of_an_old_version_is_a_conflict(campaign):
    code = notes.write(campaign, uuid4(), "One").code
    notes.write(campaign, code, "Theirs", version=1)
    with pytest.raises(notes.Conflict) as conflict:
        notes.write(campaign, code, "Mine", version=1)
    assert conflict.value.theirs.markdown == campaign.notes.get().markdown == "Theirs"


def test_an_edit_brings_back_a_deleted_note_and_another_tab_cannot_overwrite_it(campaign):
    note = notes.write(campaign, uuid4(), "One")
    notes.delete(note)
    notes.write(campaign, note.code, "From the first tab", version=1)
    with pytest.raises(notes.Conflict):
        notes.write(campaign, note.code, "From the second tab", version=1)


def test_prose_is_saved_whatever_version_its_form_claims(campaign):
    notes.write(campaign, uuid4(), "Kept", version=2**53)
    assert campaign.notes.get().markdown == "Kept"


def test_a_code_belongs_to_its_campaign(campaign, owner):
    code = notes.write(campaign, uuid4(), "Here").code
    notes.write(at_home(owner), code, "There", version=1)
    assert campaign.notes.get().markdown == "Here"


def test_an_undone_note_keeps_its_caption_and_does_not_tell_the_reroll(campaign, adrift):
    caption = adrift.caption
    (again,) = play(campaign, encounters.face, 6)
    notes.write(campaign, adrift.code, "Edited", version=1, tells=again.number)
    adrift.refresh_from_db()
    assert (adrift.undone, adrift.tells, adrift.caption) == (True, None, caption)
    assert caption not in ("", again.caption)
    assert unwritten(campaign, again)


def test_prose_for_a_fact_that_is_gone_is_saved_adrift(campaign):
    entry = meet(campaign)
    undo(campaign)
    note = tell(campaign, entry)
    assert (note.undone, note.caption) == (True, entry.caption)


def test_a_kept_note_stands_by_itself(adrift):
    notes.keep(adrift)
    adrift.refresh_from_db()
    assert (adrift.undone, adrift.caption, adrift.told_as, adrift.markdown) == (False, "", "", "It rained.")


def test_a_note_is_moved_once_and_a_late_keep_does_nothing(campaign, adrift):
    first, second = meet(campaign), meet(campaign)
    assert notes.move(adrift, first.number) == first
    assert notes.move(adrift, second.number) is None
    notes.keep(adrift)
    note = campaign.notes.get()
    assert (note.tells, note.caption, note.undone, unwritten(campaign, first)) == (first, first.caption, False, False)
    assert list(campaign.entries.all())[-3:] == [first, note.entry, second]


def test_a_note_moves_only_to_a_fact_that_invites_prose(campaign, adrift):
    bookkeeping = campaign.entries.get(kind="postfactum.counted")
    assert [notes.move(adrift, number) for number in (0, 10**6, bookkeeping.number, adrift.entry.number)] == [None] * 4
    assert campaign.notes.get().undone


def test_a_fact_is_unwritten_again_when_its_last_note_is_deleted(campaign):
    entry = meet(campaign)
    one, other = tell(campaign, entry), tell(campaign, entry)
    assert (notes.delete(one), unwritten(campaign, entry)) == (None, False)
    assert (notes.delete(other), unwritten(campaign, entry)) == (entry, True)
    assert not campaign.entries.filter(kind="note").exists()


def test_notes_that_are_restored_in_any_order_stand_as_they_stood(campaign):
    written = [tell(campaign, meet(campaign), "One.")]
    for text in ("Two.", "Three."):
        written.append(notes.write(campaign, uuid4(), text, after=written[-1].number))
    for note in written:
        notes.delete(note)
    for note in reversed(written):
        notes.restore(note)
    assert [entry.note.markdown for entry in campaign.entries.filter(kind="note")] == ["One.", "Two.", "Three."]
