import pytest

from campaigns.games.fate.rules import aspects, conflicts, foes, harm, milestones, scenes
from campaigns.games.fate.rules.harm import Way
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Ending, FoeSkill, MilestoneKind, Severity, Stress, Track
from tests.games.fate.rules.table import after, begin, hit, in_conflict, in_scene, made, rolled, strike, wounded, wounds
from tests.helpers.moving import make, refused

MILD, MODERATE, SEVERE, EXTREME = Severity.MILD, Severity.MODERATE, Severity.SEVERE, Severity.EXTREME
HESK = foes.named("Hesk", [FoeSkill("Fight", 4)], 2, [MILD], ["My old pupil"])
FIGHT = in_conflict(HESK)


def test_fate_core_a_hit_of_3_with_boxes_2_and_4_free():
    state = hit(FIGHT.with_hero(stress=Stress((1, 3))), 3)
    assert harm.ways(state) == [Way(4, ()), Way(2, (MILD,)), Way(0, (MODERATE,)), Way(0, (SEVERE,)), Way(0, (EXTREME,))]
    done = after(harm.absorb, state, boxes=[4], consequences={})
    assert (done.hero.stress, done.hit) == (Stress((1, 3, 4)), None)
    refused("at most one stress box", harm.absorb, state, boxes=[2, 4], consequences={})
    refused("absorbs 2 of 3", harm.absorb, state, boxes=[2], consequences={})
    refused("no free box 3", harm.absorb, state, boxes=[3], consequences={})
    assert refused("name the mild", harm.absorb, state, boxes=[2], consequences={MILD: ""}) == "text-mild"


def test_the_tracks_have_their_own_boxes_and_share_the_consequences():
    state = after(harm.absorb, hit(FIGHT, 6), boxes=[4], consequences={MILD: "Cut"})
    assert made(state)[-1] == ("consequence", 0, 1)
    free = harm.means(hit(state, 1, Track.MENTAL))
    assert (free.boxes, free.slots) == ([1, 2, 3, 4], [MODERATE, SEVERE, EXTREME])


def test_the_most_that_a_hero_can_absorb_is_24():
    assert harm.ways(hit(FIGHT, 24)) == [Way(4, (MILD, MODERATE, SEVERE, EXTREME))]
    assert harm.ways(hit(FIGHT, 25)) == []


def test_being_taken_out_ends_the_conflict_and_pays_nothing():
    outcome = make(harm.take_out, hit(wounded(FIGHT, MILD).with_hero(stress=Stress((1,), (2,))), 9))
    state = outcome.state
    assert (state.conflict, state.hit, state.hero, wounds(state)) == (None, None, FIGHT.hero, ["mild"])
    assert outcome.facts[0].how == "taken_out"


def test_an_extreme_consequence_replaces_an_aspect_once_between_major_milestones():
    scene = in_scene()
    extreme = {"boxes": [], "consequences": {EXTREME: "One hand"}}
    refused("other than the High Concept", harm.absorb, hit(scene, 8), **extreme, replaces=scene.in_slot(1).number)
    state = wounded(scene, EXTREME, replaces=scene.in_slot(4).number)
    assert (state.in_slot(4).text, state.in_slot(4).foe_free, len(state.aspects)) == ("extreme", 1, 5)
    for kind in MilestoneKind:
        state = after(milestones.reach, after(scenes.end_scene, state), kind=kind)
        renaming = {"number": state.in_slot(4).number, "text": "A hook"}
        if kind is MilestoneKind.MAJOR:
            assert after(milestones.rename_aspect, state, **renaming).in_slot(4).text == "A hook"
        else:
            refused("until a major milestone", milestones.rename_aspect, state, **renaming)
        state = begin(after(milestones.finish, state))
        assert (EXTREME in harm.means(hit(state, 8)).slots) == (kind is MilestoneKind.MAJOR)


def test_an_extreme_consequence_in_the_goals_place_is_nothing_to_strive_for():
    scene = in_scene()
    state = wounded(scene, EXTREME, replaces=scene.in_slot(3).number)
    refused("until a major", aspects.end_goal, state, number=state.in_slot(3).number, ending=Ending.ABANDONED)
    assert make(scenes.begin_scene, after(scenes.end_scene, state), title="").facts[-1].goal == ""


def test_fate_core_conceding_with_two_consequences():
    state = after(conflicts.concede, wounded(FIGHT, MILD, MODERATE).with_hero(stress=Stress((2,))))
    assert (state.hero.fate_points, state.hero.stress, state.conflict) == (4 + 3, Stress(), None)
    # They were taken in the first conflict, and do not pay again.
    assert conflicts.concession(after(conflicts.begin, state, track=Track.MENTAL)) == 1


def test_conceding_comes_before_the_roll():
    for state in (rolled(FIGHT, Action.DEFEND, -1), hit(FIGHT, 1)):
        refused("before the roll", conflicts.concede, state)
    refused("No conflict", conflicts.concede, in_scene())


def test_fate_core_a_mob_of_three():
    state = in_conflict(foes.nameless("Thugs", 1, 3))
    assert [foes.skills_of(each.foes[0])[0].rating for each in (state, strike(state, 1).state)] == [3, 2]


@pytest.mark.parametrize(
    ("rating", "size", "hits", "left"),
    [
        (1, 3, [2], [(1, ())]),
        (1, 3, [7], []),
        (2, 1, [1], [(1, (1,))]),
        (2, 1, [2], []),
        (2, 1, [1, 1], []),
        (2, 3, [3], [(2, (1,))]),
        (2, 3, [1, 1], [(2, ())]),
        (3, 1, [1, 1], [(1, (1, 2))]),
        (3, 1, [2, 2], []),
        (3, 1, [3], []),
        (3, 2, [5], [(1, (2,))]),
    ],
)
def test_nameless_foes_drop_and_shifts_spill(rating, size, hits, left):
    state = in_conflict(foes.nameless("Thugs", rating, size))
    for shifts in hits:
        state = strike(state, shifts).state
    assert [(foe.count, foe.stress.physical) for foe in state.foes] == left
    assert bool(state.conflict) == bool(left)


def test_a_named_foe_absorbs_as_the_hero_does_and_leaves_with_its_aspects():
    state = after(harm.absorb, strike(FIGHT, 4).state, boxes=[2], consequences={MILD: "Limping"})
    assert (made(state)[-1], state.foes[0].stress, state.hero) == (("consequence", 1, 0), Stress((2,)), FIGHT.hero)
    assert (conflicts.concession(state), MILD in harm.means(hit(state, 2)).slots) == (1, True)
    state = strike(state, 2).state
    assert harm.ways(state) == []
    outcome = make(harm.take_out, state)
    assert (outcome.facts[-1].how, outcome.state.foes, made(outcome.state)) == ("won", (), [])


def test_a_conflict_lasts_while_a_foe_stands():
    state = strike(after(conflicts.add_foe, in_conflict(foes.nameless("Thug", 1)), sheet=HESK), 5).state
    assert ([foe.name for foe in state.foes], state.hit) == (["Hesk"], None)
    refused("A conflict is under way", scenes.end_scene, state)
    refused("in the scene already", conflicts.add_foe, state, sheet=foes.nameless("hesk", 1))
    refused("needs a foe", conflicts.begin, in_scene(), track=Track.PHYSICAL)


def test_a_foes_stress_clears_with_the_conflict_or_failing_that_the_scene():
    guard = foes.nameless("Guard", 3)
    assert after(conflicts.call_off, strike(in_conflict(guard), 1).state).foes[0].stress == Stress()
    state = strike(after(conflicts.add_foe, in_scene(), sheet=guard), 1).state
    assert state.foes[0].stress == Stress((1,))
    assert after(scenes.end_scene, state, keep=[state.foes[0].number]).foes[0].stress == Stress()
