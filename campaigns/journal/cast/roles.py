"""Cast members that come from the game's own state: its heroes, their foes, their home."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign

# A game's state.
G = TypeVar("G")


@dataclass(frozen=True)
class Role:
    name: str
    # For example, the title "Adventurer" with the standing "Level 2".
    title: str
    standing: str = ""
    kind: str = "character"
    # The number of the game's own row for this role, which some facts use to refer to it.
    number: int = 0
    is_protagonist: bool = False
    # Dead, beaten or left behind.
    is_gone: bool = False


@dataclass(frozen=True)
class Who:
    """Identifies a cast member in facts, by every number and every folded name that the member has had."""

    numbers: frozenset[int]
    keys: frozenset[str]
    is_protagonist: bool


@dataclass(frozen=True)
class Casting(Generic[G]):
    # Returns the roles, earliest first. Two with the same name count as one cast member.
    roles: Callable[[Campaign, G], list[Role]] = lambda campaign, state: []
    # The kinds of fact that can happen to a member. `befell` says what such a fact meant for them, or "" if nothing.
    kinds: tuple[str, ...] = ()
    befell: Callable[[Fact, Who], str] = lambda fact, who: ""
    # Returns what a role's page lists, as labels and their words.
    traits: Callable[[Campaign, G, Role], Sequence[tuple[str, str]]] = lambda campaign, state, role: ()
