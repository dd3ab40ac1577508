import io
import random
from uuid import uuid4

import pytest

from campaigns.archive import account, branching
from campaigns.jobs.work import Work
from campaigns.journal import quota
from campaigns.journal.cast import subjects
from campaigns.journal.models import Campaign, Subject
from campaigns.journal.timeline.points import Point
from campaigns.journal.writing import notes
from campaigns.library import catalogue
from campaigns.play.engine import steps
from tests.archives.campaigns import GAMES, play_on, played, rich, rows
from tests.helpers.archiving import check, export, exported
from tests.helpers.factories import UserFactory
from tests.helpers.playing import meet, on_the_road, present, undo

PROSE = ("Campaign", "Entry", "Note", "NoteVersion", "Mention", "UndoneStep", "Draft")


def branch(campaign, entry):
    return branching.branch(campaign, entry.number, "What if", uuid4(), Work())


def game_of(campaign):
    facts = campaign.entries.exclude(kind="note").values_list("number", "kind", "data", "made_at", "private")
    return {name: found for name, found in rows(campaign).items() if name not in PROSE}, list(facts), present(campaign)


def story(campaign):
    return [entry.note.markdown if entry.is_note else entry.number for entry in campaign.entries.all()]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("key", GAMES)
@pytest.mark.slow
def test_a_branch_equals_the_original_undone_to_its_step(owner, key, seed):
    campaign, chance = played(owner, key, seed, 80 if seed else 30), random.Random(seed)
    facts = list(campaign.entries.exclude(kind="note"))
    for entry in sorted(chance.sample(facts, 3), key=lambda each: -each.number):
        untouched, whole = rows(campaign), story(campaign)
        made = branch(campaign, entry)
        assert rows(campaign) == untouched
        assert story(made) == whole[: made.entries.count()]
        with steps.lock_game(campaign) as locked:
            for _ in range(campaign.steps.filter(number__gt=entry.number).count()):
                steps.undo(locked, campaign.revision)
        assert game_of(made) == game_of(campaign)
        assert (made.waiting, made.redoable) == (campaign.waiting, 0)
    play_on(made, chance, 10)
    check(export(made))
    for _ in range(made.steps.count()):
        undo(made)
    assert present(made) == steps.snapshots.load(campaign.steps.earliest("number").before, key, type(present(made)))


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.slow
def test_a_branch_from_the_end_has_all_but_links_drafts_and_deleted_notes(owner, key):
    campaign = rich(owner, key)
    undo(campaign)
    campaign.entries.filter(kind=subjects.DRAWN).update(private=True)
    campaign.share_links.create()
    made = branch(campaign, campaign.entries.last())
    old, new = exported(campaign), exported(made)
    for name in ("state", "steps", "cast", "former_cast", "blurb", "settings", "last_number"):
        assert new[name] == old[name], name
    assert new["notes"] == [note for note in old["notes"] if not note["deleted_at"]]
    assert (new["drafts"], new["undone_steps"], made.share_links.count()) == ([], [], 0)
    assert rows(made)["Mention"] == rows(campaign)["Mention"] != []


@pytest.mark.slow
def test_the_story_ends_at_the_entry_and_an_event_keeps_the_notes_under_it(owner):
    campaign = on_the_road(owner)
    first = meet(campaign)
    one, _ = (notes.write(campaign, uuid4(), text, tells=first.number) for text in ("One.", "Two."))
    second = meet(campaign)
    free = notes.write(campaign, uuid4(), "By itself.")
    notes.write(campaign, uuid4(), "Told late.", tells=second.number, at_end=True)
    assert story(branch(campaign, first))[-3:] == [first.number, "One.", "Two."]
    assert story(branch(campaign, one.entry))[-2:] == [first.number, "One."]
    made = branch(campaign, free.entry)
    assert story(made)[-2:] == [second.number, "By itself."]
    assert (made.entries.get(number=second.number).unwritten, made.left_after) == (True, "By itself.")
    assert Point.after(campaign, one.entry).later_steps.count() == 1


def cast_and_pins(campaign):
    subjects = campaign.subjects.order_by("number").values_list("name", "html", "closed", "private")
    return list(subjects), [each.key for each in catalogue.pinned(campaign)]


@pytest.mark.slow
def test_cast_and_pins_are_as_they_were_in_a_branch_of_a_branch_and_after_an_import(owner):
    campaign = on_the_road(owner)
    start, first = meet(campaign), meet(campaign)
    thread, voss = Subject(kind="thread", name="The debt", markdown="Unpaid."), Subject(kind="character", name="Voss")
    subjects.save(campaign, thread), subjects.save(campaign, voss)
    catalogue.set_pin(campaign, "theme", on=True)
    then = cast_and_pins(campaign)
    meet(campaign)
    thread.name, thread.markdown, thread.closed = "The old debt", "Paid.", True
    subjects.save(campaign, thread, 1), subjects.delete(campaign, voss)
    subjects.save(campaign, Subject(kind="place", name="Voss"))
    catalogue.set_pins(owner.pk, "theme", [])
    catalogue.set_pins(owner.pk, "action", [campaign.code])
    last = meet(campaign)
    assert cast_and_pins(campaign) != then

    file, other = io.BytesIO(), UserFactory()
    account.pack(owner, file, Work())
    account.import_account(other, file, Work())
    for each in (campaign, branch(campaign, last), other.campaigns.get()):
        assert cast_and_pins(branch(each, start)) == ([], [])
        assert cast_and_pins(branch(each, first)) == then
        assert cast_and_pins(branch(each, last)) == cast_and_pins(campaign)


def test_a_name_that_is_private_now_is_private_in_a_branch_from_before(owner):
    campaign = on_the_road(owner)
    entry, voss = meet(campaign), Subject(kind="character", name="Voss")
    subjects.save(campaign, voss)
    meet(campaign)
    voss.private = True
    subjects.save(campaign, voss, 1)
    assert branch(campaign, entry).subjects.get().private


def test_a_branch_that_has_no_room_leaves_nothing(owner, settings):
    campaign = on_the_road(owner)
    settings.QUOTA = quota.use(owner.pk).used + 2000
    with pytest.raises(quota.Full):
        branch(campaign, campaign.entries.last())
    assert list(Campaign.with_hidden.all()) == [campaign]
