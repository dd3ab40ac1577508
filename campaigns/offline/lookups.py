"""What the rules say of every throw that a browser can make, so that it needs no rule of its own."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any

from campaigns.common.fields import MAX_PROSE
from campaigns.play.rules.asking import Answered
from campaigns.play.rules.moves import MAX_NAME
from oracle.dice import FATE, Roll, ScriptedDice, Throw
from oracle.dice.notation import read_notation
from oracle.dice.results import roll_notation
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


def _every_fall(throw: Throw) -> Iterator[tuple[int, ...]]:
    return product(throw.possible, repeat=throw.count)


def _key(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


def _said(answer: Answer) -> dict[str, Any]:
    return {"shown": answer.shown, "rider": answer.rider, "surprises": bool(answer.modifier)}


def _reading(odds: Odds, faces: tuple[int, ...]) -> dict[str, Any]:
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


@cache
def lookups() -> dict[str, Any]:
    throw = fate_dice("")
    return {
        "oracle": {"count": throw.count, "sides": throw.sides},
        "readings": {odds: {_key(faces): _reading(odds, faces) for faces in _every_fall(throw)} for odds in Odds},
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
