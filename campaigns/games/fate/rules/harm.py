"""Absorbing a hit with stress and consequences, or being taken out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from campaigns.common.wording import listed
from campaigns.games.fate.rules import conflicts
from campaigns.games.fate.rules.checks import required
from campaigns.games.fate.rules.facts.actions import TAKEN_OUT, Absorbed, FoeMoved
from campaigns.games.fate.rules.facts.hero import GoalEnded
from campaigns.games.fate.rules.facts.parts import Labelled
from campaigns.games.fate.rules.state import Aspect, Ending, Hit, Kind, Severity, State, Track
from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome

STRESS_BOXES = 4


def _hardening(state: State, track: Track) -> int:
    ratings = (skill.rating for skill in state.skills if skill.hardens is track)
    return max(ratings, default=0) if state.house_rules.more_stress else 0


def box_count(state: State, track: Track) -> int:
    rating = _hardening(state, track)
    return STRESS_BOXES + (rating >= 1) + (rating >= 3)


def hero_slots(state: State, track: Track | None = None) -> list[Severity]:
    """The hero's consequence slots short of the extreme: all of them, or those open to a hit on `track`."""
    further = [Severity(each.value) for each in Track if track in (each, None) and _hardening(state, each) >= 5]
    return [Severity.MILD, *further, Severity.MODERATE, Severity.SEVERE]


def waiting_hit(state: State) -> Hit:
    if state.hit is None:
        raise IllegalMove("No hit is waiting to be absorbed.")
    return state.hit


@dataclass(frozen=True)
class Means:
    """What the one who is hit has free."""

    name: str
    boxes: list[int]
    slots: list[Severity]


def means(state: State) -> Means:
    hit = waiting_hit(state)
    taken = {each.severity for each in state.aspects if each.kind is Kind.CONSEQUENCE and each.foe == hit.foe}
    if hit.foe:
        foe = state.foe(hit.foe)
        name, count, stress, slots = foe.name, foe.boxes, foe.stress, list(foe.slots)
    else:
        hero = state.hero
        name, count, stress = hero.name, box_count(state, hit.track), hero.stress
        slots = hero_slots(state, hit.track) + ([Severity.EXTREME] if not hero.extreme_taken else [])
    boxes = [box for box in range(1, count + 1) if box not in stress.on(hit.track)]
    return Means(name, boxes, [slot for slot in slots if slot not in taken])


@dataclass(frozen=True)
class Way:
    box: int
    slots: tuple[Severity, ...]

    @property
    def parts(self) -> list[int]:
        return ([self.box] if self.box else []) + [slot.shifts for slot in self.slots]


def ways(state: State) -> list[Way]:
    """The legal ways that have no part to spare, the lightest first."""
    shifts, free = waiting_hit(state).shifts, means(state)
    subsets = [slots for size in range(len(free.slots) + 1) for slots in combinations(free.slots, size)]
    every = (Way(box, slots) for slots in subsets for box in (0, *free.boxes))
    lean = [way for way in every if shifts <= sum(way.parts) < shifts + min(way.parts)]
    return sorted(lean, key=lambda way: (Severity.EXTREME in way.slots, sum(way.parts) - way.box, way.box))


def replaceable(state: State) -> list[Aspect]:
    return [each for each in state.in_play if each.slot and each.kind is not Kind.CONCEPT]


def _check_way(state: State, boxes: Collection[int], slots: Collection[Severity]) -> None:
    shifts, free = waiting_hit(state).shifts, means(state)
    if len(boxes) > 1:
        raise IllegalMove("One hit is absorbed by at most one stress box. Consequences have to take the rest.", "way")
    if unfree := [f"box {box}" for box in boxes if box not in free.boxes] + [
        s.words for s in slots if s not in free.slots
    ]:
        raise IllegalMove(f"{free.name} has no free {listed(unfree, 'or')} slot for this hit.", "way")
    if (absorbed := sum(boxes) + sum(slot.shifts for slot in slots)) < shifts:
        raise IllegalMove(f"That absorbs {absorbed} of {shifts} shifts. Absorb them all, or be taken out.", "way")


def absorb(
    state: State, kit: Kit, *, boxes: Collection[int], consequences: Mapping[Severity, str], replaces: int = 0
) -> Outcome[State]:
    hit, name = waiting_hit(state), means(state).name
    _check_way(state, boxes, consequences)
    box, replaced = sum(boxes), ""
    given_up: tuple[Fact, ...] = ()
    if box and hit.foe:
        foe = state.foe(hit.foe)
        state = state.put(replace(foe, stress=foe.stress.tick(hit.track, box)))
    elif box:
        state = state.with_hero(stress=state.hero.stress.tick(hit.track, box))
    for severity, text in consequences.items():
        required(text, f"A consequence is an aspect: name the {severity.words} one.", f"text-{severity}")
        # Whoever dealt it can invoke it once for free.
        wound = Aspect(
            kit.take_number(), Kind.CONSEQUENCE, text, 0, hit.foe, int(bool(hit.foe)), int(not hit.foe), severity
        )
        if severity is Severity.EXTREME:
            old = next((each for each in replaceable(state) if each.number == replaces), None)
            if old is None:
                raise IllegalMove("An extreme consequence replaces an aspect other than the High Concept.", "replaces")
            state, replaced = state.without(old).with_hero(extreme_taken=True), old.text
            given_up = (GoalEnded(old.number, old.text, Ending.ABANDONED),) if old.is_goal else ()
            wound = replace(wound, kind=old.kind, slot=old.slot)
        state = state.put(wound)
    if state.conflict and not hit.foe:
        taken = state.conflict.consequences_taken + len(consequences)
        state = replace(state, conflict=replace(state.conflict, consequences_taken=taken))
    named = tuple(Labelled(severity.words, text) for severity, text in consequences.items())
    fact = Absorbed(name, hit.shifts, hit.track, box, named, replaced)
    return Outcome(replace(state, hit=None), "absorbing the hit", (fact, *given_up))


def take_out(state: State, kit: Kit) -> Outcome[State]:
    hit = waiting_hit(state)
    state = replace(state, hit=None)
    if not hit.foe:
        after, facts = conflicts.close(state, "taken_out")
        return Outcome(after, "being taken out", facts)
    foe = state.foe(hit.foe)
    after, facts = conflicts.remove(state, foe)
    return Outcome(
        after, f"taking out {foe.name}", (FoeMoved(foe.name, f"{TAKEN_OUT} by a hit of {hit.shifts}"), *facts)
    )
