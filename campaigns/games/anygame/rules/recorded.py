"""Rolls and changes that were made before a journal came to Afterword."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from campaigns.journal.facts import Fact, Gist
from oracle.dice import Roll
from oracle.text import clipped

MAX_MECHANICS, LONGEST_MECHANIC = 40, 4000
Words = Annotated[str, Meta(max_length=LONGEST_MECHANIC)]


@dataclass(frozen=True)
class Mechanic:
    """One line, in the journal's own words: a move or a question, its dice and numbers, and what came of it."""

    what: Words = ""
    detail: Words = ""
    outcome: Words = ""
    # These stand before the detail, and after it.
    roll: Roll | None = None
    against: Roll | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.what.removesuffix(":"), self.outcome or self.detail))).replace("?:", "?")


@dataclass(frozen=True)
class Recorded(Fact, kind="anygame.recorded"):
    mechanics: Annotated[tuple[Mechanic, ...], Meta(min_length=1, max_length=MAX_MECHANICS)]

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def chief(self) -> list[Mechanic]:
        """The few that the play screen shows before it is opened."""
        return [each for each in self.mechanics if each.outcome][:3] or [self.mechanics[0]]

    @property
    def caption(self) -> str:
        return clipped("; ".join(map(str, self.chief)), 200)

    @property
    def gist(self) -> Gist | None:
        """Of the lines whose outcome is words, and not just a total."""
        told = [each for each in self.mechanics if any(map(str.isalpha, each.outcome))]
        if len(told) == 1:
            return Gist(told[0].what.removesuffix(":"), told[0].outcome)
        return Gist("", "; ".join(map(str, told))) if told else None

    @property
    def searchable(self) -> str:
        return ". ".join(" ".join(filter(None, (each.what, each.detail, each.outcome))) for each in self.mechanics)
