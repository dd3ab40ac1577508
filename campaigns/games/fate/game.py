"""Fate Solo as shared code sees it."""

from dataclasses import replace

from campaigns.common.wording import signed
from campaigns.games.fate import (
    lonelog,  # noqa: F401 (it registers itself)
    store,
)
from campaigns.games.fate.archiving import ARCHIVING
from campaigns.games.fate.casting import CASTING
from campaigns.games.fate.chronicle import SCENES_PER_PAGE, chronicle
from campaigns.games.fate.demo.script import DEMO
from campaigns.games.fate.forms import conflicts, corrections, foes, growth, hero, rolls, scenes, start
from campaigns.games.fate.portrait import portrait
from campaigns.games.fate.rules.ladder import LADDER
from campaigns.games.fate.rules.skills import DEFAULT_SKILLS
from campaigns.games.fate.rules.state import HouseRules, State
from campaigns.games.fate.sheet import sheet
from campaigns.play.engine.games import Game
from campaigns.play.forms.shared_moves import SHARED_MOVES
from oracle.rules.surprises import SurpriseRules
from oracle.rules.switches import switches


def _next(state: State) -> tuple[str, str]:
    """The move that the dock offers, and the shelf's words for it."""
    if not state.hero.name:
        return "hero", "The hero is still to be made"
    if state.milestone:
        return "grow", f"A {state.milestone.kind} milestone"
    if state.scene is None:
        return "scene", f"Scene {state.calendar.scenes + 1} is ready to begin"
    scene = f"Scene {state.scene.ordinal}"
    if state.hit:
        return "absorb", f"{scene}: a hit of {state.hit.shifts} to absorb"
    if state.roll:
        return "open-roll", f"{scene}: invoke, or let the roll stand?"
    if state.conflict:
        return "fight", f"{scene}: a conflict is under way"
    if state.contest:
        return "exchange", f"{scene}: a contest, at {state.contest.victories} to {state.contest.rival_victories}"
    return "ask", f"{scene}: {state.scene.title}" if state.scene.title else f"{scene} is under way"


def _of_hero(state: State) -> object:
    """Fate points and the scene's aspects bear on the hero's side and on More only while a roll is open."""
    own = tuple(each for each in state.aspects if each.is_heros)
    return state if state.roll else replace(state, hero=replace(state.hero, fate_points=0), aspects=own)


FATE_SOLO = Game(
    key="fate",
    title="Fate Solo",
    pitch="Play a lone, larger-than-life hero, with a yes/no oracle that springs surprises.",
    state_type=State,
    start_form=start.NewCampaignForm,
    moves={
        "hero": hero.HeroForm,
        "skills": hero.PyramidForm,
        "skill-list": hero.SkillListForm,
        "stunt": hero.StuntForm,
        "scene": scenes.BeginSceneForm,
        "end-scene": scenes.EndSceneForm,
        "goal": scenes.GoalForm,
        "compel": scenes.CompelForm,
        "situation": scenes.SituationForm,
        "declare": scenes.DeclareForm,
        "roll": rolls.RollForm,
        "treat": rolls.TreatForm,
        "open-roll": rolls.OpenRollForm,
        "foe": foes.AddFoeForm,
        "conflict": foes.BeginConflictForm,
        "fight": conflicts.FightForm,
        "absorb": conflicts.AbsorbForm,
        "contest": conflicts.BeginContestForm,
        "exchange": conflicts.ExchangeForm,
        "milestone": growth.ReachMilestoneForm,
        "grow": growth.GrowForm,
        "swap-skills": growth.SwapSkillsForm,
        "raise-skills": growth.RaiseSkillsForm,
        "rename-aspect": growth.RenameAspectForm,
        "correct-hero": corrections.CorrectHeroForm,
        "correct-aspect": corrections.CorrectAspectForm,
        "correct-foe": corrections.CorrectFoeForm,
        "correct-scene": corrections.CorrectSceneForm,
        **SHARED_MOVES,
    },
    next_move=lambda state: _next(state)[0],
    waiting=lambda state: _next(state)[1],
    sheet=sheet,
    drawn_from={"menu": _of_hero, "side": _of_hero},
    rules={
        "ladder": [(signed(value), name) for value, name in LADDER.items()],
        "skills": DEFAULT_SKILLS,
        "house_rules": switches(HouseRules()) + switches(SurpriseRules()),
    },
    chronicle=chronicle,
    chronicle_page=SCENES_PER_PAGE,
    protagonist="The hero",
    name=lambda state: state.hero.name,
    portrait=portrait,
    demo=DEMO,
    load=store.load,
    save=store.save,
    forget=store.forget,
    archiving=ARCHIVING,
    casting=CASTING,
    offers="games/fate/offers.html",
    scripts=("js/skill-pyramid.js",),
    styles=("css/fate.css",),
)
