"""An expedition has the shape of a story."""

import re
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest

from campaigns.games.postfactum.chronicle import graves
from campaigns.games.postfactum.rules import corrections, encounters, party, setting_out
from campaigns.games.postfactum.rules.damage import Blow, Toll
from campaigns.games.postfactum.rules.state import Phase
from campaigns.journal.markdown import secrets
from campaigns.journal.privacy import hiding
from campaigns.journal.writing import notes
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.helpers.archiving import export, import_campaign
from tests.helpers.playing import redo, undo
from tests.helpers.stages import CORVANE, campaign_at, jot, step
from tests.helpers.tab import HTMX, Tab, state_of, stored, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

OWN = {"dice": "own"}
CHIP = "Spend Resources after all"


def box(page):
    return page.form("dock-box form")


def write(tab, campaign, markdown, **more):
    form = box(tab.play(campaign))
    return form.send(form.filled({"markdown": markdown}) | more)


def story(campaign, since):
    entries = list(campaign.entries.all())
    at = max(at for at, each in enumerate(entries) if each.kind.endswith(since))
    return [each.note.markdown if each.is_note else each.kind.partition(".")[2] for each in entries[at:]]


def three_dead(owner):
    campaign = campaign_at(owner, "road")
    for member in state_of(campaign).party.members:
        weak = replace(member, sp=6 if member.name == "Sister Aud" else 1, resources=0)
        step(campaign, partial(corrections.correct_adventurer, corrected=weak))
    step(campaign, encounters.face, 2, 2)
    return campaign


def test_the_title_is_asked_for_with_the_reason(owner, either_tab):
    campaign = campaign_at(owner, "called")
    form = either_tab.play(campaign).form("form.titling")
    assert "at most" in form.press(typed={"title": "o" * 500}).text()
    form.press(typed={"title": "The dry river"})
    assert campaign.entries.last().chapter == "Expedition 1: The dry river"
    assert not either_tab.play(campaign).soup.select(".titling:not([hidden])")


@pytest.mark.parametrize("title", ["Pell is the traitor", "Pell %%is%% the traitor", "% traitor 100%", "%%traitor%%"])
@pytest.mark.parametrize("is_still_private", [True, False])
def test_a_title_that_is_typed_in_private_is_a_secret(owner, tab, title, is_still_private):
    campaign = campaign_at(owner, "called")
    hiding.write_privately(campaign, is_still_private)
    form = tab.play(campaign).form("form.titling")
    form.send(form.filled({"title": title}) | {"privately": "" if is_still_private else "on"})
    stored_title = campaign.entries.last().title
    assert ("traitor" in stored_title, secrets.removed(stored_title)) == (True, "")
    read = tab.get(campaign.share_links.create().get_absolute_url())
    assert (read.status, "traitor" in read.html) == (200, False)


def test_the_arrival_is_told_before_the_homecoming(owner, tab):
    campaign = campaign_at(owner, "through")
    before = state_of(campaign).party
    page = tab.play(campaign).press("Arrive")
    assert box(page).values()["prompt"] == ["They stand where it begins. What can Corvane do about it?"]
    assert (state_of(campaign).party, page.text("#move .primary")) == (before, "Come home")


def test_setting_out_is_one_press_and_shows_no_forecast(owner, tab):
    campaign = campaign_at(owner, "counted")
    assert not any(page.soup.select("#forecast") for page in (tab.play(campaign), tab.card(campaign, "depart")))
    tab.play(campaign).press("Set out")
    assert state_of(campaign).phase is Phase.ROAD


def test_a_danger_that_kills_is_told_first_and_then_each_epitaph(owner, tab):
    campaign = three_dead(owner)
    for markdown in ("The reeds burned.", "He went first.", "She knew the way.", "He wedged it.", "Aud went on."):
        write(tab, campaign, markdown)
    assert story(campaign, "encountered") == [
        *("encountered", "The reeds burned."),
        *("died", "He went first.", "died", "She knew the way.", "died", "He wedged it.", "Aud went on."),
    ]
    stones = graves(campaign.entries.all(), list(campaign.entries.exclude(kind="note")))
    assert [[note.html for note in each.epitaphs] for each in stones] == [
        [f"<p>{words}</p>\n"] for words in ("He went first.", "She knew the way.", "He wedged it.")
    ]


def test_a_save_moves_the_box_on_and_a_telling_can_be_skipped(owner):
    tab, campaign = Tab(owner, htmx=True), three_dead(owner)
    (then,) = box(tab.play(campaign)).values()["then"]
    assert box(tab.get(url("play", campaign, tell=then))).values()["caption"] == ["Corvane is dead"]
    saved = write(tab, campaign, "The reeds burned.")
    assert saved.one("[name=caption]")["value"] == "Corvane is dead"
    assert saved.events["saved"]["after"] == campaign.entries.get(kind="postfactum.encountered").number


def test_a_question_in_the_middle_of_the_danger_does_not_make_the_rest_an_epitaph(owner):
    tab, campaign = Tab(owner, htmx=True), three_dead(owner)
    assert write(tab, campaign, "The fire came, and", partly="1").one("[name=told_as]")["value"] == "story"
    step(campaign, partial(asking.ask, text="Is there a boat?", odds=Odds.EVEN), 1, 1, 0, 0)
    assert write(tab, campaign, "they ran for it.").one("[name=caption]")["value"] == "Corvane is dead"
    assert story(campaign, "encountered")[:4] == ["encountered", "The fire came, and", "they ran for it.", "died"]
    assert not campaign.notes.filter(told_as="epitaph").exists()
    assert "The fire came, and they ran for it." in tab.get(url("journal", campaign, dice="off")).text()


@pytest.mark.parametrize("faces", [(1, 1, 0, 0), (1, 1, 1, 1, 0, 0, 0, 0)], ids=["plain", "with a meaning"])
def test_an_interrupted_telling_stays_under_its_event(owner, faces):
    tab, campaign = Tab(owner, htmx=True), three_dead(owner)
    write(tab, campaign, "The fire came.\n\n", partly="1")
    step(campaign, partial(asking.ask, text="Is there a boat?", odds=Odds.EVEN), *faces)
    write(tab, campaign, "They ran.")
    write(tab, campaign, "He went first.", partly="1")
    step(campaign, partial(asking.inspire, tables=["theme"]), 1)
    write(tab, campaign, "He always did.")
    assert [each.strip() for each in story(campaign, "encountered")[:7]] == [
        *("encountered", "The fire came.", "They ran.", "died", "He went first.", "He always did.", "died")
    ]


def test_a_telling_that_is_made_private_takes_its_question_along(owner):
    tab, campaign = Tab(owner, htmx=True), three_dead(owner)
    write(tab, campaign, "The fire came.", partly="1")
    step(campaign, partial(asking.ask, text="Is there a boat?", odds=Odds.EVEN), 1, 1, 0, 0)
    notes.make_private(campaign.notes.latest("number"))
    assert campaign.entries.get(kind="oracle.answered").hidden


def test_an_open_secret_goes_on_from_one_grave_to_the_next(owner, tab):
    campaign = three_dead(owner)
    for markdown in ("Fire. %%Pell lit it.", "He knew.%% He went first.", "She knew the way."):
        write(tab, campaign, markdown)
    assert story(campaign, "encountered") == [
        *("encountered", "Fire. %%Pell lit it.", "died", "%%He knew.%% He went first."),
        *("died", "She knew the way.", "died"),
    ]


def harmless(owner, tab):
    campaign = campaign_at(owner, "road")
    tab.play(campaign).press("Face the danger", OWN).throw("3 3")
    return campaign


def settle(tab, campaign):
    tab.card(campaign, "settle").press("Spend as shown")


@pytest.mark.parametrize("saved_at", range(4), ids=["at once", "reopened", "after a roll", "settled"])
def test_a_telling_follows_its_reopened_roll_whenever_it_is_saved(owner, tab, saved_at):
    campaign = harmless(owner, tab)
    form = box(tab.play(campaign))
    acts = [
        lambda: tab.play(campaign).press(CHIP),
        lambda: step(campaign, partial(asking.inspire, tables=["theme"]), 1),
        lambda: settle(tab, campaign),
    ]
    acts.insert(saved_at, lambda: form.send(form.filled({"markdown": "The reeds burned."})))
    for act in acts:
        act()
        assert not campaign.notes.filter(undone=True).exists()
    danger, note = list(campaign.entries.all())[-2:]
    assert (note.note.tells, danger.unwritten) == (danger, False)


def test_the_telling_of_a_reopened_roll_is_undone_and_redone_with_it(owner, tab):
    campaign = harmless(owner, tab)
    write(tab, campaign, "The reeds burned.")
    tab.play(campaign).press(CHIP)
    campaign = import_campaign(owner, BytesIO(export(campaign)))
    undo(campaign)
    assert "undone: Danger 1 of" in tab.play(campaign).text(".undone-mark")
    redo(campaign)
    step(campaign, partial(asking.inspire, tables=["theme"]), 1)
    settle(tab, campaign)
    assert story(campaign, "encountered") == ["encountered", "The reeds burned."]
    assert not campaign.notes.filter(undone=True).exists()


def test_a_telling_that_is_saved_after_an_undo_is_not_taken_for_a_reopened_one(owner, tab):
    campaign = harmless(owner, tab)
    tab.play(campaign).press(CHIP).press("Spend as shown")
    form = box(tab.play(campaign))
    undo(campaign)
    form.send(form.filled({"markdown": "The reeds burned."}))
    assert campaign.notes.latest("number").undone


@pytest.mark.parametrize("after", [0, 3, 6], ids=["dead", "hurt", "whole"])
def test_a_lone_survivor_is_not_asked_about_the_others(owner, after):
    danger = three_dead(owner).entries.get(kind="postfactum.encountered").fact
    alone = replace(danger, name="Fog", blow=Blow((Toll(CORVANE, "Corvane", 6, 6, after),)))
    for cover in (danger.cover, replace(danger.cover, helps=())):
        for turn in range(42):
            prompt = replace(alone, position=turn, cover=cover).prompt
            assert "Corvane" in prompt
            assert not re.search("the others|nearest|goes back", prompt)


def test_a_gist_adds_to_its_heading_or_is_left_out(owner, tab):
    def gists(campaign):
        return tab.get(url("journal", campaign, dice="outcomes")).text(".gist")

    assert gists(campaign_at(owner, "wiped")).endswith("Nobody comes home.")
    campaign = campaign_at(owner, "rested")
    tab.card(campaign, "level-up", adventurer=CORVANE).press("Spend 1 XP", {"buy": 0})
    assert gists(campaign).endswith("Corvane grows tougher.")
    assert campaign.entries.get(kind="postfactum.arrived").fact.gist is None


def test_a_harmless_roll_is_reopened_with_its_dice_and_its_telling(owner, either_tab):
    campaign = campaign_at(owner, "road")
    steps = campaign.steps.count()
    either_tab.play(campaign).press("Face the danger", OWN).throw("3 3")
    assert (campaign.steps.count(), state_of(campaign).party.member(CORVANE).sp) == (steps + 1, 3)
    write(either_tab, campaign, "The reeds burned.")
    page = either_tab.play(campaign).press(CHIP).press("Spend as shown", {f"spend-{CORVANE}": 2})
    danger, note = list(campaign.entries.all())[-2:]
    assert (danger.fact.roll.faces, danger.fact.blow.spent, note.note.tells) == ((3, 3), 2, danger)
    assert (CHIP in page.text(), campaign.entries.filter(kind=danger.kind).count()) == (False, 1)
    assert state_of(import_campaign(owner, BytesIO(export(campaign)))) == state_of(campaign)


def test_the_chip_lasts_until_the_next_step(owner, tab):
    campaign = campaign_at(owner, "road")
    tab.play(campaign).press("Face the danger", OWN).throw("3 3")
    jot(campaign, "Writing is no step.")
    assert CHIP in tab.play(campaign).text()
    step(campaign, partial(asking.inspire, tables=["theme"]), 1)
    page, before = tab.play(campaign), stored(campaign)
    refused = tab.post(url("reopen", campaign), page.form("#quick").values(), HTMX)
    assert (CHIP in page.text(), refused.status, stored(campaign)) == (False, 422, before)


def test_a_private_roll_stays_private_when_it_is_reopened(owner, tab):
    campaign = campaign_at(owner, "road")
    tab.play(campaign).press("Face the danger", {"privately": "on"})
    tab.play(campaign).press(CHIP).press("Spend as shown")
    assert campaign.entries.last().hidden


def test_levelling_asks_how_they_grew(owner, tab):
    page = tab.card(campaign_at(owner, "rested"), "level-up", adventurer=CORVANE).press("Spend 1 XP", {"buy": 0})
    assert box(page).values()["prompt"] == ["How did Corvane grow tougher?"]


def test_the_surprise_factors_reasons_are_on_the_sheet_alone(owner, tab):
    campaign = campaign_at(owner, "road")
    step(campaign, partial(asking.ask, text="Is it far?", odds=Odds.EVEN), 1, 0, 0, 0, -1, -1, -1, -1)
    step(campaign, encounters.face, 1, 1)
    assert "Surprise Factor" not in tab.play(campaign).text("#journal")
    assert "raises it by 1" in tab.sheet(campaign).text(".whole-sheet")


def test_a_new_party_inherits_the_safe_place_and_opens_the_next_chapter(owner, tab):
    campaign = campaign_at(owner, "wiped")
    page = tab.play(campaign).press("Raise a new party").press("The Expelled")
    assert page.form().values()["safe_place"] == ["The ferry inn"]
    page.press("Roll their Resources")
    step(campaign, setting_out.roll_reason, 5)
    formed, called = list(campaign.entries.all())[-2:]
    assert (formed.chapter, called.chapter) == ("A new party: The Expelled", "")
    assert called.scene == "Expedition 2: A personal quest for something to hold"


@pytest.mark.parametrize(
    ("name", "message"), [("pëll", "Pell has been in this story"), ("tamsin", "Tamsin is in the party already")]
)
def test_a_recruit_cannot_take_a_name_that_the_cast_knows(owner, tab, name, message):
    campaign = campaign_at(owner, "home")
    step(campaign, partial(party.retire, number=17))
    page = tab.card(campaign, "enlist").press("Recruit", {"name": name, "level-1": 6})
    assert message in page.error_beside("name")
    page = tab.card(campaign, "correct-adventurer", adventurer=CORVANE).press("Correct the sheet", {"name": name})
    assert message in page.error_beside("name")


def test_a_roll_at_the_start_of_an_epitaph_does_not_give_it_to_the_one_before(owner):
    tab, campaign = Tab(owner, htmx=True), three_dead(owner)
    write(tab, campaign, "The fire came.")
    telling = write(tab, campaign, "He went first.").one("[name=tells]")["value"]
    page = tab.play(campaign)
    data = page.form("#quick").values() | {"notation": "d6"}
    rolled = tab.post(url("move", campaign, "dice"), data, page.headers | {"Telling": telling})
    assert rolled.one("[name=caption]")["value"] == "Tamsin is dead"
