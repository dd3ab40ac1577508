"""What the journal needs to know of something that happened. The games define their own kinds."""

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


class Fact:
    """A frozen dataclass of names, faces and totals, so that no rule ever has to run on the past."""

    kind: ClassVar[str]
    template: ClassVar[str]
    # What prose about it is called, such as "story" or "epitaph". Empty where none is invited.
    told_as: ClassVar[str] = ""
    # Bookkeeping is not even summed up for someone who reads the story without its dice.
    bookkeeping: ClassVar[bool] = True
    # On the play screen, a run of such bookkeeping is one line.
    folds: ClassVar[bool] = True
    # It can fall in the middle of a sentence, which then reads on without it.
    is_roll: ClassVar[bool] = False
    # It is no part of the story, and no reader ever gets it.
    backstage: ClassVar[bool] = False
    # Its template has a partial called "brief": the line or two that the play screen shows of it.
    has_brief: ClassVar[bool] = False
    # If it holds a question whose wording the player may correct, how long that may be.
    max_question: ClassVar[int] = 0
    # The kinds of other facts that it tells again. Hiding one of its own step hides it too: see also without().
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
        """One plain line: for lists, and frozen into the note that tells it."""
        raise NotImplementedError

    @property
    def spoken(self) -> str:
        """What a screen reader announces when it happens."""
        return self.caption

    @property
    def prompt(self) -> str:
        """A question that helps the player to start writing."""
        return ""

    @property
    def idea(self) -> str:
        """The built-in table that has ideas for what it leaves the player to invent, if one has."""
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
        """What that chapter's or scene's title begins with, such as “Scene 2”. It stays if the player retitles it."""
        return ""

    @property
    def section(self) -> str:
        """The small heading over its telling where the dice are hidden, if it has one."""
        return ""

    @property
    def searchable(self) -> str:
        """The words by which search finds it: its caption, and any names that the caption leaves out."""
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
        """Without whatever in it only the owner should see."""
        return self

    def without(self, hidden: Sequence["Fact"]) -> Self:
        """Less what it repeats of these facts, which readers lack."""
        return self

    def joined(self, later: "Fact") -> "Fact | None":
        """It and the one that follows it as one, where they read so: two presses on one counter."""
        return None


class Remark(Fact):
    """A fact that its caption says in full."""

    template = "journal/remark.html"


def kinds(*prefixes: str) -> dict[str, type[Fact]]:
    return {kind: _KINDS[kind] for kind in sorted(_KINDS) if kind.partition(".")[0] in prefixes}


def dump_fact(fact: Fact) -> Any:
    return msgspec.to_builtins(fact)


def load_fact(kind: str, data: Any, since: int | None = None) -> Fact:
    """`since` is the format that it was stored in, if that may not be today's."""
    return msgspec.convert(formats.upgraded_fact(kind, data, since or formats.FORMAT), _KINDS[kind])
