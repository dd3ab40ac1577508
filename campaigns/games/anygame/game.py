"""Any game as shared code sees it."""

from operator import attrgetter

from campaigns.games.anygame import (
    lonelog,  # noqa: F401 (it registers itself)
    oracle_lonelog,  # noqa: F401
    store,
)
from campaigns.games.anygame.archiving import ARCHIVING
from campaigns.games.anygame.casting import CASTING
from campaigns.games.anygame.chronicle import chronicle
from campaigns.games.anygame.demo.script import DEMO
from campaigns.games.anygame.forms import oracles, parts, playing, scenes, sheets, start
from campaigns.games.anygame.forms.ruled import assets, beginning, moves, tables, tracks
from campaigns.games.anygame.layouts import LAYOUTS
from campaigns.games.anygame.portrait import portrait
from campaigns.games.anygame.rules import answering
from campaigns.games.anygame.rules.facts import SceneOpened
from campaigns.games.anygame.rules.parts import AssetPart
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.rules.state import State
from campaigns.games.anygame.secrecy import SECRECY
from campaigns.games.anygame.sheet import Sheets
from campaigns.play.engine.games import Game
from campaigns.play.forms.shared_moves import SHARED_MOVES
from oracle.rules.surprises import SurpriseRules
from oracle.rules.switches import switches


def _waiting(state: State) -> str:
    return SceneOpened(state.scenes, state.scene_title).caption if state.scenes else "The page is yours"


def _next_move(state: State) -> str:
    """Assets and a vow wait for a character, whose sheet may have been removed meanwhile."""
    return "character" if state.stage in ("assets", "track") and not state.at_hand else state.stage or "ask"


def _reference(state: State) -> object:
    sheets = [*filter(None, [state.at_hand]), *state.worlds]
    return state.packages, bool(state.at_hand), [sheet.every(AssetPart) for sheet in sheets]


ANY_GAME = Game(
    key="anygame",
    title="Any game",
    pitch="Ironsworn or Starforged from its file, a game that you build from sheets and decks, or an empty page.",
    state_type=State,
    start_form=start.NewCampaignForm,
    moves={
        "scene": scenes.BeginSceneForm,
        "add-sheet": sheets.AddSheetForm,
        "fill-in": sheets.FillInForm,
        "arrange": sheets.ArrangeForm,
        "remove": sheets.RemoveForm,
        **{f"set-{kind}": form for kind, form in parts.FORMS.items()},
        "adjust": playing.AdjustForm,
        "items": playing.ItemsForm,
        "roll": playing.RollForm,
        "deal": playing.DealForm,
        "turn": playing.TurnForm,
        "ruleset": beginning.RulesetForm,
        "truths": beginning.TruthsForm,
        "character": beginning.CharacterForm,
        "assets": assets.GainForm,
        "set-asset": assets.AssetForm,
        "track": tracks.BeginTrackForm,
        "ranked": tracks.RankedForm,
        "put-away": tracks.PutAwayForm,
        "explore": tracks.ExploreForm,
        "moves": moves.BrowseForm,
        "make": moves.MakeForm,
        "burn": moves.BurnForm,
        "reroll": moves.RerollForm,
        "effect": moves.EffectForm,
        "outcome-table": moves.OutcomeTableForm,
        "oracles": tables.OraclesForm,
        **SHARED_MOVES,
        **oracles.MOVES,
        "dice": playing.TrayForm,
    },
    next_move=_next_move,
    waiting=_waiting,
    odds=answering.odds,
    sheet=Sheets,
    drawn_from={
        **dict.fromkeys(("vitals", "side", "menu"), attrgetter("sheets", "used", "packages")),
        **dict.fromkeys(("reference", "reference_menu"), _reference),
        "scene": attrgetter("sheets", "used", "packages", "scenes", "scene_title"),
    },
    rules={"starters": list(STARTERS.values()), "house_rules": switches(SurpriseRules())},
    chronicle=chronicle,
    chronicle_page=200,
    name=lambda state: next((sheet.name for sheet in state.characters if not sheet.private), ""),
    portrait=portrait,
    demo=DEMO,
    load=store.load,
    save=store.save,
    forget=store.forget,
    archiving=ARCHIVING,
    casting=CASTING,
    secrecy=SECRECY,
    account_data=LAYOUTS,
    genre="A solo roleplaying game",
    scenes="A scene ends when you begin the next.",
    styles=("css/anygame.css",),
)
