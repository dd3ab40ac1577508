"""The move that was made last, which the state keeps so that its outcome can be read and acted on."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from campaigns.games.anygame.rules.parts import Key, Line, Value, Words
from campaigns.games.anygame.rules.ruled.facts import MoveMade
from campaigns.play.rules.moves import Number

MAX_AIDS, MAX_TAKEN = 40, 60


@dataclass(frozen=True)
class Latest:
    made: MoveMade
    # Empty for a plain roll.
    move: Key
    # It is above the number of the last step that touched it, and below that of any later step.
    touched: Number
    # The ids of the abilities that were used.
    aids: Annotated[tuple[Key, ...], Meta(max_length=MAX_AIDS)] = ()
    # The codes of the effects that have been applied.
    taken: Annotated[tuple[Line, ...], Meta(max_length=MAX_TAKEN)] = ()
    # The number of the counter that paid for the move before it was made, or 0.
    paid: int = 0
    # How much of the loss that counter could not take.
    owed: Value = 0
    # What was last rolled on one of the outcome's tables.
    row: Words = ""
