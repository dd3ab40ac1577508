"""The hero's seven aspects, the life of a Goal, the scene's aspects, and compels."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from campaigns.games.fate.rules.checks import check_fate_point, check_hero, present_scene, required
from campaigns.games.fate.rules.facts.hero import Compelled, Declared, GoalEnded, GoalSet, SheetChanged
from campaigns.games.fate.rules.facts.parts import Points
from campaigns.games.fate.rules.facts.scenes import AspectPlaced
from campaigns.games.fate.rules.state import MAX_ASPECTS, Aspect, Ending, Kind, State
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, same_name
from oracle.rules.state import Question

CONCEPT, TROUBLE, GOAL = 1, 2, 3
LINKS = (Kind.WORLD, Kind.PERSON, Kind.BACKSTORY)
_FREE = (Kind.OTHER, *LINKS, Kind.TROUBLE, Kind.GOAL, Kind.LONG_GOAL)
# The kinds that each of the seven may be.
SLOTS = {CONCEPT: (Kind.CONCEPT,), TROUBLE: (Kind.TROUBLE,), GOAL: (Kind.GOAL,), 4: LINKS, 5: LINKS, 6: _FREE, 7: _FREE}

_NEEDED = {
    CONCEPT: "A hero needs a High Concept: who they are, in a phrase.",
    TROUBLE: "A hero needs a Trouble: what pulls against their High Concept.",
    GOAL: "A hero needs a Goal: something concrete, with a yes or a no at the end of it.",
}


def is_blank(state: State, slot: int) -> bool:
    aspect = state.in_slot(slot)
    return aspect is None or bool(aspect.ended)


def goals_wanted(state: State) -> dict[int, Kind]:
    """The slots in which a Goal is asked for, with its kind: each that ended, or a blank one for a hero with none."""
    wanted = {each.slot: each.kind for each in state.aspects if each.ended}
    if wanted or not state.begun or any(each.kind is Kind.GOAL and each.is_goal for each in state.aspects):
        return wanted
    blank = (slot for slot, kinds in SLOTS.items() if Kind.GOAL in kinds and is_blank(state, slot))
    return dict.fromkeys(islice(blank, 1), Kind.GOAL)


def kinds_for(aspect: Aspect) -> tuple[Kind, ...]:
    """What a correction can make of it."""
    return tuple(dict.fromkeys((aspect.kind, *(() if aspect.severity else SLOTS.get(aspect.slot, ())))))


def describe_hero(state: State, kit: Kit, *, name: str, aspects: Mapping[int, tuple[Kind, str]]) -> Outcome[State]:
    """Before the first scene this writes all seven. Afterwards it only fills blanks."""
    if not state.begun:
        state = state.with_hero(name=required(name, "Give the hero a name.", "name"))
        state = state.without(*(each for each in state.aspects if each.slot))
    new = [_character_aspect(state, kit, slot, *aspects[slot]) for slot in SLOTS if aspects.get(slot, ("", ""))[1]]
    for aspect in new:
        check_distinct(state, aspect, f"aspect-{aspect.slot}")
        state = state.without(*(each for each in state.aspects if each.slot == aspect.slot)).put(aspect)
    if not state.begun:
        for slot, message in _NEEDED.items():
            if is_blank(state, slot):
                raise IllegalMove(message, f"aspect-{slot}")
        return Outcome(state, f"describing {name}")
    if not new:
        raise IllegalMove("Fill in at least one blank, or put this card away.")
    facts: list[Fact] = [GoalSet(each.number, each.text) for each in new if each.is_goal]
    if others := tuple(f"{each.label}, “{each.text}”" for each in new if not each.is_goal):
        facts.append(SheetChanged("A blank is filled", others))
    return Outcome(state, "the new aspect" if others else "the new Goal", tuple(facts))


def _character_aspect(state: State, kit: Kit, slot: int, kind: Kind, text: str) -> Aspect:
    if kind not in SLOTS[slot]:
        kinds = ", ".join(each.words for each in SLOTS[slot])
        raise IllegalMove(f"Aspect {slot} is one of these kinds: {kinds}.", f"aspect-{slot}")
    if not is_blank(state, slot):
        raise IllegalMove("An aspect that is written changes at a milestone, or by a correction.", f"aspect-{slot}")
    return Aspect(kit.take_number(), kind, text, slot)


def check_distinct(state: State, aspect: Aspect, field: str) -> None:
    if any(each.slot and each.slot != aspect.slot and same_name(each.text, aspect.text) for each in state.in_play):
        raise IllegalMove("The hero has this aspect already. Each of the seven says something else.", field)


def open_goal(state: State, number: int) -> Aspect:
    goal = state.aspect(number)
    if goal.severity:
        raise IllegalMove("An extreme consequence holds this place until a major milestone.")
    if not goal.is_goal or not state.begun:
        raise IllegalMove("Only a Goal that is in play can be achieved, failed or abandoned.")
    return goal


def end_goal(state: State, kit: Kit, *, number: int, ending: Ending) -> Outcome[State]:
    goal = open_goal(state, number)
    if state.roll and state.roll.attempt.aspect == number:
        raise IllegalMove("The open roll builds on this Goal. Commit it first.")
    return Outcome(state.put(replace(goal, ended=ending)), "ending the Goal", (GoalEnded(number, goal.text, ending),))


def place(state: State, aspect: Aspect, field: str = "") -> State:
    """Adds an aspect that is not one of the hero's own."""
    if sum(not each.is_heros for each in state.aspects) >= MAX_ASPECTS:
        raise IllegalMove(f"A scene holds at most {MAX_ASPECTS} aspects. Remove one that no longer matters.", field)
    return state.put(aspect)


def add_situation(state: State, kit: Kit, *, text: str, foe_free: int = 0) -> Outcome[State]:
    present_scene(state)
    required(text, "Say what is true of the scene, in a phrase.", "text")
    aspect = Aspect(kit.take_number(), Kind.SITUATION, text, foe_free=foe_free)
    return Outcome(place(state, aspect, "text"), "the new aspect", (AspectPlaced(text, 0, foe_free),))


def modifier_on_offer(state: State) -> Question:
    present_scene(state)
    offer = state.oracle.offer
    if offer is None or offer.number == state.aspect_made:
        raise IllegalMove("An answer’s plus or minus becomes an aspect once, in the scene in which it was rolled.")
    return offer


def explain_modifier(state: State, kit: Kit, *, text: str) -> Outcome[State]:
    """The free invoke is the hero's for a plus, and the opposition's for a minus."""
    offer = modifier_on_offer(state)
    assert offer.answer is not None
    required(text, "Say what is true of the scene, in a phrase.", "text")
    good = offer.answer.modifier > 0
    aspect = Aspect(kit.take_number(), Kind.SITUATION, text, free=int(good), foe_free=int(not good))
    fact = AspectPlaced(text, aspect.free, aspect.foe_free, offer.answer.shown)
    return Outcome(replace(place(state, aspect, "text"), aspect_made=offer.number), "the new aspect", (fact,))


def compel_on_offer(state: State, question: int = 0) -> Question:
    """That answer's, or else the newest."""
    check_hero(state)
    if state.house_rules.no_compels:
        raise IllegalMove("By your house rule the oracle offers no compels.")
    offers = [each for each in state.compels if question in (0, each.number)]
    if not offers:
        raise IllegalMove("The oracle offers one compel for each answer with a minus, and none is on offer.")
    return offers[-1]


def _answered(state: State, question: int) -> State:
    offer = compel_on_offer(state, question)
    earlier = (each for each in state.compels_answered if state.oracle.question(each))
    return replace(state, compels_answered=(*earlier, offer.number))


def of_hero(state: State) -> list[Aspect]:
    return sorted((each for each in state.in_play if each.is_heros), key=lambda each: each.slot or len(SLOTS) + 1)


def _compelled(state: State, number: int, *, accepted: bool, by_oracle: bool) -> Outcome[State]:
    aspect = next((each for each in of_hero(state) if each.number == number), None)
    if aspect is None:
        raise IllegalMove("Choose which of the hero’s aspects is compelled.", "aspect")
    after = state.gaining(1 if accepted else -1)
    fact = Compelled(aspect.text, accepted, by_oracle, Points(state.hero.fate_points, after.hero.fate_points))
    return Outcome(after, "the compel", (fact,))


def compel(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    """The player's own, at any time."""
    check_hero(state)
    return _compelled(state, number, accepted=True, by_oracle=False)


def answer_compel(state: State, kit: Kit, *, number: int, accepted: bool, question: int = 0) -> Outcome[State]:
    state = _answered(state, question)
    if not accepted:
        check_fate_point(state, "Refusing a compel")
    return _compelled(state, number, accepted=accepted, by_oracle=True)


def dismiss_compel(state: State, kit: Kit, *, question: int = 0) -> Outcome[State]:
    """It doesn't fit, which costs nothing."""
    return Outcome(_answered(state, question), "dismissing the compel")


def declare(state: State, kit: Kit, *, text: str) -> Outcome[State]:
    check_hero(state)
    check_fate_point(state, "Declaring a story detail")
    required(text, "Say what turns out to be true.", "text")
    after = state.gaining(-1)
    return Outcome(after, "the story detail", (Declared(text, Points(state.hero.fate_points, after.hero.fate_points)),))
