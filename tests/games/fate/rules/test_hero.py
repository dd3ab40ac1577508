from dataclasses import replace

import pytest

from campaigns.games.fate.rules import aspects, corrections, harm, heroes, milestones, scenes, skills
from campaigns.games.fate.rules.state import Ending, Kind, MilestoneKind, Severity, Track
from tests.games.fate.rules.table import after, begin, blank, hit, in_scene, skill
from tests.helpers.moving import make, refused

MINOR, SIGNIFICANT, MAJOR = MilestoneKind
THREE = {1: (Kind.CONCEPT, "Courier"), 2: (Kind.TROUBLE, "Lost"), 3: (Kind.GOAL, "Arrive")}
QUICK = after(aspects.describe_hero, blank(), name="Ann", aspects=THREE)
ORU = after(scenes.end_scene, in_scene())
STUNT = {"name": "New", "text": "", "bonus": 2}


def ratings(state, **changed):
    return {each.number: changed.get(each.name, each.rating) for each in state.skills}


def reach(kind, state=ORU):
    return after(milestones.reach, replace(state, milestone=None), kind=kind)


def with_stunts(state, number):
    for at in range(number):
        state = after(skills.add_stunt, state, name=f"Stunt {at}", text="", bonus=2)
    return state


@pytest.mark.parametrize("key", heroes.HEROES)
def test_a_ready_made_hero_is_whole(key):
    state = after(heroes.take_ready_made, blank(), key=key)
    assert sorted(each.rating for each in state.skills) == [0] * 3 + [1] * 5 + [2] * 4 + [3] * 3 + [4] * 2 + [5]
    assert [each.slot for each in state.aspects] == [1, 2, 3, 4, 5]
    assert (len(state.stunts), state.hero.refresh, state.hero.fate_points, state.hero.cap) == (5, 4, 4, 5)
    refused("hero already", heroes.take_ready_made, state, key=key)


def test_there_are_three_genres():
    assert len({hero.genre for hero in heroes.HEROES.values()}) == 3


@pytest.mark.parametrize(
    ("changed", "words", "field"),
    [
        ({1: (Kind.CONCEPT, "")}, "needs a High Concept", "aspect-1"),
        ({2: (Kind.TROUBLE, "")}, "needs a Trouble", "aspect-2"),
        ({3: (Kind.GOAL, "")}, "needs a Goal", "aspect-3"),
        ({3: (Kind.LONG_GOAL, "Some day")}, "one of these kinds", "aspect-3"),
        ({4: (Kind.OTHER, "Tall")}, "one of these kinds", "aspect-4"),
        ({6: (Kind.CONCEPT, "Spy")}, "one of these kinds", "aspect-6"),
        ({7: (Kind.OTHER, "LOST")}, "this aspect already", "aspect-7"),
    ],
)
def test_an_illegal_sheet_is_explained(changed, words, field):
    assert refused(words, aspects.describe_hero, blank(), name="Ann", aspects=THREE | changed) == field


def test_in_play_only_blanks_are_filled():
    state = after(aspects.describe_hero, begin(QUICK), name="", aspects={6: (Kind.LONG_GOAL, "Retire")})
    assert (state.hero.name, [each.text for each in state.aspects]) == ("Ann", ["Courier", "Lost", "Arrive", "Retire"])
    refused("at a milestone", aspects.describe_hero, state, name="", aspects={2: (Kind.TROUBLE, "Found")})


@pytest.mark.parametrize("ending", Ending)
def test_an_ended_goal_leaves_play_and_makes_room_for_the_next(ending):
    state, number = begin(QUICK), QUICK.in_slot(3).number
    refused("Only a Goal", aspects.end_goal, state, number=state.in_slot(2).number, ending=ending)
    outcome = make(aspects.end_goal, state, number=number, ending=ending)
    assert outcome.facts[0].caption == f"A Goal {ending}: Arrive"
    refused("not in play", aspects.end_goal, outcome.state, number=number, ending=ending)
    refused("hero’s aspects", aspects.compel, outcome.state, number=number)
    outcome = make(aspects.describe_hero, outcome.state, name="", aspects={3: (Kind.GOAL, "Return")})
    assert (outcome.facts[0].caption, outcome.state.in_slot(3).text) == ("A new Goal: Return", "Return")


@pytest.mark.parametrize(("rating", "room"), [(1, 5), (2, 4), (3, 3), (4, 2), (5, 1), (6, 0)])
def test_each_rank_of_the_pyramid_has_its_room(rating, room):
    state = after(skills.fill_pyramid, QUICK, ratings=dict.fromkeys(range(1, room + 1), rating))
    assert (skills.ranks(state)[rating], state.hero.pyramid_full) == (room, False)
    refused(f"has {room} place", skills.fill_pyramid, QUICK, ratings=dict.fromkeys(range(1, room + 2), rating))


def test_in_play_the_pyramid_is_filled_but_not_rearranged():
    state = begin(after(skills.fill_pyramid, QUICK, ratings=ratings(QUICK, Fight=5)))
    assert skill(after(skills.fill_pyramid, state, ratings=ratings(state, Lore=4)), "Lore").rating == 4
    refused("only at a milestone", skills.fill_pyramid, state, ratings=ratings(state, Fight=4))
    refused("is full", skills.fill_pyramid, ORU, ratings=ratings(ORU, Drive=1))


def test_skills_are_renamed_and_added():
    state = after(skills.rename_skills, ORU, names={skill(ORU, "Fight").number: "Duel"}, added="Sail")
    assert (skill(state, "Duel").rating, skill(state, "Sail").rating, len(state.skills)) == (5, 0, 19)
    assert refused("twice", skills.rename_skills, state, names={}, added="duel") == "added"


def test_five_stunts_are_free_and_each_further_costs_refresh_down_to_1():
    assert [begin(with_stunts(QUICK, number)).hero.fate_points for number in range(4, 9)] == [4, 4, 3, 2, 1]
    state = with_stunts(QUICK, 8)
    refused("cannot fall below 1", skills.add_stunt, state, **STUNT)
    for refresh in (2, 3, 4, 4):
        state = after(corrections.remove_stunt, state, number=state.stunts[0].number)
        assert state.hero.refresh == refresh
    refused("bought at a milestone", skills.add_stunt, ORU, **STUNT)


@pytest.mark.parametrize(("name", "track"), [("Physique", Track.PHYSICAL), ("Will", Track.MENTAL)])
@pytest.mark.parametrize(("rating", "boxes"), [(0, 4), (1, 5), (2, 5), (3, 6), (4, 6), (5, 6)])
def test_by_house_rule_physique_and_will_lengthen_their_own_track(name, track, rating, boxes):
    for on in (True, False):
        state = blank(more_stress=on)
        state = state.put(replace(skill(state, name), name="Renamed", rating=rating))
        for struck in Track:
            free, helps = harm.means(hit(state, 1, struck)), on and struck is track
            assert free.boxes == list(range(1, (boxes if helps else 4) + 1))
            assert [slot.shifts for slot in free.slots] == [2] * (helps and rating == 5) + [2, 4, 6, 8]
            assert (Severity(track.value) in free.slots) == (helps and rating == 5)


@pytest.mark.parametrize(("kind", "points", "refresh"), [(MINOR, 0, 4), (SIGNIFICANT, 1, 4), (MAJOR, 1, 5)])
def test_what_a_milestone_gives(kind, points, refresh):
    state = reach(kind)
    assert (state.hero.skill_points, state.hero.refresh) == (points, refresh)
    refused("Finish the milestone", scenes.begin_scene, state, title="")
    refused("between scenes", milestones.reach, begin(ORU), kind=kind)


SMALL_CHANGES = [
    (milestones.swap_skills, {"one": skill(ORU, "Fight").number, "other": skill(ORU, "Lore").number}),
    (milestones.swap_skills, {"one": skill(ORU, "Crafts").number, "other": skill(ORU, "Drive").number}),
    (milestones.change_stunt, {"stunt": replace(ORU.stunts[0], name="Other")}),
    (milestones.buy_stunt, STUNT),
    (milestones.rename_aspect, {"number": ORU.in_slot(2).number, "text": "Has killed again"}),
]


def test_a_milestone_allows_one_small_change():
    swapped, replaced, changed, bought, renamed = (after(move, reach(MINOR), **kw) for move, kw in SMALL_CHANGES)
    assert ratings(swapped) == ratings(ORU, Fight=2, Lore=5)
    assert ratings(replaced) == ratings(ORU, Crafts=0, Drive=1)
    assert (changed.stunts[0].name, changed.hero.refresh) == ("Other", 4)
    assert (len(bought.stunts), bought.hero.refresh) == (6, 3)
    assert renamed.in_slot(2).text == "Has killed again"
    for at, state in enumerate((swapped, replaced, changed, bought, renamed)):
        move, choices = SMALL_CHANGES[at - 1]
        refused("one small change", move, state, **choices)
        refused("at a milestone", move, ORU, **choices)


def test_an_unrated_skill_replaces_only_an_average_one():
    pair = {"one": skill(ORU, "Lore").number, "other": skill(ORU, "Drive").number}
    refused("only an Average", milestones.swap_skills, reach(MINOR), **pair)


def test_the_high_concept_is_renamed_once_at_a_major_milestone():
    number = ORU.in_slot(1).number
    state = after(milestones.rename_aspect, reach(MAJOR), number=number, text="Regent")
    assert (state.in_slot(1).text, state.milestone.change_left) == ("Regent", True)
    for closed in (reach(MINOR), reach(SIGNIFICANT), state):
        refused("only at a major", milestones.rename_aspect, closed, number=number, text="King")


def test_skill_points_are_saved_and_spent_within_the_columns():
    one = reach(SIGNIFICANT)
    refused("No rank may hold more", milestones.raise_skills, one, ratings=ratings(ORU, Crafts=2))
    refused("1 skill point to spend", milestones.raise_skills, one, ratings=ratings(ORU, Crafts=2, Drive=1))
    refused("only raises", milestones.raise_skills, one, ratings=ratings(ORU, Crafts=0, Drive=2))
    refused("significant or major", milestones.raise_skills, reach(MINOR, one), ratings=ratings(ORU, Drive=1))
    state = after(milestones.raise_skills, reach(SIGNIFICANT, one), ratings=ratings(ORU, Crafts=2, Drive=1))
    assert (ratings(state), state.hero.skill_points) == (ratings(ORU, Crafts=2, Drive=1), 0)


def test_only_a_major_milestone_passes_the_cap():
    saved = ORU.with_hero(skill_points=5)
    column = ratings(ORU, Fight=6, Will=5, Physique=4, Lore=3, Crafts=2, Drive=1)
    refused("The cap is Superb", milestones.raise_skills, reach(SIGNIFICANT, saved), ratings=column)
    assert after(milestones.raise_skills, reach(MAJOR, saved), ratings=column).hero.cap == 6


def test_a_correction_is_logged_and_cannot_remove_the_first_three_aspects():
    outcome = make(corrections.correct_hero, ORU, hero=replace(ORU.hero, fate_points=9), ratings=ratings(ORU, Lore=7))
    assert [str(each) for each in outcome.facts[0].changes] == ["fate points from 4 to 9", "Lore from 2 to 7"]
    for slot in (1, 2, 3):
        refused("not removed", corrections.remove_aspect, ORU, number=ORU.in_slot(slot).number)
