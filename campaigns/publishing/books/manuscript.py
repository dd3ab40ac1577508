"""A campaign laid out as a book, for any format to set."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.template import Context
from django.template.engine import Engine

from campaigns.journal import prose
from campaigns.journal.entries import to_read
from campaigns.journal.folding import fold
from campaigns.journal.long_work import Work
from campaigns.journal.models import Entry, Note
from campaigns.journal.story import without_dice
from campaigns.play.portraits import Portrait
from campaigns.publishing.books.nodes import Node, for_xml, from_html, paragraph
from campaigns.publishing.books.volumes import Volume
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


@dataclass
class Chapter:
    title: str
    blocks: list[Node] = field(default_factory=list)


class Manuscript:
    def __init__(self, extent: Extent, with_dice: bool, volume: Volume | None = None, work: Work | None = None) -> None:
        self.extent, self.with_dice, self.work = extent, with_dice, work or Work()
        self.campaign, self.game = extent.campaign, extent.game
        self.title, self.blurb = for_xml(self.campaign.title), for_xml(blurb(extent))
        self.volume = f"Volume {volume.number}" if volume else ""
        self.cast = list(extent.cast.filter(number__in=volume.cast) if volume else extent.cast)
        self._entries = extent.entries
        if volume:
            self.extent = extent.between(volume.start.place, volume.end and volume.end.place + bool(volume.end.rank))
            self._entries = self._entries.filter(volume.start.onward, *[volume.end.earlier] if volume.end else [])
        subjects = list(self.campaign.subjects.only("campaign", "private", "unlisted", "key", "former_keys"))
        self._public = {each.key for each in subjects if not each.is_hidden}
        self._private = {key for each in subjects if each.private for key in (each.key, *each.former_keys)}

    @property
    def full_title(self) -> str:
        return f"{self.title}, {self.volume}" if self.volume else self.title

    @cached_property
    def portrait(self) -> Portrait:
        return self.game.portrait(self.extent.state())

    def entries(self) -> Iterator[Entry]:
        entries = list(to_read(self._entries))
        entries = entries if self.with_dice else without_dice(entries)
        for done, entry in enumerate(entries):
            self.work.report("Reading the journal", done, len(entries))
            yield entry

    def prose(self, html: str) -> list[Node]:
        return from_html(prose.without_links(html, self._is_named))

    def _is_named(self, name: str, shown: str) -> bool:
        """Without private content, a mention keeps its name only if the story shows it or the public cast has it."""
        key = fold(name)
        return self.extent.with_private or key in self._public or (key == fold(shown) and key not in self._private)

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
