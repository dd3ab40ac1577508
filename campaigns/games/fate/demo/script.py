"""The demonstration campaign: a case solved in three scenes, and a fourth left at an answer to explain."""

from functools import partial

from campaigns.games.fate.demo import art, story
from campaigns.games.fate.demo.improvising import improvise
from campaigns.games.fate.demo.moves import ask, clash, end_goal, follow_up, new_goal, skill_called
from campaigns.games.fate.rules import aspects, conflicts, cues, foes, harm, heroes, outcomes, rolls, scenes, skills
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.rolls import Opposition
from campaigns.games.fate.rules.state import SESSION, Attempt, Ending, FoeSkill, HouseRules, Severity, State, Track
from campaigns.play.rules import asking
from campaigns.play.rules.demo import Beat, Demo
from campaigns.play.rules.moves import Kit, Move, Outcome
from oracle.dice import read_faces
from oracle.rules.answers import Odds, fate_dice
from oracle.rules.state import OracleState
from oracle.tables import inspiration


def _dice(*throws: str) -> tuple[int, ...]:
    return tuple(face for throw in throws for face in read_faces(throw, fate_dice("the demonstration")))


def _aspect(state: State, text: str) -> int:
    return next(aspect.number for aspect in state.in_play if aspect.text == text)


def _row(table: str, word: str) -> int:
    return inspiration.words(table).index(word) + 1


def _inspiration(note: str, **words: str) -> Beat[State]:
    faces = tuple(_row(table, word) for table, word in words.items())
    return Beat(partial(asking.inspire, tables=tuple(words)), faces, note=note)


def _invoke(text: str, *, hostile: bool = False) -> Move[State]:
    return lambda state, kit: rolls.invoke(state, kit, number=_aspect(state, text), paid=False, hostile=hostile)


def _end_scene(*keep: str) -> Move[State]:
    return lambda state, kit: scenes.end_scene(state, kit, keep=[_aspect(state, text) for text in keep])


def _sift_the_ashes(state: State, kit: Kit) -> Outcome[State]:
    attempt = Attempt(Action.ADVANTAGE, "Sift the ashes")
    return rolls.roll(state, kit, attempt=attempt, skill=skill_called(state, "Investigate"), against=Opposition(4))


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
    Beat(ask("Was the fire set?", Odds.GOOD), _dice("+0-+")),
    Beat(_sift_the_ashes, _dice("0+-0")),
    Beat(_read_the_ashes),
    Beat(partial(outcomes.commit, name=RAGS), note=story.RAGS),
    Beat(ask("Did the watchman see anyone?", Odds.EVEN), _dice("0+00", "-+0+"), (story.WATCHMAN,), shown=True),
    Beat(_lie_for_nino, told=(story.LIE,)),
    Beat(_end_scene(RAGS)),
    Beat(
        partial(cues.suggest_scene, people=["Nino"], places=["The pawnshop"]),
        (1, 1, 2, _row("complication", "The last person like you left a bad impression")),
    ),
    Beat(partial(scenes.begin_scene, title="Tallow Street"), told=(story.SHOP,)),
    Beat(ask("Is her brother at home?", Odds.GOOD), _dice("-0-0", "+--0"), (story.GONE,)),
    Beat(follow_up("Has he pawned something since the fire?", Odds.GREAT), _dice("+0-0"), note=story.COAT),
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
    Beat(ask("Did Nino light the fire?", Odds.GREAT), (*_dice("--0-", "++0+"), 7), (story.NOT_NINO,)),
    Beat(partial(aspects.explain_modifier, text=LEDGER)),
    Beat(partial(conflicts.begin, track=Track.MENTAL, sheet=HARBIN)),
    Beat(clash(Action.DEFEND, "Will", "Hear him out"), _dice("-0-0", "+0+0")),
    Beat(outcomes.commit),
    Beat(partial(harm.absorb, boxes=[3], consequences={Severity.MILD: CAUGHT}), note=story.HARBIN),
    Beat(clash(Action.ATTACK, "Investigate", "Lay out the evidence", foe_skill=1), _dice("0-00", "+-+0")),
    Beat(_invoke(RAGS)),
    Beat(_invoke(CAUGHT, hostile=True)),
    Beat(_invoke(RAGS)),
    Beat(_invoke(LEDGER)),
    Beat(outcomes.commit),
    Beat(harm.take_out, told=(story.SOCK,)),
    Beat(end_goal(Ending.ACHIEVED), told=(story.SOLVED,)),
    Beat(new_goal("Get Nino to the inquest by ten, of his own free will")),
    Beat(_end_scene()),
    Beat(partial(scenes.end_period, period=SESSION)),
    Beat(
        partial(scenes.begin_scene, title="The six o’clock boat", situation=["Ten minutes to sail"]),
        told=(story.QUAY,),
    ),
    Beat(ask("Is Nino still ashore?", Odds.GOOD), _dice("+-00", "0+0-")),
]


DEMO = Demo(
    "The Fire at Pier Nine",
    partial(skills.first_state, HouseRules(), OracleState()),
    BEATS,
    improvise,
    story.CAST,
    story.REMINDER,
    art.PICTURES,
)
