import random
from uuid import uuid4

import pytest

from campaigns.journal import quota
from campaigns.journal.cast import subjects
from campaigns.journal.markdown.prose import plain_text
from campaigns.journal.models import Subject
from campaigns.journal.writing import notes
from campaigns.play.engine import steps
from campaigns.play.rules import asking, random_pick
from campaigns.play.rules.moves import IllegalMove
from campaigns.publishing.extent import Extent
from oracle.rules.answers import Odds
from tests.archives.campaigns import GAMES, copied, played, rows
from tests.helpers.playing import meet, play, present, redo, undo


def journal_and_sheet(campaign):
    """A step that is redone may be packed against another base."""
    campaign.refresh_from_db()
    found = rows(campaign)
    del found["Campaign"], found["UndoneStep"]
    made = campaign.steps.order_by("number")
    return found | {"Step": [(step.particulars(), step.before) for step in made]}, present(campaign), campaign.waiting


def public(campaign):
    return [plain_text(entry.note.html) for entry in Extent(campaign).entries if entry.is_note]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("key", GAMES)
def test_any_undos_and_as_many_redos_give_the_same_sheet_and_journal(owner, key, seed):
    campaign, chance = played(owner, key, seed, 70 if seed else 30), random.Random(seed)
    before, count = journal_and_sheet(campaign), campaign.steps.count()
    for times in (1, chance.randrange(2, count), count):
        with steps.lock_game(campaign) as locked:
            states = []
            for _ in range(times):
                states.append(locked.state)
                steps.undo(locked, campaign.revision)
            for state in reversed(states):
                steps.redo(locked, campaign.revision)
                assert present(campaign) == state
        assert journal_and_sheet(campaign) == before


def test_a_stale_or_repeated_redo_changes_nothing(campaign):
    meet(campaign), meet(campaign), undo(campaign), undo(campaign)
    revision = campaign.revision
    redo(campaign)
    before = rows(campaign)
    for stale in (revision, None, revision + 2):
        with steps.lock_game(campaign) as locked, pytest.raises(steps.Stale):
            steps.redo(locked, stale)
    assert rows(campaign) == before
    redo(campaign)
    with pytest.raises(IllegalMove, match="nothing to redo"):
        redo(campaign)


@pytest.mark.parametrize(
    "move", [meet, lambda it: play(it, asking.ask, 1, 1, 0, 0, 0, 0, 0, 0, text="?", odds=Odds.EVEN)]
)
def test_another_move_or_a_question_ends_the_trail_and_takes_no_prose(campaign, move):
    note = notes.write(campaign, uuid4(), "It was cold.", tells=meet(campaign).number)
    undo(campaign)
    move(campaign)
    with pytest.raises(IllegalMove, match="nothing to redo"):
        redo(campaign)
    note.refresh_from_db()
    assert (note.markdown, note.undone, note.deleted_at, campaign.redoable) == ("It was cold.", True, None, 0)


def test_a_move_that_is_refused_leaves_the_trail(campaign):
    entry = meet(campaign)
    undo(campaign)
    with pytest.raises(IllegalMove):
        play(campaign, random_pick.draw, what="place", lots=[])
    redo(campaign)
    assert campaign.entries.last().number == entry.number


def test_notes_are_told_and_public_as_they_were_and_one_written_between_comes_after(campaign):
    entry = meet(campaign)
    notes.write(campaign, uuid4(), "Told.", tells=entry.number)
    notes.write(campaign, uuid4(), "Secret.", tells=entry.number, private=True)
    undo(campaign)
    notes.write(campaign, uuid4(), "Between.")
    late = notes.write(campaign, uuid4(), "From another tab.", tells=entry.number)
    assert public(campaign) == ["Between."]
    redo(campaign)
    assert public(campaign) == ["Told.", "Between.", "From another tab."]
    again = campaign.entries.get(number=entry.number)
    assert (again.unwritten, again.made_at, again.told_by.count()) == (False, entry.made_at, 3)
    assert campaign.entries.last().number == late.number


def test_what_the_player_decided_of_a_note_holds(campaign):
    earlier, entry = meet(campaign), meet(campaign)
    moved, deleted = (notes.write(campaign, uuid4(), text, tells=entry.number) for text in ("Moved.", "Deleted."))
    undo(campaign)
    notes.move(moved, earlier.number)
    notes.delete(deleted)
    redo(campaign)
    moved.refresh_from_db()
    assert (moved.tells.number, public(campaign)) == (earlier.number, ["Moved."])
    assert campaign.entries.get(number=entry.number).unwritten
    notes.restore(deleted)
    assert not campaign.entries.get(number=entry.number).unwritten


def test_a_name_that_was_made_private_meanwhile_stays_so(campaign):
    voss = Subject(kind="character", name="Voss")
    subjects.save(campaign, voss)
    (entry,) = play(campaign, random_pick.draw, 1, what="character", lots=[random_pick.Lot(voss.number, "Voss", False)])
    undo(campaign)
    voss.private = True
    subjects.save(campaign, voss, 1)
    redo(campaign)
    assert (entry.private, campaign.entries.get(number=entry.number).private) == (False, True)


def test_the_trail_goes_into_an_archive(owner, campaign):
    for _ in range(2):
        notes.write(campaign, uuid4(), "Told.", tells=meet(campaign).number)
    before = journal_and_sheet(campaign)
    undo(campaign), undo(campaign)
    copy = copied(owner, campaign)
    redo(copy), redo(copy)
    assert journal_and_sheet(copy) == before


def test_a_full_account_can_undo_and_redo_and_its_weight_stays_true(campaign, settings):
    meet(campaign)
    quota.recount(campaign.owner_id)
    used = quota.use(campaign.owner_id).used
    settings.QUOTA, room = 1, settings.QUOTA
    undo(campaign), redo(campaign)
    assert quota.use(campaign.owner_id).used == used
    settings.QUOTA = room
    undo(campaign), meet(campaign)
    counted = quota.use(campaign.owner_id).used
    quota.recount(campaign.owner_id)
    assert counted == pytest.approx(quota.use(campaign.owner_id).used, abs=100)
