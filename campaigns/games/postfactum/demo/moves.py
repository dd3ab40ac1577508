"""Moves that name things in words, since their numbers are not known in advance."""

from campaigns.games.postfactum.rules import levelling, setting_out
from campaigns.games.postfactum.rules.state import Expertise, State
from campaigns.play.rules.moves import Kit, Move, Outcome


def danger_called(state: State, name: str) -> int:
    return next(danger.number for danger in state.dangers if danger.name == name)


def member_called(state: State, name: str) -> int:
    return next(member.number for member in state.party.members if member.name == name)


def count(*table: str) -> Move[State]:
    return lambda state, kit: setting_out.roll_count(state, kit, risk=1, table=[danger_called(state, n) for n in table])


def depart(state: State, kit: Kit) -> Outcome[State]:
    return setting_out.depart(state, kit, table=[danger.number for danger in state.table])


def learn(name: str, danger: str = "") -> Move[State]:
    def move(state: State, kit: Kit) -> Outcome[State]:
        expertise = Expertise((danger_called(state, danger),), 0) if danger else None
        return levelling.level_up(state, kit, number=member_called(state, name), expertise=expertise)

    return move
