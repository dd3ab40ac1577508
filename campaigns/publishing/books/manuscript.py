"""A campaign laid out as a book, for any format to set."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import IO

from django.template import Context
from django.template.engine import Engine

from campaigns.jobs.work import Work
from campaigns.journal.cast.portraits import Portrait
from campaigns.journal.models import Entry, Note, Picture, Subject
from campaigns.journal.pictures import resizing
from campaigns.journal.privacy.veil import CLOSES, OPENS
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.timeline.entries import START, to_read
from campaigns.journal.timeline.story import in_detail
from campaigns.publishing.books.looks import Look
from campaigns.publishing.books.nodes import Node, for_xml, from_html, is_private, paragraph, private
from campaigns.publishing.books.volumes import Volume
from campaigns.publishing.extent import Extent
from campaigns.publishing.visits import blurb

PROLOGUE, CAST = "Prologue", "Cast, places and threads"
PRIVATE_COPY = "Private copy, not for sharing"
NOTHING_YET = "Nothing has happened yet."


class CannotPrint(Exception):
    """Its message is for the player."""


@dataclass(frozen=True)
class Printed:
    # One with pictures may be too large for memory, and is a file.
    content: bytes | IO[bytes]
    # Something that the player should know about the file.
    remark: str = ""
    # It is packed together with its pictures.
    is_zip: bool = False


@dataclass
class Chapter:
    title: str
    blocks: list[Node] = field(default_factory=list)
    # What its title begins with, such as “Expedition 2”.
    label: str = ""
    # Its pictures belong to the headings above them, as the cast's do.
    is_list: bool = False


def _tell_footnotes_apart(nodes: list[Node], earlier: Counter[str]) -> Iterator[str]:
    """Gives a footnote and its marks an ending in `alt`, if the label has been used. Yields the footnotes' labels."""
    for node in nodes:
        if node.kind in ("sup", "footnote") and (used := earlier[node.value or node.text]):
            node.alt = f"-{used + 1}"
        if node.kind == "footnote":
            yield node.value
        yield from _tell_footnotes_apart(node.nodes, earlier)


def is_hidden(entry: Entry) -> bool:
    """Only a file with private content has such an entry."""
    return entry.hidden or entry.private


def heading(entry: Entry, title: str) -> str:
    title = for_xml(title)
    return f"{OPENS}{title.replace(OPENS, '').replace(CLOSES, '')}{CLOSES}" if is_hidden(entry) else title


def secrecy(subject: Subject) -> list[str]:
    if subject.private:
        return [f"private as {subject.stand_in}" if subject.stand_in else "private"]
    return ["unlisted"] if subject.unlisted else []


class Manuscript:
    def __init__(
        self,
        extent: Extent,
        detail: Detail,
        volume: Volume | None = None,
        work: Work | None = None,
        look: Look | None = None,
    ) -> None:
        self.detail, self.work, self.look = detail, work or Work(), look or Look()
        self.campaign, self.game = extent.campaign, extent.game
        self.title, self.blurb = for_xml(self.campaign.title), for_xml(blurb(extent))
        self.byline, self.dedication = for_xml(self.campaign.byline), for_xml(self.campaign.dedication)
        self.volume = f"Volume {volume.number}" if volume else ""
        self.cast = list(extent.cast.filter(number__in=volume.cast) if volume else extent.cast)
        self._whole, self.extent = extent, extent.between(volume.start, volume.end) if volume else extent
        # Those that it has shown so far, by key.
        self.pictures: dict[str, Picture] = {}
        # How many texts so far have had a footnote of each label.
        self._footnotes: Counter[str] = Counter()
        self.cover = next(iter(self.picture(self.campaign.cover)), None)

    @property
    def full_title(self) -> str:
        """For the file's name."""
        title = self.title.replace(OPENS, "").replace(CLOSES, "")
        title = f"{title}, {self.volume}" if self.volume else title
        # In front, since a long name is cut short.
        return f"PRIVATE - {title}" if self.extent.with_private else title

    @property
    def label(self) -> str:
        """For the title page."""
        return " · ".join(filter(None, (self.volume, PRIVATE_COPY if self.extent.with_private else "")))

    @property
    def portrait(self) -> Portrait:
        return self.extent.portrait

    def entries(self) -> Iterator[Entry]:
        entries = in_detail(list(to_read(self.extent.entries)), self.detail, sums_up=self.campaign.sums_up)
        for done, entry in enumerate(entries):
            self.work.report("Reading the journal", done, len(entries))
            yield entry

    def prose(self, html: str) -> list[Node]:
        blocks = from_html(html)
        if "<sup>" in html or "data-footnote" in html:
            self._footnotes.update({*_tell_footnotes_apart(blocks, self._footnotes)})
        return list(self._with_pictures(blocks))

    def _with_pictures(self, blocks: list[Node]) -> Iterator[Node]:
        for block in blocks:
            if is_private(block):
                block.children = [*self._with_pictures(block.nodes)]
            yield from self.picture(block.value, block.alt, block.text) if block.kind == "picture" else [block]

    def picture(self, key: str, alt: str = "", caption: str = "", kind: str = "picture") -> list[Node]:
        """Nothing if the campaign has no such picture. One of the kind "portrait" is set small."""
        if not (picture := self.campaign.picture_by_key.get(key)):
            return []
        self.pictures[key], caption = picture, for_xml(caption or picture.caption)
        return [Node(kind, [caption], key, for_xml(alt or picture.alt) or caption or "A picture")]

    def picture_of(self, subject: Subject) -> list[Node]:
        """Nothing for a face that the party's or the hero's pages have."""
        if any(face and face.key == subject.picture for _, face in self.extent.figures):
            return []
        return self.picture(subject.picture, kind="portrait" if subject.kind == Subject.Kind.CHARACTER else "picture")

    def picture_files(
        self, pixels: int | None = None, each: int = resizing.MAX_STORED_PIXELS
    ) -> Iterator[tuple[Picture, bytes]]:
        """Of all that it has shown, one at a time: at their full size, or within so many pixels between them."""
        for done, picture in enumerate(self.pictures.values()):
            self.work.report("Setting the pictures", done, len(self.pictures))
            most = min(each, pixels // len(self.pictures)) if pixels else each
            enough = (
                size for size in resizing.SIZES if prod(resizing.fitted(picture.width, picture.height, size)) >= most
            )
            if not (content := picture.content(next(enough, resizing.FULL))):
                raise CannotPrint("A picture was deleted meanwhile. Try again.")
            yield picture, resizing.shrunk(content, most)

    def note(self, note: Note) -> list[Node]:
        blocks = self.prose(note.html)
        if note.told_as == "epitaph":
            for block in blocks:
                block.value = "epitaph" if block.kind == "p" else block.value
        return private(blocks) if note.private else blocks

    @cached_property
    def chapters(self) -> list[Chapter]:
        fact = Engine.get_default().get_template("journal/fact.html")
        context = Context({"in_words": not self.detail.has_dice, "extent": self._whole}, use_l10n=False)
        has_only_scenes = self._whole.headings.exists() and not self._whole.chapters.exists()
        chapters = [
            Chapter("Continued" if self.extent.start != START else "The story" if has_only_scenes else PROLOGUE)
        ]
        for entry in self.entries():
            blocks = []
            if not entry.is_note:
                with context.push(entry=entry):
                    blocks = from_html(fact.render(context), fact=True)
            elif not entry.level:
                blocks = self.note(entry.note)
            # The format sets a title; what else its plate says stays.
            plate = blocks[0].nodes if blocks else []
            if entry.chapter:
                chapters.append(Chapter(heading(entry, entry.chapter), label=entry.heading[0]))
            elif entry.scene:
                chapters[-1].blocks.append(Node("scene", [heading(entry, entry.scene)], entry.heading[0]))
            if entry.chapter or entry.scene:
                blocks = [each for each in plate if each.kind != "h" and each.value != "eyebrow"]
            chapters[-1].blocks += private(blocks) if is_hidden(entry) and not entry.is_note else blocks
        back = (self._portrait(), self._memorial(), self._cast())
        story = chapters[1:] if not chapters[0].blocks else chapters
        return [*story, *(each for each in back if each.blocks)] or [Chapter(PROLOGUE, [paragraph(NOTHING_YET)])]

    def _portrait(self) -> Chapter:
        """Without the dice, only the faces."""
        chapter = Chapter(self.game.protagonist)
        if self.detail.has_dice and self.portrait.figures and self.portrait.title:
            chapter.blocks.append(paragraph(for_xml(f"{self.portrait.title} · {self.portrait.line}"), role="place"))
        for figure, face in self.extent.figures:
            if self.detail.has_dice or face:
                chapter.blocks.append(Node("h", [for_xml(figure.name)], "2"))
            chapter.blocks += self.picture(face.key, kind="portrait") if face else []
            if self.detail.has_dice:
                if figure.line:
                    chapter.blocks.append(paragraph(for_xml(figure.line), role="help"))
                chapter.blocks += [
                    paragraph(Node("small", [for_xml(f"{label}:")]), " ", for_xml(text), role="trait")
                    for label, text in figure.traits
                ]
        return chapter

    def _memorial(self) -> Chapter:
        chapter = Chapter("The memorial")
        for grave in self.game.memorial(self.extent.entries):
            line = f"{grave.standing}. {grave.line}" if self.detail.has_dice else grave.line
            stone = Node("plate", [Node("h", [for_xml(grave.name)], "2"), paragraph(for_xml(line), role="place")])
            chapter.blocks += private([stone]) if grave.is_hidden else [stone]
            chapter.blocks += [block for note in grave.epitaphs for block in self.note(note)]
        return chapter

    def _cast(self) -> Chapter:
        chapter = Chapter(CAST, is_list=True)
        for subject in self.cast:
            marks = [subject.kind.capitalize(), *(["closed"] if subject.closed else []), *secrecy(subject)]
            chapter.blocks += [
                Node("h", [for_xml(subject.name)], "2"),
                paragraph(for_xml(", ".join(marks)), role="help"),
            ]
            chapter.blocks += self.picture_of(subject) + self.prose(subject.html)
        return chapter
