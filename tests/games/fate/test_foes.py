"""Foes who come back, and the skills that meet them."""

from dataclasses import replace
from functools import partial

import pytest

from campaigns.games.fate import rogues
from campaigns.games.fate.rules import conflicts, corrections, foes, harm, outcomes, rolls, scenes, skills
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Attempt, FoeSkill, Severity, Stress, Stunt, Track
from campaigns.journal.privacy.veil import Veil
from campaigns.journal.timeline.detail import Detail
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Outcome
from oracle.rules.answers import Odds
from tests.archives.campaigns import copied
from tests.helpers.fate_stages import FOE, SKILL, hero_at
from tests.helpers.stages import step
from tests.helpers.tab import newest_fact, state_of, url

pytestmark = pytest.mark.usefixtures("no_missing_variables")

OWN = {"dice": "own"}


def next_scene(campaign):
    step(campaign, scenes.end_scene)
    step(campaign, partial(scenes.begin_scene, title="Later"))


@pytest.fixture
def met(owner):
    """Voss has been hurt, and the scene has ended without him."""
    campaign = hero_at(owner, "striking")
    step(campaign, lambda state, kit: Outcome(state.put(replace(state.foe(FOE), boxes=4)), "more boxes"))
    step(campaign, outcomes.commit)
    step(campaign, partial(harm.absorb, boxes=[3], consequences={Severity.MILD: "Split lip"}))
    step(campaign, conflicts.concede)
    next_scene(campaign)
    return campaign


def borne(state):
    return [(each.text, each.severity) for each in state.aspects if each.foe]


def test_a_foe_keeps_their_sheet_on_their_page_with_how_the_meeting_ended(met, tab):
    page = tab.get(url("find-subject", met, name="Voss"))
    assert page.text(".traits") == "Skills Fight +3 Aspect Brass knuckles Mild consequence Split lip"
    assert "Ida Marchetti concedes, against Voss Leaves as scene 1 ends" in page.text(".toc bdi")


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_foe_returns_by_name_as_they_left_and_without_stress(owner, met, tab, is_imported):
    campaign = copied(owner, met) if is_imported else met
    card = tab.card(campaign, "conflict")
    assert "Met before: Voss" in card.text(".suggestions")
    assert "Voss comes back" in card.form().preview({"name": "VÓSS"}).text()
    card.press("Begin the conflict", {"name": "VÓSS"})
    (foe,) = state_of(campaign).foes
    assert (foe.name, foe.named, foe.skills, foe.stress) == ("Voss", True, (FoeSkill("Fight", 3),), Stress())
    assert borne(state_of(campaign)) == [("Brass knuckles", None), ("Split lip", Severity.MILD)]
    step(campaign, partial(conflicts.dismiss_foe, number=foe.number))
    assert state_of(campaign).foe_points_due == 1


def test_what_was_healed_by_a_correction_does_not_come_back(met, tab):
    tab.card(met, "foe").press("Add the foe", {"name": "Voss"})
    step(met, partial(corrections.remove_aspect, number=state_of(met).aspects[-1].number))
    next_scene(met)
    tab.card(met, "foe").press("Add the foe", {"name": "Voss"})
    assert borne(state_of(met)) == [("Brass knuckles", None)]


def test_a_foe_can_come_back_with_a_new_sheet(met, tab):
    tab.card(met, "foe").press("Add the foe", {"name": "Voss", "afresh": "on", "preset": "named", "first": "Reformed"})
    assert borne(state_of(met)) == [("Reformed", None)]


def test_a_sheet_that_was_typed_before_the_foe_was_recognised_is_asked_about(met, tab):
    page = tab.card(met, "foe").press("Add the foe", {"name": "voss", "preset": "named", "rating-0": "6"})
    assert "met before" in page.error_beside("name")
    assert ("Voss comes back" in page.text(".returning"), state_of(met).foes) == (True, ())
    page.press("Add the foe")
    assert state_of(met).foes[0].skills == (FoeSkill("Fight", 3),)


def offered(tab, campaign):
    return [each.text for each in tab.card(campaign, "foe").soup.select(".suggestions [data-fill]")]


def test_a_foe_who_is_renamed_at_a_later_meeting_stays_one_person(met, tab):
    for name, corrected in (("Voss", "Captain Voss"), ("Captain Voss", "Admiral Voss")):
        tab.card(met, "foe").press("Add the foe", {"name": name})
        step(met, partial(corrections.correct_foe, foe=replace(state_of(met).foes[0], name=corrected)))
        assert not {name, corrected} & set(offered(tab, met))
        next_scene(met)
    assert [each.name for each in rogues.meetings(met)] == ["Admiral Voss"] * 3
    assert "concedes, against Voss" in tab.get(url("find-subject", met, name="Admiral Voss")).text(".toc bdi")
    step(met, partial(conflicts.add_foe, sheet=foes.named("Voss", [], 2, [], [])))
    next_scene(met)
    assert offered(tab, met)[:2] == ["Voss", "Admiral Voss"]


@pytest.mark.parametrize("is_private", [False, True])
def test_readers_do_not_learn_of_a_private_meeting_and_the_card_says_so(owner, tab, is_private):
    campaign = hero_at(owner, "scene")

    def switch():
        if is_private:
            tab.play(campaign).click(".moves [data-private]")

    switch()
    tab.card(campaign, "foe").press("Add the foe", {"name": "The Duke", "preset": "named"})
    next_scene(campaign)
    switch()
    card = tab.card(campaign, "foe")
    assert ("Readers will not get" in card.form().preview({"name": "the duke"}).text()) is is_private
    card.press("Add the foe", {"name": "the duke"})
    arrival = Veil(campaign).over(newest_fact(campaign))
    assert ("back" in arrival.caption, "Duke" in arrival.gist.outcome) == (not is_private, not is_private)


def test_the_outcomes_say_who_did_what_to_whom(met, tab):
    step(met, partial(conflicts.add_foe, sheet=foes.nameless("Dock thugs", 1)))
    step(met, partial(conflicts.begin, track=Track.PHYSICAL))
    tab.card(met, "foe").press("Add the foe", {"name": "Voss"})
    for foe in state_of(met).foes:
        attempt = Attempt(Action.ATTACK, "Swing low" * foe.named, foe=foe.number, track=Track.PHYSICAL)
        against = rolls.Opposition(-2, False, foe.name)
        step(met, partial(rolls.roll, attempt=attempt, skill=SKILL["Fight"], against=against), 1, 1, 1, 1)
        step(met, outcomes.commit)
    step(met, harm.take_out)
    page = tab.get(met.share_links.create(detail=Detail.OUTCOMES).get_absolute_url())
    assert [each.text for each in page.soup.select(".gist")][-7:-1] == [
        "Enter Dock thugs.",
        "A physical conflict: Against Dock thugs.",
        "Enter Voss, once more.",
        "Ida Marchetti attacks Dock thugs with Fight: Success with style, which takes out Dock thugs.",
        "Swing low (Ida Marchetti attacks Voss): Success with style.",
        "Taken out: Voss.",
    ]


def rate(campaign, **ratings):
    given = {SKILL[name]: rating for name, rating in ratings.items()}
    step(campaign, lambda state, kit: Outcome(skills.with_ratings(state, given), "the ratings"))


@pytest.mark.parametrize(
    ("track", "attack", "ratings", "defence"),
    [
        (Track.MENTAL, "Provoke", {"Provoke": 3, "Will": 5}, "Will"),
        (Track.PHYSICAL, "Fight", {"Fight": 4, "Athletics": 2}, "Fight"),
        (Track.PHYSICAL, "Fight", {"Fight": 2, "Athletics": 2, "Shoot": 5}, "Athletics"),
        (Track.PHYSICAL, "Shoot", {"Fight": 4, "Athletics": 2}, "Athletics"),
    ],
)
@pytest.mark.parametrize("button", ["Defend", "Full defence"])
def test_out_of_turn_the_hero_defends_as_the_ruling_says_and_as_the_dock_shows(
    owner, tab, track, attack, ratings, defence, button
):
    campaign = hero_at(owner, "scene")
    rate(campaign, **ratings)
    sheet = foes.named("Rusk", [FoeSkill(attack, 2), FoeSkill("Will", 4), FoeSkill("Athletics", 4)], 2, [], [])
    step(campaign, partial(conflicts.begin, track=track, sheet=sheet))
    page = tab.play(campaign)
    assert page.text(".pairings").endswith(f"Defend: {defence} +{ratings[defence]} against {attack} +2")
    page.press(button)
    roll = state_of(campaign).roll
    assert (roll.hero.skill, roll.opposition.skill) == (defence, attack)


def test_a_skill_that_was_picked_holds_for_that_roll_alone(owner, tab):
    campaign = hero_at(owner, "duel")
    tab.play(campaign).press("Defend", OWN | {"skill": SKILL["Investigate"]}).throw("0000", "0000")
    assert state_of(campaign).roll.hero.skill == "Investigate"
    step(campaign, outcomes.commit)
    assert "Defend: Athletics +2" in tab.play(campaign).text(".pairings")


def test_the_stunts_that_name_the_skill_are_offered_with_the_result(owner, tab):
    campaign = hero_at(owner, "failing")
    stunts = [Stunt(900, "Dirty trick", "+2 to fight in the dark"), Stunt(901, "Firefighter", "+2 to Crafts")]
    step(campaign, lambda state, kit: Outcome(state.put(*stunts), "the stunts"))
    page = tab.play(campaign)
    assert page.text("#move .chip[name=stunt]") == "Use the stunt Dirty trick +2"
    assert not page.press("Use the stunt Dirty").soup.select("#move .chip[name=stunt]")


def test_every_skill_is_at_the_side(owner, tab):
    assert len(tab.play(hero_at(owner, "scene")).soup.select("#side .rung button")) == len(SKILL)


def test_a_milestone_offers_to_fill_the_pyramid_in_place_of_a_swap(owner, tab):
    campaign = hero_at(owner, "sketchy")
    step(campaign, scenes.end_scene)
    page = tab.card(campaign, "milestone").press("Reach it").onward()
    assert "Swap two skills" not in page.text("#move")
    places = [f"place-{rating}-{at}" for rating, count in skills.PYRAMID.items() for at in range(count)]
    page = page.follow("Fill the pyramid").press("Keep this pyramid", dict(zip(places, SKILL.values(), strict=False)))
    assert page.follow("Swap two skills").card == "swap-skills"


@pytest.mark.parametrize(("stage", "heading"), [("ready", "Before the first scene"), ("between", "Between scenes")])
def test_the_chronicle_has_a_surprise_outside_any_scene(owner, tab, stage, heading):
    campaign = hero_at(owner, stage)
    step(campaign, partial(asking.ask, text="Is he gone?", odds=Odds.EVEN), 1, 0, 0, 0, 1, 1, 1, 1, 1)
    step(campaign, partial(scenes.begin_scene, title="Later"))
    assert f"{heading} A good minor surprise: Is he gone?" in tab.get(url("chronicle", campaign)).text(".annals")
