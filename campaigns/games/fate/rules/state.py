"""The live state of a Fate Solo campaign. Things refer to each other by their number in the campaign."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from campaigns.games.fate.rules.ladder import Action
from campaigns.play.rules.moves import Count, IllegalMove, Name, Number
from campaigns.play.rules.state import GameState
from oracle.dice import Roll
from oracle.rules.state import REMEMBERED, Question
from oracle.rules.switches import house_rule

MAX_LINE = 160
MAX_STUNT_TEXT = 2000
MAX_RATING = 20
MAX_SKILLS = 40
MAX_STUNTS = 30
MAX_FOES = 12
MAX_MOB = 20
MAX_BOXES = 6
# Of the scene and its foes. The hero's own are bounded by their slots.
MAX_ASPECTS = 60
STARTING_REFRESH = 4
STARTING_CAP = 5
# The opposition's fate points for each scene.
FOE_POINTS = 1
# The periods that a story is divided into.
SCENE, SESSION, SCENARIO = "scene", "game session", "scenario"

T = TypeVar("T")
Line = Annotated[str, Meta(max_length=MAX_LINE)]
Rating = Annotated[int, Meta(ge=-MAX_RATING, le=MAX_RATING + MAX_MOB)]
# The number of a thing, or 0 for none.
Ref = Annotated[int, Meta(ge=0, le=2**53)]
Boxes = tuple[Annotated[int, Meta(ge=1, le=MAX_BOXES)], ...]


@dataclass(frozen=True)
class HouseRules:
    no_compels: bool = house_rule("No compels from the oracle", "A minus offers no compel. Your own are still open.")
    more_stress: bool = house_rule(
        "Physique and Will add stress",
        "At +1 or +2 the skill adds box 5 to its track, from +3 box 6 too, and from +5 another mild consequence.",
    )


class Kind(StrEnum):
    CONCEPT = "concept"
    TROUBLE = "trouble"
    GOAL = "goal"
    LONG_GOAL = "long_goal"
    WORLD = "world"
    PERSON = "person"
    BACKSTORY = "backstory"
    OTHER = "other"
    SITUATION = "situation"
    BOOST = "boost"
    CONSEQUENCE = "consequence"

    @property
    def words(self) -> str:
        return {
            "concept": "High Concept",
            "long_goal": "Long-term Goal",
            "world": "Link to the world",
            "person": "Link to a person",
            "backstory": "Link to the past",
            "other": "Aspect",
        }.get(self, self.capitalize())


GOALS = (Kind.GOAL, Kind.LONG_GOAL)


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


class Severity(StrEnum):
    MILD = "mild"
    # The further mild slots of the house rule, each for hits on its own track.
    MILD_PHYSICAL = "physical"
    MILD_MENTAL = "mental"
    MODERATE = "moderate"
    SEVERE = "severe"
    EXTREME = "extreme"

    @property
    def shifts(self) -> int:
        return {"moderate": 4, "severe": 6, "extreme": 8}.get(self, 2)

    @property
    def words(self) -> str:
        return f"mild {self}" if self in (Severity.MILD_PHYSICAL, Severity.MILD_MENTAL) else str(self)


class Ending(StrEnum):
    ACHIEVED = "achieved"
    FAILED = "failed"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Aspect:
    number: Number
    kind: Kind
    text: Line
    # 1 to 7 for one of the hero's seven, else 0.
    slot: Annotated[int, Meta(ge=0, le=7)] = 0
    # The foe who bears it.
    foe: Ref = 0
    # Free invokes: the hero's, and the opposition's.
    free: Count = 0
    foe_free: Count = 0
    severity: Severity | None = None
    # A treated consequence clears at the end of the scene, game session or scenario of this ordinal.
    clears_after: Count = 0
    # An ended Goal keeps its slot until the next one is named.
    ended: Ending | None = None

    @property
    def is_heros(self) -> bool:
        return bool(self.slot) or (self.kind is Kind.CONSEQUENCE and not self.foe)

    @property
    def is_goal(self) -> bool:
        """An extreme consequence can hold a Goal's place, but is never one."""
        return self.kind in GOALS and not self.severity

    @property
    def label(self) -> str:
        return f"{self.severity.words.capitalize()} consequence" if self.severity else self.kind.words


@dataclass(frozen=True)
class Skill:
    number: Number
    name: Name
    rating: Annotated[int, Meta(ge=0, le=MAX_RATING)] = 0
    # The stress track that it lengthens by the house rule, under whatever name.
    hardens: Track | None = None


@dataclass(frozen=True)
class Stunt:
    number: Number
    name: Name
    text: Annotated[str, Meta(max_length=MAX_STUNT_TEXT)]
    bonus: Annotated[int, Meta(ge=0, le=MAX_RATING)] = 2


@dataclass(frozen=True)
class Stress:
    """The boxes that are ticked."""

    physical: Boxes = ()
    mental: Boxes = ()

    def on(self, track: Track) -> Boxes:
        return self.physical if track is Track.PHYSICAL else self.mental

    def tick(self, track: Track, box: int) -> "Stress":
        return replace(self, **{track.value: tuple(sorted((*self.on(track), box)))})


@dataclass(frozen=True)
class Hero:
    name: Name = ""
    refresh: Count = STARTING_REFRESH
    fate_points: Count = STARTING_REFRESH
    stress: Stress = Stress()
    cap: Count = STARTING_CAP
    skill_points: Count = 0
    # Until then, empty places of the pyramid can be filled at any time.
    pyramid_full: bool = False
    extreme_taken: bool = False


@dataclass(frozen=True)
class FoeSkill:
    name: Name
    rating: Rating


@dataclass(frozen=True)
class Foe:
    number: Number
    name: Name
    named: bool
    # A nameless foe does everything at one rating; several of them are a mob.
    rating: Rating = 0
    count: Annotated[int, Meta(ge=1, le=MAX_MOB)] = 1
    skills: tuple[FoeSkill, ...] = ()
    # On each track. A mob's are those of the member who is hit next.
    boxes: Annotated[int, Meta(ge=0, le=MAX_BOXES)] = 0
    stress: Stress = Stress()
    slots: tuple[Severity, ...] = ()
    # The aspects that a correction took away, which do not come back with the foe.
    shed: tuple[Number, ...] = ()


@dataclass(frozen=True)
class Scene:
    number: Number
    ordinal: Count
    title: Line
    foe_fate_points: Count = FOE_POINTS
    # What the opposition has spent on the hero's own aspects.
    owed: Count = 0


@dataclass(frozen=True)
class Calendar:
    """How many of each have begun, and whether the latest is still going."""

    scenes: Count = 0
    sessions: Count = 0
    scenarios: Count = 0
    in_session: bool = False
    in_scenario: bool = False


@dataclass(frozen=True)
class Bonus:
    source: str
    amount: int


@dataclass(frozen=True)
class Side:
    """One side of a roll. With no dice it is a fixed difficulty."""

    name: str
    skill: str
    rating: Rating
    roll: Roll | None
    bonuses: tuple[Bonus, ...] = ()
    # The dice that rerolls have replaced, and the aspects that were invoked for them.
    discarded: tuple[Roll, ...] = ()
    rerolled_by: tuple[str, ...] = ()
    # The aspects invoked with a fate point, and the stunts used.
    spent_on: tuple[Number, ...] = ()

    @property
    def total(self) -> int:
        return self.rating + (self.roll.total if self.roll else 0) + sum(bonus.amount for bonus in self.bonuses)


@dataclass(frozen=True)
class Attempt:
    """What a roll is for."""

    action: Action
    intent: Line = ""
    foe: Ref = 0
    # The aspect that an advantage builds on, or the consequence that an overcome treats.
    aspect: Ref = 0
    # Where a hit would land. None for a defence against something other than an attack.
    track: Track | None = None
    in_contest: bool = False


@dataclass(frozen=True)
class OpenRoll:
    attempt: Attempt
    hero: Side
    opposition: Side

    @property
    def shifts(self) -> int:
        return self.hero.total - self.opposition.total


@dataclass(frozen=True)
class Hit:
    """Waits to be absorbed: by a named foe, or by the hero where `foe` is 0."""

    foe: Ref
    shifts: Count
    track: Track


@dataclass(frozen=True)
class Conflict:
    track: Track
    consequences_taken: Count = 0
    # Only so that the card can suggest what comes next: whose turn it is, and the skill last attacked with.
    their_turn: bool = False
    attack_skill: Ref = 0
    # Part of the stored format, and no longer set.
    defence_skill: Ref = 0
    # The foe whom the hero last rolled against.
    target: Ref = 0
    # The newest aspect as it began. A consequence with a higher number was taken in it.
    since: Ref = 0


@dataclass(frozen=True)
class Contest:
    stake: Line
    rival: Name
    rating: Rating
    victories: Count = 0
    rival_victories: Count = 0


class MilestoneKind(StrEnum):
    MINOR = "minor"
    SIGNIFICANT = "significant"
    MAJOR = "major"


@dataclass(frozen=True)
class Milestone:
    kind: MilestoneKind
    change_left: bool = True
    concept_left: bool = False
    # The extreme consequences that it has made ordinary aspects, and that can still be renamed for nothing.
    scars: Annotated[tuple[Number, ...], Meta(max_length=7)] = ()


@dataclass(frozen=True)
class State(GameState):
    house_rules: HouseRules
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MAX_SKILLS)]
    hero: Hero = Hero()
    aspects: tuple[Aspect, ...] = ()
    stunts: Annotated[tuple[Stunt, ...], Meta(max_length=MAX_STUNTS)] = ()
    foes: Annotated[tuple[Foe, ...], Meta(max_length=MAX_FOES)] = ()
    calendar: Calendar = Calendar()
    scene: Scene | None = None
    roll: OpenRoll | None = None
    hit: Hit | None = None
    conflict: Conflict | None = None
    contest: Contest | None = None
    milestone: Milestone | None = None
    # No answer of the oracle up to this one offers a compel any more, nor do those in `compels_answered`.
    compel_settled: Ref = 0
    # The answer whose modifier became an aspect.
    aspect_made: Ref = 0
    compels_answered: Annotated[tuple[Number, ...], Meta(max_length=REMEMBERED)] = ()
    # What foes have earned by conceding, for the opposition to spend in the next scene.
    foe_points_due: Count = 0

    @property
    def in_scene(self) -> bool:
        return self.scene is not None

    @property
    def roll_waits(self) -> bool:
        return self.roll is not None

    @property
    def compels(self) -> tuple[Question, ...]:
        """This scene's answers with a minus whose compel is still on offer, the oldest first."""
        oracle = self.oracle
        if self.house_rules.no_compels or not oracle.offering:
            return ()
        since = max(self.compel_settled, min(oracle.offering - 1, self.scene.number if self.scene else 0))
        minuses = (each for each in oracle.recent if each.answer and each.answer.modifier < 0)
        return tuple(each for each in minuses if each.number > since and each.number not in self.compels_answered)

    @property
    def offers(self) -> tuple[int, ...]:
        return tuple({*super().offers, *(each.number for each in self.compels)})

    @property
    def begun(self) -> bool:
        """Until the first scene, all of the sheet can be changed freely."""
        return self.calendar.scenes > 0

    @property
    def in_play(self) -> tuple[Aspect, ...]:
        return tuple(aspect for aspect in self.aspects if not aspect.ended)

    def in_slot(self, slot: int) -> Aspect | None:
        return next((aspect for aspect in self.aspects if aspect.slot == slot), None)

    def aspect(self, number: int) -> Aspect:
        return _found([each for each in self.in_play if each.number == number], "aspect is not in play")

    def skill(self, number: int) -> Skill:
        return _found([each for each in self.skills if each.number == number], "skill is not on the sheet")

    def stunt(self, number: int) -> Stunt:
        return _found([each for each in self.stunts if each.number == number], "stunt is not on the sheet")

    def foe(self, number: int) -> Foe:
        return _found([each for each in self.foes if each.number == number], "foe is not in the scene")

    def with_hero(self, **changes: Any) -> "State":
        return replace(self, hero=replace(self.hero, **changes))

    def gaining(self, fate_points: int) -> "State":
        return self.with_hero(fate_points=self.hero.fate_points + fate_points)

    def unstressed(self) -> "State":
        return self.with_hero(stress=Stress()).put(*(replace(foe, stress=Stress()) for foe in self.foes))

    def put(self, *things: Aspect | Skill | Stunt | Foe) -> "State":
        """Adds each thing, or replaces the one with its number. All stay in the order of their numbers."""
        state = self
        for thing in things:
            field = _FIELDS[type(thing)]
            others = [each for each in getattr(state, field) if each.number != thing.number]
            changed: dict[str, Any] = {field: tuple(sorted([*others, thing], key=lambda each: each.number))}
            state = replace(state, **changed)
        return state

    def without(self, *things: Aspect | Skill | Stunt | Foe) -> "State":
        """A foe's aspects go with the foe."""
        gone = {thing.number for thing in things}
        kept: dict[str, Any] = {
            field: tuple(each for each in getattr(self, field) if not {each.number, getattr(each, "foe", 0)} & gone)
            for field in _FIELDS.values()
        }
        return replace(self, **kept)


_FIELDS = {Aspect: "aspects", Skill: "skills", Stunt: "stunts", Foe: "foes"}


def _found(matches: list[T], absence: str) -> T:
    if not matches:
        raise IllegalMove(f"That {absence}.")
    return matches[0]
