"""What the play screen offers a Fate player who is stuck, and the defaults of its cards."""

from functools import partial

import pytest

from campaigns.games.fate.rules import aspects, conflicts, foes, outcomes, rolls, scenes
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Ending, FoeSkill, Kind, Track
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from tests.helpers.fate_stages import BLANK, FIGHT, GOAL, SKILL, TROUBLE, hero_at
from tests.helpers.stages import enrol, step
from tests.helpers.tab import OWN, newest_fact, state_of, words
from tests.oracle.rules.asker import PLUS

pytestmark = pytest.mark.usefixtures("no_missing_variables")

RATED = [FoeSkill("Fight", 3), FoeSkill("Athletics", 2), FoeSkill("Will", 4), FoeSkill("Provoke", 1)]


def quarrel(owner):
    campaign = hero_at(owner, "scene")
    step(campaign, partial(conflicts.add_foe, sheet=foes.nameless("Clerks", 1)))
    step(campaign, partial(conflicts.begin, track=Track.MENTAL, sheet=foes.named("Voss", RATED, 2, [], [])))
    return campaign, state_of(campaign).foes[1].number


def tables_rolled(campaign):
    return [word.table for word in newest_fact(campaign).words]


def test_a_suggestion_stays_on_the_scenes_card_with_what_was_typed(owner, either_tab):
    campaign = hero_at(owner, "between")
    enrol(campaign, "The debt", kind="thread")
    enrol(campaign, "An old feud", kind="thread", closed=True)
    asked = either_tab.card(campaign, "scene").form().press("Suggest a scene", {"title": "Dawn", "dice": "own"})
    assert "2 The debt" in asked.text("#move")
    page = asked.throw("2", "1", "1", "1", "1")
    assert (page.card, page.form().values()["title"]) == ("scene", ["Dawn"])
    assert (words(page.soup.select(".suggested dd > bdi")[0]), campaign.entries.last().private) == ("The debt", True)
    page.form().press("Begin the scene")
    step(campaign, scenes.end_scene)
    assert not either_tab.card(campaign, "scene").soup.select(".suggested")


def test_the_dock_suggests_a_scene_and_points_at_a_missing_goal_first(owner, either_tab):
    campaign = hero_at(owner, "between")
    assert either_tab.play(campaign).click(".bar [formaction*=suggest]").soup.select(".suggested")
    step(campaign, partial(aspects.end_goal, number=GOAL, ending=Ending.FAILED))
    assert "Name a new Goal" in either_tab.card(campaign, "scene").text("#move .notice")
    either_tab.play(campaign).follow("New Goal", ".bar").form().press("", {"aspect-3": "Run"})
    assert state_of(campaign).in_slot(3).text == "Run"


def test_the_replacement_of_a_second_goal_is_a_goal_of_its_kind(owner, tab):
    campaign = hero_at(owner, "scene")
    step(campaign, partial(aspects.describe_hero, name="", aspects={6: (Kind.LONG_GOAL, "Retire")}))
    step(campaign, partial(aspects.end_goal, number=state_of(campaign).in_slot(6).number, ending=Ending.FAILED))
    tab.play(campaign).follow("Name a new Long-term Goal").form().press("", {"aspect-6": "Emigrate"})
    goal = state_of(campaign).in_slot(6)
    assert goal.kind is Kind.LONG_GOAL
    tab.card(campaign, "correct-aspect", aspect=goal.number).form().press("Correct it", {"kind": "trouble"})
    assert state_of(campaign).in_slot(6).kind is Kind.TROUBLE


def test_the_next_scenes_prompt_uses_the_last(owner, tab):
    campaign = hero_at(owner, "duel")
    step(campaign, conflicts.concede)
    step(campaign, scenes.end_scene)
    assert "Voss" in tab.card(campaign, "scene").form().press("Begin the scene").one("#box")["placeholder"]


@pytest.mark.parametrize(
    ("stage", "moves", "table"),
    [
        ("failing", [(partial(outcomes.commit, choice=1), ())], "serious-cost"),
        ("scene", [(partial(aspects.compel, number=TROUBLE), ())], "complication"),
        (
            "contest",
            [(partial(rolls.exchange, skill=FIGHT, against=rolls.Opposition(1)), BLANK), (outcomes.commit, ())],
            "twist",
        ),
    ],
)
def test_an_event_offers_an_idea_and_the_box_still_tells_it(owner, tab, stage, moves, table):
    campaign = hero_at(owner, stage)
    for move, faces in moves:
        step(campaign, move, *faces)
    event = campaign.entries.last()
    page = tab.play(campaign).click(".idea")
    assert (tables_rolled(campaign), page.one("#about [name=tells]")["value"]) == ([table], str(event.number))


def test_an_idea_for_a_compel_leaves_it_on_offer(owner, either_tab):
    campaign = hero_at(owner, "minus")
    page = either_tab.play(campaign).follow("Take the compel").form().press("Roll for an idea", {"aspect": TROUBLE})
    assert tables_rolled(campaign) == ["complication"]
    page.form().press("Accept")
    assert (newest_fact(campaign).by_oracle, state_of(campaign).hero.fate_points) == (True, 5)


def test_a_follow_up_leaves_the_compel_on_its_answer(owner, tab):
    campaign = hero_at(owner, "minus")
    first = state_of(campaign).oracle.offering
    step(campaign, partial(asking.ask, text="Why?", odds=Odds.EVEN, follows=first), *PLUS)
    page = tab.play(campaign)
    assert page.text(f"#offers-{first}") == "Take the compel: +1 fate point"
    assert not page.follow("Take the compel").form().press("Accept", {"aspect": TROUBLE}).text(f"#offers-{first}")


def test_a_conflict_keeps_its_target_asks_for_fiction_and_fits_the_foes_skill_to_each_turn(owner, tab):
    campaign, voss = quarrel(owner)
    page = tab.play(campaign)
    assert "against Will +4" in page.form().preview({"against": voss}).text("span").partition("Defend")[0]
    met = []
    turns = [("Attack", {"against": voss}), ("Defend", {}), ("Defend", {"against": f"{voss}-1"}), ("Attack", {})]
    for button, typed in turns:
        tab.play(campaign).form().press(button, typed | {"skill": SKILL["Investigate"], "dice": "own"}).throw(
            "0000" if button == "Defend" else "----", "0000"
        )
        opposition = state_of(campaign).roll.opposition
        met.append((opposition.name, opposition.skill))
        step(campaign, outcomes.commit)
    assert met == [("Voss", skill) for skill in ("Will", "Provoke", "Athletics", "Will")]
    page = tab.play(campaign)
    assert page.one("#box")["placeholder"] == "How will Voss use “An opening”?"
    page.click(".bar [formaction*=spark]").throw("1")
    assert tables_rolled(campaign) == ["foe-in-a-quarrel"]


def test_an_attack_from_the_roll_card_goes_against_the_foe(owner, tab):
    campaign = hero_at(owner, "duel")
    tab.card(campaign, "roll").form().press("Investigate", {"action": Action.ATTACK} | OWN).throw("0000", "0000")
    step(campaign, outcomes.commit)
    state = state_of(campaign)
    assert (state.hit.foe, state.hit.shifts) == (state.foes[0].number, 2)


def test_a_foe_concedes_from_the_menu(owner, tab):
    campaign = hero_at(owner, "duel")
    tab.play(campaign).click("#more [formaction*=dismiss]")
    assert (state_of(campaign).conflict, state_of(campaign).foe_points_due) == (None, 1)


def test_treatment_says_why_it_waits_between_scenes(owner, tab):
    campaign = hero_at(owner, "wounded")
    step(campaign, scenes.end_scene)
    page, why = tab.play(campaign), "waits for the next one"
    assert [why in each for each in (page.text("#side"), page.follow("Treat", "#more").text(".notice"))] == [True] * 2


def test_skills_are_raised_by_tapping_them_on_the_pyramid(owner, either_tab):
    campaign = hero_at(owner, "major")
    fight, crafts = f"#raise-{FIGHT}", f"#raise-{SKILL['Crafts']}"
    page = either_tab.card(campaign, "raise-skills").click(fight)
    assert "No rank may hold more" in page.text("#move .notice")
    assert "No point is left for Crafts" in page.click(crafts).text("#move .notice")
    page = page.click(fight).click(crafts)
    assert (page.text("#move .notice"), state_of(campaign).hero.skill_points) == ("", 1)
    either_tab.get(page.one("#revision")["data-address"]).form().press("Spend the points")
    state = state_of(campaign)
    assert (state.skill(SKILL["Crafts"]).rating, state.skill(FIGHT).rating, state.hero.skill_points) == (1, 1, 0)


def test_a_minor_milestone_says_why_a_saved_point_waits(owner, tab):
    campaign = hero_at(owner, "major")
    tab.card(campaign, "grow").form().press("Finish")
    text = tab.card(campaign, "milestone").form().press("Reach it", {"kind": "minor"}).onward().text("#move")
    assert ("at a significant or major milestone" in text, "pyramid" in text) == (True, False)


@pytest.mark.parametrize(("length", "status"), [(2000, 200), (2001, 422)])
def test_a_stunt_takes_2000_characters(owner, tab, length, status):
    page = tab.card(hero_at(owner, "named"), "stunt").form().press("Add the stunt", {"name": "A", "text": "x" * length})
    assert page.status == status
