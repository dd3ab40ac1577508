"""How the hero changes and grows."""

from dataclasses import replace

from campaigns.common.wording import counted
from campaigns.games.fate.rules import aspects, scenes, skills
from campaigns.games.fate.rules.checks import check_between_scenes, required
from campaigns.games.fate.rules.facts.hero import MilestoneReached, SheetChanged
from campaigns.games.fate.rules.ladder import rung
from campaigns.games.fate.rules.skills import Ratings
from campaigns.games.fate.rules.state import GOALS, Aspect, Kind, Milestone, MilestoneKind, Severity, State, Stunt
from campaigns.play.rules.changes import check_changed
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome


def check_reachable(state: State) -> None:
    check_between_scenes(state)
    if not state.begun:
        raise IllegalMove("A milestone follows play. Until the first scene, change the sheet freely.")


def reach(state: State, kit: Kit, *, kind: MilestoneKind) -> Outcome[State]:
    check_reachable(state)
    hero, gains = state.hero, ["One small change to the sheet."]
    if kind is not MilestoneKind.MINOR:
        state = state.with_hero(skill_points=hero.skill_points + 1)
        gains.append("A skill point.")
    milestone = Milestone(kind)
    if kind is MilestoneKind.MAJOR:
        scars = [_ordinary(each) for each in state.aspects if each.severity is Severity.EXTREME]
        state = state.put(*scars).with_hero(refresh=hero.refresh + 1, extreme_taken=False)
        gains.append(f"Refresh goes from {hero.refresh} to {state.hero.refresh}.")
        milestone = Milestone(kind, concept_left=True, scars=tuple(each.number for each in scars))
    state = replace(state, milestone=milestone)
    return Outcome(state, f"the {kind} milestone", (MilestoneReached(kind, hero.name, tuple(gains)),))


def _ordinary(extreme: Aspect) -> Aspect:
    return replace(extreme, severity=None, kind=Kind.OTHER if extreme.kind in GOALS else extreme.kind)


def present(state: State) -> Milestone:
    if state.milestone is None:
        raise IllegalMove("That change is made at a milestone, between scenes.")
    return state.milestone


def check_change_left(state: State) -> None:
    if not present(state).change_left:
        raise IllegalMove("A milestone allows one small change, and this one’s is made.")


def _changed(state: State, what: str) -> Outcome[State]:
    check_change_left(state)
    state = replace(state, milestone=replace(present(state), change_left=False))
    return Outcome(state, "the milestone’s change", (SheetChanged("At the milestone", (what,)),))


def check_pyramid_full(state: State) -> None:
    if not state.hero.pyramid_full:
        raise IllegalMove("Fill the pyramid’s empty places first. That costs nothing.")


def swap_skills(state: State, kit: Kit, *, one: int, other: int) -> Outcome[State]:
    """Swapping an Average skill with an unrated one replaces it."""
    check_pyramid_full(state)
    low, high = sorted((state.skill(one), state.skill(other)), key=lambda skill: skill.rating)
    if low.rating == high.rating:
        raise IllegalMove(f"Both are {rung(low.rating)}, so that would change nothing.", "other")
    if not low.rating and high.rating > 1:
        raise IllegalMove(f"An unrated skill can replace only an Average one, and {high.name} is higher.", "other")
    after = state.put(replace(low, rating=high.rating), replace(high, rating=low.rating))
    return _changed(after, ", ".join(skills.rating_changes(state, after)))


def change_stunt(state: State, kit: Kit, *, stunt: Stunt) -> Outcome[State]:
    old = state.stunt(stunt.number)
    skills.check_stunt(state.stunts, stunt)
    check_changed(stunt != old)
    what = "works differently now" if stunt.name == old.name else f"gives way to {stunt.name}"
    return _changed(state.put(stunt), f"the stunt {old.name} {what}")


def buy_stunt(state: State, kit: Kit, *, name: str, text: str, bonus: int) -> Outcome[State]:
    after = skills.with_stunt(state, Stunt(kit.take_number(), name, text, bonus))
    return _changed(after, f"the stunt {name}, leaving a refresh of {after.hero.refresh}")


# The consequences whose recovery each kind of milestone starts.
_MENDS = {
    MilestoneKind.MINOR: (Severity.MODERATE,),
    MilestoneKind.SIGNIFICANT: (Severity.MODERATE, Severity.SEVERE),
    MilestoneKind.MAJOR: (Severity.MODERATE, Severity.SEVERE),
}


def mendable(state: State) -> list[Aspect]:
    """What the milestone renames besides its small change, since it is healing."""
    milestone = present(state)
    return [
        each
        for each in aspects.of_hero(state)
        if each.number in milestone.scars or (each.severity in _MENDS[milestone.kind] and not each.clears_after)
    ]


def check_renamable(state: State, aspect: Aspect) -> None:
    if aspect in mendable(state):
        return
    if not aspect.slot:
        raise IllegalMove(
            "A milestone renames one of the hero’s seven aspects, or an untreated consequence: a moderate one at "
            "any, and a severe one at a significant or major one.",
            "aspect",
        )
    if aspect.severity:
        raise IllegalMove("An extreme consequence stays as it is until a major milestone.", "aspect")
    if aspect.kind is not Kind.CONCEPT:
        check_change_left(state)
    elif not present(state).concept_left:
        raise IllegalMove("The High Concept is renamed only at a major milestone, and once.", "aspect")


def rename_aspect(state: State, kit: Kit, *, number: int, text: str) -> Outcome[State]:
    old, milestone = state.aspect(number), present(state)
    check_renamable(state, old)
    new = replace(old, text=required(text, "Say what the aspect becomes.", "text"))
    check_changed(new != old, "text")
    if not old.slot:
        after, line = scenes.start_recovery(state, old, text)
        return Outcome(after, "starting the recovery", (SheetChanged("At the milestone", (line,)),))
    aspects.check_distinct(state, new, "text")
    what = f"“{old.text}” becomes “{text}”"
    if number in milestone.scars:
        milestone, label = replace(milestone, scars=tuple(n for n in milestone.scars if n != number)), "the renaming"
    elif old.kind is Kind.CONCEPT:
        milestone, label = replace(milestone, concept_left=False), "the new High Concept"
    else:
        return _changed(state.put(new), what)
    return Outcome(replace(state.put(new), milestone=milestone), label, (SheetChanged("At the milestone", (what,)),))


def check_can_raise(state: State) -> None:
    if present(state).kind is MilestoneKind.MINOR:
        raise IllegalMove("Skill points are spent at a significant or major milestone.")
    check_pyramid_full(state)
    if not state.hero.skill_points:
        raise IllegalMove("There is no skill point to spend.")


def price(state: State, ratings: Ratings) -> int:
    return sum(ratings.values()) - sum(skill.rating for skill in state.skills)


def raised(state: State, ratings: Ratings) -> State:
    """Saved points are spent together, since the steps between two legal sheets need not be legal."""
    check_can_raise(state)
    hero, after = state.hero, skills.with_ratings(state, ratings)
    for old, new in zip(state.skills, after.skills, strict=True):
        if new.rating < old.rating:
            raise IllegalMove(f"A skill point only raises. {old.name} stays at least {rung(old.rating)}.", "pyramid")
        if new.rating > max(hero.cap, old.rating) and present(state).kind is not MilestoneKind.MAJOR:
            raise IllegalMove(f"The cap is {rung(hero.cap)}, and only a major milestone passes it.", "pyramid")
    cost = price(state, ratings)
    if not cost:
        raise IllegalMove("Choose a skill to raise, or put this card away to save the points.", "pyramid")
    if cost > hero.skill_points:
        raise IllegalMove(f"You have {counted(hero.skill_points, 'skill point')} to spend; that is {cost}.", "pyramid")
    skills.check_columns(after, "pyramid")
    return after.with_hero(skill_points=hero.skill_points - cost, cap=max(hero.cap, *skills.ranks(after)))


def raise_skills(state: State, kit: Kit, *, ratings: Ratings) -> Outcome[State]:
    after = raised(state, ratings)
    return Outcome(after, "raising skills", (SheetChanged("At the milestone", skills.rating_changes(state, after)),))


def finish(state: State, kit: Kit) -> Outcome[State]:
    present(state)
    return Outcome(replace(state, milestone=None), "finishing the milestone")
