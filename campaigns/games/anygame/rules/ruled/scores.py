"""The dice of a move: an action die or a track's progress, against two challenge dice."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from itertools import product

from campaigns.games.anygame.rules.parts import Value
from oracle.dice import Roll
from oracle.dice.results import Part

ACTION_DIE, CHALLENGE_DIE, MAX_SCORE = 6, 10, 10


class Hit(IntEnum):
    """The number of challenge dice that are beaten."""

    MISS = 0
    WEAK = 1
    STRONG = 2

    @property
    def words(self) -> str:
        return ("Miss", "Weak hit", "Strong hit")[self]


@dataclass(frozen=True)
class MoveRoll:
    # The stat, or a track's full boxes.
    value: Value
    challenge: Roll
    # None for a progress roll.
    action: Roll | None = None
    add: Value = 0
    # The face of the action die that negative momentum cancels, or 0.
    cancelled_face: Value = 0
    # The momentum that has taken the score's place, or 0.
    burnt: Value = 0

    @property
    def is_cancelled(self) -> bool:
        return self.action is not None and self.action.total == self.cancelled_face

    @property
    def total(self) -> int:
        return self.value + self.add + (self.action.total if self.action and not self.is_cancelled else 0)

    @property
    def rolled_score(self) -> int:
        return min(self.total, MAX_SCORE)

    @property
    def score(self) -> int:
        return self.burnt or self.rolled_score

    @property
    def hit(self) -> Hit:
        return Hit(sum(self.score > face for face in self.challenge.faces))

    @property
    def is_match(self) -> bool:
        return len(set(self.challenge.faces)) == 1

    @property
    def action_drawn(self) -> Part | None:
        dropped = (0,) if self.is_cancelled else ()
        return Part(str(self.action), 1, self.action.total, self.action, dropped) if self.action else None

    @property
    def challenge_drawn(self) -> Part:
        return Part(str(self.challenge), 1, self.challenge.total, self.challenge)

    @property
    def by_hand(self) -> bool:
        return self.challenge.by_hand or bool(self.action and self.action.by_hand)

    def burning(self, momentum: int) -> "MoveRoll | None":
        """The roll with that momentum burnt, if this betters its outcome."""
        burnt = replace(self, burnt=momentum)
        return burnt if self.action and not self.burnt and momentum > 0 and burnt.hit > self.hit else None


@lru_cache(256)
def odds(value: int, add: int = 0, cancelled_face: int = 0, *, is_action: bool = True) -> tuple[Fraction, ...]:
    """The chance of each Hit, before any momentum is burnt."""
    actions = [Roll(ACTION_DIE, (face,)) if is_action else None for face in range(1, ACTION_DIE + 1)]
    challenges = [Roll(CHALLENGE_DIE, faces) for faces in product(range(1, CHALLENGE_DIE + 1), repeat=2)]
    hits = Counter(
        MoveRoll(value, challenge, action, add, cancelled_face).hit for action in actions for challenge in challenges
    )
    return tuple(Fraction(hits[hit], hits.total()) for hit in Hit)
