"""Questions that start the player writing. Each is one question, about people. The same moment always asks the same."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.common.wording import one_of, some_of
from campaigns.games.postfactum.rules.cover import Cover
from campaigns.games.postfactum.rules.damage import Blow
from campaigns.games.postfactum.rules.danger_sets import STOCK

REASONS = {
    1: "A natural menace draws near",
    2: "A thinking menace draws near",
    3: "A natural menace is already here",
    4: "A thinking menace is already here",
    5: "A personal quest for something to hold",
    6: "A personal quest for something no hand can hold",
}
# In place of a face, for a reason of the setting's own.
OWN_REASON = 0


class _Either(NamedTuple):
    """A question that needs someone else to be there, and one to ask when nobody is."""

    in_company: str
    alone: str


_CALLS = {
    OWN_REASON: (
        "With their {skill}, {name} is the first at {place} to understand. What has happened?",
        "Why can {name} not leave this to someone else at {place}?",
        "Who comes to {place}, asking for {name} and their {skill}?",
    ),
    1: (
        "With their {skill}, {name} sees the first sign from {place}. What is coming?",
        "What does {name}’s {skill} foretell that nobody else at {place} will believe?",
    ),
    2: (
        "{name}’s {skill} brings word of them. Who is making plans against {place}?",
        "They are a match for {name}’s {skill}. Who is on the way to {place}?",
    ),
    3: (
        "Even {name}’s {skill} cannot hold it back. What has broken out at {place}?",
        "For all {name}’s {skill}, {place} has only days. What must be fetched to save it?",
    ),
    4: (
        "{name}’s {skill} has bought a little time. Who is already inside {place}?",
        "They hold {place}, for all {name}’s {skill}. What would drive them out?",
    ),
    5: (
        "{name} would trade all their {skill} for one thing that {place} lacks. What is it?",
        "{name}’s {skill} could not prevent a theft at {place}. Who was the thief?",
    ),
    6: (
        "For all their {skill}, what can {name} not find out at {place}?",
        "{name}’s {skill} once failed someone, far from {place}. Whose pardon is needed?",
    ),
}
_ARRIVALS = {
    OWN_REASON: ("What is waiting for {name} at the end of the road?", "Is it what {name} came all this way for?"),
    1: ("They stand where it begins. What can {name} do about it?", "What does it take to turn it from {place}?"),
    2: ("They are face to face at last. What comes of it?", "What does {name} learn of the plans against {place}?"),
    3: ("Does {name} find the remedy that {place} is waiting for?", "The remedy is here. What is asked for it?"),
    4: ("What does {name} find that could free {place}?", "Who here will help {place}, on what terms?"),
    5: ("It is within reach at last. Who ends up holding it?", "Is it still what {name} hoped that it would be?"),
    6: ("What answer does {name} get, after all that way?", "What is said here that {name} will carry home?"),
}
_DEATHS = (
    "How did {dead} die?",
    _Either("Who was nearest when {dead} fell?", "Who was in {dead}’s thoughts at the end?"),
    "What was the last thing that {dead} did?",
    "What might have saved {dead}?",
)
_SACRIFICES = (
    "What did {payer} give up, so that {spared} could go on?",
    "What will {payer} miss most, of what it took to spare {spared}?",
)
_OWN_SACRIFICES = ("What did {payer} have to leave behind, to get through?", "What saved {payer}, and is gone now?")
_HURTS = (
    "How was {hurt} hurt?",
    "What mark will {hurt} carry from this?",
    _Either("What is {hurt} hiding from the others now?", "Whose voice keeps {hurt} walking?"),
    _Either("Who goes back for {hurt}?", "How does {hurt} get up again, with nobody to help?"),
    "What mistake does {hurt} keep going over?",
)
_UNPREPARED = ("With no skill in {expertise}, what did {hurt} try instead?", "Whom does {hurt} blame for this?")
_SKILLS = (
    "How did {helper}’s skill in {skill} get them through?",
    _Either("What did {helper} see in time that the others missed?", "What did {helper} see just in time?"),
    "Whom has {helper} to thank for their skill in {skill}?",
)
_ESCAPES = (
    _Either("Who came closest to harm?", "How close did {someone} come to harm?"),
    _Either("Who thinks that it was more than luck?", "Why does {someone} think that it was more than luck?"),
)
_REPEATS = (
    "{danger} again. What had {someone} learned from the last time?",
    "{danger} once more. How does it show that {someone} has had enough?",
    "Still {danger}. What grim joke does {someone} make of it?",
)
_EPITAPHS = (
    "What would be cut on {name}’s stone, if there were one?",
    "What one line will {name} be remembered by?",
    "What will be said of {name}, by whoever misses them most?",
)
_HOMECOMINGS = (
    "Who at {place} is the first to see {living} return?",
    "What has changed at {place} since {living} left?",
    "What will {living} leave out, in telling it at {place}?",
)
_MOURNINGS = ("Who at {place} has to be told about {lost}?", "What is still waiting for {lost} at {place}?")
_GROWTH = (
    "How did {name} get better at {expertise}?",
    "Who helped {name} to get better at {expertise}?",
    "What happened on the road that made {name} better at {expertise}?",
)
_HARDENING = ("How did {name} grow tougher?", "What has {name} lived through that makes them harder to kill?")


def call(reason: int, ordinal: int, place: str, name: str, expertise: str) -> str:
    question = one_of(_CALLS[reason], ordinal - 1)
    return question.format(
        place=_within(place), name=name, skill=f"skill in {expertise}" if expertise else "experience"
    )


def arrival(reason: int, ordinal: int, place: str, name: str) -> str:
    return one_of(_ARRIVALS[reason], ordinal - 1).format(place=_within(place), name=name)


def _within(place: str) -> str:
    """A place's name as it stands inside a sentence: “the ferry inn”."""
    return place[0].lower() + place[1:] if place.startswith(("The ", "A ", "An ")) else place


def encounter(danger: str, expertise: str, met_before: int, cover: Cover, blow: Blow, turn: int) -> str:
    """Asks about what mattered most: a death, a sacrifice, a wound, or what kept them safe."""
    worst = max(blow.tolls, key=lambda toll: toll.lost)
    is_alone = len(blow.tolls) == 1 or len(blow.dead) == len(blow.tolls)

    def ask(questions: Sequence[str | _Either], **words: str) -> str:
        question = one_of(questions, turn)
        if isinstance(question, _Either):
            question = question.alone if is_alone else question.in_company
        return f"{danger}. {question.format(**words)}"

    if blow.dead:
        return ask(_DEATHS, dead=some_of(blow.dead))
    if blow.spent:
        payer, spared = max(blow.tolls, key=lambda toll: toll.paid), max(blow.tolls, key=lambda toll: toll.cancelled)
        return ask(_OWN_SACRIFICES if payer is spared else _SACRIFICES, payer=payer.name, spared=spared.name)
    if met_before and turn % 2:
        return one_of(_REPEATS, met_before - 1).format(danger=danger, someone=one_of(blow.tolls, turn // 2).name)
    if danger in STOCK and not met_before and turn % 3 == 0:
        return f"{danger}. {STOCK[danger].question}"
    if worst.lost:
        questions = (*_HURTS, *_UNPREPARED) if cover.uncovered else _HURTS
        return ask(questions, hurt=worst.name, expertise=expertise)
    if not cover.helps:
        return ask(_ESCAPES, someone=worst.name)
    best = max(cover.helps, key=lambda each: each.level)
    return ask(_SKILLS, helper=best.adventurer, skill=best.broad or expertise)


def epitaph(name: str, turn: int) -> str:
    return one_of(_EPITAPHS, turn).format(name=name)


def epilogue(place: str) -> str:
    return f"Who at {_within(place)} is the last to give up waiting?"


def introduction(place: str) -> str:
    return f"What brings these people to {_within(place)}, after those who never came home?"


def homecoming(place: str, living: Sequence[str], lost: Sequence[str], turn: int) -> str:
    question = one_of(_MOURNINGS if lost else _HOMECOMINGS, turn)
    return question.format(place=_within(place), living=some_of(living), lost=some_of(lost))


def growth(name: str, expertise: str, turn: int) -> str:
    return one_of(_GROWTH if expertise else _HARDENING, turn).format(name=name, expertise=expertise)
