"""Short ways to a hero in play. The hero is Oru: Fight +5, Athletics +4, Will +4, Physique +3, Crafts +1."""

from dataclasses import replace
from itertools import count

from campaigns.games.fate.rules import conflicts, harm, heroes, outcomes, rolls, scenes, skills
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import Attempt, Hit, HouseRules, Kind, Track
from oracle.rules.state import OracleState
from tests.helpers.moving import make
from tests.oracle.rules.asker import df


def after(move, state, *faces, **choices):
    return make(move, state, *faces, **choices).state


def blank(**house_rules):
    return skills.first_state(HouseRules(**house_rules), OracleState(), count(1).__next__)


def begin(state, *situation):
    return after(scenes.begin_scene, state, title="The pass", situation=situation)


def in_scene(*situation, **house_rules):
    return begin(after(heroes.take_ready_made, blank(**house_rules), key="sword"), *situation)


def in_conflict(sheet):
    return after(conflicts.begin, in_scene(), track=Track.PHYSICAL, sheet=sheet)


def skill(state, name):
    return next(each for each in state.skills if each.name == name)


def aspect(state, text):
    return next(each for each in state.aspects if each.text == text)


def made(state):
    """The aspects beyond the hero's seven, as (kind, the hero's free invokes, the opposition's)."""
    return [(each.kind, each.free, each.foe_free) for each in state.aspects if not each.slot]


def wounds(state):
    return [each.text for each in state.aspects if each.kind is Kind.CONSEQUENCE]


def rolled(state, action, shifts, **attempt):
    """An open roll of Fight, against a roll, that stands at these shifts."""
    if action in (Action.ATTACK, Action.DEFEND):
        attempt.setdefault("track", Track.PHYSICAL)
    choices = {"attempt": Attempt(action, **attempt), "against": Opposition(5 - shifts, rolls=True)}
    return after(rolls.roll, state, *df(0, 0), skill=skill(state, "Fight").number, **choices)


def strike(state, shifts):
    return make(outcomes.commit, rolled(state, Action.ATTACK, shifts, foe=state.foes[0].number))


def hit(state, shifts, track=Track.PHYSICAL):
    return replace(state, hit=Hit(0, shifts, track))


def wounded(state, *severities, **choices):
    """Each consequence is named after its severity."""
    taken = {each: str(each) for each in severities}
    return after(harm.absorb, hit(state, sum(each.shifts for each in taken)), boxes=[], consequences=taken, **choices)
