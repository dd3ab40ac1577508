"""A process keeps the states that it has seen committed. It must never play on from any other."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.play.engine import recent_states
from tests.helpers.playing import at_home, meet, present, undo

pytestmark = pytest.mark.django_db(transaction=True)


def stored(campaign):
    recent_states._states.clear()
    return present(campaign)


def test_a_state_is_not_read_again_and_is_what_the_tables_hold(campaign):
    meet(campaign)
    with CaptureQueriesContext(connection) as queries:
        kept = present(campaign)
    assert not [each["sql"] for each in queries if "postfactum_" in each["sql"]]
    assert kept == stored(campaign)
    assert kept.expedition.faced == 1


def test_a_step_that_is_rolled_back_is_not_kept(campaign):
    with transaction.atomic():
        meet(campaign)
        transaction.set_rollback(True)
    campaign.refresh_from_db()
    # As if another process had given that revision to another state.
    type(campaign).objects.filter(pk=campaign.pk).update(revision=campaign.revision + 1)
    assert present(campaign).expedition.faced == 0


def test_another_process_makes_a_kept_state_useless(campaign):
    meet(campaign)
    ours = recent_states._states.copy()
    undo(campaign)
    recent_states._states.update(ours)
    assert present(campaign).expedition.faced == 0


def test_only_so_many_are_kept(owner, monkeypatch):
    monkeypatch.setattr(recent_states, "MAX_REMEMBERED", 1)
    recent_states._states.clear()
    first, second = at_home(owner), at_home(owner)
    assert recent_states.recall(first) is None
    assert recent_states.recall(second)[1] == stored(second)
