"""What the play screen shows of the hero and the scene."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.common.wording import counted
from campaigns.games.fate.forms.shared import best_first
from campaigns.games.fate.rules import aspects, checks, harm, rolls, scenes, skills
from campaigns.games.fate.rules.state import Aspect, Foe, Kind, Severity, Skill, State, Stress, Track
from campaigns.play.rules.moves import is_open, refusal


@dataclass(frozen=True)
class PyramidRow:
    rating: int
    # None for an empty place.
    skills: list[Skill | None]


@dataclass(frozen=True)
class StressRow:
    track: str
    boxes: list[tuple[int, bool]]


@dataclass(frozen=True)
class Wound:
    severity: Severity
    aspect: Aspect | None
    # Why it cannot be treated now, or empty if it can.
    waits: str
    heals_with: str


@dataclass(frozen=True)
class Blank:
    words: str
    card: str


@dataclass(frozen=True)
class WantedGoal:
    slot: int
    kind: Kind


@dataclass(frozen=True)
class Opponent:
    foe: Foe
    stress: list[StressRow]
    aspects: list[Aspect]


@dataclass(frozen=True)
class Sheet:
    # Those of the scene, and of nobody in it.
    situation: list[Aspect]
    opponents: list[Opponent]
    # A hero can lack a Goal and have no slot for one.
    goals_wanted: list[WantedGoal]
    lacks_goal: bool
    can_act: bool
    at_peace: bool
    between_scenes: bool
    after_an_ending: bool
    seven: list[Aspect]
    pyramid: list[PyramidRow]
    # Every skill by its rating, the unrated too.
    rungs: list[PyramidRow]
    stress: list[StressRow]
    wounds: list[Wound]
    blanks: list[Blank]
    free_slots: bool
    can_place_skills: bool
    can_add_stunt: bool
    # The numbers of the answers that offer one.
    compels: list[int]
    offers_aspect: bool


def _boxes(stress: Stress, track: Track, count: int, label: str) -> StressRow:
    return StressRow(label, [(box, box in stress.on(track)) for box in range(1, count + 1)])


def _pyramid(state: State) -> list[PyramidRow]:
    rows = []
    for rating in range(max([*skills.PYRAMID, *skills.ranks(state)]), 0, -1):
        held = [skill for skill in state.skills if skill.rating == rating]
        empty = 0 if state.hero.pyramid_full else skills.PYRAMID.get(rating, 0) - len(held)
        rows.append(PyramidRow(rating, [*held, *[None] * empty]))
    return rows


def _blanks(state: State) -> list[Blank]:
    found = []
    if links := sum(aspects.is_blank(state, slot) for slot, kinds in aspects.SLOTS.items() if kinds == aspects.LINKS):
        found.append(Blank(counted(links, "Link"), "hero"))
    if not state.hero.pyramid_full:
        found.append(Blank(counted(sum(skills.PYRAMID.values()) - skills.ranks(state).total(), "skill"), "skills"))
    if not skills.stunt_price(state):
        found.append(Blank(counted(skills.FREE_STUNTS - len(state.stunts), "stunt"), "stunt"))
    return found


def _wounds(state: State) -> list[Wound]:
    held = {each.severity: each for each in state.aspects if each.kind is Kind.CONSEQUENCE and not each.foe}
    slots = [each for each in Severity if each in held or each in harm.hero_slots(state)]
    return [
        Wound(
            slot,
            held.get(slot),
            refusal(rolls.treatable, state, held[slot].number) if slot in held else "",
            scenes.healing_time(slot),
        )
        for slot in slots
    ]


def _opponent(state: State, foe: Foe) -> Opponent:
    # A nameless foe has one track for every kind of harm.
    tracks = [(track, track.value) for track in Track] if foe.named else [(Track.PHYSICAL, "stress")]
    stress = [_boxes(foe.stress, track, foe.boxes, label) for track, label in tracks if foe.boxes]
    return Opponent(foe, stress, [each for each in state.aspects if each.foe == foe.number])


def sheet(state: State) -> Sheet:
    between_scenes = is_open(checks.check_between_scenes, state)
    return Sheet(
        situation=[each for each in state.aspects if not (each.is_heros or each.foe)],
        opponents=[_opponent(state, foe) for foe in state.foes],
        goals_wanted=[WantedGoal(*each) for each in sorted(aspects.goals_wanted(state).items())],
        lacks_goal=state.begun and not any(each.is_goal for each in state.in_play),
        can_act=is_open(checks.check_free_to_act, state),
        at_peace=is_open(checks.check_at_peace, state),
        between_scenes=between_scenes,
        after_an_ending=between_scenes
        and state.begun
        and not (state.calendar.in_session and state.calendar.in_scenario),
        seven=[each for each in aspects.of_hero(state) if each.slot],
        pyramid=_pyramid(state),
        rungs=[PyramidRow(rating, [*held]) for rating, held in groupby(best_first(state), lambda each: each.rating)],
        stress=[_boxes(state.hero.stress, track, harm.box_count(state, track), track) for track in Track],
        wounds=_wounds(state),
        blanks=_blanks(state),
        free_slots=any(aspects.is_blank(state, slot) for slot in aspects.SLOTS),
        can_place_skills=is_open(skills.check_pyramid_open, state),
        can_add_stunt=is_open(skills.check_stunt_open, state),
        compels=[each.number for each in state.compels] if state.hero.name else [],
        offers_aspect=is_open(aspects.modifier_on_offer, state),
    )
