"""Questions that start the player writing. Each is one question, about people. The same moment always asks the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from campaigns.common.wording import one_of
from campaigns.games.fate.rules.ladder import MINOR_COST, SERIOUS_COST, TWIST, Action, Effect
from campaigns.games.fate.rules.state import Kind, OpenRoll, State, Track


class About(StrEnum):
    GOAL = "goal"
    CONCEPT = "concept"
    TROUBLE = "trouble"
    LINK = "link"
    FOE = "foe"
    WOUND = "wound"
    SURPRISE = "surprise"
    COMPEL = "compel"
    COST = "cost"
    VICTORY = "victory"
    DEFEAT = "defeat"
    ENDED_GOAL = "ended_goal"
    IN_THE_WAY = "in_the_way"


@dataclass(frozen=True)
class Cue:
    """Something that happened, or that is true of the hero, for a scene to start from."""

    about: About
    text: str


_OPENINGS = (
    "Who else is here with {hero}?",
    "What has brought {hero} here?",
    "What does {hero} notice first?",
    "Who got here before {hero}?",
    "What is already going on as {hero} arrives?",
    "What does {hero} find, in place of what was expected?",
    "Who is the last person that {hero} wanted to meet here?",
)
_OPENINGS_WITH_AN_ASPECT = (
    "“{aspect}”: how does {hero} first meet with that?",
    "Who here is glad of “{aspect}”?",
    "What does {hero} see or hear that shows “{aspect}”?",
)
_CUES = {
    About.GOAL: (
        "Who here could bring “{}” nearer?",
        "What is here that “{}” cannot do without?",
        "Who here would rather that “{}” failed?",
    ),
    About.CONCEPT: ("Who here knows what “{}” means?", "What is asked of “{}” here?"),
    About.TROUBLE: ("How is “{}” about to make this harder?", "What here plays on “{}”?"),
    About.LINK: ("What has this to do with “{}”?", "What here brings “{}” to mind?"),
    About.FOE: ("What is the next move for {}?", "What has become of {} meanwhile?"),
    About.WOUND: ("Who is the first to notice “{}”?", "What has to be done differently, with “{}”?"),
    About.SURPRISE: ("“{}” brought a surprise. What follows from it now?", "Who else knows the answer to “{}”?"),
    About.COMPEL: ("“{}” made trouble last time. How does that catch up?", "Who has not forgiven “{}”?"),
    About.COST: ("“{}” had its price. Who comes to collect?", "What is still being paid for “{}”?"),
    About.VICTORY: ("Who has heard what happened to {}?", "What is left in the place of {}?"),
    About.DEFEAT: ("What is different, after losing to {}?", "What can still be saved from {}?"),
    About.ENDED_GOAL: ("“{}” is over. What has it left behind?", "Who is not finished with “{}”?"),
    About.IN_THE_WAY: ("“{}”: what is the first sign of that?", "“{}”: when does that come out?"),
}
_STANDING = (About.GOAL, About.CONCEPT, About.TROUBLE, About.LINK, About.FOE, About.WOUND)
_COMPELS = (
    "How does “{}” make things worse, right now?",
    "Because of “{}”, what happens that anyone else would have avoided?",
    "Who takes advantage of “{}”?",
    "Who else pays for “{}” this time?",
)
_ROLLS = {
    SERIOUS_COST: (
        "What is the serious cost?",
        "It works. What is ruined by it?",
        "It works. Who pays dearly for it?",
    ),
    MINOR_COST: ("What is the minor cost?", "It works, only just. What slips?", "It works. What trace does it leave?"),
    TWIST: ("What changes the ground under both sides?", "Neck and neck. What does neither side see coming?"),
}
_FAILURES = (
    "What goes wrong?",
    "It fails. Who sees that?",
    "It fails. What has to be tried now instead?",
)
# A foe may be one or many, so no verb here has to agree with it.
_CONFLICT_ENDS = {
    "won": ("What becomes of {foe}?", "What does {hero} do with {foe}, now that it is over?"),
    "conceded": ("On what terms will {foe} let {hero} go?", "What does {hero} give up, to get away from {foe}?"),
    "taken_out": ("What will {foe} do, with {hero} at their mercy?", "Where will {foe} leave {hero}?"),
    "called_off": ("What is left unsettled between {hero} and {foe}?", "What stops {hero} and {foe}?"),
}
_EPILOGUES = ("Who has been changed for good by all this?", "Who is left with unfinished business?")
# By whether it is the foe's turn, and whether the conflict is physical.
_EXCHANGES = {
    (True, True): ("What comes at you from {foe}?", "What will {foe} try now?"),
    (True, False): ("What do you hear from {foe} that gets under your skin?", "Where will {foe} press you now?"),
    (False, True): ("What do you try against {foe}?", "What opening do you see in {foe}?"),
    (False, False): ("What do you say to {foe}?", "What would {foe} least like to hear?"),
}
_MILESTONES = {
    "minor": "What has {} learned from all this?",
    "significant": "Who is the first to notice how {} has changed?",
    "major": "What could {} never go back to now?",
}


def scene(ordinal: int, hero: str, aspects: Sequence[str], goal: str, cue: Cue | None) -> str:
    """A loose end is always asked about. What is merely true of the hero takes turns with the scene itself."""
    turn = ordinal - 1
    cue = cue or (Cue(About.GOAL, goal) if goal else None)
    if cue and (cue.about not in _STANDING or turn % 2):
        return one_of(_CUES[cue.about], turn // 2).format(cue.text)
    if aspects and turn % 4 == 2:
        return one_of(_OPENINGS_WITH_AN_ASPECT, turn // 4).format(hero=hero, aspect=aspects[-1])
    return one_of(_OPENINGS, turn // 2).format(hero=hero)


def conflict_end(how: str, hero: str, foe: str, turn: int) -> str:
    return one_of(_CONFLICT_ENDS[how], turn).format(hero=hero, foe=foe)


def epilogue(ordinal: int) -> str:
    return one_of(_EPILOGUES, ordinal - 1)


def compel(aspect: str, fate_points: int) -> str:
    return one_of(_COMPELS, fate_points - 1).format(aspect)


def milestone(size: str, hero: str) -> str:
    return _MILESTONES[size].format(hero)


def after_roll(rolled: OpenRoll, effect: Effect) -> str:
    """Empty where the roll leaves nothing to invent."""
    attempt = rolled.attempt
    fails = attempt.action is Action.OVERCOME and not (attempt.in_contest or effect.succeeds)
    if not (questions := _FAILURES if fails else _ROLLS.get(effect)):
        return ""
    question = one_of(questions, rolled.hero.roll.total if rolled.hero.roll else 0)
    return f"“{attempt.intent}”: {question}" if attempt.intent else question


def exchange(state: State, foe: str) -> str:
    """For the line of fiction before a roll in a conflict."""
    assert state.conflict is not None
    newest = max(state.in_play, key=lambda each: each.number)
    is_fresh = newest.number > state.conflict.since and newest.kind in (Kind.CONSEQUENCE, Kind.BOOST, Kind.SITUATION)
    is_theirs = state.conflict.their_turn
    if is_fresh and (newest.foe_free if is_theirs else newest.free):
        return f"How will {foe} use “{newest.text}”?" if is_theirs else f"How do you use “{newest.text}” against {foe}?"
    stresses = (state.hero.stress, *(each.stress for each in state.foes))
    ticked = sum(len(each.physical + each.mental) for each in stresses)
    return one_of(_EXCHANGES[is_theirs, state.conflict.track is Track.PHYSICAL], ticked).format(foe=foe)
