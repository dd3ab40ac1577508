"""The demonstration campaign: a case solved in three scenes, and a fourth left at an answer to explain."""

import random
from collections.abc import Callable
from functools import partial
from itertools import count

from campaigns.fate import demo_story as story
from campaigns.fate.rules import (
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
    skills,
)
from campaigns.fate.rules.ladder import Action
from campaigns.fate.rules.rolls import Opposition
from campaigns.fate.rules.state import (
    Attempt,
    Ending,
    FoeSkill,
    HouseRules,
    Kind,
    MilestoneKind,
    Severity,
    State,
    Track,
)
from campaigns.play.rules import asking
from campaigns.play.rules.demo import Beat, Demo
from campaigns.play.rules.moves import Kit, Move, Outcome, is_open
from oracle.dice import SystemDice, read_faces
from oracle.rules.answers import Odds, fate_dice
from oracle.rules.state import OracleState
from oracle.tables import inspiration


def _dice(*throws: str) -> tuple[int, ...]:
    return tuple(face for throw in throws for face in read_faces(throw, fate_dice("the demonstration")))


def _aspect(state: State, text: str) -> int:
    return next(aspect.number for aspect in state.in_play if aspect.text == text)


def _skill(state: State, name: str) -> int:
    return next(skill.number for skill in state.skills if skill.name == name)


def _ask(text: str, odds: Odds) -> Move[State]:
    return partial(asking.ask, text=text, odds=odds)


def _follow_up(text: str, odds: Odds) -> Move[State]:
    return lambda state, kit: asking.ask(state, kit, text=text, odds=odds, follows=state.oracle.offering)


def _inspiration(note: str, **words: str) -> Beat[State]:
    faces = tuple(inspiration.words(table).index(word) + 1 for table, word in words.items())
    return Beat(partial(asking.inspire, tables=tuple(words)), faces, note=note)


def _invoke(text: str, *, hostile: bool = False) -> Move[State]:
    return lambda state, kit: rolls.invoke(state, kit, number=_aspect(state, text), paid=False, hostile=hostile)


def _end_scene(*keep: str) -> Move[State]:
    return lambda state, kit: scenes.end_scene(state, kit, keep=[_aspect(state, text) for text in keep])


def _new_goal(text: str) -> Move[State]:
    return partial(aspects.describe_hero, name="", aspects={aspects.GOAL: (Kind.GOAL, text)})


def _end_goal(ending: Ending) -> Move[State]:
    def move(state: State, kit: Kit) -> Outcome[State]:
        goal = state.in_slot(aspects.GOAL)
        return aspects.end_goal(state, kit, number=goal.number if goal else 0, ending=ending)

    return move


def _clash(action: Action, skill: str, intent: str = "", foe_skill: int = 0) -> Move[State]:
    """A roll against the conflict's first foe."""

    def move(state: State, kit: Kit) -> Outcome[State]:
        foe = state.foes[0].number
        attempt = Attempt(action, intent, foe, track=conflicts.present(state).track)
        against = rolls.foe_opposition(state, foe, foe_skill)
        return rolls.roll(state, kit, attempt=attempt, skill=_skill(state, skill), against=against)

    return move


def _sift_the_ashes(state: State, kit: Kit) -> Outcome[State]:
    attempt = Attempt(Action.ADVANTAGE, "Sift the ashes")
    return rolls.roll(state, kit, attempt=attempt, skill=_skill(state, "Investigate"), against=Opposition(4))


def _read_the_ashes(state: State, kit: Kit) -> Outcome[State]:
    stunt = next(each for each in state.stunts if each.name == "Reads the ashes")
    return rolls.use_stunt(state, kit, number=stunt.number)


def _lie_for_nino(state: State, kit: Kit) -> Outcome[State]:
    return aspects.answer_compel(state, kit, number=_aspect(state, "Lies for her brother every time"), accepted=True)


RAGS = "The bales were full of rags"
LEDGER = "Miss Ferrand’s other ledger"
CAUGHT = "Caught in a signed lie"
HARBIN = foes.named(
    "Mr Harbin", (FoeSkill("Provoke", 4), FoeSkill("Deceive", 3)), 2, (), ("Three generations of good name",)
)

# An answer with a plus or a minus takes a second throw, for its surprise roll.
BEATS: list[Beat[State]] = [
    Beat(partial(heroes.take_ready_made, key="noir")),
    Beat(
        partial(scenes.begin_scene, scenario="Best wool", title="What was left", situation=["Wet ash to the ankles"]),
        told=(story.PIER,),
    ),
    Beat(_ask("Was the fire set?", Odds.GOOD), _dice("+0-+")),
    Beat(_sift_the_ashes, _dice("0+-0")),
    Beat(_read_the_ashes),
    Beat(partial(outcomes.commit, name=RAGS), note=story.RAGS),
    Beat(_ask("Did the watchman see anyone?", Odds.EVEN), _dice("0+00", "-+0+"), (story.WATCHMAN,), shown=True),
    Beat(_lie_for_nino, told=(story.LIE,)),
    Beat(_end_scene(RAGS)),
    Beat(partial(scenes.begin_scene, title="Tallow Street"), told=(story.SHOP,)),
    Beat(_ask("Is her brother at home?", Odds.GOOD), _dice("-0-0", "+--0"), (story.GONE,)),
    Beat(_follow_up("Has he pawned something since the fire?", Odds.GREAT), _dice("+0-0"), note=story.COAT),
    _inspiration(
        story.RECEIPT,
        name="Odile",
        person="A bookkeeper with two sets of figures",
        motive="To get caught before it gets worse",
    ),
    Beat(_end_scene(RAGS)),
    Beat(
        partial(scenes.begin_scene, title="The counting house", situation=["One lamp, one staircase"]),
        told=(story.OFFICE,),
    ),
    # A moderate surprise, and a bad one. Its seventh way is that time runs out.
    Beat(_ask("Did Nino light the fire?", Odds.GREAT), (*_dice("--0-", "++0+"), 7), (story.NOT_NINO,)),
    Beat(partial(aspects.explain_modifier, text=LEDGER)),
    Beat(partial(conflicts.begin, track=Track.MENTAL, sheet=HARBIN)),
    Beat(_clash(Action.DEFEND, "Will", "Hear him out"), _dice("-0-0", "+0+0")),
    Beat(outcomes.commit),
    Beat(partial(harm.absorb, boxes=[3], consequences={Severity.MILD: CAUGHT}), note=story.HARBIN),
    Beat(_clash(Action.ATTACK, "Investigate", "Lay out the evidence", foe_skill=1), _dice("0-00", "+-+0")),
    Beat(_invoke(RAGS)),
    Beat(_invoke(CAUGHT, hostile=True)),
    Beat(_invoke(RAGS)),
    Beat(_invoke(LEDGER)),
    Beat(outcomes.commit),
    Beat(harm.take_out, told=(story.SOCK,)),
    Beat(_end_goal(Ending.ACHIEVED), told=(story.SOLVED,)),
    Beat(_new_goal("Get Nino to the inquest by ten, of his own free will")),
    Beat(_end_scene()),
    Beat(partial(scenes.end_period, period=scenes.SESSION)),
    Beat(
        partial(scenes.begin_scene, title="The six o’clock boat", situation=["Fog on the quay", "Ten minutes to sail"]),
        told=(story.QUAY,),
    ),
    Beat(_ask("Is Nino still ashore?", Odds.GOOD), _dice("+-00", "0+0-")),
]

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
        (4, partial(scenes.end_period, period=scenes.SESSION)),
        (2, partial(scenes.end_period, period=scenes.SCENARIO)),
        (1, partial(milestones.reach, kind=chance.choice(list(MilestoneKind)))),
    ]


def _in_a_scene(state: State, chance: random.Random) -> Options:
    skill, against = chance.choice(state.skills).number, Opposition(chance.randint(1, 4), chance.random() < 0.3)
    if state.contest:
        return [(1, partial(rolls.exchange, skill=skill, against=Opposition(state.contest.rating, True)))]
    question, odds = chance.choice(_QUESTIONS), chance.choice(list(Odds))
    attempt = Attempt(chance.choice((Action.OVERCOME, Action.ADVANTAGE)))
    compelled = chance.choice(aspects.compellable(state)).number
    mob = foes.nameless(chance.choice(_FOES), chance.randint(1, 3), chance.randint(1, 2))
    wounds = [each for each in state.aspects if each.kind is Kind.CONSEQUENCE]
    return [
        (12, _ask(question, odds)),
        (3, _follow_up(question, odds)),
        (2, partial(asking.inspire, tables=chance.choice(list(inspiration.SPARKS.values()))[1])),
        (8, partial(rolls.roll, attempt=attempt, skill=skill, against=against)),
        (3, partial(aspects.answer_compel, number=compelled, accepted=chance.random() < 0.8)),
        (2, partial(aspects.explain_modifier, text=chance.choice(_SITUATIONS))),
        (1, partial(conflicts.begin, track=chance.choice(list(Track)), sheet=mob)),
        (0.4, partial(contests.begin, stake=_deed(chance), rival=_word("name", chance), rating=chance.randint(1, 4))),
        (0.7, _end_goal(chance.choice(list(Ending)))),
        (100, _new_goal(_deed(chance))),
        (4, scenes.end_scene),
        (1, conflicts.call_off),
        *((3, partial(rolls.treat, number=each.number, helper=3)) for each in wounds),
    ]


def _in_a_conflict(state: State, chance: random.Random) -> Options:
    skill = chance.choice([each for each in state.skills if each.rating >= 2] or state.skills).name
    return [(6, _clash(Action.ATTACK, skill)), (4, _clash(Action.DEFEND, skill)), (1, conflicts.concede)]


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
    return [(1, partial(harm.absorb, boxes=[way.box] * bool(way.box), consequences=consequences))]


DEMO = Demo("The Fire at Pier Nine", partial(skills.first_state, HouseRules(), OracleState()), BEATS, improvise)
