"""A campaign that is already written: real moves, with their dice chosen in advance."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Generic

from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import Kit, Move, Numbers, S
from oracle.dice import ScriptedDice


@dataclass(frozen=True)
class Beat(Generic[S]):
    move: Move[S]
    faces: tuple[int, ...] = ()
    # Prose for each fact of the move that invites some, in order.
    told: tuple[str, ...] = ()
    # A note of its own, after the move.
    note: str = ""
    # Whether the front page shows this beat's first fact and prose.
    shown: bool = False
    # The player's title for the heading that the move makes.
    title: str = ""


@dataclass(frozen=True)
class Known:
    """A cast member that the demonstration saves as a subject."""

    kind: str
    name: str
    markdown: str = ""
    closed: bool = False
    private: bool = False
    unlisted: bool = False


@dataclass(frozen=True)
class Drawing:
    # Gives a picture's file.
    draw: Callable[[], bytes]
    alt: str
    caption: str = ""
    # The name of the cast member that it shows. Empty for the cover.
    of: str = ""


@dataclass(frozen=True)
class Demo(Generic[S]):
    title: str
    first_state: Callable[[Numbers], S]
    beats: Sequence[Beat[S]]
    # Chooses a legal move, for journals of any length.
    improvise: Callable[[S, random.Random], Move[S]]
    cast: Sequence[Known] = ()
    reminder: str = ""
    pictures: Sequence[Drawing] = ()

    @cached_property
    def glimpse(self) -> tuple[Fact, str]:
        take_number = count(1).__next__
        state = self.first_state(take_number)
        for beat in self.beats:
            outcome = beat.move(state, Kit(ScriptedDice(*beat.faces), take_number))
            if beat.shown:
                return outcome.facts[0], beat.told[0]
            state = outcome.state
        raise LookupError(f"No beat of {self.title} is marked as shown.")
