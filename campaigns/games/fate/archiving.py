"""What must hold in an imported Fate Solo campaign, for its tables and its pages. None of it judges the play."""

from collections.abc import Sequence

from campaigns.games.fate import store
from campaigns.games.fate.rules.facts.actions import Rolled
from campaigns.games.fate.rules.facts.scenes import ScenarioBegan, SceneBegan
from campaigns.games.fate.rules.ladder import Action
from campaigns.games.fate.rules.state import Kind, OpenRoll, Side, State
from campaigns.journal.facts import Fact
from campaigns.play.engine.games import Archiving, Thing
from campaigns.play.rules.soundness import MAX_POINTS, four_fate_dice, require, rising, within


def things(state: State) -> list[Thing]:
    return [*state.aspects, *state.skills, *state.stunts, *state.foes, *([state.scene] if state.scene else [])]


def check_state(state: State) -> None:
    for name in ("aspects", "skills", "stunts", "foes"):
        rising([each.number for each in getattr(state, name)], f".{name}")
    require(state.skills, ".skills", "A hero needs a list of skills.")
    foes = {0, *(foe.number for foe in state.foes)}
    _check_aspects(state, foes)
    for at, foe in enumerate(state.foes):
        require(len(set(foe.slots)) == len(foe.slots), f".foes[{at}].slots", "A slot is listed twice.")
    for name in ("roll", "hit", "conflict", "contest"):
        require(state.scene or not getattr(state, name), f".{name}", "This needs a scene, and there is none.")
    if state.roll:
        _check_open_roll(state, state.roll, foes)
    if state.hit:
        require(state.hit.foe in foes, ".hit.foe", "No foe in the scene has this number.")
        within(state.hit.shifts, 1, MAX_POINTS, ".hit.shifts")
    require(state.foes or not state.conflict, ".conflict", "A conflict needs a foe.")
    if state.contest:
        within(state.contest.victories, 0, MAX_POINTS, ".contest.victories")
        within(state.contest.rival_victories, 0, MAX_POINTS, ".contest.rival_victories")


def _check_aspects(state: State, foes: set[int]) -> None:
    slots = [aspect.slot for aspect in state.aspects if aspect.slot]
    require(len(set(slots)) == len(slots), ".aspects", "Two aspects are in one slot.")
    for at, aspect in enumerate(state.aspects):
        require(aspect.foe in foes, f".aspects[{at}].foe", "No foe in the scene has this number.")
        require(aspect.severity or aspect.kind is not Kind.CONSEQUENCE, f".aspects[{at}]", "It needs a severity.")
        require(aspect.severity or not aspect.clears_after, f".aspects[{at}]", "It needs a severity, to clear.")


def _check_open_roll(state: State, roll: OpenRoll, foes: set[int]) -> None:
    attempt = roll.attempt
    require(not state.hit, ".hit", "A roll and a hit cannot both be waiting.")
    _check_sides(roll.hero, roll.opposition, ".roll")
    require(attempt.foe in foes, ".roll.attempt.foe", "No foe in the scene has this number.")
    require(state.contest or not attempt.in_contest, ".roll.attempt.in_contest", "There is no contest.")
    require(attempt.track or attempt.action is not Action.ATTACK, ".roll.attempt.track", "An attack needs a track.")
    if attempt.aspect:
        aspect = next((each for each in state.in_play if each.number == attempt.aspect), None)
        fits = aspect and (aspect.severity or attempt.action is Action.ADVANTAGE)
        require(fits, ".roll.attempt.aspect", "No aspect in play that this action could be about has this number.")


def _check_sides(hero: Side, opposition: Side, place: str) -> None:
    require(hero.roll, f"{place}.hero.roll", "The hero’s side needs dice.")
    for name, side in (("hero", hero), ("opposition", opposition)):
        for roll in filter(None, (side.roll, *side.discarded)):
            four_fate_dice(roll, f"{place}.{name}")
        within(sum(abs(bonus.amount) for bonus in side.bonuses), 0, MAX_POINTS, f"{place}.{name}.bonuses")


def check_fact(fact: Fact) -> None:
    if isinstance(fact, Rolled):
        _check_sides(fact.hero, fact.opposition, "")


def check_step(before: State | None, facts: Sequence[Fact], after: State) -> None:
    # The reader finds a scene through its chapter.
    has_chapter = bool(before and before.calendar.scenarios)
    for fact in facts:
        has_chapter = has_chapter or isinstance(fact, ScenarioBegan)
        require(has_chapter or not isinstance(fact, SceneBegan), "", "A scene begins before any scenario has.")
    counted = after.calendar.scenarios or after.calendar.in_scenario
    require(has_chapter or not counted, "", "A scenario has begun, and no entry says so.")
    # An undo writes one row at a time, and no two may share a slot even for a moment.
    slots = {aspect.number: aspect.slot for aspect in before.aspects} if before else {}
    moved = any(slots.get(aspect.number, aspect.slot) != aspect.slot for aspect in after.aspects)
    require(not moved, "", "An aspect moves to another slot.")


ARCHIVING = Archiving(things, check_state, check_fact, check_step, store.restore)
