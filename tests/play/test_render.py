"""A step draws only what it changed, and leaves out nothing that it did."""

import random
from functools import partial

import pytest

from campaigns.play.engine import steps
from campaigns.play.rules import asking
from campaigns.play.views.render import _changed_parts
from oracle.dice import SystemDice
from tests.archives.campaigns import GAMES
from tests.helpers.fate_stages import hero_at
from tests.helpers.tab import HTMX, Tab, url, words

SHOWN_IN = {
    "status": "#status",
    "vitals": "#vitals",
    "side": "#sheet-beside",
    "scene": "#scene",
    "menu": "#game-moves",
    "dock": "#move > :not(input, .bar), #move .bar > :not(#undo), #own-moves",
}


def parts(tab, campaign):
    soup = tab.get(url("play", campaign, docked=1)).soup
    found = {part: soup.select(selector) for part, selector in SHOWN_IN.items()}
    return {
        part: [
            (words(each), [link.get("href") or link.get("formaction") for link in each.select("a, button")])
            for each in shown
        ]
        for part, shown in found.items()
    }


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("key", GAMES)
def test_a_part_that_is_left_out_would_have_been_the_same(tab, owner, key):
    (game, player), chance = GAMES[key], random.Random(3)
    campaign = steps.begin(owner, game, "At random", player.first_state(chance))
    shown, left_out = parts(tab, campaign), set()
    for _ in range(100):
        with steps.lock_game(campaign) as locked:
            before = locked.state
            move = (
                player.choose(before, chance) if chance.random() < 0.9 else partial(asking.inspire, tables=["action"])
            )
            steps.play(locked, campaign.revision, move, SystemDice(chance))
        earlier, shown = shown, parts(tab, campaign)
        same = SHOWN_IN.keys() - _changed_parts(locked, before)
        assert {part: shown[part] for part in same} == {part: earlier[part] for part in same}
        left_out |= same
    assert left_out == SHOWN_IN.keys()


def test_a_roll_from_the_text_brings_its_entry_and_no_dock_menu_or_side(owner):
    campaign, tab = hero_at(owner, "scene"), Tab(owner, htmx=True)
    sent = tab.play(campaign).form("#quick").values() | {"notation": "d20", "command": "1"}
    page = tab.post(url("move", campaign, "dice"), sent, HTMX)
    assert page.response["HX-Reswap"] == "none"
    assert [each for each in ("d20", 'id="move"', "Begin a conflict", "Aspects") if each in page.html] == ["d20"]
    assert page.undo().events["taken"]["how"] == "undone"
