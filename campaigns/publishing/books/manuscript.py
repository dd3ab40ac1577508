"""A campaign laid out as a book, for any format to set."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.conf import settings
from django.template import Context
from django.template.engine import Engine

from campaigns.journal import prose
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign, Entry, Note
from campaigns.journal.story import without_dice
from campaigns.play.portraits import Portrait
from campaigns.publishing.books.nodes import Node, for_xml, from_html, paragraph
from campaigns.publishing.extent import Extent
from campaigns.publishing.reading import blurb

PROLOGUE = "Prologue"
NOTHING_YET = "Nothing has happened yet."


class CannotPrint(Exception):
    """Its message is for the player."""


@dataclass(frozen=True)
class Printed:
    content: bytes
    # Something that the player should know about the file.
    remark: str = ""


@dataclass(frozen=True)
class Volume:
    number: int
    start: int
    end: int | None
    opens_with: str

    def __str__(self) -> str:
        return f"Volume {self.number}, from {self.opens_with}"


@dataclass
class Chapter:
    title: str
    blocks: list[Node] = field(default_factory=list)


def volumes(campaign: Campaign) -> list[Volume]:
    """None for a journal that fits one PDF. A volume ends before a heading where it can."""
    whole, most = Extent(campaign, with_private=True), settings.PDF_ENTRIES
    starts = [(0, "the beginning")]
    while past := campaign.entries.filter(place__gte=starts[-1][0]).values_list("place", flat=True)[most:].first():
        heading = whole.between(starts[-1][0] + 1, past + 1).headings.last()
        place = heading.place if heading else max(past, starts[-1][0] + 1)
        starts.append((place, (heading.chapter or heading.scene) if heading else "the midst of a chapter"))
    ends = [*(place for place, _ in starts[1:]), None]
    found = [Volume(at + 1, place, ends[at], words) for at, (place, words) in enumerate(starts)]
    return found if len(found) > 1 else []


class Manuscript:
    def __init__(self, extent: Extent, with_dice: bool, volume: Volume | None = None) -> None:
        self.extent = extent.between(volume.start, volume.end) if volume else extent
        self.with_dice = with_dice
        self.campaign, self.game = extent.campaign, extent.game
        self.title, self.blurb = for_xml(self.campaign.title), for_xml(blurb(extent))
        self.volume = f"Volume {volume.number}" if volume else ""
        self.cast = list(extent.cast) if self.extent.end is None else []
        hidden = self.campaign.subjects.none() if extent.with_private else self.campaign.subjects.filter(private=True)
        self._hidden = {
            key for each in hidden.only("campaign", "key", "former_keys") for key in (each.key, *each.former_keys)
        }

    @property
    def full_title(self) -> str:
        return f"{self.title}, {self.volume}" if self.volume else self.title

    @cached_property
    def portrait(self) -> Portrait:
        return self.game.portrait(self.extent.state())

    def entries(self) -> Iterable[Entry]:
        entries = self.extent.entries.select_related("note").defer("folded", "note__markdown")
        return entries if self.with_dice else without_dice(entries)

    def prose(self, html: str) -> list[Node]:
        """A mention of someone who is left out gives only the words that the story shows."""
        return from_html(prose.without_links(html, lambda name: fold(name) in self._hidden))

    def note(self, note: Note) -> list[Node]:
        blocks = self.prose(note.html)
        if note.told_as == "epitaph":
            for block in blocks:
                block.value = "epitaph" if block.kind == "p" else block.value
        return [Node("quote", [paragraph("Private", role="eyebrow"), *blocks])] if note.private else blocks

    @cached_property
    def chapters(self) -> list[Chapter]:
        engine, context = Engine.get_default(), Context({"story_only": not self.with_dice}, use_l10n=False)
        chapters = [Chapter("Continued" if self.extent.start else PROLOGUE)]
        for entry in self.entries():
            if entry.is_note:
                chapters[-1].blocks += self.note(entry.note)
                continue
            with context.push(fact=entry.fact):
                blocks = from_html(engine.get_template(entry.fact.template).render(context), fact=True)
            if entry.chapter:
                # The format sets the title; what else its plate says stays.
                chapters.append(Chapter(for_xml(entry.chapter)))
                blocks = [each for each in blocks[0].nodes if each.kind == "p" and each.value != "eyebrow"]
            elif entry.scene:
                blocks = [
                    Node("scene", [for_xml(entry.scene)]),
                    *(each for each in blocks[0].nodes if each.value == "place"),
                ]
            chapters[-1].blocks += blocks
        back = (self._portrait(), self._memorial(), self._cast())
        story = chapters[1:] if not chapters[0].blocks else chapters
        return [*story, *(each for each in back if each.blocks)] or [Chapter(PROLOGUE, [paragraph(NOTHING_YET)])]

    def _portrait(self) -> Chapter:
        chapter = Chapter(self.game.protagonist)
        if self.portrait.figures and self.portrait.title:
            chapter.blocks.append(paragraph(for_xml(f"{self.portrait.title} · {self.portrait.line}"), role="place"))
        for figure in self.portrait.figures:
            chapter.blocks.append(Node("h", [for_xml(figure.name)], "2"))
            chapter.blocks.append(paragraph(for_xml(figure.line), role="help"))
            chapter.blocks += [
                paragraph(Node("small", [for_xml(f"{label}:")]), " ", for_xml(text), role="trait")
                for label, text in figure.traits
            ]
        return chapter

    def _memorial(self) -> Chapter:
        chapter = Chapter("The memorial")
        for grave in self.game.memorial(self.extent.entries):
            stone = Node("plate", [Node("h", [for_xml(grave.name)], "2"), paragraph(for_xml(grave.line), role="place")])
            chapter.blocks += [stone, *(block for note in grave.epitaphs for block in self.note(note))]
        return chapter

    def _cast(self) -> Chapter:
        chapter = Chapter("Cast, places and threads")
        for subject in self.cast:
            marks = [subject.kind.capitalize(), *["closed"] * subject.closed, *["private"] * subject.private]
            chapter.blocks += [Node("h", [for_xml(subject.name)], "2"), paragraph(", ".join(marks), role="help")]
            chapter.blocks += self.prose(subject.html)
        return chapter
