"""What must hold in an imported Any game campaign, for its tables and its pages. None of it judges the play."""

from functools import lru_cache

from campaigns.games.anygame import store
from campaigns.games.anygame.rules import consulting
from campaigns.games.anygame.rules.checks import check_part, name_taken_twice
from campaigns.games.anygame.rules.facts import CardsMoved, Counted, Dealt, Filled
from campaigns.games.anygame.rules.parts import MAX_BOXES
from campaigns.games.anygame.rules.ruled.facts import MoveMade
from campaigns.games.anygame.rules.ruled.scores import MoveRoll
from campaigns.games.anygame.rules.state import MAX_PARTS, State
from campaigns.journal.facts import Fact
from campaigns.play.engine.games import Archiving, Thing
from campaigns.play.rules.moves import IllegalMove, refusal
from campaigns.play.rules.soundness import Unsound, require, within


def things(state: State) -> list[Thing]:
    return [*state.sheets, *(part for sheet in state.sheets for part in sheet.parts)]


# Nearly all of a state's parts are those of the state before it.
_check_part = lru_cache(2 * MAX_PARTS)(check_part)


def check_state(state: State) -> None:
    if state.latest:
        roll = state.latest.made.roll
        require(not roll or len(roll.challenge.faces) == 2, ".latest.made.roll.challenge", "It needs two dice.")
    require(not (problem := refusal(consulting.check, state.consulting)), ".consulting", problem)
    for position, sheet in enumerate(state.sheets):
        place = f".sheets[{position}]"
        require(sheet.name, f"{place}.name", "A sheet needs a name.")
        require(name_taken_twice(sheet.parts) is None, f"{place}.parts", "Two parts have one name.")
        require(sheet.with_parts(sheet.parts) == sheet, f"{place}.parts", "The parts of a group must stand together.")
        for at, part in enumerate(sheet.parts):
            try:
                _check_part(part)
            except IllegalMove as error:
                raise Unsound(f"{place}.parts[{at}].{error.field}", str(error)) from error


def check_fact(fact: Fact) -> None:
    match fact:
        case Filled() | Counted(shape=str()):
            within(fact.high or 0, 1, MAX_BOXES, ".high")
        case MoveMade(roll=MoveRoll() as roll):
            require(len(roll.challenge.faces) == 2, ".roll.challenge", "It needs two dice.")
            require(fact.hit is roll.hit, ".hit", "Its dice give another outcome.")
        case Dealt():
            require(fact.cards, ".cards", "It needs a card.")
        case CardsMoved():
            require(fact.card or fact.how == "reshuffled", ".card", "It needs a card.")


ARCHIVING = Archiving(things, check_state, check_fact, restore=store.restore)
