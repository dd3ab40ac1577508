"""The skill list, the pyramid, and stunts with their price in refresh."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaigns.common.folding import fold
from campaigns.common.wording import counted, signed
from campaigns.games.fate.rules.checks import check_hero, required
from campaigns.games.fate.rules.facts.hero import SheetChanged
from campaigns.games.fate.rules.ladder import rung
from campaigns.games.fate.rules.state import MAX_SKILLS, MAX_STUNTS, FoeSkill, HouseRules, Skill, State, Stunt, Track
from campaigns.play.rules.changes import check_changed
from campaigns.play.rules.moves import IllegalMove, Kit, Numbers, Outcome, same_name
from oracle.rules.state import OracleState

DEFAULT_SKILLS = (
    *("Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight", "Investigate"),
    *("Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot", "Stealth", "Will"),
)
# To attack with, and to defend with.
_USUAL = {Track.PHYSICAL: (("Fight", "Shoot"), ("Athletics", "Fight")), Track.MENTAL: (("Provoke",), ("Will",))}
# How many skills a new hero has at each rating.
PYRAMID = {5: 1, 4: 2, 3: 3, 2: 4, 1: 5}
FREE_STUNTS = 5
LEAST_REFRESH = 1

# By the skill's number. A skill that is left out is unrated.
Ratings = Mapping[int, int]


def first_state(house_rules: HouseRules, oracle: OracleState, take_number: Numbers) -> State:
    hardens = {"Physique": Track.PHYSICAL, "Will": Track.MENTAL}
    skills = tuple(Skill(take_number(), name, hardens=hardens.get(name)) for name in DEFAULT_SKILLS)
    return State(house_rules, skills, oracle=oracle)


def by_default_name(state: State) -> dict[str, Skill]:
    """By position, since the player may have renamed them."""
    return dict(zip(DEFAULT_SKILLS, state.skills, strict=False))


def to_attack(state: State, track: Track) -> Skill:
    """The one that the hero last attacked with in this conflict, or else the best of the usual ones."""
    if state.conflict and state.conflict.attack_skill:
        return state.skill(state.conflict.attack_skill)
    return _best(state, _USUAL[track][False])


def to_defend(state: State, track: Track, attack: str) -> Skill:
    """`attack` is the name of the attacker's skill. A shot cannot be parried."""
    shoot = by_default_name(state).get("Shoot")
    is_shot = same_name(attack, "Shoot") or (shoot is not None and same_name(attack, shoot.name))
    return _best(state, _USUAL[track][True][: 1 if is_shot else None])


def _best(state: State, names: Sequence[str]) -> Skill:
    """The first wins a tie."""
    known = by_default_name(state)
    return max([known[name] for name in names if name in known] or state.skills, key=lambda skill: skill.rating)


def stunts_naming(state: State, stunts: Sequence[Stunt], skill: str) -> list[Stunt]:
    """Those that have the skill's name as a word, or the name that it had before the player renamed it."""
    names = {skill, *(usual for usual, each in by_default_name(state).items() if each.name == skill)}
    # Scripts that put no spaces between words have no boundary to look for.
    word = re.compile("|".join(rf"(?<![a-z]){re.escape(fold(name))}(?![a-z])" for name in names))
    return [each for each in stunts if word.search(fold(f"{each.name}. {each.text}"))]


def foes_likeliest(state: State, rated: Sequence[FoeSkill], track: Track, *, defending: bool) -> FoeSkill:
    """A foe's skill for this: a usual one, or else their best that is on no list, such as Claws; or else none."""
    known = by_default_name(state)

    def called(*names: str) -> list[FoeSkill]:
        spellings = {each.casefold() for name in names for each in (name, known[name].name if name in known else name)}
        return [skill for skill in rated if skill.name.casefold() in spellings]

    names = _USUAL[track][defending]
    # Any attack can be dodged, so the first defence comes before a better one.
    usual = (defending and called(names[0])) or called(*names)
    listed = called(*DEFAULT_SKILLS)
    own = [skill for skill in rated if skill not in listed]
    unrated = FoeSkill(known[names[0]].name if names[0] in known else names[0], 0)
    return max(usual or own, key=lambda skill: skill.rating, default=unrated)


def with_ratings(state: State, ratings: Ratings) -> State:
    for number in ratings:
        state.skill(number)
    return state.put(*(replace(skill, rating=ratings.get(skill.number, 0)) for skill in state.skills))


def rating_changes(before: State, after: State) -> tuple[str, ...]:
    pairs = zip(before.skills, after.skills, strict=True)
    return tuple(f"{new.name} from {signed(old.rating)} to {signed(new.rating)}" for old, new in pairs if old != new)


def ranks(state: State) -> Counter[int]:
    return Counter(skill.rating for skill in state.skills if skill.rating)


def check_pyramid_open(state: State) -> None:
    check_hero(state)
    if state.begun and state.hero.pyramid_full:
        raise IllegalMove("The pyramid is full. Skills change at a milestone now, or by a correction.")


def fill_pyramid(state: State, kit: Kit, *, ratings: Ratings) -> Outcome[State]:
    """Places may be left empty, and filled in play."""
    check_pyramid_open(state)
    after = with_ratings(state, ratings)
    for old, new in zip(state.skills, after.skills, strict=True):
        if state.begun and old.rating and new.rating != old.rating:
            raise IllegalMove(f"{old.name} is {rung(old.rating)} already, and moves only at a milestone.", "pyramid")
    for rating, count in ranks(after).items():
        if count > (room := PYRAMID.get(rating, 0)):
            message = (
                f"The pyramid has {counted(room, 'place')} at {rung(rating)}, and that is {counted(count, 'skill')}."
            )
            raise IllegalMove(message, "pyramid")
    changed = rating_changes(state, after)
    if state.begun and not changed:
        raise IllegalMove("Put a skill in at least one empty place, or put this card away.", "pyramid")
    facts = (SheetChanged("A blank is filled", changed),) if state.begun else ()
    return Outcome(after.with_hero(pyramid_full=ranks(after) == Counter(PYRAMID)), "placing the skills", facts)


def check_columns(state: State, field: str) -> None:
    count = ranks(state)
    for rating in sorted(count):
        if rating > 1 and count[rating] > count[rating - 1]:
            raise IllegalMove(
                f"No rank may hold more skills than the one below it. That would leave {count[rating]} at "
                f"{rung(rating)} over {count[rating - 1]} at {rung(rating - 1)}.",
                field,
            )


def rename_skills(state: State, kit: Kit, *, names: Mapping[int, str], added: str = "") -> Outcome[State]:
    """Fits the list to the setting. Ratings stay as they are."""
    skills = [replace(skill, name=names.get(skill.number, skill.name)) for skill in state.skills]
    changed = [f"{old.name} is now {new.name}" for old, new in zip(state.skills, skills, strict=True) if old != new]
    fields = [f"name-{skill.number}" for skill in skills]
    if added:
        if len(skills) >= MAX_SKILLS:
            raise IllegalMove(f"The list holds at most {MAX_SKILLS} skills. Rename one that you don’t use.", "added")
        skills, fields = [*skills, Skill(kit.take_number(), added)], [*fields, "added"]
        changed.append(f"{added} is added")
    for at, (skill, field) in enumerate(zip(skills, fields, strict=True)):
        required(skill.name, "A skill needs a name.", field)
        if any(same_name(skill.name, other.name) for other in skills[:at]):
            raise IllegalMove(f"{skill.name} is on the list twice. Each skill needs a name of its own.", field)
    check_changed(changed)
    return Outcome(
        state.put(*skills), "the change to the skill list", (SheetChanged("The skill list", tuple(changed)),)
    )


def stunt_price(state: State) -> int:
    """What the next stunt costs in refresh."""
    return int(len(state.stunts) >= FREE_STUNTS)


def check_stunt(stunts: Sequence[Stunt], stunt: Stunt) -> None:
    required(stunt.name, "Give the stunt a name.", "name")
    if any(same_name(each.name, stunt.name) and each.number != stunt.number for each in stunts):
        raise IllegalMove(f"The hero has a stunt called {stunt.name} already.", "name")


def check_affords_stunt(state: State) -> None:
    if state.hero.refresh - stunt_price(state) < LEAST_REFRESH:
        raise IllegalMove(f"Each stunt past the fifth costs 1 refresh, and refresh cannot fall below {LEAST_REFRESH}.")
    if len(state.stunts) >= MAX_STUNTS:
        raise IllegalMove(f"A sheet holds at most {MAX_STUNTS} stunts.")


def with_stunt(state: State, stunt: Stunt) -> State:
    check_affords_stunt(state)
    check_stunt(state.stunts, stunt)
    return _with_refresh(state.put(stunt), state.hero.refresh - stunt_price(state))


def without_stunt(state: State, stunt: Stunt) -> State:
    left = state.without(stunt)
    return _with_refresh(left, state.hero.refresh + stunt_price(left))


def _with_refresh(state: State, refresh: int) -> State:
    return state.with_hero(refresh=refresh, fate_points=state.hero.fate_points if state.begun else refresh)


def check_stunt_open(state: State) -> None:
    check_hero(state)
    if state.begun and stunt_price(state):
        raise IllegalMove("The five free stunts are taken. A further one is bought at a milestone, for 1 refresh.")
    check_affords_stunt(state)


def add_stunt(state: State, kit: Kit, *, name: str, text: str, bonus: int) -> Outcome[State]:
    check_stunt_open(state)
    facts = (SheetChanged("A blank is filled", (f"the stunt {name}",)),) if state.begun else ()
    return Outcome(with_stunt(state, Stunt(kit.take_number(), name, text, bonus)), f"the stunt {name}", facts)
