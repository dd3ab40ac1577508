"""States built by hand. Dangers are numbered 1 to 12 in the fantasy set's order, and adventurers from 101."""

from dataclasses import replace
from itertools import count

from campaigns.games.postfactum.rules import dangers
from campaigns.games.postfactum.rules.state import Adventurer, Expedition, Expertise, HouseRules, Stop
from oracle.dice import Roll

FIGHT, LOST, HUNGER, ARROWS, CURSE = 1, 2, 3, 4, 12
ANN, BO, CY, DI = 101, 102, 103, 104
NAMES = ["Ann", "Bo", "Cy", "Di", *(f"Porter {number}" for number in range(8))]
_numbers = count(1000)


def narrow(danger, level):
    return Expertise((danger,), level)


def broad(level):
    return Expertise((FIGHT, LOST, HUNGER, ARROWS), level, "First aid")


def members(*sp, resources=(), expertise=()):
    held, knows = dict(enumerate(resources)), dict(enumerate(expertise))
    return tuple(
        Adventurer(ANN + at, NAMES[at], tuple(knows.get(at, ())), sp=each, resources=held.get(at, 0))
        for at, each in enumerate(sp)
    )


def mustering(danger_set="fantasy", **house_rules):
    return dangers.first_state(danger_set, HouseRules(**house_rules), count(1).__next__)


def at_home(party, xp=0, **house_rules):
    return mustering(**house_rules).with_party(name="The Few", safe_place="The inn", formed=True, xp=xp, members=party)


def on_road(party, *route, rolled=(), xp=0, **house_rules):
    """Each stop of the route is (danger, dice)."""
    stops = tuple(Stop(*stop) for stop in route or [(CURSE, 2)])
    roll = Roll(6, rolled) if rolled else None
    expedition = Expedition(500, 1, 1, len(stops), stops, party_size=len(party), uncovered_rows=1, roll=roll)
    return replace(at_home(party, xp, **house_rules), expedition=expedition, expeditions=1)


def each(state, figure):
    return [getattr(member, figure) for member in state.party.members]
