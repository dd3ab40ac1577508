import random

import pytest
from django.apps import apps

from campaigns.games.fate import models
from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.fate.rules import aspects, heroes, scenes
from campaigns.games.fate.rules.state import Ending, Kind
from campaigns.play.engine import steps
from tests.games.fate.rules import player
from tests.helpers.playing import play, present, undo
from tests.helpers.round_trip import play_then_undo_everything


@pytest.fixture
def campaign(owner):
    campaign = steps.begin(owner, FATE_SOLO, "A test", player.first_state(random.Random(0)))
    play(campaign, heroes.take_ready_made, key="noir")
    play(campaign, scenes.begin_scene, title="The pier", situation=["Fog"])
    return campaign


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_random_play_is_stored_and_undone_exactly(owner, campaign, seed):
    # The other campaign uses the same numbers, and its rows are compared too.
    chance = random.Random(seed)
    play_then_undo_everything(owner, FATE_SOLO, player.first_state(chance), player.choose, chance, 80)


def test_an_ended_goal_stays_as_history_until_it_is_undone(campaign):
    goal = present(campaign).in_slot(3)
    play(campaign, aspects.end_goal, number=goal.number, ending=Ending.FAILED)
    play(campaign, aspects.describe_hero, name="", aspects={3: (Kind.GOAL, "Leave town")})
    goals = models.Aspect.objects.filter(slot=3).order_by("number").values_list("text", "ended", "live")
    assert list(goals.all()) == [(goal.text, "failed", False), ("Leave town", None, True)]
    undo(campaign)
    undo(campaign)
    assert list(goals.all()) == [(goal.text, None, True)]


def test_deleting_a_campaign_leaves_no_rows(campaign):
    campaign.delete()
    assert not any(model.objects.exists() for model in apps.get_app_config("fate").get_models())
