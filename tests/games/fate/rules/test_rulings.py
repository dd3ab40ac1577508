"""Questions between scenes, Goals, a foe's concession, recovery at milestones, and a conflict's defaults."""

from dataclasses import replace

import pytest

from campaigns.games.fate.rules import aspects, conflicts, corrections, foes, harm, milestones, outcomes, rolls, scenes
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import SESSION, Attempt, Ending, FoeSkill, Kind, MilestoneKind, Severity, Track
from campaigns.play.rules import asking
from oracle.rules.answers import Odds
from oracle.rules.surprises import SurpriseRules, Tension
from tests.games.fate.rules.table import after, aspect, begin, in_conflict, in_scene, rolled, skill, strike, wounded
from tests.helpers.moving import make, refused
from tests.oracle.rules.asker import MINUS, PLAIN, PLUS, df

USUAL = [FoeSkill("Fight", 3), FoeSkill("Athletics", 2), FoeSkill("will", 4), FoeSkill("Provoke", 1)]
# At even odds: a Yes+ whose surprise roll is four pluses, and the way in which the surprise comes.
SURPRISE = (*df(3, 4), 1)


def named(name="Voss", rated=USUAL):
    return foes.named(name, rated, 2, foes.NAMED_SLOTS, [])


def asked(state, faces, **choices):
    return after(asking.ask, state, *faces, text="Is it?", odds=Odds.EVEN, **choices)


def ended(state, **choices):
    return after(scenes.end_scene, state, **choices)


def with_second_goal(kind):
    return after(aspects.describe_hero, in_scene(), name="", aspects={6: (kind, "See the sea again")})


@pytest.mark.parametrize(
    ("rated", "track", "answers_attack", "answers_defence"),
    [
        (USUAL, Track.PHYSICAL, ("Athletics", 2), ("Fight", 3)),
        (USUAL, Track.MENTAL, ("will", 4), ("Provoke", 1)),
        ([FoeSkill("Fight", 1), FoeSkill("Shoot", 4)], Track.PHYSICAL, ("Fight", 1), ("Shoot", 4)),
        ([FoeSkill("Fight", 3)], Track.MENTAL, ("Will", 0), ("Provoke", 0)),
        ([FoeSkill("Claws", 4), FoeSkill("Lore", 5)], Track.PHYSICAL, ("Claws", 4), ("Claws", 4)),
    ],
)
def test_a_foes_skill_follows_the_track_and_the_action(rated, track, answers_attack, answers_defence):
    state = in_conflict(named(rated=rated))
    met = [rolls.usual_opposition(state, state.foes[0].number, each, track) for each in (Action.ATTACK, Action.DEFEND)]
    assert [(each.skill, each.rating) for each in met] == [answers_attack, answers_defence]


def test_an_attack_in_a_conflict_with_no_foe_named_hits_the_one_last_faced():
    state = after(conflicts.add_foe, in_conflict(named()), sheet=named("Hesk"))
    hesk = state.foes[1].number
    state = after(outcomes.commit, rolled(state, Action.DEFEND, 1, foe=hesk))
    struck = after(outcomes.commit, rolled(state, Action.ATTACK, 2))
    assert (struck.hit.foe, struck.hit.shifts) == (hesk, 2)


def test_a_foe_who_concedes_pays_the_next_scene_for_this_conflicts_consequences():
    def wound(state, severity):
        return after(harm.absorb, strike(state, 2).state, boxes=[], consequences={severity: str(severity)})

    state = after(conflicts.call_off, wound(in_conflict(named()), Severity.MILD))
    state = wound(after(conflicts.begin, state, track=Track.PHYSICAL), Severity.MODERATE)
    outcome = make(conflicts.dismiss_foe, state, number=state.foes[0].number)
    assert (outcome.facts[0].earned, outcome.state.scene.foe_fate_points) == (2, 1)
    following = begin(ended(outcome.state))
    assert (following.scene.foe_fate_points, begin(ended(following)).scene.foe_fate_points) == (3, 1)


def test_a_foe_who_only_leaves_earns_nothing():
    state = after(conflicts.add_foe, in_scene(), sheet=named())
    assert after(conflicts.dismiss_foe, state, number=state.foes[0].number).foe_points_due == 0


@pytest.mark.parametrize("kind", [Kind.GOAL, Kind.LONG_GOAL])
def test_an_ended_second_goal_asks_for_one_of_its_kind(kind):
    state = with_second_goal(kind)
    assert aspects.goals_wanted(state) == {}
    state = after(aspects.end_goal, state, number=state.in_slot(6).number, ending=Ending.FAILED)
    assert aspects.goals_wanted(state) == {6: kind}


def test_an_aspects_kind_is_corrected_within_what_its_slot_allows():
    state = with_second_goal(Kind.OTHER)
    same = {"text": "See the sea again", "free": 0, "foe_free": 0, "number": state.in_slot(6).number}
    outcome = make(corrections.correct_aspect, state, kind=Kind.LONG_GOAL, **same)
    assert outcome.state.in_slot(6).is_goal
    assert outcome.facts[0].caption.endswith("its kind from Aspect to Long-term Goal")
    assert refused("cannot be a High Concept", corrections.correct_aspect, state, kind=Kind.CONCEPT, **same) == "kind"


def test_an_extreme_consequence_in_the_goals_place_is_never_the_goal():
    state = in_scene()
    state = ended(wounded(state, Severity.EXTREME, replaces=state.in_slot(3).number))
    assert aspects.goals_wanted(state) == {6: Kind.GOAL}
    assert "nearer" not in make(scenes.begin_scene, state, title="").facts[-1].prompt
    healed = after(milestones.reach, state, kind=MilestoneKind.MAJOR)
    assert [each.in_slot(3).is_goal for each in (state, healed)] == [False, False]


@pytest.mark.parametrize("hacks", [{}, {"factor_lingers": True}])
@pytest.mark.parametrize(("faces", "factor", "afterwards"), [(PLUS, 2, 3), (SURPRISE, 0, 1)])
def test_a_question_between_scenes_counts_toward_neither(hacks, faces, factor, afterwards):
    between = ended(in_scene()).with_oracle(tension=Tension(2), house_rules=SurpriseRules(**hacks))
    state = begin(asked(between, faces))
    quiet = make(scenes.end_scene, state).facts[0].factor
    assert (quiet.before, quiet.after, quiet.why) == (factor, factor, "A scene with no surprise roll leaves it alone.")
    assert ended(asked(state, PLUS)).oracle.tension.factor == afterwards


@pytest.mark.parametrize(("stored", "factor"), [(Tension(2, rolled=True), 2), (Tension(2, True, True), 0)])
def test_what_release_1_counted_between_scenes_is_not_charged_to_the_next(stored, factor):
    tension = begin(ended(in_scene()).with_oracle(tension=stored)).oracle.tension
    assert (tension.factor, tension.rolled, tension.surprised) == (factor, False, False)


@pytest.mark.parametrize(
    ("kind", "mended"),
    [("minor", ["moderate"]), ("significant", ["moderate", "severe"]), ("major", ["moderate", "severe"])],
)
def test_a_milestone_starts_recovery_besides_its_small_change(kind, mended):
    state = ended(wounded(in_scene(), Severity.MILD, Severity.MODERATE, Severity.SEVERE))
    state = after(milestones.reach, state, kind=MilestoneKind(kind))
    assert [each.text for each in milestones.mendable(state)] == mended
    for text in mended:
        state = after(milestones.rename_aspect, state, number=aspect(state, text).number, text=f"Less {text}")
    assert (state.milestone.change_left, milestones.mendable(state)) == (True, [])
    refused("untreated consequence", milestones.rename_aspect, state, number=aspect(state, "mild").number, text="x")
    state = after(scenes.end_period, after(milestones.finish, state), period=SESSION)
    assert aspect(state, "Less moderate").clears_after == 2
    state = after(scenes.end_period, ended(begin(state)), period=SESSION)
    assert "Less moderate" not in [each.text for each in state.aspects]


def test_an_extreme_consequence_is_renamed_once_for_nothing_at_a_major_milestone():
    state = in_scene()
    state = ended(wounded(state, Severity.EXTREME, replaces=state.in_slot(4).number))
    state = after(milestones.reach, state, kind=MilestoneKind.MAJOR)
    left = []
    for text in ("A limp", "A stick"):
        state = after(milestones.rename_aspect, state, number=state.in_slot(4).number, text=text)
        left.append(state.milestone.change_left)
    assert left == [True, False]


@pytest.mark.parametrize("is_linked", [True, False])
@pytest.mark.parametrize(("faces", "compels"), [(PLAIN, 1), (PLUS, 1), (MINUS, 2)])
def test_each_minus_keeps_its_one_compel_through_later_questions(is_linked, faces, compels):
    state = asked(in_scene(), MINUS)
    first, trouble = state.oracle.offering, state.in_slot(2).number
    state = asked(state, faces, follows=first * is_linked)
    assert len(state.compels) == compels
    taken = after(aspects.answer_compel, state, number=trouble, accepted=True, question=first)
    assert (taken.hero.fate_points - state.hero.fate_points, len(taken.compels)) == (1, compels - 1)
    refused("none is on offer", aspects.answer_compel, taken, number=trouble, accepted=True, question=first)


def test_a_compel_does_not_outlast_its_scene():
    between = asked(ended(asked(in_scene(), MINUS)), PLUS)
    assert (between.compels, asked(begin(between), PLUS).compels) == ((), ())


def test_a_helpers_treatment_takes_none_of_the_heros_stunts():
    state = wounded(in_scene(), Severity.MILD)
    treat = {"number": aspect(state, "mild").number}
    helped = after(rolls.treat, state, *df(0), helper=2, **treat)
    refused("someone else’s", rolls.use_stunt, helped, number=state.stunts[0].number)
    alone = after(rolls.treat, state, *df(0), skill=skill(state, "Will").number, **treat)
    assert after(rolls.use_stunt, alone, number=state.stunts[0].number).roll.hero.total == 6


@pytest.mark.parametrize(
    ("shifts", "choice", "upshot", "idea"),
    [
        (-1, 0, "Failure", ""),
        (-1, 1, "Success at a serious cost", "serious-cost"),
        (0, 0, "Success at a minor cost", "minor-cost"),
        (1, 0, "Success", ""),
    ],
)
def test_a_success_at_a_cost_is_called_one(shifts, choice, upshot, idea):
    (fact,) = make(outcomes.commit, rolled(in_scene(), Action.OVERCOME, shifts), choice=choice).facts
    assert (fact.upshot, fact.idea, fact.caption) == (upshot, idea, f"Overcome with Fight: {upshot.lower()}")


def test_a_stunt_that_keeps_its_name_does_not_give_way_to_itself():
    state = after(milestones.reach, ended(in_scene()), kind=MilestoneKind.MINOR)
    (fact,) = make(milestones.change_stunt, state, stunt=replace(state.stunts[1], text="More.")).facts
    assert fact.caption == "At the milestone: the stunt Behind me works differently now"


def test_a_roll_against_no_foe_leaves_the_target():
    state = after(conflicts.add_foe, in_conflict(named()), sheet=named("Hesk"))
    state = after(outcomes.commit, rolled(state, Action.DEFEND, 1, foe=state.foes[1].number))
    against = {"attempt": Attempt(Action.OVERCOME), "against": rolls.Opposition(0)}
    assert conflicts.target(after(rolls.roll, state, *df(0), skill=1, **against)).name == "Hesk"
