"""Each card of Fate Solo, with and without JavaScript."""

from operator import attrgetter

import pytest

from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.fate.rules.state import Hit, Track
from tests.helpers.fate_stages import (
    CARDS,
    CONCEPT,
    CRAFTS,
    DOCKED,
    FIGHT,
    FOE,
    FOG,
    GOAL,
    INVESTIGATE,
    STUNT,
    TROUBLE,
    card_at,
)
from tests.helpers.tab import sides, sides_after, state_of, stored, tried

pytestmark = pytest.mark.usefixtures("no_missing_variables")

WREN = {"name": "Wren", "aspect-1": "Judge", "aspect-2": "In debt", "aspect-3": "Acquit the thief"}
MOB = {"name": "Rats", "preset": 2, "count": 3}
FENCE = {"name": "Mab", "preset": "named", "first": "Sly", "skill-0": "Knives", "rating-0": 4}
OWN_WAY = {"way": "own", "boxes": 2, "slots": "mild", "text-mild": "Bruised"}
ADVANTAGE = {"action": "advantage", "aspect": FOG, "against": "roll", "rating": 0}
PAID, HOSTILE = "+2: The insurance", "+2 for the opposition: The insurance"

points, name, totals = attrgetter("hero.fate_points"), attrgetter("hero.name"), attrgetter("roll.shifts")
points_and_mind = attrgetter("hero.fate_points", "hero.stress.mental")


def newest(*names):
    return lambda state: attrgetter(*names)(state.aspects[-1]) if state.aspects else None


def last_foe(*names):
    return lambda state: attrgetter(*names)(state.foes[-1]) if state.foes else None


def rolled(*names):
    return lambda state: state.roll and attrgetter(*names)(state.roll)


def rating(number):
    return lambda state: state.skill(number).rating


def outer_skills(state):
    return state.skills[0].name, state.skills[-1].name


def setting(state):
    return state.scene and (state.scene.title, state.aspects[-1].text)


def stunts(state):
    return len(state.stunts), state.hero.refresh


def first_stunt(state):
    return state.stunts[0].name


def hurt(state):
    return state.hero.stress.physical, [each.text for each in state.aspects if each.severity]


def case(card, button, typed, look, expected, stage="", about=None):
    return pytest.param(card, stage, about, button, typed, look, expected, id=f"{card} {stage}: {button}")


MOVES = [
    case("hero", "Ready to play", WREN, name, "Wren"),
    case("hero", "Oru", {}, name, "Oru of the Salt"),
    case("hero", "Write it", {"aspect-4": "Ma", "kind-4": "person"}, newest("slot", "kind"), (4, "person"), "sketchy"),
    case("skills", "Keep", {"place-5-0": FIGHT}, rating(FIGHT), 5),
    case("skills", "Keep", {"place-1-4": FIGHT}, rating(FIGHT), 1, "sketchy"),
    case("skill-list", "Keep", {"name-1": "Run", "added": "Sail"}, outer_skills, ("Run", "Sail")),
    case("stunt", "Add", {"name": "Quick"}, stunts, (1, 4)),
    case("stunt", "Add", {"name": "Quick"}, stunts, (6, 3), "ready"),
    case("stunt", "Add", {"name": "Quick"}, stunts, (6, 4), "major", {"milestone": 1}),
    case("stunt", "Change", {"name": "Quick"}, first_stunt, "Quick", "major", {"milestone": 1, "stunt": STUNT}),
    case("stunt", "Change", {"name": "Quick"}, first_stunt, "Quick", "scene", {"stunt": STUNT}),
    case("stunt", "Remove", {}, stunts, (4, 4), "scene", {"stunt": STUNT}),
    case("scene", "Begin", {"title": "Docks", "first": "Rain"}, setting, ("Docks", "Rain")),
    case("scene", "End game session", {}, attrgetter("calendar.in_session"), False, "between"),
    case("scene", "End scenario", {}, attrgetter("calendar.in_scenario"), False, "between"),
    case("end-scene", "End", {"keep": FOG}, lambda s: (s.scene, s.aspects[-1].number), (None, FOG)),
    case("goal", "Failed", {}, lambda state: state.in_slot(3).ended, "failed"),
    case("compel", "Accept", {"aspect": TROUBLE}, points, 5),
    case("compel", "Refuse", {"aspect": TROUBLE}, points, 3),
    case("compel", "Doesn’t fit", {}, lambda state: (bool(state.compels_answered), points(state)), (True, 4)),
    case("compel", "Accept", {"aspect": TROUBLE}, points, 5, "scene", {}),
    case("situation", "Put", {"text": "Oil", "hostile": "on"}, newest("text", "foe_free"), ("Oil", 1)),
    case("situation", "Put", {"text": "Oil"}, newest("text", "foe_free"), ("Oil", 1), "minus", {"offered": 1}),
    case("declare", "Spend", {"text": "I have a key"}, points, 3),
    case("roll", "Fight", {"rating": 0}, rolled("hero.skill", "opposition.total"), ("Fight", 0)),
    case("roll", "Fight", ADVANTAGE, rolled("attempt.aspect", "opposition.name"), (FOG, "The opposition"), "edge"),
    case("treat", "Roll", {"skill": FIGHT}, rolled("opposition.total"), 4),
    case("treat", "Roll", {"helper": 3}, rolled("hero.rating", "opposition.total"), (3, 2), "wounded"),
    case("open-roll", "Let it stand", {"choice": 1}, attrgetter("roll"), None, "", DOCKED),
    case("open-roll", "Use the stunt Reads the ashes", {}, totals, 1, "", DOCKED),
    case("open-roll", "Reads the ashes", {}, totals, 1),
    case("open-roll", PAID, {}, lambda state: (totals(state), points(state)), (1, 3)),
    case("open-roll", HOSTILE, {}, lambda state: (totals(state), state.scene.owed), (-3, 1)),
    case("open-roll", "Reroll: Thick", {}, lambda state: len(state.roll.hero.discarded), 1),
    case("open-roll", "Free +2", {}, lambda state: (totals(state), points(state)), (1, 4), "pressing"),
    case("open-roll", "Let it stand", {"name": "A clue"}, newest("text", "free"), ("A clue", 2), "gaining", DOCKED),
    case("open-roll", "Let it stand", {}, attrgetter("hit"), Hit(0, 3, Track.PHYSICAL), "parrying", DOCKED),
    case(
        "open-roll",
        "Let it",
        {"choice": 1, "boost": "Dazed"},
        newest("text", "kind"),
        ("Dazed", "boost"),
        "striking",
        DOCKED,
    ),
    case("foe", "Add", FENCE, lambda state: (state.foes[-1].skills[0].name, state.aspects[-1].text), ("Knives", "Sly")),
    case("conflict", "Begin", MOB, last_foe("name", "rating", "count"), ("Rats", 2, 3)),
    case("conflict", "Begin", {"track": "mental"}, lambda s: s.conflict and s.conflict.track, "mental", "wounded"),
    case("fight", "Attack", {"skill": FIGHT}, rolled("attempt.action", "opposition.rating"), ("attack", 4), "mob"),
    case("fight", "Full defence", {"skill": FIGHT}, lambda s: s.roll and len(s.roll.hero.bonuses), 1),
    case("fight", "Concede, for 2", {}, points, 6, "hurt"),
    case("fight", "Both sides stop", {}, attrgetter("conflict"), None),
    case("absorb", "Absorb", {}, hurt, ((3,), [])),
    case("absorb", "Absorb", OWN_WAY, hurt, ((2,), ["Bruised"]), "hit"),
    case("absorb", "Absorb", {"way": "box1 mild", "text-mild": "Cut"}, hurt, ((1,), ["Cut"]), "hit", DOCKED),
    case("absorb", "Taken out", {}, attrgetter("hit", "conflict"), (None, None), "", DOCKED),
    case("absorb", "Be taken out", {}, attrgetter("hit", "conflict"), (None, None)),
    case("absorb", "They are taken out", {}, attrgetter("foes", "conflict"), ((), None), "beaten"),
    case("contest", "Begin", {"stake": "Gold", "rival": "Mab"}, lambda s: s.contest and s.contest.rival, "Mab"),
    case("exchange", "Roll against a", {"skill": FIGHT}, rolled("opposition.roll", "opposition.total"), (None, 2)),
    case("exchange", "Call it off", {}, attrgetter("contest"), None),
    case("milestone", "Reach", {"kind": "significant"}, attrgetter("hero.skill_points"), 1),
    case("grow", "Finish", {}, attrgetter("milestone"), None),
    case("swap-skills", "Swap", {"one": FIGHT, "other": INVESTIGATE}, rating(FIGHT), 5),
    case("raise-skills", "Spend", {f"skill-{CRAFTS}": 1}, rating(CRAFTS), 1),
    case("rename-aspect", "Rename", {"aspect": CONCEPT, "text": "Sacked"}, lambda s: s.in_slot(1).text, "Sacked"),
    case("correct-hero", "Correct", {"fate_points": 0, "mental": [1, 4]}, points_and_mind, (0, (1, 4))),
    case("correct-aspect", "Correct", {"text": "Mist", "free": 2}, newest("text", "free"), ("Mist", 2)),
    case("correct-aspect", "It no longer", {}, lambda state: len(state.aspects), 5),
    case("correct-aspect", "Correct", {"text": "Flee"}, lambda s: s.in_slot(3).text, "Flee", "edge", {"aspect": GOAL}),
    case("correct-foe", "Correct", {"skill-0": 5}, lambda state: state.foe(FOE).skills[0].rating, 5),
    case("correct-foe", "Correct", {"count": 2, "physical": 1}, last_foe("count", "stress.physical"), (2, (1,)), "mob"),
    case("correct-foe", "They concede", {}, attrgetter("foes", "conflict"), ((), None)),
    case("correct-scene", "Correct", {"victories": 2}, attrgetter("contest.victories"), 2),
    case("ask", "Great", {"question": "Rain?"}, lambda state: [each.odds for each in state.oracle.recent], ["great"]),
    case("choose", "No", {}, lambda state: str(state.oracle.recent[-1].answer), "No++"),
    case("surprise-factor", "Correct", {"factor": 4}, attrgetter("oracle.tension.factor"), 4),
    case("house-rules", "Play by", {"more_stress": "on"}, attrgetter("house_rules.more_stress"), True),
]


def test_every_move_is_tried():
    # These leave no mark on the state, so they are tried with the oracle, the cast and the tray.
    unmarked = {"inspire", "draw", "dice", "table"}
    assert {move.values[0] for move in MOVES} | unmarked == set(CARDS) == set(FATE_SOLO.moves)


@pytest.mark.slow
@pytest.mark.parametrize(("card", "stage", "about", "button", "typed", "look", "expected"), MOVES)
def test_a_move_applies_once_and_can_be_undone(owner, tab, card, stage, about, button, typed, look, expected):
    campaign, page = card_at(owner, tab, card, stage, about)
    before, logged = state_of(campaign), set(campaign.entries.values_list("number", flat=True))
    form = page.form()
    data = form.data(button, typed)

    def send():
        page = form.send(data)
        assert (page.status, page.is_partial, page.redirected) == (200, tab.htmx, not tab.htmx), page.text(".error")
        assert look(state_of(campaign)) == expected != look(before)
        shown = {n for n in campaign.entries.values_list("number", flat=True) if f'id="entry-{n}"' in page.html}
        added = set(campaign.entries.values_list("number", flat=True)) - logged
        # Bookkeeping that joins a run of it has the journal drawn anew.
        joins = [each.is_bookkeeping for each in campaign.entries.all()[max(len(logged) - 1, 0) :][:2]] == [True, True]
        assert shown == (added if tab.htmx and not joins else added | logged)
        assert 'class="notice"' not in page.html
        return page

    tried(send)
    tab.htmx = True
    earlier = sides(campaign)
    page = send()
    assert sides_after(earlier, page) == sides(campaign)

    after, again = stored(campaign), form.send(data)
    assert (again.status, stored(campaign)) == (409, after)
    assert "already moved on" in again.html

    assert page.undo().status == 200
    assert state_of(campaign) == before
