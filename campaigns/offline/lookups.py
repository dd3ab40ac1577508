"""What the rules say of every throw that a browser can make, so that it needs no rule of its own."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

from campaigns.common.fields import MAX_PROSE
from campaigns.games.anygame.rules import answering, consulting
from campaigns.games.anygame.rules.answers import said
from campaigns.games.anygame.rules.consulting import Consulting, Copied
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.moves import MAX_NAME
from campaigns.play.rules.state import GameState
from oracle.dice import FATE, Roll, ScriptedDice, Throw
from oracle.dice.notation import read_notation
from oracle.dice.results import Result, roll_notation
from oracle.rules.answers import SPLIT, Answer, Odds, consult, fate_dice
from oracle.rules.state import MAX_QUESTION

# Dice whose total is not the sum of what their name seems to say.
NAMED_DICE = ("d66", "d666", "d%")
MAX_DICE = 100
MAX_SIDES = 1000
# One of each drawing: every face that has a shape of its own, and a figure of each length.
DRAWN_DICE = {
    **{
        f"{die.sides}:{face}": Roll(die.sides, (face,))
        for die in (Throw(1, FATE), Throw(1, 6))
        for face in die.possible
    },
    **{str(digits): Roll(MAX_SIDES, (10 ** (digits - 1),)) for digits in range(1, len(str(MAX_SIDES)) + 1)},
}

Reading = dict[str, Any]


def _every_fall(throw: Throw) -> Iterator[tuple[int, ...]]:
    return product(throw.possible, repeat=throw.count)


def _key(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


def _said(answer: Answer) -> dict[str, Any]:
    return {"shown": answer.shown, "rider": answer.rider, "surprises": bool(answer.modifier)}


def _reading(odds: Odds, faces: tuple[int, ...]) -> Reading:
    """Empty where the player chooses."""
    reading = consult(odds, faces)
    if reading.answer is None:
        return {}
    fact = Answered(0, "", odds, Roll(FATE, faces), reading.deciding, False, reading.answer, (), None)
    return _said(reading.answer) | {"deciding": reading.deciding, "prompt": fact.prompt}


def _named(name: str) -> dict[str, Any]:
    notation = read_notation(name)
    (term,) = notation.terms
    assert term.sides
    throw = Throw(term.count, term.sides)
    totals = {_key(faces): roll_notation(notation, ScriptedDice(*faces)).total for faces in _every_fall(throw)}
    return {"count": throw.count, "sides": throw.sides, "totals": totals}


def _odds(throws: Sequence[Throw], readings: dict[str, Reading]) -> dict[str, Any]:
    """Many falls read alike, so each has only its reading's place in a list."""
    different = list({repr(each): each for each in readings.values()}.values())
    return {
        "throws": [{"count": each.count, "sides": each.sides} for each in throws],
        "falls": {faces: different.index(reading) for faces, reading in readings.items()},
        "readings": different,
    }


@cache
def _built_in_oracle() -> dict[str, Any]:
    throw = fate_dice("")
    return {
        "usual": Odds.EVEN,
        "odds": {
            odds: _odds([throw], {_key(each): _reading(odds, each) for each in _every_fall(throw)}) for odds in Odds
        },
    }


@lru_cache(8)
def _results(dice: str) -> dict[str, Result]:
    notation = read_notation(dice)
    falls = (sum(each, ()) for each in product(*map(_every_fall, consulting.throws(dice))))
    return {_key(faces): roll_notation(notation, ScriptedDice(*faces)) for faces in falls}


# A device asks for its copy after every step, and few of those move the counter.
@lru_cache(32)
def _chosen_oracle(chosen: Consulting, counter: int | None) -> dict[str, Any]:
    def reading(column: Copied, result: Result) -> Reading:
        row, doubles = answering.look_up(chosen, column, counter, result)
        return said(row, doubles)._asdict() | {"row": row, "doubles": bool(doubles), "rolls": "[[" in row + doubles}

    def odds(column: Copied) -> dict[str, Any]:
        readings = {faces: reading(column, result) for faces, result in _results(column.dice).items()}
        return _odds(consulting.throws(column.dice), readings)

    return {
        "usual": chosen.usual_odds.name,
        "odds": {each.name: odds(chosen.column(each, counter)) for each in chosen.odds},
    }


def lookups(state: GameState) -> dict[str, Any]:
    if isinstance(state, State) and state.consulting.odds:
        return _of_every_campaign() | _chosen_oracle(state.consulting, answering.counter_value(state))
    return _of_every_campaign() | _built_in_oracle()


@cache
def _of_every_campaign() -> dict[str, Any]:
    return {
        "choices": {str(answer): _said(answer) for answer in SPLIT},
        "named": {name: _named(name) for name in NAMED_DICE},
        "most": {
            "note": MAX_PROSE,
            "question": MAX_QUESTION,
            "label": MAX_NAME,
            "dice": MAX_DICE,
            "sides": MAX_SIDES,
        },
    }
