"""Chapters and scenes that the player frames, for any game that has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from campaigns.journal.facts import Fact, Keepsake
from campaigns.play.rules.moves import Kit, Outcome, S
from oracle.dice import Roll
from oracle.tables import inspiration

MAX_TITLE = 160


class Heading(Fact):
    """A fact that begins a chapter or a scene. Each game's dataclass must declare `ordinal` and `title`."""

    ordinal: int
    title: str
    called: ClassVar[str]
    bookkeeping = False

    @property
    def numbered(self) -> str:
        return f"{self.called} {self.ordinal}"

    @property
    def caption(self) -> str:
        return f"{self.numbered}: {self.title}" if self.title else self.numbered


class ChapterHeading(Heading):
    called = "Chapter"
    template = "play/facts/chapter.html"

    @property
    def chapter(self) -> str:
        return self.caption


class SceneHeading(Heading):
    called = "Scene"
    template = "play/facts/scene.html"
    told_as = "scene"

    @property
    def scene_title(self) -> str:
        return self.caption


class Element(StrEnum):
    AIM = "aim"
    PLACE = "place"
    PERSON = "person"
    ASPECT = "aspect"
    COMPLICATION = "complication"

    @property
    def words(self) -> str:
        return {
            "aim": "It is about",
            "place": "Where",
            "person": "With",
            "aspect": "It touches on",
            "complication": "In the way",
        }[self]


@dataclass(frozen=True)
class Strand:
    part: Element
    text: str
    rolls: tuple[Roll, ...]
    # It is from a table, and not from the story so far.
    is_new: bool = False


@dataclass(frozen=True)
class SceneSuggested(Fact, kind="play.suggested"):
    strands: tuple[Strand, ...]

    # Backstage, since it can name any cast member, even a private one, and may never be played.
    backstage = has_brief = True

    @property
    def complication(self) -> str:
        return next((each.text for each in self.strands if each.part is Element.COMPLICATION), "")

    @property
    def keepsakes(self) -> list[Keepsake]:
        kinds = {Element.PERSON: "character", Element.PLACE: "place"}
        return [Keepsake(kinds[each.part], each.text) for each in self.strands if each.part in kinds and each.is_new]

    @property
    def caption(self) -> str:
        return f"A scene is suggested: {'; '.join(each.text for each in self.strands)}"


def suggest(
    state: S, kit: Kit, *, aims: Sequence[str], places: Sequence[str], people: Sequence[str], touched: Sequence[str]
) -> Outcome[S]:
    """Roll a suggestion for a scene. The state is unchanged: the player may use the suggestion or not."""
    strands = (
        _strand(kit, Element.AIM, aims, "" if aims else "theme"),
        _strand(kit, Element.PLACE, places, "place"),
        _strand(kit, Element.PERSON, people, "person"),
        _strand(kit, Element.ASPECT, touched, "" if touched else "descriptor"),
        _strand(kit, Element.COMPLICATION, [], "complication"),
    )
    return Outcome(state, "the suggested scene", (SceneSuggested(strands),))


def _strand(kit: Kit, part: Element, known: Sequence[str], table: str) -> Strand:
    """Roll for one of the `known` or, about a third of the time if there is a `table`, for a new one from that."""
    sides = len(known) + ((len(known) + 1) // 2 if table else 0)
    listing = ", ".join(f"{face} {name}" for face, name in enumerate(known, 1))
    purpose = f"the scene’s {part}: {listing}{', and above that a new one' if table else ''}"
    rolls = (kit.roll(1, sides, purpose),) if sides > 1 else ()
    if (face := rolls[0].total if rolls else 1) <= len(known):
        return Strand(part, known[face - 1], rolls)
    word = inspiration.draw(table, kit.dice)
    return Strand(part, word.text, (*rolls, word.roll), is_new=True)
