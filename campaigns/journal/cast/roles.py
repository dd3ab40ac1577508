"""Those whom a game itself puts in the cast: its heroes, their foes, their home."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign

# A game's state.
G = TypeVar("G")


@dataclass(frozen=True)
class Role:
    name: str
    # "Adventurer", and then such as "Level 2".
    title: str
    standing: str = ""
    kind: str = "character"
    # Of the game's own row, for facts that go by it.
    number: int = 0
    is_protagonist: bool = False
    # Dead, beaten or left behind.
    is_gone: bool = False


@dataclass(frozen=True)
class Who:
    """One of the cast as facts name them: by every number and every folded name that they have had."""

    numbers: frozenset[int]
    keys: frozenset[str]
    is_protagonist: bool


@dataclass(frozen=True)
class Casting(Generic[G]):
    # The earliest first. Two of one name are taken for one.
    roles: Callable[[Campaign, G], list[Role]] = lambda campaign, state: []
    # The kinds of fact that can befall one, and the words for what such a fact was to them. Empty if it was nothing.
    kinds: tuple[str, ...] = ()
    befell: Callable[[Fact, Who], str] = lambda fact, who: ""
