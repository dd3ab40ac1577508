from uuid import uuid4

import pytest

from campaigns.games.postfactum.rules import setting_out
from campaigns.journal.timeline.story import without_dice
from campaigns.journal.writing import notes
from campaigns.play.rules import tray
from oracle.dice.notation import read_several
from tests.helpers.playing import at_home, meet, play


def write(campaign, markdown, begun=None, **more):
    return notes.write(campaign, uuid4(), markdown, continues=begun.number if begun else 0, **more)


def story_from(first):
    return without_dice(first.campaign.entries.filter(place__gte=first.number).select_related("note"), sums_up=True)


def read(story):
    return [entry.note.html.strip() if entry.is_note else entry.kind for entry in story]


def test_bookkeeping_is_left_out_and_a_roll_between_two_notes_is_summed_up(campaign):
    first = write(campaign, "It is")
    play(campaign, tray.roll_dice, 3, rolls=read_several("d6"), label="")
    met = meet(campaign)
    write(campaign, "Later.")
    assert read(story_from(first)) == ["<p>It is</p>", met.kind, "<p>Later.</p>"]


def test_a_sentence_is_whole_across_every_roll_that_broke_it_and_nothing_stored_changes(campaign):
    first, one = write(campaign, "It is"), meet(campaign)
    second, other = write(campaign, "cold, and", first), meet(campaign)
    third, after = write(campaign, "dark.", second), meet(campaign)
    story = story_from(first)
    assert read(story) == ["<p>It is cold, and dark.</p>", after.kind]
    assert story[0].absorbed == [one.number, second.number, other.number, third.number]
    assert story[0].note.edited_at == third.edited_at
    assert campaign.notes.get(pk=first.pk).html == "<p>It is</p>\n"


@pytest.mark.parametrize("private", [(True, False), (False, True)])
def test_a_private_half_is_never_joined_to_a_public_one(campaign, private):
    first, met = write(campaign, "It is", private=private[0]), meet(campaign)
    write(campaign, "cold.", first, private=private[1])
    assert read(story_from(first)) == ["<p>It is</p>", met.kind, "<p>cold.</p>"]


def test_a_half_stands_alone_once_the_other_is_finished_parted_from_it_or_deleted(campaign):
    first, met = write(campaign, "It is"), meet(campaign)
    write(campaign, "cold.", first)
    between = write(campaign, "Or so", after=met.number)
    assert read(story_from(first)) == ["<p>It is</p>", met.kind, "<p>Or so</p>", "<p>cold.</p>"]
    notes.delete(between)
    notes.write(campaign, first.code, "It is night.", version=1)
    assert read(story_from(first)) == ["<p>It is night.</p>", met.kind, "<p>cold.</p>"]
    notes.delete(first)
    assert read(story_from(first)) == [met.kind, "<p>cold.</p>"]


def test_only_a_roll_gives_way_to_a_sentence(owner):
    """Another tab can begin a chapter while this one's box still waits to finish the sentence."""
    campaign = at_home(owner)
    first = write(campaign, "It is")
    (called,) = play(campaign, setting_out.roll_reason, 1)
    write(campaign, "cold.", first)
    assert called.chapter
    assert read(story_from(first)) == ["<p>It is</p>", called.kind, "<p>cold.</p>"]
