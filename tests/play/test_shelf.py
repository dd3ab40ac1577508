from functools import partial

import pytest
from django.urls import reverse

from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.games.postfactum.rules import dangers, party
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, PARTIES
from campaigns.games.postfactum.rules.state import HouseRules
from campaigns.journal.models import UNTITLED, Campaign, Entry, Note, Step
from campaigns.play.engine import games, steps
from tests.helpers.factories import UserFactory
from tests.helpers.playing import undo
from tests.helpers.stages import campaign_at, jot, step, tell
from tests.helpers.tab import Tab, state_of, stored, url

BAD_TITLES = [pytest.param("x" * 10_000, "at most 120 characters", id="long"), ("a\x00b", "control code")]


def begin(tab, typed):
    return tab.get(reverse("new-campaign")).press("Begin", {"game": "postfactum"} | typed)


def titles(tab):
    return [tab.get(reverse(section)).text(".spine h2") for section in ("shelf", "archive", "bin")]


@pytest.mark.parametrize("game", games.every(), ids=lambda game: game.key)
def test_every_game_begins_with_what_the_page_offers(owner, tab, game):
    page = begin(tab, {"game": game.key, "title": "塩の道"})
    campaign = owner.campaigns.get()
    assert (page.address, page.text("h1"), campaign.game) == (url("play", campaign), "塩の道", game.key)


@pytest.mark.parametrize("key", [*PARTIES, *DANGER_SETS])
def test_a_campaign_begins_with_the_chosen_party_and_house_rules(owner, tab, key):
    begin(tab, {"postfactum-party": key, "postfactum-round_up": "on"})
    campaign = owner.campaigns.get()
    state = state_of(campaign)
    danger_set, stock = PARTIES.get(key) or (DANGER_SETS[key], None)
    assert campaign.title == (stock.name if stock else "An untitled story")
    assert [each.name for each in state.party.members] == [each.name for each in (stock.members if stock else ())]
    assert (state.danger_set, state.house_rules.round_up) == (danger_set.key, True)


@pytest.mark.parametrize(("title", "message"), BAD_TITLES)
def test_a_bad_title_begins_nothing_and_keeps_the_choices(owner, tab, title, message):
    page = begin(tab, {"title": title, "postfactum-party": "space"})
    assert (page.status, owner.campaigns.count()) == (422, 0)
    assert message in page.error_beside("title")
    assert page.form_with("Begin").values()["postfactum-party"] == ["space"]


def test_an_unknown_party_begins_nothing(owner, tab):
    assert "Choose a party" in begin(tab, {"postfactum-party": "nobody"}).error_beside("postfactum-party")
    assert not owner.campaigns.exists()


def test_renaming(owner, tab):
    tab.get(url("manage", campaign_at(owner, "empty"))).press("Rename", {"title": "  درب  الملح "})
    assert titles(tab) == ["درب الملح", "", ""]


@pytest.mark.parametrize(("title", "message"), [*BAD_TITLES, (" \u200b", "Give the campaign a title")])
def test_a_bad_new_title_stays_in_its_field(owner, tab, title, message):
    page = tab.get(url("manage", campaign_at(owner, "empty"))).press("Rename", {"title": title})
    assert message in page.error_beside("title")
    assert page.form_with("Rename").values()["title"] == [title.replace("\x00", "\ufffd")]
    assert titles(tab) == ["The Salt Road", "", ""]


def test_the_shelf_shows_ones_own_campaigns_with_their_last_sentence(owner, tab):
    jot(campaign_at(UserFactory(), "empty"), "Not mine.")
    jot(campaign_at(owner, "home"), "They waited. Then the *bell* rang.")
    page = tab.get(reverse("shelf"))
    assert (page.text(".last-words"), page.text(".waiting b")) == ("Then the bell rang.", "Waiting for the call")


def test_an_archived_campaign_can_be_played_and_brought_back(owner, tab):
    campaign = campaign_at(owner, "home")
    tab.get(url("manage", campaign)).press("Archive it")
    assert titles(tab) == ["", campaign.title, ""]
    assert tab.play(campaign).press("Roll the reason").redirected
    tab.get(reverse("archive")).press("Back to the shelf")
    assert titles(tab) == [campaign.title, "", ""]


def test_a_binned_campaign_is_closed_until_it_is_restored_whole(owner, tab):
    campaign = campaign_at(owner, "called")
    tell(campaign, "A rider came.")
    before, open_form = stored(campaign), tab.play(campaign).form()
    tab.get(url("manage", campaign)).press("Move to the bin")
    assert titles(tab) == ["", "", campaign.title]
    assert (tab.play(campaign).status, open_form.press().status) == (404, 404)
    tab.get(reverse("bin")).press("Restore")
    assert stored(campaign) == before


def test_a_double_click_on_bin_or_restore_ends_on_the_shelf(owner, tab):
    campaign = campaign_at(owner, "empty")
    for address, label in [(url("manage", campaign), "Move to the bin"), (reverse("bin"), "Restore")]:
        form = tab.get(address).form_with(label)
        assert [form.press().address for _ in range(2)] == [reverse("shelf")] * 2
    assert titles(tab) == [campaign.title, "", ""]


def test_only_a_binned_campaign_is_destroyed_and_only_after_asking(owner, tab):
    campaign, other = campaign_at(owner, "rested"), campaign_at(owner, "called")
    tell(campaign, "Home.")
    before, manage = stored(other), tab.get(url("manage", campaign))
    assert tab.post(url("destroy-campaign", campaign), manage.form_with("Rename").values()).status == 404
    manage.press("Move to the bin")
    question = tab.get(reverse("bin")).follow("Delete for good")
    assert "1 note" in question.text("main")
    question.press("Delete for good")
    assert list(Campaign.objects.all()) == [other]
    assert not any(model.objects.filter(campaign=campaign.pk).exists() for model in (Entry, Note, Step))
    assert stored(other) == before


@pytest.mark.parametrize(("title", "after"), [("", "Wren"), ("Ashes", "Ashes")])
def test_a_campaign_with_no_title_takes_the_name_of_a_hero_made_later(owner, either_tab, title, after):
    begin(Tab(owner), {"game": "fate", "fate-hero": "own", "title": title})
    typed = {"name": "Wren", "aspect-1": "A judge", "aspect-2": "In debt", "aspect-3": "Try the Duke"}
    page = either_tab.play(owner.campaigns.get()).form().press("Ready to play", typed)
    assert page.text('h1, [hx-swap-oob$="#title"]') == owner.campaigns.get().title == after


def test_a_title_that_is_the_partys_name_follows_it(owner, tab):
    campaign = steps.begin(owner, POST_FACTUM, UNTITLED, partial(dangers.first_state, "fantasy", HouseRules()))
    titles = []
    step(campaign, partial(party.take_ready_made, key="lantern"))
    for change in (
        undo,
        lambda campaign: step(campaign, partial(party.take_ready_made, key="lantern")),
        lambda campaign: step(campaign, partial(party.form_party, name="The Moths", safe_place="Inn"), 1, 1, 1, 1),
    ):
        change(campaign)
        campaign.refresh_from_db()
        titles.append(campaign.title)
    assert titles == [UNTITLED, "The Lantern Company", "The Moths"]


def test_a_story_keeps_its_title_when_a_new_party_takes_it_over(owner):
    campaign = campaign_at(owner, "wiped")
    Campaign.objects.filter(pk=campaign.pk).update(title=(name := state_of(campaign).party.name))
    step(campaign, party.raise_new_party)
    step(campaign, partial(party.take_ready_made, key="lantern"))
    campaign.refresh_from_db()
    assert campaign.title == name
