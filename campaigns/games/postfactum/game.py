"""Post Factum Solo as shared code sees it."""

from campaigns.common.wording import counted
from campaigns.games.postfactum import (
    lonelog,  # noqa: F401 (it registers itself)
    store,
)
from campaigns.games.postfactum.archiving import ARCHIVING
from campaigns.games.postfactum.casting import CASTING
from campaigns.games.postfactum.chronicle import EXPEDITIONS_PER_PAGE, chronicle
from campaigns.games.postfactum.demo.script import DEMO
from campaigns.games.postfactum.forms import builder, home, party, plan, road, setting, start
from campaigns.games.postfactum.forms import sheet as sheet_forms
from campaigns.games.postfactum.portrait import memorial, portrait
from campaigns.games.postfactum.rules import encounters
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS
from campaigns.games.postfactum.rules.prompts import REASONS
from campaigns.games.postfactum.rules.state import HouseRules, Phase, State
from campaigns.games.postfactum.settings import SETTINGS
from campaigns.games.postfactum.sheet import sheet
from campaigns.play.engine.games import Game
from campaigns.play.forms.shared_moves import SHARED_MOVES
from oracle.rules.switches import switches

NEXT_MOVE = {
    Phase.MUSTER: "muster",
    Phase.HOME: "call",
    Phase.CALLED: "count",
    Phase.COUNTED: "depart",
    Phase.ROAD: "face",
    Phase.DECIDING: "settle",
    Phase.THROUGH: "arrive",
    Phase.ARRIVED: "come-home",
    Phase.WIPED: "new-party",
}


def next_move(state: State) -> str:
    return "setting" if state.phase is Phase.MUSTER and not state.dangers else NEXT_MOVE[state.phase]


def waiting(state: State) -> str:
    match state.phase:
        case Phase.MUSTER:
            return "The party is gathering"
        case Phase.HOME:
            return f"At the safe place, with {state.party.xp} XP" if state.party.xp else "Waiting for the call"
        case Phase.CALLED:
            return f"Expedition {state.expeditions}: how many dice to risk?"
        case Phase.COUNTED:
            return f"{counted(state.away.encounters, 'danger')} ahead: set out?"
        case Phase.ROAD:
            return f"{encounters.ahead(state).heading} lies ahead"
        case Phase.DECIDING:
            return f"{encounters.ahead(state).heading}: spend Resources?"
        case Phase.THROUGH:
            return "The last danger is behind them"
        case Phase.ARRIVED:
            return "The way home is clear"
        case Phase.WIPED:
            return "Nobody came home: raise a new party?"


POST_FACTUM = Game(
    key="postfactum",
    title="Post Factum Solo",
    pitch="Send a party on an expedition, roll their fate, then write what happened.",
    state_type=State,
    start_form=start.NewCampaignForm,
    moves={
        "muster": party.MusterForm,
        "enlist": builder.EnlistForm,
        "march": party.MarchForm,
        "call": home.CallForm,
        "count": plan.CountForm,
        "depart": plan.DepartForm,
        "face": road.FaceForm,
        "settle": road.SettleForm,
        "arrive": road.ArrivalForm,
        "come-home": road.HomecomingForm,
        "level-up": home.LevelUpForm,
        "retire": party.RetireForm,
        "new-party": party.NewPartyForm,
        "correct-adventurer": sheet_forms.CorrectAdventurerForm,
        "correct-party": sheet_forms.CorrectPartyForm,
        "setting": setting.SettingForm,
        **SHARED_MOVES,
    },
    next_move=next_move,
    waiting=waiting,
    reopened=lambda state, move, fact: encounters.reopened(state, fact) if move == "face" else None,
    sheet=sheet,
    rules={"reasons": REASONS, "danger_sets": DANGER_SETS.values(), "house_rules": switches(HouseRules())},
    chronicle=chronicle,
    chronicle_page=EXPEDITIONS_PER_PAGE,
    protagonist="The party",
    name=lambda state: state.party.name,
    portrait=portrait,
    memorial=memorial,
    demo=DEMO,
    load=store.load,
    save=store.save,
    forget=store.forget,
    archiving=ARCHIVING,
    casting=CASTING,
    account_data=SETTINGS,
    settings="games/postfactum/settings.html",
    styles=("css/postfactum.css",),
    scenes="Here each danger is a scene.",
)
