"""Real threads, each with a connection of its own and a campaign that it read before the others wrote."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.games.postfactum.rules import encounters
from campaigns.journal import destroying
from campaigns.journal.markdown import parsing
from campaigns.journal.models import Campaign
from campaigns.journal.writing import notes
from campaigns.play.engine import recent_states, steps
from oracle.dice import ScriptedDice
from tests.helpers.playing import meet, present, undo
from tests.helpers.tab import url

pytestmark = pytest.mark.django_db(transaction=True)


def race(campaign, actions):
    """Returns how many were not refused."""
    barrier = Barrier(len(actions), timeout=20)

    def run(action):
        try:
            own = Campaign.objects.get(pk=campaign.pk)
            barrier.wait()
            action(own)
        except (steps.Stale, notes.Conflict):
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(actions)) as pool:
        return sum(pool.map(run, actions))


def step_at(revision, campaign):
    with steps.lock_game(campaign) as locked:
        steps.play(locked, revision, encounters.face, ScriptedDice(1))


def undo_at(revision, campaign):
    with steps.lock_game(campaign) as locked:
        steps.undo(locked, revision)


def writing(code, markdown, **more):
    return partial(notes.write, code=code, markdown=markdown, **more)


@pytest.mark.parametrize(("action", "faced"), [(step_at, 3), (undo_at, 1)])
def test_eight_identical_posts_apply_once(campaign, action, faced):
    meet(campaign)
    meet(campaign)
    assert race(campaign, [partial(action, campaign.revision)] * 8) == 1
    assert present(campaign).away.faced == faced
    assert campaign.entries.filter(kind="postfactum.encountered").count() == faced


def test_of_steps_and_undos_at_once_only_one_applies(campaign):
    meet(campaign)
    assert race(campaign, [partial(action, campaign.revision) for action in (step_at, undo_at) * 3]) == 1
    assert present(campaign).away.faced in (0, 2)


def test_one_note_posted_at_once_is_saved_once(campaign):
    assert race(campaign, [writing(uuid4(), "Rain.")] * 6) == 6
    assert campaign.notes.get().version == 1


def test_of_edits_at_once_one_is_saved_and_the_rest_conflict(campaign):
    note = notes.write(campaign, uuid4(), "Rain.")
    assert race(campaign, [writing(note.code, f"Rain {n}.", version=1) for n in range(6)]) == 1
    assert campaign.notes.get().version == 2


def test_notes_and_steps_at_once_all_find_a_place(campaign):
    told = meet(campaign)
    writers = [writing(uuid4(), f"Voice {n}.", tells=told.number) for n in range(4)]
    assert race(campaign, [*writers, meet, meet, meet]) == 7
    assert list(campaign.entries.filter(place=told.place).values_list("rank", flat=True)) == [0, 1, 2, 3, 4]
    assert present(campaign).away.faced == 4


def test_prose_that_races_an_undo_ends_adrift_whoever_wins(campaign):
    told = meet(campaign)
    writers = [writing(uuid4(), f"Voice {n}.", tells=told.number, caption=told.caption) for n in range(4)]
    assert race(campaign, [*writers, undo]) == 5
    assert list(campaign.notes.values_list("undone", "tells", "caption")) == [(True, None, told.caption)] * 4


def test_a_game_is_read_while_a_step_holds_the_lock(campaign):
    def read():
        try:
            recent_states._states.clear()
            return steps.read_game(Campaign.objects.get(pk=campaign.pk)).state
        finally:
            connection.close()

    before = present(campaign)
    with ThreadPoolExecutor() as pool, steps.lock_game(campaign) as locked:
        steps.play(locked, campaign.revision, encounters.face, ScriptedDice(1))
        assert pool.submit(read).result(timeout=20) == before != locked.state


def test_prose_is_rendered_before_the_lock_is_taken(campaign, owner, client, monkeypatch):
    under_lock, formatted = [], parsing.formatted
    monkeypatch.setattr(
        parsing, "formatted", lambda text: under_lock.append(connection.in_atomic_block) or formatted(text)
    )
    client.force_login(owner)
    key = uuid4()
    client.post(url("draft", campaign, key), {"markdown": "Words that will be cut.", "draft_count": 1})
    client.post(url("note", campaign, key), {"markdown": "A note.", "draft": key, "draft_count": 2})
    client.post(url("versions", campaign, campaign.notes.get(entry=None).code))
    client.post(url("add-subject", campaign), {"name": "Kira", "kind": "place", "markdown": "Known."})
    assert under_lock == [False] * 3


def test_a_campaign_is_deleted_for_good_in_many_transactions(campaign, monkeypatch):
    seen = []
    monkeypatch.setattr(destroying, "ROWS", 2)
    monkeypatch.setattr(
        destroying, "let_others_write", lambda: seen.append((connection.in_atomic_block, Campaign.objects.count()))
    )
    for _ in range(5):
        notes.write(campaign, uuid4(), "[[Kira]] waits.")
    destroying.destroy(campaign)
    assert (len(seen) > 5, set(seen), Campaign.with_hidden.count()) == (True, {(False, 0)}, 0)
