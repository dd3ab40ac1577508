"""Plays on where the script ends, for a journal of any length."""

import random
from collections.abc import Callable
from functools import partial
from itertools import count

from campaigns.games.fate.demo.moves import ask, clash, end_goal, follow_up, new_goal
from campaigns.games.fate.rules import (
    aspects,
    conflicts,
    contests,
    foes,
    harm,
    heroes,
    milestones,
    outcomes,
    rolls,
    scenes,
)
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import (
    SCENARIO,
    SESSION,
    Attempt,
    Ending,
    Kind,
    MilestoneKind,
    Severity,
    State,
    Track,
)
from campaigns.play.rules import asking
from campaigns.play.rules.moves import Kit, Move, is_open
from oracle.dice import SystemDice
from oracle.rules.answers import Odds
from oracle.tables import inspiration

_QUESTIONS = (
    "Is anyone still here?",
    "Is the door locked?",
    "Was that the truth?",
    "Has someone got here first?",
    "Is there another way out?",
    "Will they take money?",
    "Is the car across the street the same one?",
    "Does the name mean anything to them?",
)
_SITUATIONS = ("Driving rain", "Too many witnesses", "A way over the roofs", "The lights are out", "A borrowed key")
_FOES = ("Dock hands", "Bailiffs", "Men from the club", "Hired cousins")
_WOUNDS = ("A split lip", "Badly shaken", "Cracked ribs", "No sleep since Sunday")

# Moves that might be made, each with its weight. Some may turn out to be illegal.
Options = list[tuple[float, Move[State]]]


def improvise(state: State, chance: random.Random) -> Move[State]:
    """Tries the moves that suit the moment on spare dice, so that the rules alone say what is legal."""
    options = _options_for(state)(state, chance)
    spare = Kit(SystemDice(chance), count(2**52).__next__)
    # The first in this order is a weighted choice, and so is the first that is legal.
    options.sort(key=lambda option: chance.expovariate(option[0]))
    return next(move for _, move in options if is_open(move, state, spare))


def _options_for(state: State) -> Callable[[State, random.Random], Options]:
    if state.oracle.waiting or state.milestone or not state.hero.name:
        return _formalities
    if state.hit:
        return _under_a_hit
    if state.roll:
        return _with_a_roll_open
    if state.conflict and state.foes:
        return _in_a_conflict
    return _in_a_scene if state.scene else _between_scenes


def _word(table: str, chance: random.Random) -> str:
    return chance.choice(inspiration.words(table))


def _deed(chance: random.Random) -> str:
    return f"{_word('action', chance)} {_word('theme', chance).lower()}"


def _formalities(state: State, chance: random.Random) -> Options:
    return [
        (1, partial(asking.choose, yes=chance.random() < 0.5)),
        (1, partial(heroes.take_ready_made, key=chance.choice(list(heroes.HEROES)))),
        (1, milestones.finish),
    ]


def _between_scenes(state: State, chance: random.Random) -> Options:
    title, scenario, situation = _word("place", chance), _word("theme", chance), [chance.choice(_SITUATIONS)]
    return [
        (10, partial(scenes.begin_scene, title=title, scenario=scenario, situation=situation)),
        (4, partial(scenes.end_period, period=SESSION)),
        (2, partial(scenes.end_period, period=SCENARIO)),
        (1, partial(milestones.reach, kind=chance.choice(list(MilestoneKind)))),
    ]


def _in_a_scene(state: State, chance: random.Random) -> Options:
    skill, against = chance.choice(state.skills).number, Opposition(chance.randint(1, 4), chance.random() < 0.3)
    if state.contest:
        return [(1, partial(rolls.exchange, skill=skill, against=Opposition(state.contest.rating, True)))]
    question, odds = chance.choice(_QUESTIONS), chance.choice(list(Odds))
    attempt = Attempt(chance.choice((Action.OVERCOME, Action.ADVANTAGE)))
    compelled = chance.choice(aspects.of_hero(state)).number
    mob = foes.nameless(chance.choice(_FOES), chance.randint(1, 3), chance.randint(1, 2))
    wounds = [each for each in state.aspects if each.kind is Kind.CONSEQUENCE]
    return [
        (12, ask(question, odds)),
        (3, follow_up(question, odds)),
        (2, partial(asking.inspire, tables=chance.choice(list(inspiration.SPARKS.values()))[1])),
        (8, partial(rolls.roll, attempt=attempt, skill=skill, against=against)),
        (3, partial(aspects.answer_compel, number=compelled, accepted=chance.random() < 0.8)),
        (2, partial(aspects.explain_modifier, text=chance.choice(_SITUATIONS))),
        (1, partial(conflicts.begin, track=chance.choice(list(Track)), sheet=mob)),
        (0.4, partial(contests.begin, stake=_deed(chance), rival=_word("name", chance), rating=chance.randint(1, 4))),
        (0.7, end_goal(chance.choice(list(Ending)))),
        (100, new_goal(_deed(chance))),
        (4, scenes.end_scene),
        (1, conflicts.call_off),
        *((3, partial(rolls.treat, number=each.number, helper=3)) for each in wounds),
    ]


def _in_a_conflict(state: State, chance: random.Random) -> Options:
    skill = chance.choice([each for each in state.skills if each.rating >= 2] or state.skills).name
    return [(6, clash(Action.ATTACK, skill)), (4, clash(Action.DEFEND, skill)), (1, conflicts.concede)]


def _with_a_roll_open(state: State, chance: random.Random) -> Options:
    choice = chance.randrange(len(outcomes.choices(state)))
    name = "" if rolls.open_roll(state).attempt.aspect else chance.choice(_SITUATIONS)
    options: Options = [(2, partial(outcomes.commit, choice=choice, name=name))]
    if rolls.open_roll(state).shifts <= 0:
        paid_for = chance.choice(state.in_play).number
        options.append((1, partial(rolls.invoke, number=paid_for, paid=True, reroll=chance.random() < 0.3)))
        options += [(3, partial(rolls.invoke, number=each.number, paid=False)) for each in state.in_play if each.free]
    return options


def _under_a_hit(state: State, chance: random.Random) -> Options:
    way = next((each for each in harm.ways(state) if Severity.EXTREME not in each.slots), None)
    if way is None:
        return [(1, harm.take_out)]
    consequences = dict(zip(way.slots, chance.sample(_WOUNDS, len(way.slots)), strict=True))
    return [(1, partial(harm.absorb, boxes=[way.box] if way.box else [], consequences=consequences))]
