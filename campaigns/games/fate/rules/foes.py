"""Nameless foes, mobs and named foes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.common.folding import fold
from campaigns.common.wording import signed
from campaigns.games.fate.rules import aspects
from campaigns.games.fate.rules.checks import required
from campaigns.games.fate.rules.ladder import rung
from campaigns.games.fate.rules.state import (
    MAX_FOES,
    MAX_MOB,
    Aspect,
    Foe,
    FoeSkill,
    Kind,
    Severity,
    State,
    Stress,
    Track,
)
from campaigns.play.rules.moves import IllegalMove, Kit

# The stress boxes of a nameless foe, by its rating.
NAMELESS = {1: 0, 2: 1, 3: 2}
NAMED_SLOTS = (Severity.MILD, Severity.MODERATE, Severity.SEVERE)


@dataclass(frozen=True)
class FoeSheet:
    """A foe before it has entered the scene. Its number is given then."""

    foe: Foe
    aspects: Sequence[str] = ()
    # What one who has been met before left with: their aspects and their consequences.
    carried: Sequence[Aspect] = ()
    # Whether the journal says that they are back, which would give away a private meeting.
    returns: bool = False


def nameless(name: str, rating: int, count: int = 1) -> FoeSheet:
    if rating not in NAMELESS:
        raise IllegalMove("A nameless foe is Average, Fair or Good. Anyone better deserves a name.", "preset")
    if not 1 <= count <= MAX_MOB:
        raise IllegalMove(f"A mob has from 1 to {MAX_MOB} members.", "count")
    return FoeSheet(Foe(0, name, False, rating, count, boxes=NAMELESS[rating]))


def named(
    name: str, skills: Sequence[FoeSkill], boxes: int, slots: Sequence[Severity], traits: Sequence[str]
) -> FoeSheet:
    ordered = tuple(slot for slot in NAMED_SLOTS if slot in slots)
    return FoeSheet(Foe(0, name, True, skills=tuple(skills), boxes=boxes, slots=ordered), traits)


def as_they_left(foe: Foe, borne: Sequence[Aspect]) -> FoeSheet:
    """`borne` has every aspect that the foe had at their last meeting."""
    carried = [each for each in borne if each.number not in foe.shed]
    return FoeSheet(replace(foe, number=0, stress=Stress(), shed=()), carried=carried)


def check_name(state: State, foe: Foe) -> None:
    required(foe.name, "Say what to call this foe, such as “Dock thugs”.", "name")
    for each in state.foes:
        if fold(each.name) == fold(foe.name) and each.number != foe.number:
            raise IllegalMove(f"{each.name} is in the scene already. Choose a name that tells them apart.", "name")
    if foe.named and fold(foe.name) == fold(state.hero.name):
        raise IllegalMove(f"{state.hero.name} is the hero. Choose a name that tells them apart.", "name")


def enter(state: State, kit: Kit, sheet: FoeSheet) -> tuple[State, Foe]:
    if len(state.foes) >= MAX_FOES:
        raise IllegalMove(f"A scene holds at most {MAX_FOES} foes. Gather the lesser ones into a mob.")
    # Numbered before the foe, which is how a concession tells old consequences from new ones.
    carried = [replace(each, number=kit.take_number()) for each in sheet.carried]
    foe = replace(sheet.foe, number=kit.take_number())
    check_name(state, foe)
    state = state.put(foe)
    for each in carried:
        state = aspects.place(state, replace(each, foe=foe.number), "name")
    for text in sheet.aspects:
        state = aspects.place(state, Aspect(kit.take_number(), Kind.OTHER, text, foe=foe.number))
    return state, foe


def skills_of(foe: Foe) -> tuple[FoeSkill, ...]:
    """What the foe can roll with. A mob adds 1 for each helper."""
    if foe.named:
        return (*foe.skills, FoeSkill("any other skill", 0))
    return (FoeSkill(f"a mob of {foe.count}" if foe.count > 1 else "", foe.rating + foe.count - 1),)


def summary(foe: Foe) -> str:
    if foe.named:
        return ", ".join(f"{skill.name} {signed(skill.rating)}" for skill in foe.skills) or "No rated skills"
    if foe.count == 1:
        return rung(foe.rating)
    return f"{foe.count} at {rung(foe.rating)}, together {signed(skills_of(foe)[0].rating)}"


@dataclass(frozen=True)
class Struck:
    # None if nobody is left standing.
    foe: Foe | None
    dropped: int
    box: int


def strike_nameless(foe: Foe, shifts: int) -> Struck:
    """A member who cannot absorb the hit drops, and what that did not take spills to the next."""
    count, stress, box = foe.count, foe.stress, 0
    while shifts and count:
        free = [each for each in range(1, foe.boxes + 1) if each not in stress.physical]
        if box := min((each for each in free if each >= shifts), default=0):
            stress = stress.tick(Track.PHYSICAL, box)
            break
        shifts -= max(free, default=0) + 1
        count, stress = count - 1, Stress()
    return Struck(replace(foe, count=count, stress=stress) if count else None, foe.count - count, box)
