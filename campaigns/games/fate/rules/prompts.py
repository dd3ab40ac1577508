"""Questions that start the player writing. They ask, and never answer. The same moment always asks the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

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
    "Where is {hero}, and who else is there?",
    "How much time has passed, and what has brought {hero} here?",
    "What does {hero} notice first?",
    "Who got here before {hero}?",
    "What is already going on as {hero} arrives?",
    "What did {hero} expect to find, and what is here instead?",
    "Who is the last person that {hero} wanted to meet here?",
)
_OPENINGS_WITH_AN_ASPECT = (
    "“{aspect}”: how does {hero} first meet with that?",
    "Who is glad of “{aspect}”, and what does {hero} make of it?",
    "Show “{aspect}” in one thing that {hero} sees or hears.",
)
_CUES = {
    About.GOAL: (
        "How might it bring “{}” nearer, and what is in the way?",
        "What is here that “{}” cannot do without?",
        "Who here would rather that “{}” failed?",
    ),
    About.CONCEPT: ("Who here knows what “{}” means?", "What is asked of “{}” here?"),
    About.TROUBLE: ("How is “{}” about to make this harder?", "What here plays on “{}”?"),
    About.LINK: ("What has this to do with “{}”?", "What here brings “{}” to mind?"),
    About.FOE: ("What is the next move for {}?", "What has become of {} meanwhile?"),
    About.WOUND: ("How does “{}” show, and who notices?", "What has to be done differently, with “{}”?"),
    About.SURPRISE: ("“{}” brought a surprise. What follows from it now?", "Who else knows the answer to “{}”?"),
    About.COMPEL: ("“{}” made trouble last time. How does that catch up?", "Who has not forgiven “{}”?"),
    About.COST: ("“{}” had its price. Who comes to collect?", "What is still being paid for “{}”?"),
    About.VICTORY: ("Who has heard what happened to {}?", "What is left in the place of {}?"),
    About.DEFEAT: ("What is different, after losing to {}?", "What can still be saved from {}?"),
    About.ENDED_GOAL: ("“{}” is over. What has it left behind?", "Who is not finished with “{}”?"),
    About.IN_THE_WAY: ("“{}”: what is the first sign of that?", "“{}”: when does that come out?"),
}
_COMPELS = (
    "How does “{}” make things worse, right now?",
    "Because of “{}”, what happens that anyone else would have avoided?",
    "“{}”: who sees it, and what do they do about it?",
    "What does “{}” cost this time, and who else pays?",
)
_ROLLS = {
    SERIOUS_COST: (
        "What is the serious cost?",
        "It works. What is ruined by it?",
        "It works. Who pays, and how dearly?",
    ),
    MINOR_COST: ("What is the minor cost?", "It works, only just. What slips?", "It works. What trace does it leave?"),
    TWIST: ("What changes the ground under both sides?", "Neck and neck. What does neither side see coming?"),
}
_FAILURES = (
    "What goes wrong, and what does it close off?",
    "How near does it come, and what gives way?",
    "It fails. What has to be tried now instead?",
)
_MILESTONES = {
    "minor": "What has {} learned from all this?",
    "significant": "How has all this changed {}, and who notices first?",
    "major": "What could {} never go back to now?",
}


def _one_of(questions: Sequence[str], turn: int) -> str:
    return questions[turn % len(questions)]


def scene(ordinal: int, hero: str, aspects: Sequence[str], goal: str, cue: Cue | None) -> str:
    turn = ordinal - 1
    opening = _one_of(_OPENINGS_WITH_AN_ASPECT, turn // 3) if aspects and turn % 3 == 2 else _one_of(_OPENINGS, turn)
    cue = cue or (Cue(About.GOAL, goal) if goal else None)
    want = (
        _one_of(_CUES[cue.about], turn).format(cue.text) if cue else "What is to be had here, and what is in the way?"
    )
    return f"{opening.format(hero=hero, aspect=aspects[-1] if aspects else '')} {want}"


def compel(aspect: str, fate_points: int) -> str:
    return _one_of(_COMPELS, fate_points - 1).format(aspect)


def milestone(size: str, hero: str) -> str:
    return _MILESTONES[size].format(hero)


def after_roll(rolled: OpenRoll, effect: Effect) -> str:
    """Empty where the roll leaves nothing to invent."""
    attempt = rolled.attempt
    fails = attempt.action is Action.OVERCOME and not (attempt.in_contest or effect.succeeds)
    if not (questions := _FAILURES if fails else _ROLLS.get(effect)):
        return ""
    question = _one_of(questions, rolled.hero.roll.total if rolled.hero.roll else 0)
    return f"“{attempt.intent}”: {question}" if attempt.intent else question


def exchange(state: State, foe: str) -> str:
    """For the line of fiction before a roll in a conflict."""
    assert state.conflict is not None
    newest = max(state.in_play, key=lambda each: each.number)
    is_fresh = newest.number > state.conflict.since and newest.kind in (Kind.CONSEQUENCE, Kind.BOOST, Kind.SITUATION)
    if state.conflict.their_turn:
        opening = (
            "What comes at you from {}?" if state.conflict.track is Track.PHYSICAL else "What do you hear from {}?"
        )
        edge = f"Does “{newest.text}” come into it?" if is_fresh and newest.foe_free else "How do you meet it?"
        return f"{opening.format(foe)} {edge}"
    edge = f"Can you use “{newest.text}”?" if is_fresh and newest.free else f"What does it look like to {foe}?"
    return f"What do you try? {edge}"
