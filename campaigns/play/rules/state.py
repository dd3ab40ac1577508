from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from oracle.rules.state import OracleState


@dataclass(frozen=True, kw_only=True)
class GameState:
    """What the state of every game has. A game adds its own fields, and gives `house_rules` its type."""

    house_rules: Any
    oracle: OracleState = OracleState()

    @property
    def in_scene(self) -> bool:
        """Return whether a scene is in progress. That is always so in a game whose scenes pass automatically."""
        return True

    @property
    def roll_waits(self) -> bool:
        """Return whether dice have fallen that a later step has yet to settle."""
        return False

    @property
    def offers(self) -> tuple[int, ...]:
        """The numbers of the oracle's answers that still offer something."""
        return (self.oracle.offering,) if self.oracle.offering else ()

    def with_oracle(self, **changes: Any) -> Self:
        return replace(self, oracle=replace(self.oracle, **changes))


@dataclass(frozen=True)
class NoHouseRules:
    pass


@dataclass(frozen=True, kw_only=True)
class PlainState(GameState):
    """The state of a game that has no house rules but the oracle's."""

    house_rules: NoHouseRules = NoHouseRules()


G = TypeVar("G", bound=GameState)
