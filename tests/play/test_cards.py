"""What holds for the card of every move, in both games."""

import pytest
from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.play.engine import steps
from campaigns.play.forms.fields import Pick
from tests.helpers import fate_stages, stages
from tests.helpers.tab import OWN, state_of, url

ACTIONS = ".bar > :is(.button, button):not(#undo)"
EVERY = [
    pytest.param(begin, card, *where, id=f"{game}-{card}")
    for game, begin, cards in (
        ("party", stages.campaign_at, stages.CARDS),
        ("hero", fate_stages.hero_at, fate_stages.CARDS),
    )
    for card, where in cards.items()
]


@pytest.mark.parametrize(("begin", "card", "stage", "about"), EVERY)
@pytest.mark.slow
def test_no_field_hides_what_a_form_has_gathered_for_its_card(owner, begin, card, stage, about):
    # A template tries form["foe"] before form.foe, and so would show the field's name for the foe's.
    with steps.lock_game(begin(owner, stage)) as locked:
        form = locked.form(card, QueryDict(urlencode(about)))
    assert not form.fields.keys() & set(dir(form))


def test_a_card_is_headed_by_the_thing_that_it_changes(owner, tab):
    for begin, cards, card, name in (
        (stages.campaign_at, stages.CARDS, "correct-adventurer", "Corvane"),
        (fate_stages.hero_at, fate_stages.CARDS, "correct-foe", "Voss"),
    ):
        stage, about = cards[card]
        assert tab.get(url("move", begin(owner, stage), card, **about)).text("#desk h2") == name


def test_the_dice_are_offered_only_such_of_the_cast_as_they_can_pick(owner, tab):
    campaign = stages.campaign_at(owner, "home")
    assert tab.card(campaign, "draw").text(ACTIONS) == "Add to the cast"
    assert "My own dice" not in tab.card(campaign, "draw").text(".bar")
    stages.enrol(campaign, "The mill", kind="place")
    assert tab.card(campaign, "draw").text(ACTIONS) == "A place"
    assert "My own dice" in tab.card(campaign, "draw").text(".bar")


def test_a_party_that_has_died_is_not_offered_as_the_next(owner, tab):
    def offered(page):
        return [button["value"] for button in page.soup.select("[name=ready_made]")]

    assert offered(tab.play(stages.campaign_at(owner, "empty"))) == ["lantern", "expelled"]
    assert offered(tab.play(stages.campaign_at(owner, "wiped")).press("Raise a new party")) == ["expelled"]


def test_the_dock_names_the_danger_ahead_and_the_route_says_what_comes_after_it(owner, tab):
    page = tab.play(stages.campaign_at(owner, "road"))
    assert "Flame, 2d6" in page.text("#move .next")
    assert page.text(".route .here ~ li") == "Flame 1d6 Arrival Home"
    assert tab.play(stages.campaign_at(owner, "halfway")).text(".route .here ~ li") == "Arrival Home"
    assert "Flame" not in tab.play(stages.campaign_at(owner, "road", hidden_route=True)).text("#move, #scene")


def test_the_end_of_a_scenario_invites_an_epilogue_and_that_of_a_game_session_none(owner, tab):
    campaign = fate_stages.hero_at(owner, "between")
    tab.play(campaign).press("End game session")
    assert not campaign.entries.last().unwritten
    about = tab.play(campaign).press("End scenario").form("#composer form").values()
    assert (about["told_as"], about["tells"]) == (["epilogue"], [str(campaign.entries.last().number)])


def test_a_conflict_suggests_the_heros_best_skill_for_its_kind(owner, tab):
    campaign = fate_stages.hero_at(owner, "duel")
    assert tab.play(campaign).text(".pairings b") == "Fight +1 Athletics +2"
    page = tab.play(campaign).form().press("Attack", OWN).throw("----", "+000").form().press("Let it stand")
    page.form().press("Defend", OWN).throw("0000", "0000")
    assert state_of(campaign).roll.hero.skill == "Athletics"


def test_a_scenarios_end_offers_its_milestone_beside_the_next_scene(owner, tab):
    page = tab.play(fate_stages.hero_at(owner, "between")).onward()
    assert page.text(ACTIONS) == "Begin the scene"
    page = page.form().press("End scenario").onward().follow("Reach a milestone", ".bar")
    assert page.form().values()["kind"] == ["significant"]


def test_with_xp_to_spend_the_next_action_spends_it(owner, tab):
    page = tab.play(stages.campaign_at(owner, "rested"))
    assert page.text(".bar .primary") == "Spend 3 XP"
    assert page.onward().follow("Level up").text("#desk h2") == "Corvane gains a level"


@pytest.mark.parametrize(("way", "unfolded"), [("box1 mild", False), ("extreme", True), ("own", True)])
def test_a_refused_way_to_absorb_unfolds_the_others_only_if_it_is_among_them(owner, tab, way, unfolded):
    card = tab.play(fate_stages.hero_at(owner, "hit")).follow("Absorb it another way")
    page = card.press("Absorb it", {"way": way, "text-mild": ""})
    assert (page.status, page.one("#move .fold").has_attr("open")) == (422, unfolded)


@pytest.mark.parametrize(("initial", "posted", "has_changed"), [(2, "2", False), (0, "0", False), (2, "3", True)])
def test_a_number_that_was_left_as_picked_is_not_retyped(initial, posted, has_changed):
    assert Pick(range(5)).has_changed(initial, posted) == has_changed
