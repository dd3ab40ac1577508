"""What the journal keeps of an oracle that the player chose."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from msgspec import Meta

from campaigns.journal.facts import Fact, Gist, Remark
from campaigns.journal.markdown import secrets
from campaigns.play.rules.tray import TableRolled
from oracle.dice.results import Result
from oracle.rules.state import MAX_QUESTION
from oracle.tables.rolling import Cast
from oracle.text import clipped

_CAPTION = 500
# The few words that an answer begins with, and what follows them.
_OPENING = re.compile(r"([\w\s’'+−!?-]{1,24})(?:$|[.,:;]\s*)(.*)", re.DOTALL)


class Said(NamedTuple):
    """An answer as a line shows it: its first words large, and the rest small."""

    shown: str
    rider: str


def said(words: str, doubles: str = "") -> Said:
    found = _OPENING.fullmatch(words)
    shown, rest = found.groups() if found else ("", words)
    return Said(shown, " ".join(filter(None, (rest, doubles and f"Doubles: {doubles}"))))


@dataclass(frozen=True)
class Followed:
    """The counter as it stood."""

    name: str
    value: int
    # The odds whose column it led to, if those are not the ones that were asked at.
    column: str = ""


@dataclass(frozen=True)
class LookedUp(Fact):
    """A throw, and what a table says of it."""

    result: Result
    words: str
    doubles: str
    counter: Followed | None
    # The throws of the dice and tables that its words named.
    casts: tuple[Cast, ...]
    credits: tuple[str, ...]

    bookkeeping = False
    is_roll = has_brief = True

    @property
    def answer(self) -> Said:
        return said(self.words, self.doubles)

    @property
    def outcome(self) -> str:
        return f"{self.words.removesuffix('.')}. Doubles: {self.doubles}" if self.doubles else self.words

    def for_readers(self) -> Self:
        """They never see the counter, which may be private now or be made so later."""
        has_secret = secrets.find(self.words) or secrets.find(self.doubles)
        return replace(self, counter=None, casts=() if has_secret else self.casts)


@dataclass(frozen=True)
class Consulted(LookedUp, kind="anygame.consulted"):
    text: Annotated[str, Meta(max_length=MAX_QUESTION)]
    odds: str
    # The row as it is written, by which an outbox tells that the device gave the same answer.
    row: str

    max_question = MAX_QUESTION

    def reworded(self, question: str) -> Self:
        return replace(self, text=question)

    def for_readers(self) -> Self:
        return replace(super().for_readers(), row="")

    @property
    def asked(self) -> str:
        return self.text

    @property
    def told_as(self) -> str:  # type: ignore[override]
        return "meaning" if self.prompt else ""

    @property
    def prompt(self) -> str:
        if self.doubles:
            return "What happens that nobody saw coming?"
        return "What makes this answer so strong?" if self.words.lower().startswith("exceptional") else ""

    @property
    def searchable(self) -> str:
        return f"{self.text or 'The oracle:'} {self.outcome}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def spoken(self) -> str:
        return f"The dice total {self.result.total}. {self.outcome}"

    @property
    def gist(self) -> Gist:
        return Gist(self.text or "The oracle is asked", self.outcome)


@dataclass(frozen=True)
class SceneTested(LookedUp, kind="anygame.tested"):
    # Empty for plain dice.
    table: str
    # The counter was added to the roll. Otherwise the roll was compared with it.
    is_added: bool

    @property
    def heading(self) -> str:
        return self.table or "The scene"

    @property
    def total(self) -> int:
        return self.result.total + (self.counter.value if self.counter and self.is_added else 0)

    @property
    def searchable(self) -> str:
        return f"{self.heading}: {self.words or self.total}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def gist(self) -> Gist | None:
        return Gist(self.heading, self.words) if self.words else None


@dataclass(frozen=True)
class Sparked(Fact, kind="anygame.sparked"):
    """Inspiration from tables that the player chose."""

    rolls: Annotated[tuple[TableRolled, ...], Meta(min_length=1)]

    is_roll = has_brief = True

    @property
    def words(self) -> str:
        return "; ".join(text for each in self.rolls for text in each.reading.texts)

    @property
    def searchable(self) -> str:
        return f"Inspiration: {self.words}"

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def gist(self) -> Gist:
        return Gist("Inspiration", self.words)


@dataclass(frozen=True)
class OracleChosen(Remark, kind="anygame.oracle"):
    answered_by: str
    inspired_by: str
    scene_roll: str

    backstage = True

    @property
    def caption(self) -> str:
        scenes = f" Each scene begins with {self.scene_roll}." if self.scene_roll else ""
        return f"Questions go to {self.answered_by}, and Inspire rolls {self.inspired_by}.{scenes}"
