"""The player's last word on the sheet. Once play has begun, each use is logged."""

from dataclasses import replace

from campaigns.games.fate.rules import aspects, foes, skills
from campaigns.games.fate.rules.checks import check_hero, present_scene, required
from campaigns.games.fate.rules.skills import Ratings
from campaigns.games.fate.rules.state import Aspect, Contest, Foe, Hero, Kind, Scene, State, Stress, Stunt, Track
from campaigns.play.rules.changes import Corrected, changes
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome

Differences = list[tuple[str, object, object]]


def _corrected(state: State, subject: str, differences: Differences) -> Outcome[State]:
    fact = Corrected(subject, changes(differences))
    return Outcome(state, f"correcting {subject}", (fact,) if state.begun else ())


def _fields(old: object, new: object, **labels: str) -> Differences:
    return [(label, getattr(old, name), getattr(new, name)) for name, label in labels.items()]


def _stress(old: Stress, new: Stress) -> Differences:
    def ticked(stress: Stress, track: Track) -> str:
        return ", ".join(map(str, stress.on(track))) or "none"

    return [(f"{track} boxes ticked", ticked(old, track), ticked(new, track)) for track in Track]


def check_begun(state: State) -> None:
    check_hero(state)
    if not state.begun:
        raise IllegalMove("Until the first scene the sheet is still being made. Corrections begin after that.")


def correct_hero(state: State, kit: Kit, *, hero: Hero, ratings: Ratings) -> Outcome[State]:
    check_begun(state)
    required(hero.name, "Give the hero a name.", "name")
    after = skills.with_ratings(replace(state, hero=hero), ratings)
    labels = {"name": "name", "fate_points": "fate points", "refresh": "refresh", "skill_points": "skill points"}
    differences = _fields(state.hero, hero, **labels, cap="skill cap") + _stress(state.hero.stress, hero.stress)
    differences += [(old.name, old.rating, new.rating) for old, new in zip(state.skills, after.skills, strict=True)]
    # A pyramid that was corrected past its shape has no blanks left to fill.
    held = skills.ranks(after)
    full = held.total() >= sum(skills.PYRAMID.values()) or any(held[at] > skills.PYRAMID.get(at, 0) for at in held)
    return _corrected(after.with_hero(pyramid_full=full), state.hero.name, differences)


def correct_aspect(
    state: State, kit: Kit, *, number: int, text: str, free: int, foe_free: int, kind: Kind | None = None
) -> Outcome[State]:
    check_begun(state)
    old = state.aspect(number)
    required(text, "An aspect needs its words.", "text")
    new = replace(old, kind=kind or old.kind, text=text, free=free, foe_free=foe_free)
    if new.kind not in aspects.kinds_for(old):
        raise IllegalMove(f"An aspect in this place cannot be a {new.kind.words}.", "kind")
    if new.slot:
        aspects.check_distinct(state, new, "text")
    differences: Differences = [("its words", f"“{old.text}”", f"“{text}”"), ("its kind", old.label, new.label)]
    differences += _fields(old, new, free="your free invokes", foe_free="the opposition’s free invokes")
    return _corrected(state.put(new), f"“{old.text}”", differences)


def check_removable(state: State, aspect: Aspect) -> None:
    if aspect.slot in (aspects.CONCEPT, aspects.TROUBLE) or (aspect.slot == aspects.GOAL and aspect.is_goal):
        raise IllegalMove(f"A hero always has a {aspect.kind.words}. It can be reworded, but not removed.")
    if state.roll and state.roll.attempt.aspect == aspect.number:
        raise IllegalMove("The open roll is about this aspect. Commit it first.")


def remove_aspect(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    check_begun(state)
    aspect = state.aspect(number)
    check_removable(state, aspect)
    if aspect.foe:
        foe = state.foe(aspect.foe)
        state = state.put(replace(foe, shed=(*foe.shed, number)))
    return _corrected(state.without(aspect), f"“{aspect.text}”", [("the aspect", "in play", "gone")])


def correct_stunt(state: State, kit: Kit, *, stunt: Stunt) -> Outcome[State]:
    old = state.stunt(stunt.number)
    skills.check_stunt(state.stunts, stunt)
    return _corrected(state.put(stunt), old.name, _fields(old, stunt, name="name", text="effect", bonus="bonus"))


def remove_stunt(state: State, kit: Kit, *, number: int) -> Outcome[State]:
    stunt = state.stunt(number)
    after = skills.without_stunt(state, stunt)
    differences: Differences = [("the stunt", "held", "gone"), ("refresh", state.hero.refresh, after.hero.refresh)]
    return _corrected(after, stunt.name, differences)


def correct_foe(state: State, kit: Kit, *, foe: Foe, aspect: str = "") -> Outcome[State]:
    """`aspect` is one that the foe gains."""
    old = state.foe(foe.number)
    foes.check_name(state, foe)
    if any(box > foe.boxes for box in (*foe.stress.physical, *foe.stress.mental)):
        raise IllegalMove(f"A box that is ticked has to be one of the {foe.boxes} that this foe has.", "boxes")
    differences = _fields(old, foe, name="name", boxes="stress boxes") + _stress(old.stress, foe.stress)
    if aspect:
        state = aspects.place(state, Aspect(kit.take_number(), Kind.OTHER, aspect, foe=foe.number), "aspect")
        differences.append(("an aspect", "none", f"“{aspect}”"))
    return _corrected(state.put(foe), old.name, [*differences, ("strength", foes.summary(old), foes.summary(foe))])


def correct_scene(state: State, kit: Kit, *, scene: Scene, contest: Contest | None = None) -> Outcome[State]:
    old = present_scene(state)
    differences: Differences = [("its title", f"“{old.title}”", f"“{scene.title}”")]
    differences += _fields(old, scene, foe_fate_points="the opposition’s fate points", owed="fate points owed")
    if state.contest and contest:
        differences += _fields(
            state.contest, contest, victories="your victories", rival_victories="the rival’s victories"
        )
        state = replace(state, contest=contest)
    return _corrected(replace(state, scene=scene), f"scene {old.ordinal}", differences)
