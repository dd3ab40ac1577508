"""What holds for the card of every move, in both games."""

import pytest
from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.play import steps
from tests.web import fate_stages, stages
from tests.web.tab import url

EVERY = [
    pytest.param(begin, card, *where, id=f"{game}-{card}")
    for game, begin, cards in (
        ("party", stages.campaign_at, stages.CARDS),
        ("hero", fate_stages.hero_at, fate_stages.CARDS),
    )
    for card, where in cards.items()
]


@pytest.mark.parametrize(("begin", "card", "stage", "about"), EVERY)
def test_no_field_hides_what_a_form_has_gathered_for_its_card(owner, begin, card, stage, about):
    # A template tries form["foe"] before form.foe, and so would show the field's name for the foe's.
    with steps.seated(begin(owner, stage)) as seat:
        form = seat.form(card, QueryDict(urlencode(about)))
    assert not form.fields.keys() & set(dir(form))


def test_a_card_is_headed_by_the_thing_that_it_changes(owner, tab):
    for begin, cards, card, name in (
        (stages.campaign_at, stages.CARDS, "danger", "Frost"),
        (fate_stages.hero_at, fate_stages.CARDS, "correct-foe", "Voss"),
    ):
        stage, about = cards[card]
        assert tab.get(url("move", begin(owner, stage), card, **about)).text("#desk h2") == name


def test_the_dice_are_offered_only_such_of_the_cast_as_they_can_pick(owner, tab):
    campaign = stages.campaign_at(owner, "home")
    assert tab.card(campaign, "draw").text(".bar .actions") == "Add to the cast"
    stages.enrol(campaign, "The mill", kind="place")
    assert tab.card(campaign, "draw").text(".bar .actions") == "A place"
