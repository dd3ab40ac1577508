"""Readers' party, hero and sheets follow public moves only."""

import random
from dataclasses import dataclass

import pytest
from django.core.cache import caches

from campaigns.games.postfactum.rules.facts import CameHome, Died
from campaigns.games.postfactum.rules.homecoming import come_home
from campaigns.play.engine import steps
from campaigns.play.rules.following import followed
from campaigns.publishing.extent import Extent
from oracle.dice import SystemDice
from tests.archives.campaigns import GAMES
from tests.helpers.tab import url
from tests.privacy.reading import sent


@dataclass(frozen=True)
class Thing:
    number: int
    value: object = 0


def things(*values):
    return tuple(Thing(number, value) for number, value in enumerate(values, 1) if value is not None)


@pytest.mark.parametrize(
    ("known", "before", "after", "expected"),
    [
        pytest.param((5, 5), (3, 5), (3, 4), (5, 4), id="a private change stays out"),
        pytest.param((5, 5), (3, 5), (2, 5), (2, 5), id="until a public move changes the same"),
        pytest.param((5, None), (5, 1), (4, 2), (4, None), id="a private addition stays out"),
        pytest.param((5, 5), (None, 5), (None, 4, 1), (5, 4, 1), id="a private removal stays in"),
        pytest.param((5, 5), (3, 5), (None, 5), (None, 5), id="a public removal is followed"),
    ],
)
def test_following(known, before, after, expected):
    assert followed(things(*known), things(*before), things(*after)) == things(*expected)


def begun(owner, key, seed):
    (game, player), chance = GAMES[key], random.Random(seed)
    campaign = steps.begin(owner, game, "At random", player.first_state(chance))

    def step(private=False):
        with steps.lock_game(campaign) as locked:
            move = player.choose(locked.state, chance)
            return steps.play(locked, campaign.revision, move, SystemDice(chance), private=private)

    return campaign, step, chance


def test_no_later_event_tells_of_a_hidden_death(tab, owner):
    campaign, step, _ = begun(owner, "postfactum", 1)
    homecoming = None
    while not (homecoming and homecoming.lost):
        homecoming = next((each.fact for each in step() if each.kind == CameHome.kind), None)
    with steps.lock_game(campaign) as locked:
        steps.undo(locked, campaign.revision)
    assert any("dead" in each.line for each in Extent(campaign).portrait.figures)
    for death in campaign.entries.filter(kind=Died.kind):
        tab.get(url("edit-entry", campaign, death.number)).press("Save", {"hidden": "on"})
    tab.card(campaign, "dice").form().press(typed={"notation": "1d6"})
    figures = {each.name: each.line for each in Extent(campaign).portrait.figures}
    assert all(" SP" in figures[name] for name in homecoming.lost)
    with steps.lock_game(campaign) as locked:
        steps.play(locked, campaign.revision, lambda state, kit: come_home(state, kit, safe_place="Inn"), SystemDice())
    assert campaign.entries.last().fact.lost == homecoming.lost
    assert Extent(campaign).entries.last().fact.lost == ()
    assert [each.name for each in Extent(campaign).portrait.figures] == list(figures)
    text = sent(campaign)
    assert not [name for name in homecoming.lost for verb in ("is dead", "dies") if f"{name} {verb}" in text]


@pytest.mark.parametrize("key", GAMES)
def test_any_mix_of_private_and_public_moves_can_be_read(owner, key):
    campaign, step, chance = begun(owner, key, 2)
    differed = False
    for _ in range(120):
        step(private=chance.random() < 0.3)
        if chance.random() < 0.1:
            with steps.lock_game(campaign) as locked:
                steps.undo(locked, campaign.revision)
        extent = Extent(campaign)
        state = extent.state()
        differed |= extent.portrait != Extent(campaign, with_private=True).portrait
        extent.game.chronicle(extent.entries.none(), state, None)
    caches["process"].clear()
    assert (differed, Extent(campaign).state()) == (True, state)
