"""Short ways to a state with some parts on it."""

from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import BasePart
from campaigns.games.anygame.rules.state import State
from tests.helpers.moving import make


def with_sheet(*parts, name="Maren", state=None, is_world=False):
    return make(building.add_sheet, state or State(), name=name, is_world=is_world, parts=parts).state


def part(state, name):
    return next(each for _, each in state.every(BasePart) if each.name == name)


def number(state, name):
    return part(state, name).number


def captions(outcome):
    return [fact.caption for fact in outcome.facts]
