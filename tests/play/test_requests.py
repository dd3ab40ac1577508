"""Real dice, undo, stale tabs and races."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.db import connection

from campaigns.games.postfactum.rules.state import Phase, Stop
from tests.helpers.stages import CARDS, FLAME, PHYSICAL, campaign_at
from tests.helpers.tab import HTMX, OWN, Tab, state_of, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def test_real_dice_are_asked_for_in_turn_and_marked(owner, either_tab):
    campaign = campaign_at(owner, "counted")
    before, page = stored(campaign), either_tab.play(campaign)
    assert "real dice" not in page.text("#journal")
    page = page.press("Set out", OWN)
    assert page.text("#move h2") == "Roll 2d2 for the route, on this table: 1 Physical attacks, 2 Flame"
    page = page.press("Use these faces", {"faces": "2 1"})
    assert (page.text("#move h2").partition(" for ")[0], stored(campaign)) == ("Roll 2d5", before)
    page = page.press("Use these faces", {"faces": "4, 5"})
    assert state_of(campaign).away.route == (Stop(FLAME, 4), Stop(PHYSICAL, 5))
    assert "real dice" in page.text(f"#entry-{campaign.entries.last().number}")
    assert either_tab.play(campaign).form().values()["dice"][-1] == "own"


@pytest.mark.parametrize(
    ("card", "typed", "faces"),
    [
        ("muster", {}, "1234"),
        ("enlist", {"level-1": 6}, "5"),
        ("call", {}, "6"),
        ("count", {"risk": 2}, "1 1"),
        ("face", {}, "1 2"),
        ("come-home", {}, "6 5 4 3"),
    ],
)
def test_any_roll_takes_real_dice(owner, tab, card, typed, faces):
    campaign = campaign_at(owner, CARDS[card][0])
    page = tab.card(campaign, card).form().press(typed=typed | OWN).press("Use", {"faces": faces})
    assert "real dice" in page.text(f"#entry-{campaign.entries.last().number}")


def test_the_rest_can_be_left_to_the_system(owner, tab):
    campaign = campaign_at(owner, "counted")
    tab.card(campaign, "depart").press("Set out", OWN).press("Use", {"faces": "2 1"}).press("Roll for me")
    assert [stop.danger for stop in state_of(campaign).away.route] == [FLAME, PHYSICAL]


def test_reloading_never_rerolls(owner, tab):
    campaign = campaign_at(owner, "doomed")
    shown = tab.play(campaign).press("Face the danger", OWN).throw("6 6 6 6 5").text("#waiting, #move")
    before = stored(campaign)
    for page in (tab.play(campaign), tab.card(campaign, "settle", docked=1)):
        assert page.text("#waiting, #move") == shown
        assert len(page.soup.select("#waiting .die")) == 5
    assert stored(campaign) == before


@pytest.mark.parametrize(
    ("card", "typed"),
    [
        ("muster", {"party_name": "Salt & Ash", "safe_place": "塔"}),
        ("enlist", {"name": "Wren", "level-9": "6"}),
        ("come-home", {"safe_place": "A barn #2?"}),
        ("correct-party", {"xp": "9"}),
        ("count", {"risk": "3"}),
        ("settle", {"spend-15": "2"}),
        ("setting", {"pasted": "Drowning (Swimming)", "d10-name": "Ice"}),
    ],
)
@pytest.mark.slow
def test_undo_hands_back_what_was_typed(owner, either_tab, card, typed):
    stage, about = CARDS[card]
    campaign = campaign_at(owner, stage)
    form = either_tab.card(campaign, card, **about).form().press(typed=typed).take_back().form()
    assert form.action == url("move", campaign, card)
    assert {name: form.values()[name][0] for name in typed} == typed
    assert form.press().status == 200


def test_undo_goes_back_to_the_first_step_and_no_further(owner, either_tab):
    campaign = campaign_at(owner, "wiped")
    page = either_tab.play(campaign)
    for _ in range(campaign.steps.count()):
        page = page.undo()
    assert (state_of(campaign), campaign.entries.count()) == (state_of(campaign_at(owner, "empty")), 0)
    assert not page.soup.select("#undo:not([disabled])")
    refused = page.form("#quick").press()
    assert (refused.status, refused.text(".notice")) == (422, "There is nothing to undo.")


def test_a_form_from_before_an_undo_is_stale_too(owner, tab):
    campaign = campaign_at(owner, "home")
    old = tab.play(campaign)
    old.press("Roll the reason").undo()
    assert (old.press("Roll the reason").status, old.undo().status) == (409, 409)
    assert state_of(campaign).phase is Phase.HOME


def test_a_stale_tab_is_brought_up_to_date_and_keeps_its_typing(owner, tab, either_tab):
    campaign = campaign_at(owner, "home")
    old = either_tab.card(campaign, "correct-party")
    tab.play(campaign).press("Roll the reason")
    page = old.press("Correct", {"party_name": "Latecomers"})
    assert page.status == 409
    page.one(f"#entry-{campaign.entries.last().number}")
    page.press("Correct")
    assert state_of(campaign).party.name == "Latecomers"


def race(tab, form, data):
    barrier = Barrier(8)

    def post(_):
        twin = Tab()
        twin.client.cookies = deepcopy(tab.client.cookies)
        try:
            barrier.wait(30)
            return twin.post(form.action, data, HTMX).status
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        return sorted(pool.map(post, range(8)))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("selector", "change"), [("#move", 1), ("#quick", -1)])
def test_eight_racing_posts_make_one_step(owner, tab, selector, change):
    campaign = campaign_at(owner, "home")
    steps, form = campaign.steps.count(), tab.play(campaign).form(selector)
    assert race(tab, form, form.data()) == [200] + [409] * 7
    assert campaign.steps.count() == steps + change


@pytest.mark.django_db(transaction=True)
def test_eight_racing_posts_write_one_note(owner, tab):
    campaign = campaign_at(owner, "home")
    form = tab.play(campaign).form("#composer form")
    assert race(tab, form, form.data(typed={"markdown": "Once."})) == [200] * 8
    assert list(campaign.notes.values_list("markdown", "version")) == [("Once.", 1)]
