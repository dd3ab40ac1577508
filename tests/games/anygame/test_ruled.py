"""Play by a ruleset, as a browser sends it."""

import json
import random

import pytest
from django.urls import reverse
from msgspec.structs import replace as changed

from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules import building, marking
from campaigns.games.anygame.rules.parts import AssetPart, Blank, Shape, TextPart, TrackPart
from campaigns.games.anygame.rules.ruled.scores import Hit
from campaigns.journal.timeline.detail import Detail
from campaigns.play.engine import steps
from campaigns.rulesets import sample, shelf
from campaigns.rulesets.rules.contents import Asset, Move
from oracle.dice import SystemDice
from tests.archives.campaigns import copied
from tests.games.anygame.rules import ruled_player
from tests.helpers.anygame_stages import part
from tests.helpers.factories import UserFactory
from tests.helpers.playing import play, undo
from tests.helpers.ruled_stages import BRAVE, CROSS, HURT, begin_track, made, ruled, shelve_saltmarsh
from tests.helpers.tab import WAITING, Tab, newest_fact, state_of, stored, tried, url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")


def set_to(campaign, name, value):
    play(campaign, marking.adjust, part=part(campaign, name).number, by=value - part(campaign, name).value)


def chips(page):
    return [words(each) for each in page.soup.select(".aftermath .chip:not(.taken)")]


def ways(page):
    return [words(each).removeprefix("Roll with ") for each in page.soup.select(".way")]


def shared(campaign, detail=Detail.DICE):
    link = campaign.share_links.create(detail=detail)
    return Tab().get(link.get_absolute_url() + ("?dice=on" if detail is Detail.DICE else "")).text()


def test_a_campaign_begins_with_truths_a_character_assets_and_a_vow(either_tab, owner):
    ruleset, _ = packages = shelve_saltmarsh(owner)
    page = either_tab.get(reverse("new-campaign")).press("Begin", {"game": "anygame", "anygame-ruleset": ruleset})
    page = page.form().press("Roll the rest", {"option-0": "0", "own-1": "There is none."})
    page = page.form().press("Go on", {"name": "Wren", "stat-0": 3})
    page = page.form().press("Add those", {"assets": ["asset:saltmarsh/companion/otter", "asset:saltmarsh/gear/punt"]})
    page = page.form().press("Begin it", {"name": "Find the bell", "rank": 3})
    campaign = owner.campaigns.get()
    state, vow = state_of(campaign), part(campaign, "Find the bell")
    assert (page.card, state.packages, state.stage, campaign.steps.count()) == ("ask", packages, "", 4)
    truths = [each.text for each in state.worlds[0].every(TextPart)]
    assert (len(truths), truths[1], all(truths)) == (3, "There is none.", True)
    assert [part(campaign, name).value for name in ("Grit", "Momentum", "Stores")] == [3, 2, 3]
    assert (vow.track_kind, vow.stride, vow.thread) == ("Oath", 4, "Find the bell")
    assert "High Water" in either_tab.play(campaign).text("#odds")


def test_each_stage_can_be_skipped(tab, owner):
    page = tab.get(reverse("new-campaign"))
    assert page.soup.select("[href^='https://github.com/datasworn-community']")
    ruleset, _ = shelve_saltmarsh(owner)
    page = tab.get(reverse("new-campaign")).press("Begin", {"game": "anygame", "anygame-ruleset": ruleset})
    assert page.form().press("Skip").form().press("Skip").card == "ask"
    assert state_of(owner.campaigns.get()).sheets == ()


def test_a_move_offers_its_ways_with_those_of_the_assets(tab, owner):
    campaign = ruled(owner, "otter", "punt", "lantern")
    assert ways(tab.card(campaign, "make", move=BRAVE))[:4] == ["Grit 3", "Guile 2", "Lore 2", "Grace 1"]
    assert ways(tab.card(campaign, "make", move=BRAVE))[4].startswith("Otter health")
    assert ways(tab.card(campaign, "make", move=CROSS))[:2] == ["Lore 2", "Strong hit"]
    made(campaign, BRAVE, "Grit", "2", "5 7", aids="1", add=1)
    fact = newest_fact(campaign)
    assert (fact.roll.score, fact.hit, fact.aids) == (7, Hit.WEAK, ("Lantern",))


def test_the_odds_follow_what_is_added(tab, owner):
    form = tab.card(ruled(owner), "make", move=BRAVE).form()
    assert "Guile 2 33.2% 43.7% 23.2%" in form.preview().text("th, td")
    assert "Grace 1 33.2% 43.7% 23.2%" in form.preview({"add": 1}).text("th, td")


def test_effects_are_offered_once_and_never_applied_unasked(either_tab, owner):
    campaign = ruled(owner)
    page = made(campaign, BRAVE, "Grit", "2", "4 9", tab=either_tab)
    assert "the marsh takes its toll" in page.text(WAITING)
    assert (chips(page), part(campaign, "Vigour").value) == (["−1 Momentum", "−1 Vigour", "Reroll"], 4)
    page = page.press("−1 Vigour")
    assert (chips(page), part(campaign, "Vigour").value) == (["−1 Momentum"], 3)
    assert page.follow("Bear the Hurt", ".aftermath").card == "make"


def test_an_outcomes_link_rolls_its_table_and_progress_goes_to_the_tracks_of_its_kind(tab, owner):
    campaign = ruled(owner)
    begin_track(campaign, "Oath", "The bell")
    begin_track(campaign, "Crossing", "To Eelby", rank=1)
    page = made(campaign, CROSS, "Lore", "6", "1 2")
    assert chips(page) == ["Mark progress: To Eelby", "Reroll"]
    page = page.press("Landmark").throw("1")
    assert newest_fact(campaign).reading.table.endswith("Landmark")
    page.press("Mark progress: To Eelby")
    assert part(campaign, "To Eelby").value == 12


def test_momentum_is_burnt_until_the_next_step_and_readers_get_one_outcome(tab, owner):
    campaign = ruled(owner)
    set_to(campaign, "Momentum", 8)
    page = made(campaign, BRAVE, "Grace", "1", "4 7")
    page = page.press("Burn momentum 8: strong hit")
    assert (part(campaign, "Momentum").value, chips(page)) == (2, ["+1 Momentum"])
    story = shared(campaign, Detail.OUTCOMES)
    assert "Brave the Marsh: Strong hit (momentum burnt)" in story
    assert ("Miss" in story, "come through dry" in story, "Saltmarsh" in story) == (False, False, True)
    page = page.undo()
    set_to(campaign, "Nerve", 1)
    assert chips(tab.play(campaign)) == []
    before = stored(campaign)
    assert "only until the next step" in tab.card(campaign, "burn").text()
    assert stored(campaign) == before


def test_a_reroll_throws_only_the_ticked_dice(owner):
    campaign = ruled(owner)
    page = made(campaign, BRAVE, "Grit", "2", "4 9").follow("Reroll")
    page.form().press("Throw again", {"again": ["second"]}).throw("4")
    roll = newest_fact(campaign).roll
    assert (roll.action.faces, roll.challenge.faces, newest_fact(campaign).upshot) == (
        (2,),
        (4, 4),
        "Strong hit, with a match",
    )


def test_what_follows_a_private_move_is_private(tab, owner):
    campaign = ruled(owner)
    set_to(campaign, "Momentum", 8)
    tab.play(campaign).press("Private")
    made(campaign, BRAVE, "Grace", "1", "4 7")
    tab.play(campaign).press("Private")
    tab.play(campaign).press("Burn momentum").press("+1 Momentum")
    assert part(campaign, "Momentum").value == 3
    assert "Brave" not in shared(campaign)


def test_a_move_with_an_asset_that_is_made_private_is_hidden(tab, owner):
    campaign = ruled(owner, "otter")
    made(campaign, BRAVE, "Otter", "1", "4 7")
    assert "Otter" in shared(campaign)
    tab.card(campaign, "set-asset", part=part(campaign, "Otter").number).form().press("Save", {"private": "on"})
    assert "Otter" not in shared(campaign)


def test_an_impact_lowers_momentum_and_bars_recovery(tab, owner):
    campaign = ruled(owner)
    set_to(campaign, "Momentum", 10)
    set_to(campaign, "Vigour", 0)
    made(campaign, HURT, "Grit", "1", "10 10").press("Mark Fevered")
    momentum = part(campaign, "Momentum")
    assert (momentum.value, momentum.high, momentum.reset) == (9, 9, 1)
    page = made(campaign, HURT, "Grit", "6", "1 2").press("+1 Vigour")
    assert ("Vigour cannot rise while Fevered is marked" in page.text(), part(campaign, "Vigour").value) == (True, 0)


def test_negative_momentum_cancels_the_action_die(owner):
    campaign = ruled(owner)
    set_to(campaign, "Momentum", -4)
    made(campaign, BRAVE, "Grit", "4", "2 3")
    assert (newest_fact(campaign).roll.score, newest_fact(campaign).hit) == (3, Hit.WEAK)


def test_a_legacy_earns_experience_and_begins_again_when_it_is_full(owner):
    campaign = ruled(owner)
    legacy = TrackPart(name="Deeds", shape=Shape.PROGRESS, high=40, earns=True)
    play(campaign, building.put_part, sheet=state_of(campaign).sheets[0].number, part=legacy)
    seen = []
    for ticks in (3, 5, -1, 41):
        play(campaign, marking.adjust, part=part(campaign, "Deeds").number, by=ticks)
        seen.append((part(campaign, "Experience").value, part(campaign, "Deeds").value, part(campaign, "Deeds").worth))
    assert seen == [(0, 3, 0), (4, 8, 2), (2, 7, 1), (22, 8, 10)]


def test_a_track_is_begun_in_one_line_rolled_and_put_away(tab, owner):
    campaign = ruled(owner)

    def typed(line):
        page = tab.play(campaign)
        return page.form("#quick").send(
            page.form("#quick").values() | {"line": line}, url("move", campaign, "track", kind="Oath")
        )

    assert typed("The bell").one("[name=name]")["value"] == "The bell"
    typed("The bell, troublesome")
    set_to(campaign, "The bell", 2)
    page = made(campaign, "move:saltmarsh/oath/keep_your_oath", "The bell 6", "5 6")
    page = page.press("Mark 1 tick: Renown").press("Put away")
    assert (
        part(campaign, "Renown").value,
        list(filter(lambda each: each[1].rank, state_of(campaign).every(TrackPart))),
    ) == (1, [])
    assert "The bell" in tab.get(url("cast", campaign)).text()


def test_an_asset_has_its_ticks_fields_and_meters_and_leaves_with_them(tab, owner):
    campaign = ruled(owner, "otter")
    otter, high = part(campaign, "Otter").number, part(campaign, "Otter health").high
    tab.card(campaign, "set-asset", part=otter).form().press("Save", {"blank-0": "Slip", "ticked": ["0", "2"]})
    assert (part(campaign, "Otter").particulars, high < part(campaign, "Otter health").high == 4) == ("Slip", True)
    tab.card(campaign, "remove", part=otter).form().press("Remove")
    assert not any("Otter" in each.name for each in state_of(campaign).sheets[0].parts)


def test_a_site_rolls_its_features_dangers_and_denizens(tab, owner):
    campaign = ruled(owner)
    tab.card(campaign, "track", kind="Delve").form().press("Begin it", {"name": "The low mound"})
    site = part(campaign, "The low mound")
    assert site.site.nature == "Flooded Mound"
    tab.card(campaign, "ranked", part=site.number).form().press("Save them", {"denizen-0": "Eels"})
    tab.play(campaign).press("Use my own dice")
    for finding, face in (("Feature", "1"), ("Danger", "100"), ("Denizen", "1")):
        tab.card(campaign, "ranked", part=site.number).press(finding).throw(face)
        assert newest_fact(campaign).reading.table == finding
    assert newest_fact(campaign).reading.texts == ("Eels",)


def test_a_collection_rolls_a_whole_place_for_the_cast(tab, owner):
    campaign = ruled(owner)
    page = tab.card(campaign, "oracles").follow("Village", "#move").form().press("Roll all")
    fact = newest_fact(campaign)
    assert [label for label, _ in fact.lines] == ["Name", "Look", "Trouble", "Size, Landward"]
    page.press("Keep")
    assert [(each.kind, each.name) for each in campaign.subjects.all()] == [("place", fact.lines[0][1])]


def test_every_move_is_made_in_every_way_with_every_asset(tab, owner):
    campaign = ruled(owner, "otter", "punt", "lantern", "tide_reader", "oathbound")
    ruleset = shelf.load(owner.pk, state_of(campaign).packages)
    assert len(state_of(campaign).sheets[0].every(AssetPart)) == len(ruleset.every(Asset))
    for asset in state_of(campaign).sheets[0].every(AssetPart):
        tab.card(campaign, "set-asset", part=asset.number).form().press("Save", {"ticked": ["0", "1", "2"]})
    for kind in ("Oath", "Crossing", "Delve"):
        begin_track(campaign, kind, f"A {kind}")
    for move in ruleset.every(Move):
        form = tab.card(campaign, "make", move=move.id).form()
        buttons = form.element.select(".bar button")
        assert buttons, move.id
        assert all(move.name in tried(form.submit, each).text("#journal") for each in buttons)


def test_a_deleted_ruleset_plays_on_and_travels_with_its_archive(tab, owner):
    stranger = UserFactory()
    campaign = ruled(owner, "otter")
    made(campaign, BRAVE, "Grit", "6", "1 2")
    shelf.remove(shelf.listed(owner.pk)[0])
    assert "come through dry" in tab.play(campaign).text(WAITING)
    copy = copied(stranger, campaign)
    assert state_of(copy) == state_of(campaign)
    assert Tab(stranger).play(copy).press("+1 Momentum").status == 200


@pytest.mark.slow
def test_random_play_shows_on_the_screen_survives_its_archive_and_undoes_to_the_start(tab, owner):
    chance = random.Random(3)
    shelve_saltmarsh(owner)
    campaign = steps.begin(owner, ANY_GAME, "At random", ruled_player.first_state(chance))
    start = state_of(campaign)
    for _ in range(12):
        with steps.lock_game(campaign) as locked:
            for _ in range(10):
                steps.play(locked, campaign.revision, ruled_player.choose(locked.state, chance), SystemDice(chance))
        assert tab.play(campaign).status == 200
    copy = copied(UserFactory(), campaign)
    assert state_of(copy) == state_of(campaign)
    while copy.steps.exists():
        undo(copy)
    assert state_of(copy) == start


def test_an_abilitys_effect_is_had_beside_the_outcomes(tab, owner):
    campaign = ruled(owner, "punt")
    tab.card(campaign, "set-asset", part=part(campaign, "Punt").number).form().press("Save", {"ticked": ["2"]})
    begin_track(campaign, "Crossing", "To Eelby", rank=1)
    set_to(campaign, "To Eelby", 3)
    page = made(campaign, "move:saltmarsh/venture/make_landfall", "To Eelby", "1 2", aids="0")
    page.press("+2 Momentum").press("+1 Momentum (Punt)")
    assert part(campaign, "Momentum").value == 5


def test_a_table_in_a_private_moves_outcome_is_private(tab, owner):
    campaign = ruled(owner)
    tab.play(campaign).press("Private")
    made(campaign, CROSS, "Lore", "6", "1 2")
    tab.play(campaign).press("Private").press("Landmark").throw("1")
    assert (campaign.entries.last().kind, "Landmark" in shared(campaign)) == ("play.table", False)


def test_saving_an_asset_leaves_its_meter_as_the_player_set_it(tab, owner):
    campaign = ruled(owner, "otter")
    meter = changed(part(campaign, "Otter health"), private=True, high=9, value=7)
    play(campaign, building.put_part, sheet=state_of(campaign).sheets[0].number, part=meter)
    tab.card(campaign, "set-asset", part=part(campaign, "Otter").number).form().press("Save", {"blank-0": "Slip"})
    assert (part(campaign, "Otter").particulars, part(campaign, "Otter health")) == ("Slip", meter)


def test_a_truth_stays_private_when_it_is_rewritten_and_the_rulebooks_never_reaches_readers(tab, owner):
    campaign = ruled(owner)
    tab.card(campaign, "truths").form().press("Save", {"option-0": "1", "own-1": "Hush"})
    water, law = state_of(campaign).worlds[0].parts
    tab.card(campaign, "set-text", part=water.number).form().press("Save", {"text": f"{water.text} Slowly."})
    tab.card(campaign, "set-text", part=law.number).form().press("Save", {"private": "on"})
    tab.card(campaign, "truths").form().press("Save", {"own-1": "Hush again"})
    assert state_of(campaign).worlds[0].parts[1] == changed(law, private=True, text="Hush again")
    link = campaign.share_links.create().get_absolute_url()
    read = shared(campaign) + Tab().get(f"{link}who/").text()
    assert ("The sea is leaving" in read, "Hush" in read) == (False, False)


def test_an_impact_on_a_shared_asset_is_everyones(owner):
    campaign = ruled(owner)
    ship = AssetPart(name="Ship", key="asset:x/ship", blanks=(Blank("holed", "Holed", ticked=True, is_impact=True),))
    play(campaign, building.add_sheet, name="", is_world=True, parts=[ship])
    assert part(campaign, "Momentum").high == 9
    play(campaign, building.remove_sheet, sheet=state_of(campaign).worlds[0].number)
    assert part(campaign, "Momentum").high == 10


def test_a_loss_comes_before_the_roll_and_what_the_meter_cannot_take_is_offered_on_momentum(owner):
    package = json.loads(sample.data("saltmarsh"))
    hurt = package["moves"]["venture"]["contents"]["bear_the_hurt"]
    hurt["text"] = "Suffer -vigour by the wound, and the rest in momentum. " + hurt["text"]
    campaign = ruled(owner, packages=(shelf.add(owner.pk, json.dumps(package).encode()).digest,))
    page = made(campaign, HURT, "Vigour", "2", "1 2", lose=6)
    assert (part(campaign, "Vigour").value, newest_fact(campaign).stat) == (0, "Grit")
    assert "−2 Momentum, for the rest of the loss" in chips(page)
    page = page.tab.card(campaign, "make", move="move:saltmarsh/fate/pay_the_cost").form().press("Make the move")
    page.press("−2 Momentum, for the rest")
    assert part(campaign, "Momentum").value == 0


def test_an_asset_that_a_sheet_cannot_hold_is_refused(tab, owner):
    package = json.loads(sample.data("saltmarsh"))
    otter = package["assets"]["companion"]["contents"]["otter"]
    otter["abilities"] = [
        {"_id": f"asset.ability:saltmarsh/companion/otter.{at}", "text": "It swims.", "enabled": False}
        for at in range(21)
    ]
    campaign = ruled(owner, packages=(shelf.add(owner.pk, json.dumps(package).encode()).digest,))
    before = stored(campaign)
    page = tab.card(campaign, "assets").form().press("Add those", {"assets": [otter["_id"]]})
    assert ("Otter is more than a sheet can hold" in page.text(), stored(campaign)) == (True, before)
