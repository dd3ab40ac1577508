import random

import pytest
from django.apps import apps

from campaigns.games.postfactum import models
from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules.state import Phase
from campaigns.play.demo import performing
from tests.games.postfactum.rules import player
from tests.helpers.playing import present, undo
from tests.helpers.round_trip import play_then_undo_everything


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_play_is_stored_and_undone_exactly(owner, campaign, seed):
    # The other campaign uses the same numbers, and its rows are compared too.
    chance = random.Random(seed)
    play_then_undo_everything(owner, POST_FACTUM, player.first_state(chance), player.choose, chance, 60)


def test_the_demo_can_be_undone_to_the_start(owner):
    campaign = performing.perform(owner, POST_FACTUM)
    written = campaign.notes.count()
    assert written
    while campaign.steps.exists():
        undo(campaign)
    assert present(campaign) == POST_FACTUM.demo.first_state(iter(range(1, 99)).__next__)
    assert (campaign.notes.count(), models.Adventurer.objects.count()) == (written, 0)


def test_the_demo_tells_everything_and_stops_at_a_decision(owner):
    campaign = performing.perform(owner, POST_FACTUM)
    assert present(campaign).phase is Phase.DECIDING
    assert not campaign.entries.filter(unwritten=True).exists()
    told = [text for beat in POST_FACTUM.demo.beats for text in (*beat.told, beat.note) if text]
    assert [entry.note.markdown for entry in campaign.entries.filter(kind="note")] == told
    fact, prose = POST_FACTUM.demo.glimpse
    assert campaign.notes.get(markdown=prose).caption == fact.caption


def test_the_dead_stay_as_history(owner):
    performing.perform(owner, POST_FACTUM)
    assert list(models.Adventurer.objects.filter(live=False).values_list("name", "sp")) == [("Corvane", 0)]


def test_the_demo_can_be_lengthened(owner, monkeypatch):
    monkeypatch.setattr(performing, "STEPS_PER_TRANSACTION", 10)
    campaign = performing.perform(owner, POST_FACTUM)
    lengths = list(performing.lengthen(campaign, 200))
    assert len(lengths) > 1
    assert campaign.entries.count() == lengths[-1] >= 200


def test_deleting_a_campaign_leaves_no_rows(owner):
    campaign = performing.perform(owner, POST_FACTUM)
    campaign.delete()
    assert not any(model.objects.exists() for model in apps.get_app_config("postfactum").get_models())
