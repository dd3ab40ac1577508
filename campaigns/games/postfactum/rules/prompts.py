"""Questions that start the player writing. They ask, and never answer."""

from campaigns.common.wording import counted, listed, some_of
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

_CALLS = {
    1: "{place}: something in the world is going wrong, still far off. {name} knows {expertise} and sees the "
    "first sign. What is coming, and where could it be stopped?",
    2: "{place}: someone is making plans against it. {name} hears of them through {expertise}. Who are they, "
    "and why must the party go to them first?",
    3: "{place}: the trouble is here already, and it has no mind to reason with. Even {name}’s {expertise} "
    "cannot hold it back. What is it, and where does the remedy lie?",
    4: "{place}: they are already inside. {name}’s {expertise} has bought a little time. Who has come, and "
    "what must the party fetch or find to drive them out?",
    5: "{place}: {name} cannot rest here without a certain thing, and it has to do with {expertise}. What is "
    "it, who has it now, and why do the others come along?",
    6: "{place}: {name} needs an answer, a pardon or a proof that {expertise} has never given. What is it, "
    "and why can it only be had far from here?",
}

_REPEATS = (
    "{danger} again. What had they learned the first time, and why was this different?",
    "{danger}, a third time. Is it chance, or is something behind it?",
    "{danger} once more. Who can no longer bear it, and how does that show?",
    "Still {danger}. What habit or grim joke has grown up around it?",
)


def call(reason: int, place: str, name: str, expertise: str) -> str:
    return _CALLS[reason].format(place=place, name=name, expertise=expertise or "experience")


def encounter(danger: str, expertise: str, met_before: int, cover: Cover, blow: Blow) -> str:
    return " ".join(
        part for part in (_opening(danger, met_before), _help(expertise, cover), _cost(blow), _harm(blow)) if part
    )


def _opening(danger: str, met_before: int) -> str:
    if met_before:
        # The first two count the meetings, so only the others come round again.
        return _REPEATS[met_before - 1 if met_before < 3 else 2 + (met_before + 1) % 2].format(danger=danger)
    return STOCK[danger].question if danger in STOCK else f"{danger}: what form did it take?"


def _help(expertise: str, cover: Cover) -> str:
    if cover.uncovered:
        return f"{expertise} would have helped, and nobody had it."
    skills = dict.fromkeys(f"{each.adventurer}’s {each.broad or expertise}" for each in cover.helps)
    return f"How did {some_of(list(skills))} help?"


def _cost(blow: Blow) -> str:
    payers = [toll.name for toll in blow.tolls if toll.paid]
    if not payers:
        return ""
    what = "what was it" if blow.spent == 1 else "what were they"
    return f"{some_of(payers)} gave up {counted(blow.spent, 'Resource')}: {what}?"


def _harm(blow: Blow) -> str:
    if blow.dead:
        return f"How did {some_of(blow.dead)} die?"
    hurt = sorted((toll for toll in blow.tolls if toll.lost), key=lambda toll: -toll.lost)
    if not hurt:
        return "Nobody was hurt. How close was it?"
    if len(hurt) == 1:
        return f"How was {hurt[0].name} hurt?"
    return f"{some_of([toll.name for toll in hurt])} were hurt. What mark will {hurt[0].name} carry?"


def homecoming(place: str, living: list[str], lost: tuple[str, ...]) -> str:
    missing = f"Who has to be told about {listed(lost)}?" if lost else "What has changed while they were away?"
    return f"{place}: who is the first to see {some_of(living)} return? Did they get what they went for? {missing}"
