"""What the party's sheet shows."""

from dataclasses import dataclass

from campaigns.games.postfactum.rules import corrections, encounters, party
from campaigns.games.postfactum.rules.cover import Cover, covers
from campaigns.games.postfactum.rules.damage import Blow
from campaigns.games.postfactum.rules.state import Adventurer, Danger, Party, Phase, State
from campaigns.play.rules.moves import is_open
from oracle.dice import Roll


@dataclass(frozen=True)
class Skill:
    title: str
    level: int
    # The dangers of a broad expertise.
    against: list[str]


@dataclass(frozen=True)
class Line:
    member: Adventurer
    front: bool
    skills: list[Skill]
    # What a waiting roll would leave if nothing were spent.
    threatened_sp: int


@dataclass(frozen=True)
class ShownStop:
    # Empty while a hidden route has not come to it.
    danger: str
    dice: int
    mark: str


@dataclass(frozen=True)
class Waiting:
    """A danger's roll, before anything is spent on it."""

    ahead: encounters.Ahead
    roll: Roll
    loss: int
    unaided: Blow


def waiting(state: State) -> Waiting:
    roll = encounters.waiting_roll(state)
    return Waiting(encounters.ahead(state), roll, encounters.waiting_loss(state), encounters.blow(state, {}))


@dataclass(frozen=True)
class Sheet:
    party: Party
    waiting: Waiting | None
    lines: list[Line]
    cover: list[tuple[Danger, Cover]]
    uncovered: list[str]
    route: list[ShownStop]
    resources: int
    can_march: bool
    can_correct: bool


def sheet(state: State) -> Sheet:
    cover, living = covers(state), state.party.living
    rolled = waiting(state) if state.phase is Phase.DECIDING else None
    threatened = {toll.adventurer: toll.after for toll in rolled.unaided.tolls} if rolled else {}
    return Sheet(
        party=state.party,
        waiting=rolled,
        lines=[
            Line(member, member in living[:1], _skills(state, member), threatened.get(member.number, member.sp))
            for member in state.party.members
        ],
        cover=[(danger, each) for danger, each in cover.items() if not each.uncovered],
        uncovered=[danger.name for danger, each in cover.items() if each.uncovered],
        route=_route(state),
        resources=sum(member.resources for member in living),
        can_march=len(living) > 1 and state.party.formed and is_open(party.check_marching, state),
        can_correct=is_open(corrections.check_correctable, state),
    )


def _skills(state: State, member: Adventurer) -> list[Skill]:
    return [
        Skill(
            state.title_of(each),
            each.level,
            [state.danger(n).name for n in each.dangers] if each.broad else [],
        )
        for each in member.expertise
    ]


def _route(state: State) -> list[ShownStop]:
    away = state.expedition
    if away is None:
        return []
    known = away.faced + bool(away.roll) if away.hidden else len(away.route)
    here = away.faced if state.party.living else None
    return [
        ShownStop(
            state.danger(stop.danger).name if at < known else "",
            stop.dice if at < known else 0,
            "passed" if at < away.faced else "here" if at == here else "ahead",
        )
        for at, stop in enumerate(away.route)
    ]
