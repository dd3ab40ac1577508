from dataclasses import replace
from functools import partial

import pytest

from campaigns.games.fate import chronicle as fate_chronicle
from campaigns.games.fate.rules import aspects, outcomes, rolls, scenes
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Attempt, Ending, Kind
from campaigns.games.postfactum import chronicle as postfactum_chronicle
from campaigns.games.postfactum.rules import corrections, encounters, setting_out
from campaigns.games.postfactum.rules.facts import Died, Encountered
from campaigns.play.charts import percent
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.helpers.fate_stages import hero_at
from tests.helpers.stages import CORVANE, PELL, TABLE, campaign_at, step, tell
from tests.helpers.tab import state_of, url, words

pytestmark = pytest.mark.usefixtures("no_missing_variables")

MARKUP = '"><i id="in">x</i>'


def chronicle(tab, campaign, **query):
    page = tab.get(url("chronicle", campaign, **query))
    assert page.status == 200
    return page


def charts(page):
    """What a screen reader is told of each chart, by its title."""
    return dict(each["aria-label"].rsplit(". ", 1) for each in page.soup.select(".chart svg[role=img]"))


def rows(page, table):
    return [[words(cell) for cell in row.select("th, td")] for row in page.soup.select("tbody")[table].select("tr")]


def correct(campaign, number, **changes):
    corrected = replace(state_of(campaign).party.member(number), **changes)
    step(campaign, partial(corrections.correct_adventurer, corrected=corrected))


def entry(campaign, kind):
    return url("entry", campaign, campaign.entries.filter(kind=kind.kind).last().number)


def hero_with_a_past(owner, words="Is it locked?"):
    """Two scenes: a factor set to 3 brings a major surprise in the first, and the Goal fails in the second."""
    campaign = hero_at(owner, "ready")
    step(campaign, partial(asking.correct_factor, factor=3))
    step(campaign, partial(scenes.begin_scene, title=words))
    step(campaign, partial(asking.ask, text=words, odds=Odds.EVEN), -1, 0, 1, 1, *(1, 1, 1, 0), 1)
    step(campaign, scenes.end_scene)
    step(campaign, partial(scenes.begin_scene, title="The inquest"))
    state = state_of(campaign)
    attempt = {"attempt": Attempt(Action.OVERCOME), "skill": state.skills[0].number, "against": rolls.Opposition(1)}
    step(campaign, partial(rolls.roll, **attempt), -1, -1, -1, -1)
    step(campaign, partial(rolls.invoke, number=state.in_slot(1).number, paid=True, reroll=True), 1, 1, 1, 0)
    step(campaign, outcomes.commit)
    step(campaign, partial(aspects.end_goal, number=state.in_slot(3).number, ending=Ending.FAILED))
    step(campaign, partial(aspects.describe_hero, name="", aspects={3: (Kind.GOAL, words)}))
    return campaign


def test_there_is_nothing_to_draw_before_a_departure_or_a_scene(owner, tab):
    for campaign in (campaign_at(owner, "empty"), campaign_at(owner, "counted"), hero_at(owner, "ready")):
        assert "nothing to look back on" in chronicle(tab, campaign).text(".empty")
    assert chronicle(tab, campaign_at(owner, "road")).text(".outcome") == "Still on the road, past 0 of 2."


def test_an_expedition_its_costs_and_the_partys_growth(owner, tab):
    page = chronicle(tab, campaign_at(owner, "rested"))
    assert page.text(".lead") == "1 expedition, 1 homecoming and no graves."
    assert page.text(".outcome") == "Everyone came home, with 3 XP."
    # Of the first loss of 6, the front takes 3 and cancels 2. The second loss is 1.
    assert rows(page, 0) == [["Start", *"6666"], ["1 Flame", *"5555"], ["2 Flame", *"4555"]]
    assert charts(page)["Corvane"] == "Start: 6; 1: 5 (Flame); 2: 4 (Flame)"
    assert [each["height"] for each in page.soup.select_one(".chart").select("rect")] == ["100.00%", "83.33%", "66.67%"]
    assert rows(page, 1) == [["1", "4", "24", "24", "12"], ["Now", "4", "24", "24", "14"]]
    assert page.text(".costs") == "Flame 5 SP and 2 Resources in 2 encounters"


def test_the_costliest_danger_comes_first(owner, tab):
    campaign = campaign_at(owner, "counted")
    step(campaign, partial(setting_out.depart, table=TABLE), 2, 1, 1, 2)
    step(campaign, encounters.press_on, 1, 6, 3)
    assert [words(each) for each in chronicle(tab, campaign).soup.select(".costs li")] == [
        "Physical attacks 4 SP and 0 Resources in 1 encounter",
        "Flame 1 SP and 0 Resources in 1 encounter",
    ]


def test_a_wipe_fills_the_memorial_with_links_to_where_they_fell(owner, tab):
    campaign = campaign_at(owner, "wiped")
    page = chronicle(tab, campaign)
    assert (page.text(".lead"), page.text(".outcome")) == (
        "1 expedition, 0 homecomings and 4 graves.",
        "Nobody came home.",
    )
    assert (page.text("text.marked"), charts(page)["Adventurers"]) == ("† † † †", "1: 4")
    assert page.text(".memorial h3") == "Corvane Tamsin Pell Sister Aud"
    assert {each["href"] for each in page.soup.select(".memorial .help a")} == {entry(campaign, Encountered)}
    assert page.follow("Fell on expedition 1: Flame").status == 200
    page.follow("Write an epitaph for Pell").press("Save", {"markdown": "He opened things."})
    assert chronicle(tab, campaign).text(".memorial li:nth-child(3) .prose") == "He opened things."


def test_a_grave_has_its_epitaph_and_is_gone_with_a_revival(owner, tab):
    campaign = campaign_at(owner, "halfway")
    correct(campaign, PELL, sp=0)
    tell(campaign, "He went *first*.")
    page = chronicle(tab, campaign)
    assert page.text(".memorial .prose em") == "first"
    assert page.one(".memorial a")["href"] == entry(campaign, Died)
    correct(campaign, PELL, sp=1)
    assert chronicle(tab, campaign).text(".memorial").startswith("No names yet")
    correct(campaign, CORVANE, sp=0)
    correct(campaign, PELL, sp=0)
    page = chronicle(tab, campaign)
    assert page.text(".memorial h3") == "Corvane Pell"
    assert "He went" not in page.text(".memorial")


def test_someone_who_is_dead_for_one_danger_leaves_a_gap(owner, tab):
    campaign = campaign_at(owner, "road")
    correct(campaign, PELL, sp=0)
    step(campaign, encounters.face, 1, 1)
    correct(campaign, PELL, sp=2)
    step(campaign, encounters.press_on, 1)
    assert charts(chronicle(tab, campaign))["Pell"] == "Start: 2; 2: 2 (Flame)"


def test_expeditions_are_paged_from_the_newest(owner, tab, monkeypatch):
    monkeypatch.setattr(postfactum_chronicle, "EXPEDITIONS_PER_PAGE", 1)
    campaign = campaign_at(owner, "rested")
    step(campaign, setting_out.roll_reason, 2)
    step(campaign, partial(setting_out.roll_count, risk=1, table=TABLE), 1)
    step(campaign, partial(setting_out.depart, table=TABLE), 1, 1)
    newest = chronicle(tab, campaign)
    earlier = newest.follow("Earlier expeditions")
    pages = (newest, earlier, earlier.follow("Later expeditions"), chronicle(tab, campaign, page="x"))
    assert [page.text(".card .eyebrow") for page in pages] == [f"Expedition {each}" for each in (2, 1, 2, 2)]


def test_a_heros_scenes_goals_and_dice(owner, tab):
    page = chronicle(tab, hero_with_a_past(owner))
    assert page.text(".lead") == "2 scenes, 1 surprise and 1 Goal brought to an end."
    assert charts(page)["Surprise Factor"] == "1: 3 (a major surprise); 2: 0"
    assert page.text(".annals .help") == "A good major surprise: Is it locked?"
    assert page.text(".goals small") == "Failed, scene 2 Still open"
    # The question, its surprise roll, the dice that were rerolled and the reroll.
    dice = rows(page, 0)
    assert {total: count for total, count, _ in dice if count != "0"} == {"−4": "1", "+1": "1", "+3": "2"}
    assert [fair for *_, fair in dice] == [f"{4 * ways / 81:.1f}" for ways in (1, 4, 10, 16, 19, 16, 10, 4, 1)]


def test_scenes_are_paged_from_the_newest(owner, tab, monkeypatch):
    monkeypatch.setattr(fate_chronicle, "SCENES_PER_PAGE", 1)
    page = chronicle(tab, hero_with_a_past(owner))
    assert charts(page)["Surprise Factor"] == "2: 0"
    assert charts(page.follow("Earlier scenes"))["Surprise Factor"] == "1: 3 (a major surprise)"


def test_names_are_never_markup(owner, tab, clock):
    away, home = campaign_at(owner, "road"), campaign_at(owner, "rested")
    for campaign in (away, home):
        correct(campaign, PELL, name=MARKUP)
    pages = [tab.get(url("forecast", away)), tab.get(url("advice", home))]
    step(away, encounters.face, 1, 1)
    correct(away, PELL, sp=0)
    for page in (*pages, chronicle(tab, away), chronicle(tab, hero_with_a_past(owner, MARKUP))):
        assert not page.soup.select("#in")
        assert MARKUP in page.text()


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (1e-6, "under 1%"), (0.256, "26%"), (0.996, "over 99%"), (1 - 1e-15, "100%")]
)
def test_only_the_certain_is_shown_as_certain(chance, shown):
    assert percent(chance) == shown
