"""Scenes, game sessions and scenarios, and the healing that their ends bring."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from campaigns.games.fate.rules import aspects, cues
from campaigns.games.fate.rules.checks import check_at_peace, check_between_scenes, present_scene
from campaigns.games.fate.rules.facts.hero import Introduced
from campaigns.games.fate.rules.facts.parts import Labelled, Points
from campaigns.games.fate.rules.facts.scenes import PeriodEnded, ScenarioBegan, SceneBegan, SceneEnded, SessionBegan
from campaigns.games.fate.rules.state import (
    FOE_POINTS,
    SCENARIO,
    SCENE,
    SESSION,
    Aspect,
    Foe,
    Kind,
    Scene,
    Severity,
    State,
)
from campaigns.journal.facts import Fact
from campaigns.play.rules import asking
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from oracle.rules import surprises


def healing_time(severity: Severity) -> str:
    """A treated consequence clears after a whole one of these."""
    return {Severity.MODERATE: SESSION, Severity.SEVERE: SCENARIO}.get(severity, SCENE)


def ordinal(state: State, period: str) -> int:
    calendar = state.calendar
    return {SCENE: calendar.scenes, SESSION: calendar.sessions, SCENARIO: calendar.scenarios}[period]


def start_recovery(state: State, wound: Aspect, text: str) -> tuple[State, str]:
    """The state with the consequence mending, under new words if there are any, and a line that says so."""
    assert wound.severity is not None
    period = healing_time(wound.severity)
    # The present one has begun already, so the first whole one is the next.
    mending = replace(wound, text=text or wound.text, clears_after=ordinal(state, period) + 1)
    now = f", now “{mending.text}”," if mending.text != wound.text else ""
    line = f"“{wound.text}”{now} is mending, and clears at the end of {period} {mending.clears_after}"
    return state.put(mending), line


def _heal(state: State, period: str) -> tuple[State, tuple[str, ...]]:
    healed = [
        each
        for each in state.aspects
        if each.severity and healing_time(each.severity) == period and 0 < each.clears_after <= ordinal(state, period)
    ]
    return state.without(*healed), tuple(f"“{each.text}”" for each in healed)


def begin_scene(
    state: State, kit: Kit, *, title: str, situation: Sequence[str] = (), scenario: str = "", past: Sequence[Fact] = ()
) -> Outcome[State]:
    """Begins a scenario and a game session too, where none is going. `past` is what befell in the scene before."""
    check_between_scenes(state)
    # Release 1.0 kept count of rolls between scenes.
    state = state.with_oracle(tension=surprises.between_scenes(state.oracle.tension))
    cue = cues.for_next_scene(state, past)
    facts: list[Fact] = []
    if not state.begun:
        seven = tuple(Labelled(each.label, each.text) for each in aspects.of_hero(state))
        facts.append(Introduced(state.hero.name, seven))
    calendar, refresh = state.calendar, state.hero.refresh
    if not calendar.in_scenario:
        calendar = replace(calendar, scenarios=calendar.scenarios + 1, in_scenario=True)
        facts.append(ScenarioBegan(calendar.scenarios, scenario, Points(state.hero.fate_points, refresh)))
        state = state.with_hero(fate_points=refresh)
    if not calendar.in_session:
        calendar = replace(calendar, sessions=calendar.sessions + 1, in_session=True)
        points = Points(state.hero.fate_points, max(state.hero.fate_points, refresh))
        facts.append(SessionBegan(calendar.sessions, points))
        state = state.with_hero(fate_points=points.after)
    scene = Scene(kit.take_number(), calendar.scenes + 1, title, FOE_POINTS + state.foe_points_due)
    state = replace(state, calendar=replace(calendar, scenes=scene.ordinal), scene=scene, foe_points_due=0)
    for text in situation:
        state = aspects.place(state, Aspect(kit.take_number(), Kind.SITUATION, text))
    in_play = tuple(each.text for each in state.aspects if each.kind is Kind.SITUATION)
    goal = next((each.text for each in aspects.of_hero(state) if each.is_goal), "")
    factor = state.oracle.tension.factor
    facts.append(SceneBegan(scene.number, scene.ordinal, title, in_play, factor, state.hero.name, goal, cue))
    return Outcome(state, f"beginning scene {scene.ordinal}", tuple(facts))


def may_stay(state: State) -> list[Aspect | Foe]:
    return [*(each for each in state.aspects if each.kind is Kind.SITUATION and not each.foe), *state.foes]


def title_of(thing: Aspect | Foe) -> str:
    return thing.name if isinstance(thing, Foe) else f"“{thing.text}”"


def check_scene_can_end(state: State) -> None:
    check_at_peace(state)
    asking.check_no_choice_waits(state)


def end_scene(state: State, kit: Kit, *, keep: Collection[int] = ()) -> Outcome[State]:
    check_scene_can_end(state)
    scene = present_scene(state)
    kept = tuple(title_of(each) for each in may_stay(state) if each.number in keep)
    boosts = [each for each in state.aspects if each.kind is Kind.BOOST]
    after = state.without(*boosts, *(each for each in may_stay(state) if each.number not in keep))
    after, healed = _heal(after, SCENE)
    after, factor = asking.close_scene(after.gaining(scene.owed).unstressed())
    points = Points(state.hero.fate_points, after.hero.fate_points)
    left = tuple(foe.name for foe in state.foes if foe.named and foe.number not in keep)
    fact = SceneEnded(scene.number, scene.ordinal, factor, kept, healed, points, left)
    after = replace(after, compel_settled=max(state.compel_settled, state.oracle.offering), compels_answered=())
    return Outcome(replace(after, scene=None), f"ending scene {scene.ordinal}", (fact,))


def end_period(state: State, kit: Kit, *, period: str) -> Outcome[State]:
    """Ends the game session or the scenario. The next scene begins a new one."""
    check_between_scenes(state)
    going = "in_session" if period == SESSION else "in_scenario"
    if not getattr(state.calendar, going):
        raise IllegalMove(f"No {period} is under way. The next scene begins one.")
    after, healed = _heal(state, period)
    after = replace(after, calendar=replace(state.calendar, **{going: False}))
    return Outcome(after, f"ending the {period}", (PeriodEnded(period, ordinal(state, period), healed),))
