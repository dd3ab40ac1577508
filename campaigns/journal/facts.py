"""The base class of facts: records of something that happened in play. Each game defines its own kinds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import msgspec

from campaigns.journal import formats

_KINDS: dict[str, type["Fact"]] = {}


@dataclass(frozen=True)
class Keepsake:
    kind: str
    name: str
    description: str = ""


@dataclass(frozen=True)
class Gist:
    """An event in words alone, with no dice, sums or bookkeeping."""

    # What was asked or tried, if anything was.
    question: str
    outcome: str
    # Whose work its words are, if they are not the player's.
    credit: str = ""


class Fact:
    """An event, as a frozen dataclass of names, dice faces and totals, so that showing it never runs a rule again."""

    kind: ClassVar[str]
    template: ClassVar[str]
    # What a note about this fact is called, such as "story" or "epitaph". Empty if the player is not asked for one.
    told_as: ClassVar[str] = ""
    # Bookkeeping is left out of the story without dice, and does not even get a summary line there.
    bookkeeping: ClassVar[bool] = True
    # Whether the play screen collapses consecutive bookkeeping of this sort into one line.
    folds: ClassVar[bool] = True
    # Whether it can interrupt a sentence, whose halves are joined again when the dice are hidden.
    is_roll: ClassVar[bool] = False
    # Whether it follows from the event before it in its step, and is told after that: a death, after its danger.
    is_aftermath: ClassVar[bool] = False
    # Whether it is outside the story, and so never shown to readers.
    backstage: ClassVar[bool] = False
    # Whether its template has a "brief" partial: the line or two that the play screen shows.
    has_brief: ClassVar[bool] = False
    # The maximum length of its question, if the player may reword it. Otherwise 0.
    max_question: ClassVar[int] = 0
    # The kinds of fact whose content it repeats. Hiding such a fact of the same step hides this too. See without().
    repeats: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, kind: str = "") -> None:
        if not kind:
            return
        if kind in _KINDS:
            raise TypeError(f"Two facts are of the kind {kind!r}.")
        cls.kind = kind
        source, name = kind.split(".")
        folder = source if source in ("oracle", "play") else f"games/{source}"
        cls.template = getattr(cls, "template", f"{folder}/facts/{name}.html")
        _KINDS[kind] = cls

    @property
    def caption(self) -> str:
        """Return one line of plain text, which lists show and a note about this fact keeps a copy of."""
        raise NotImplementedError

    @property
    def spoken(self) -> str:
        """What a screen reader announces when it happens."""
        return self.caption

    @property
    def gist(self) -> Gist | None:
        """Return what readers who get questions and outcomes see of it, or None if they see nothing."""
        return None if self.bookkeeping else Gist("", self.caption)

    @property
    def prompt(self) -> str:
        """A question that helps the player to start writing."""
        return ""

    @property
    def idea(self) -> str:
        """Return the built-in table that has ideas for what the player must invent here, or ""."""
        return ""

    @property
    def keepsakes(self) -> list[Keepsake]:
        """The people or places that it rolled, which the cast could keep."""
        return []

    @property
    def chapter(self) -> str:
        """The title of the chapter that begins here, if one does."""
        return ""

    @property
    def scene_title(self) -> str:
        """The title of the scene that begins here, if one does."""
        return ""

    @property
    def numbered(self) -> str:
        """Return the prefix of the chapter's or scene's title, such as “Scene 2”, which survives retitling."""
        return ""

    @property
    def section(self) -> str:
        """Return the minor heading shown above its note when the dice are hidden, or ""."""
        return ""

    @property
    def searchable(self) -> str:
        """Return the text that search matches: the caption, and any names that the caption leaves out."""
        return self.caption

    @property
    def private(self) -> bool:
        return self.backstage

    @property
    def asked(self) -> str:
        """The player's question or label, which may have been taken from the middle of a text."""
        return ""

    def reworded(self, question: str) -> Self:
        raise NotImplementedError

    def for_readers(self) -> Self:
        """Return the fact without the parts that only the owner should see."""
        return self

    def without(self, hidden: Sequence["Fact"]) -> Self:
        """Return the fact without whatever it repeats from these hidden facts."""
        return self

    def joined(self, later: "Fact") -> "Fact | None":
        """Merge this fact with the next if they read as one, like two clicks on a counter. Otherwise return None."""
        return None


class Remark(Fact):
    """A fact that is displayed as just its caption."""

    template = "journal/remark.html"


def kinds(*prefixes: str) -> dict[str, type[Fact]]:
    return {kind: _KINDS[kind] for kind in sorted(_KINDS) if kind.partition(".")[0] in prefixes}


def dump_fact(fact: Fact) -> Any:
    return msgspec.to_builtins(fact)


def load_fact(kind: str, data: Any, since: int | None = None) -> Fact:
    """Build a fact from stored data. `since` is the format that it was stored in, if that may be an older one."""
    return msgspec.convert(formats.upgraded_fact(kind, data, since or formats.FORMAT), _KINDS[kind])
