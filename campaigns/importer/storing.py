"""Makes an Any game campaign of a journal's files. Like any import, it is hidden until it is whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath
from urllib.parse import unquote

from django.db.models import Model
from django.utils import timezone

from campaigns.archive.refusals import BadArchive, in_file
from campaigns.archive.staging import Stage
from campaigns.common.folding import fold
from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.layouts import Layout, check_layout
from campaigns.games.anygame.rules.parts import SheetPart
from campaigns.importer import lonelog, sheets
from campaigns.importer.casting import CastRows
from campaigns.importer.documents import DATE_KEYS, PICTURE_KEYS, Document, day_in, read_document
from campaigns.importer.embeds import Embedded
from campaigns.importer.files import File
from campaigns.importer.links import WIKILINK, Links, as_name, plain
from campaigns.importer.notes import as_notes, with_own_cast, within_limit
from campaigns.importer.passages import Passages
from campaigns.importer.pieces import CastDetail, Event, Piece, Prose, Skipped, Title
from campaigns.importer.plan import Plan, Planned, Role
from campaigns.importer.rows import StoryRows
from campaigns.importer.summary import Summary
from campaigns.journal import quota
from campaigns.journal.cast.subjects import MAX_SUBJECTS
from campaigns.journal.models import MAX_TITLE, Campaign, GoneName, Picture, Subject
from campaigns.journal.pictures import gallery, resizing, uploads
from campaigns.journal.privacy.names import Name, Names
from campaigns.journal.writing import sentences
from campaigns.play.engine import steps
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Kit
from campaigns.play.rules.soundness import Unsound
from campaigns.publishing.books.manuscript import PRIVATE_COPY
from oracle.dice import SystemDice
from oracle.text import clipped, one_line

DEEPEST_EMBED = 8
# The marks of a list or a quotation whose line has nothing but an embed.
_LEADS_IN = re.compile(r"(?:\A|\n)[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?\Z")


def stage_journal(stage: Stage, files: Sequence[File], plan: Plan) -> tuple[Campaign, Summary]:
    if sum(note.is_cast for note in plan.notes) > MAX_SUBJECTS:
        raise BadArchive(f"A campaign’s cast has at most {MAX_SUBJECTS:,} in it. Leave some of them out.")
    if not any(note.is_story or note.is_cast for note in plan.notes):
        raise BadArchive("Every note is left out.")
    stage.check_count(1)
    journal = _Journal(stage, files, plan)
    journal.store()
    return journal.campaign, journal.summary


class _Journal:
    """One file is in memory at a time, besides the embedded ones and the cast's descriptions."""

    def __init__(self, stage: Stage, files: Sequence[File], plan: Plan) -> None:
        self.stage, self.plan, self.files = stage, plan, {file.path: file for file in files}
        self.campaign = Campaign(game=ANY_GAME.key, title=plan.title, imported_at=timezone.now())
        self.summary = Summary(remarks=list(plan.remarks))
        self.rows = StoryRows(self.campaign, self.summary)
        self.cast = CastRows(self.rows)
        # Of the file that is being read.
        self.path = ""
        # These four are by paths.
        self.picture_keys: dict[str, str] = {}
        self.subjects = {note.path: self.cast.of_note(note) for note in plan.notes if note.is_cast}
        self.rows.cast_names = Names(Name(0, (fold(each.name),), "") for each in self.subjects.values())
        self.to_embed = {note.path: note for note in plan.notes if note.role is Role.EMBEDDED}
        self.embedded: dict[str, Embedded] = {}
        self.namesakes = Counter(note.name for note in plan.notes if note.is_story)
        self.links = Links(
            paths=[*plan.pictures, *(note.path for note in plan.notes)],
            aliases={alias: note.path for note in plan.notes for alias in (*note.aliases, note.name)},
            names={path: subject.name for path, subject in self.subjects.items()},
            picture=lambda path: self.picture_keys.get(path, ""),
            miss=lambda name: self._remark(f"It shows “{clipped(name, 100)}”, which is no picture that came along."),
        )

    def store(self) -> None:
        campaign, stage, notes = self.campaign, self.stage, self.plan.notes
        stage.begin_campaign(campaign, self.rows.state)
        stage.store("Saving the pictures", self._pictures())
        self._read_cast([note for note in notes if note.is_cast])
        story = [note for note in notes if note.is_story]
        stage.store("Saving the story", (row for note in story for row in self._story(note, len(story) == 1)))
        stage.store("Saving the story", self._never_embedded())
        stage.store("Saving the cast", self.cast.rows(stage))
        ANY_GAME.archiving.restore(campaign, [self.rows.state], partial(stage.store, "Saving the sheets"))
        self.summary.remarks += [
            (note.path, "You left it out." if note.is_chosen else "It looks like a template, rules or settings.")
            for note in notes
            if note.role is Role.LEFT_OUT
        ]
        quota.add(stage.owner, sentences.mend_all(campaign.entries.all()))
        campaign.waiting = steps.waiting(ANY_GAME, self.rows.state)
        with stage.transaction():
            campaign.save()

    def _remark(self, why: str) -> None:
        self.summary.remarks.append((self.path, why))

    def _document(self, note: Planned) -> Document:
        self.path = note.path
        with in_file(note.path):
            document = read_document(self.files[note.path])
        for key in document.nested[:5]:
            self._remark(f"Its nested front matter under “{clipped(key, 40)}” is not brought.")
        if document.dropped:
            self._remark(f"A program’s own properties are dropped: {clipped(', '.join(document.dropped), 200)}.")
        if document.is_unreadable:
            self._remark("Its properties cannot be read, so it is private.")
        return document

    def _pictures(self) -> Iterator[Model]:
        for path in self.stage.counted("Saving the pictures", self.plan.pictures, len(self.plan.pictures)):
            try:
                content = self.files[path].read()
                key = gallery.key_of(content)
                if key not in self.picture_keys.values():
                    picture = Picture(campaign=self.campaign, key=key, name=PurePosixPath(path).name[:MAX_TITLE])
                    rows = gallery.rows(picture, uploads.prepare(content))
                    if self.campaign.picture_bytes + picture.length > gallery.MAX_BYTES:
                        raise resizing.BadPicture(gallery.FULL)
                    self.campaign.picture_bytes += picture.length
                    self.summary.pictures += 1
                    yield from rows
                self.picture_keys[path] = key
            except (BadArchive, resizing.BadPicture) as error:
                self.summary.remarks.append((path, str(error)))

    def _read_cast(self, planned: list[Planned]) -> None:
        tracks: list[SheetPart] = []
        for note in self.stage.counted("Reading the cast", planned, len(planned)):
            document, subject = self._document(note), self.subjects[note.path]
            subject.private, subject.closed = document.is_private, sheets.is_complete(document)
            subject.picture = self.links.picture(document.said(*PICTURE_KEYS), note.path)
            texts: list[tuple[bool, str]] = []
            for piece in Passages(document).of_cast(subject.name):
                if isinstance(piece, Prose | Event):
                    text = piece.markdown if isinstance(piece, Prose) else "\n".join(map(str, piece.mechanics))
                    texts.append((piece.private, text))
                elif isinstance(piece, Skipped):
                    self._remark(piece.why)
            for private, run in groupby([*texts, (True, _listed(document))], itemgetter(0)):
                markdown = self.links.rewritten("\n\n".join(text for _, text in run), note.path)
                self.cast.describe(subject, markdown, private=private)
            if document.said("iron-vault-kind") == "character":
                self._add_sheet(subject.name, [*sheets.character_parts(document)], private=subject.private)
            tracks += filter(None, [sheets.track(document, subject.name)])
        if tracks:
            self._add_sheet("The world", [*tracks, *sheets.rolls()], is_world=True)

    def _add_sheet(self, name: str, parts: list[SheetPart], **how: bool) -> None:
        kit, name = Kit(SystemDice(), self.campaign.take_number), clipped(name, MAX_NAME)
        try:
            check_layout(Layout(name=name, parts=tuple(parts)))
            self.rows.state = building.add_sheet(self.rows.state, kit, name=name, parts=parts, **how).state
        except (IllegalMove, Unsound) as error:
            self._remark(f"No sheet could be made for {name}. {error}")

    def _story(self, note: Planned, is_alone: bool) -> Iterator[Model]:
        document = self._document(note)
        self._take_front_matter(document, is_private=note.role is Role.PRIVATE)
        yield from self._gone_names(document)
        read = Passages(document, self.plan.is_log).of_story(self.campaign.title if is_alone else None)
        pieces = [
            each for piece in with_own_cast(read) for each in self._unfolded(piece, note, note.role is Role.PRIVATE)
        ]
        title = pieces[0] if pieces and isinstance(pieces[0], Title) else None
        if title and self.namesakes[note.name] > 1:
            title.text = f"{PurePosixPath(note.path).parent.name}: {title.text}".removeprefix(": ")
        pieces.insert(bool(title), Prose(_listed(document), private=True))
        # What stands above the first date is of that date.
        first_day = next((each.day for each in pieces if isinstance(each, Title) and each.day), None)
        self.rows.date_from(document.day or self.rows.day or first_day)
        for piece in as_notes(pieces):
            piece.private |= note.role is Role.PRIVATE
            yield from self._rows(piece)

    def _take_front_matter(self, document: Document, *, is_private: bool) -> None:
        campaign = self.campaign
        if not is_private:
            campaign.byline = campaign.byline or clipped(one_line(plain(document.said("author", "player"))), MAX_TITLE)
            campaign.cover = campaign.cover or self.links.picture(document.said("cover", "banner"), document.path)
        if (given := clipped(document.said(*DATE_KEYS), 40)) and not day_in(given):
            self._remark(f"Its date “{given}” is not a past one that reads in only one way, such as 2024-03-01.")
        # The files of release 1.1 have no such line on their title page.
        if document.said("with_private") and PRIVATE_COPY not in document.text[:5000]:
            self._remark(
                "It has private content. It does not mark the headings and events that you hid: hide them again."
            )

    def _unfolded(self, piece: Piece, within: Planned, is_private: bool, depth: int = 0) -> Iterator[Piece]:
        """With what it embeds in the embed's place: a note, or one section or block of it."""
        piece.private |= is_private
        if not (self.to_embed and isinstance(piece, Prose) and depth < DEEPEST_EMBED):
            yield piece
            return
        done = 0
        for link in (each for each in WIKILINK.finditer(piece.markdown) if each["embed"]):
            target = link["target"] or link["address"]
            if not (embedded := self._embedded(self.links.find(target, within.path))):
                continue
            is_secret = piece.private or embedded.document.is_private
            if text := embedded.take(unquote(target).partition("#")[2].strip("> "), private=is_secret):
                yield replace(piece, markdown=_LEADS_IN.sub("", piece.markdown[done : link.start()]))
                for each in Passages(replace(embedded.document, text=text)).of_cast(embedded.note.name):
                    yield from self._unfolded(each, embedded.note, is_secret, depth + 1)
                done, piece.continues = link.end(), False
        yield replace(piece, markdown=piece.markdown[done:].lstrip("\n"))

    def _embedded(self, path: str) -> Embedded | None:
        if path in self.to_embed and path not in self.embedded:
            within, note = self.path, self.to_embed[path]
            self.embedded[path], self.path = Embedded(note, self._document(note)), within
        return self.embedded.get(path)

    def _never_embedded(self) -> Iterator[Model]:
        """What no embed shows was never in the story. It ends the journal, as private notes."""
        for embedded in filter(None, map(self._embedded, self.to_embed)):
            self.path, rest, listed = embedded.note.path, embedded.rest(), _listed(embedded.document)
            if rest:
                self._remark("What no embed shows of it ends the journal, as private notes.")
            if rest or listed:
                read = Passages(replace(embedded.document, text=rest)).of_cast(embedded.note.name)
                for piece in as_notes([Prose(f"**{embedded.note.name}**"), Prose(listed), *read]):
                    yield from self._rows(replace(piece, private=True))

    def _gone_names(self, document: Document) -> Iterator[Model]:
        """Those that one of Afterword's own files lists."""
        for name in filter(None, map(str.strip, document.said("private_names").split("|"))):
            number = self.campaign.take_number()
            yield GoneName(campaign=self.campaign, number=number, kind=Subject.Kind.CHARACTER, name=as_name(name))

    def _rows(self, piece: Piece) -> Iterator[Model]:
        match piece:
            case Skipped():
                self._remark(piece.why)
            case CastDetail() if subject := self.cast.of_tag(piece):
                self.cast.describe(subject, self.links.rewritten(piece.description, self.path), private=piece.private)
            case CastDetail():
                self._remark("The cast is full, so some names are only in the story.")
            case Event():
                yield from self.rows.event(piece)
            case Title():
                yield from self.rows.title(piece)
            case Prose():
                for at, text in enumerate(within_limit(self.links.rewritten(piece.markdown, self.path))):
                    yield from self.rows.note(text, piece.private, continues=piece.continues and not at)


def _listed(document: Document) -> str:
    return "\n".join(
        f"- {key.replace('_', ' ').capitalize()}: {lonelog.in_words(said)}" for key, said in document.told.items()
    )
