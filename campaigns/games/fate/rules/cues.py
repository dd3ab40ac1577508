"""What the next scene could start from: the journal's own loose ends, and a suggestion by the dice."""

from collections.abc import Iterator, Sequence

from campaigns.common.wording import one_of
from campaigns.games.fate.rules import aspects
from campaigns.games.fate.rules.checks import check_between_scenes
from campaigns.games.fate.rules.facts.actions import ConflictEnded, Rolled
from campaigns.games.fate.rules.facts.hero import Compelled, GoalEnded
from campaigns.games.fate.rules.ladder import SERIOUS_COST
from campaigns.games.fate.rules.prompts import About, Cue
from campaigns.games.fate.rules.state import Kind, State
from campaigns.journal.facts import Fact
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.moves import Kit, Outcome, same_name
from campaigns.play.rules.scenes import SceneSuggested, suggest

# The kinds of fact that can leave a loose end.
TELLING = tuple(each.kind for each in (Answered, Compelled, ConflictEnded, GoalEnded, Rolled, SceneSuggested))
_OF_THE_SEVEN = {Kind.CONCEPT: About.CONCEPT, Kind.TROUBLE: About.TROUBLE}


def _loose_end(fact: Fact) -> Cue | None:
    match fact:
        case Answered() if fact.surprises and fact.text:
            return Cue(About.SURPRISE, fact.text)
        case Compelled(accepted=True):
            return Cue(About.COMPEL, fact.aspect)
        case Rolled() if fact.effect == SERIOUS_COST.words and fact.intent:
            return Cue(About.COST, fact.intent)
        case ConflictEnded(how="won" | "conceded" | "taken_out") if fact.foe:
            return Cue(About.VICTORY if fact.how == "won" else About.DEFEAT, fact.foe)
        case SceneSuggested() if fact.complication:
            return Cue(About.IN_THE_WAY, fact.complication)
        case GoalEnded():
            return Cue(About.ENDED_GOAL, fact.text)
    return None


def _standing(state: State) -> Iterator[Cue]:
    mine = aspects.of_hero(state)
    yield from (Cue(About.GOAL, each.text) for each in mine if each.is_goal)
    yield from (Cue(About.FOE, foe.name) for foe in state.foes)
    yield from (Cue(About.WOUND, each.text) for each in mine if each.severity)
    others = (each for each in reversed(mine) if not (each.is_goal or each.severity))
    yield from (Cue(_OF_THE_SEVEN.get(each.kind, About.LINK), each.text) for each in others)


def for_next_scene(state: State, past: Sequence[Fact]) -> Cue | None:
    """The last suggestion, or loose end of the scene before; or else, each in its turn, what stays true."""
    if loose := next(filter(None, map(_loose_end, reversed(past))), None):
        return loose
    standing = list(_standing(state))
    # Only every second scene asks about these.
    return one_of(standing, state.calendar.scenes // 2) if standing else None


def suggest_scene(
    state: State, kit: Kit, *, threads: Sequence[str] = (), people: Sequence[str] = (), places: Sequence[str] = ()
) -> Outcome[State]:
    """The three lists are the cast's."""
    check_between_scenes(state)
    goals = [each.text for each in state.in_play if each.is_goal]
    touched = [each.text for each in state.in_play if not (each.is_goal or each.foe)]
    others = dict.fromkeys((*people, *(foe.name for foe in state.foes)))
    people = [name for name in others if not same_name(name, state.hero.name)]
    return suggest(state, kit, aims=[*goals, *threads], places=places, people=people, touched=touched)
