"""What an oracle remembers between questions."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from oracle.dice import Roll
from oracle.rules.answers import Answer, Odds
from oracle.rules.surprises import SurpriseRules, Tension

MAX_QUESTION = 300
# A follow-up can be linked to this many of the newest answers.
FOLLOWABLE = 5
# One more, so that a follow-up which waits on four blanks does not push out the answer that raised it.
REMEMBERED = FOLLOWABLE + 1


@dataclass(frozen=True)
class Question:
    number: Annotated[int, Meta(ge=1)]
    text: Annotated[str, Meta(max_length=MAX_QUESTION)]
    odds: Odds
    roll: Roll
    # None while four blanks wait for the player's choice.
    answer: Answer | None
    # The number of the question whose answer raised this one, or 0.
    follows: Annotated[int, Meta(ge=0)] = 0


@dataclass(frozen=True)
class OracleState:
    house_rules: SurpriseRules = SurpriseRules()
    tension: Tension = Tension()
    recent: Annotated[tuple[Question, ...], Meta(max_length=REMEMBERED)] = ()
    # The number of this scene's newest answer with a plus or minus, or 0.
    offering: Annotated[int, Meta(ge=0)] = 0

    def question(self, number: int) -> Question | None:
        return next((each for each in self.recent if each.number == number), None)

    @property
    def waiting(self) -> Question | None:
        return next((each for each in self.recent if each.answer is None), None)

    @property
    def offer(self) -> Question | None:
        return self.question(self.offering)
