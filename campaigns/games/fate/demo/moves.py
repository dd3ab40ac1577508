"""Moves that name things in words, since their numbers are not known in advance."""

from functools import partial

from campaigns.games.fate.rules import aspects, conflicts, rolls
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Attempt, Ending, Kind, State
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Kit, Move, Outcome
from oracle.rules.answers import Odds


def skill_called(state: State, name: str) -> int:
    return next(skill.number for skill in state.skills if skill.name == name)


def ask(text: str, odds: Odds) -> Move[State]:
    return partial(asking.ask, text=text, odds=odds)


def follow_up(text: str, odds: Odds) -> Move[State]:
    return lambda state, kit: asking.ask(state, kit, text=text, odds=odds, follows=state.oracle.offering)


def new_goal(text: str) -> Move[State]:
    return partial(aspects.describe_hero, name="", aspects={aspects.GOAL: (Kind.GOAL, text)})


def end_goal(ending: Ending) -> Move[State]:
    def move(state: State, kit: Kit) -> Outcome[State]:
        goal = state.in_slot(aspects.GOAL)
        return aspects.end_goal(state, kit, number=goal.number if goal else 0, ending=ending)

    return move


def clash(action: Action, skill: str, intent: str = "", foe_skill: int = 0) -> Move[State]:
    """A roll against the conflict's first foe."""

    def move(state: State, kit: Kit) -> Outcome[State]:
        foe = state.foes[0].number
        attempt = Attempt(action, intent, foe, track=conflicts.present(state).track)
        against = rolls.foe_opposition(state, foe, foe_skill)
        return rolls.roll(state, kit, attempt=attempt, skill=skill_called(state, skill), against=against)

    return move
