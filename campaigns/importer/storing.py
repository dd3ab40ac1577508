"""Makes an Any game campaign of a journal's files. Like any import, it is hidden until it is whole."""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from pathlib import PurePosixPath
from uuid import uuid4

from django.db.models import Model
from django.utils import timezone

from campaigns.anygame.game import ANY_GAME
from campaigns.anygame.rules import building
from campaigns.anygame.rules.layouts import Layout, check_layout
from campaigns.anygame.rules.parts import SheetPart
from campaigns.anygame.rules.recorded import Recorded
from campaigns.anygame.rules.state import State
from campaigns.archive.refusals import BadArchive, in_file
from campaigns.archive.staging import Stage
from campaigns.importer import lonelog, sheets
from campaigns.importer.documents import DATE_KEYS, SECRET, Document, day_in, read_document
from campaigns.importer.files import File
from campaigns.importer.links import EMBED, Links, as_name, plain
from campaigns.importer.notes import as_notes, with_own_cast, within_limit
from campaigns.importer.passages import Passages
from campaigns.importer.pieces import Event, Known, Piece, Prose, Skipped, Title
from campaigns.importer.plan import Plan, Planned, Role
from campaigns.importer.summary import Summary
from campaigns.journal import cast, entries, imaging, notes, pictures, prose, uploads
from campaigns.journal.folding import fold, told_apart
from campaigns.journal.markup import KEY, KEY_LENGTH
from campaigns.journal.models import MAX_TITLE, Campaign, Entry, Mention, Note, Picture, Step, Subject
from campaigns.journal.packing import Packer
from campaigns.play import snapshots, steps
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Kit
from campaigns.play.rules.soundness import Unsound
from oracle.dice import SystemDice
from oracle.text import clipped, one_line

_PICTURE_KEYS = ("portrait", "image", "cover", "banner", "picture")
# Front matter that has been put to use, or that only a program reads.
_UNTOLD = re.compile(
    rf"(?:{'|'.join(DATE_KEYS + _PICTURE_KEYS)}|title|name|alias(?:es)?|tags?|type|kind|category|cssclass(?:es)?|"
    r"modified|updated|last_update|author|player|game|private|with_private|publish|layout|id|iron-?vault.*|sticker|icon)$"
)
_OWN_PICTURE = re.compile(rf"!\[[^\[\]]*+\]\(picture:({KEY})\)")


def stage_journal(stage: Stage, files: Sequence[File], plan: Plan) -> tuple[Campaign, Summary]:
    if sum(note.is_cast for note in plan.notes) > cast.MOST_SUBJECTS:
        raise BadArchive(f"A campaign’s cast has at most {cast.MOST_SUBJECTS:,} in it. Leave some of them out.")
    if not any(note.is_story or note.is_cast for note in plan.notes):
        raise BadArchive("Every note is left out.")
    stage.check_count(1)
    journal = _Journal(stage, files, plan)
    journal.store()
    return journal.campaign, journal.summary


class _Journal:
    """One file is in memory at a time, besides the cast's descriptions."""

    def __init__(self, stage: Stage, files: Sequence[File], plan: Plan) -> None:
        self.stage, self.plan, self.files = stage, plan, {file.path: file for file in files}
        self.campaign = Campaign(game=ANY_GAME.key, title=plan.title, imported_at=timezone.now())
        self.summary, self.state, self.packer = Summary(remarks=list(plan.remarks)), State(), Packer()
        self.picture_keys: dict[str, str] = {}
        self.subjects: dict[str, Subject] = {}
        self.descriptions: dict[str, dict[str, None]] = {}
        self.day: date | None = None
        self.first_day: date | None = None
        self.last_note, self.path = 0, ""
        # Each is taken in once, at the first place that embeds it.
        self.embedded = {note.path: note for note in plan.notes if note.role is Role.EMBEDDED}
        # The folded names that private texts link, and those that public ones do.
        self.linked: dict[bool, set[str]] = {True: set(), False: set()}
        self.namesakes = Counter(note.name for note in plan.notes if note.is_story)
        names = {note.path: self._subject(note) for note in plan.notes if note.is_cast}
        aliases = {alias: note.path for note in plan.notes for alias in (*note.aliases, note.name)}
        paths = [*plan.pictures, *(note.path for note in plan.notes)]
        self.names, self.links = names, Links(paths, aliases, names, self._picture_key, self._miss)

    def store(self) -> None:
        campaign, stage = self.campaign, self.stage
        stage.begin_campaign(campaign, self.state)
        stage.store("Saving the pictures", self._pictures())
        self._read_cast()
        story = [note for note in self.plan.notes if note.is_story]
        stage.store("Saving the story", (row for note in story for row in self._story(note, len(story) == 1)))
        stage.store("Saving the cast", self._cast())
        ANY_GAME.archiving.restore(campaign, [self.state], partial(stage.store, "Saving the sheets"))
        self.summary.remarks += [
            (note.path, "It is left out.") for note in self.plan.notes if note.role is Role.LEFT_OUT
        ]
        self.summary.remarks += [(path, "Nothing in the story embeds it, so it is left out.") for path in self.embedded]
        campaign.waiting = steps.waiting(ANY_GAME, self.state)
        if self.first_day:
            # A campaign is known by this moment, so only the same journal brought in again may share it.
            campaign.created_at = _noon(self.first_day) - timedelta(microseconds=zlib.crc32(campaign.title.encode()))
        with stage.transaction():
            campaign.save()

    def _remark(self, why: str) -> None:
        self.summary.remarks.append((self.path, why))

    def _picture_key(self, path: str) -> str:
        return self.picture_keys.get(path, "")

    def _miss(self, name: str) -> None:
        self._remark(f"It shows “{clipped(name, 100)}”, which is not among the pictures that came along.")

    def _document(self, note: Planned) -> Document:
        self.path = note.path
        with in_file(note.path):
            document = read_document(self.files[note.path])
        if nested := [
            key for key, value in document.properties.items() if _is_nested(value) and not _UNTOLD.match(key)
        ]:
            self._remark(f"Its nested front matter under “{clipped(nested[0], 40)}” is not brought.")
        return document

    def _pictures(self) -> Iterator[Model]:
        for path in self.stage.counted("Saving the pictures", self.plan.pictures, len(self.plan.pictures)):
            self.path = path
            try:
                content = self.files[self.path].read()
                key = hashlib.sha256(content).hexdigest()[:KEY_LENGTH]
                if key not in self.picture_keys.values():
                    picture = Picture(campaign=self.campaign, key=key, name=PurePosixPath(self.path).name[:MAX_TITLE])
                    rows = pictures.rows(picture, uploads.prepare(content))
                    if self.campaign.picture_bytes + picture.length > pictures.MOST_BYTES:
                        raise imaging.BadPicture(pictures.FULL)
                    self.campaign.picture_bytes += picture.length
                    self.summary.pictures += 1
                    yield from rows
                self.picture_keys[self.path] = key
            except (BadArchive, imaging.BadPicture) as error:
                self._remark(str(error))

    def _subject(self, note: Planned) -> str:
        """Returns its name."""
        name = told_apart(note.name, self.subjects)
        former = sorted({fold(each) for each in note.aliases} - {fold(name)})
        self._enrol(name, note.role.value).former_keys = former
        return name

    def _enrol(self, name: str, kind: str) -> Subject:
        subject = Subject(campaign=self.campaign, number=self.campaign.take_number(), kind=kind, name=name)
        self.subjects[fold(name)] = subject
        return subject

    def _read_cast(self) -> None:
        tracks: list[SheetPart] = []
        planned = [note for note in self.plan.notes if note.is_cast]
        for note in self.stage.counted("Reading the cast", planned, len(planned)):
            document, name = self._document(note), self.names[note.path]
            subject, texts = self.subjects[fold(name)], []
            for piece in Passages(document).of_cast(name):
                if isinstance(piece, Prose | Event):
                    texts.append(piece.markdown if isinstance(piece, Prose) else "\n".join(map(str, piece.mechanics)))
                    subject.unlisted |= piece.private
                elif isinstance(piece, Skipped):
                    self._remark(piece.why)
            subject.unlisted |= any(re.match(SECRET, key) for key in document.properties if key != "private")
            if subject.unlisted:
                self._remark(f"It has a secret or a comment, so readers are not shown the page of {name}.")
            subject.private, subject.closed = document.is_private, sheets.is_complete(document)
            subject.picture = self.links.picture(document.said(*_PICTURE_KEYS), note.path)
            self._describe(subject, "\n\n".join([*texts, _properties(document)]))
            if document.said("iron-vault-kind") == "character":
                self._add_sheet(name, [*sheets.character_parts(document)], is_world=False)
            tracks += filter(None, [sheets.track(document, name)])
        if tracks:
            self._add_sheet("The world", [*tracks, *sheets.rolls()], is_world=True)

    def _add_sheet(self, name: str, parts: list[SheetPart], *, is_world: bool) -> None:
        kit, name = Kit(SystemDice(), self.campaign.take_number), clipped(name, MAX_NAME)
        try:
            check_layout(Layout(name=name, parts=tuple(parts)))
            self.state = building.add_sheet(self.state, kit, name=name, parts=parts, is_world=is_world).state
        except (IllegalMove, Unsound) as error:
            self._remark(f"No sheet could be made for {name}. {error}")

    def _describe(self, subject: Subject, markdown: str) -> None:
        markdown = self.links.rewritten(markdown, self.path).strip()
        # Its first picture is its portrait or its map.
        if not subject.picture and (found := _OWN_PICTURE.search(markdown)):
            subject.picture, markdown = found[1], markdown[: found.start()] + markdown[found.end() :]
        self.descriptions.setdefault(fold(subject.name), {})[markdown.strip()] = None

    def _know(self, known: Known) -> None:
        name = as_name(known.name)
        if not (subject := self.subjects.get(fold(name))):
            if len(self.subjects) >= cast.MOST_SUBJECTS:
                self._remark("The cast is full, so some names are only in the story.")
                return
            subject = self._enrol(name, known.kind)
            subject.private = known.private
        subject.closed = subject.closed if known.closed is None else known.closed
        subject.unlisted |= known.unlisted
        subject.unlisted |= known.private and not subject.private and bool(known.description)
        self._describe(subject, known.description)

    def _cast(self) -> Iterator[Model]:
        for key, subject in self.subjects.items():
            names = re.findall(r"\[\[([^\[\]|]++)", "\n".join(self.descriptions.get(key, ())))
            self.linked[subject.is_hidden] |= set(map(fold, names)) - {key}
        for key, subject in self.subjects.items():
            if key in self.linked[True] and key not in self.linked[False] and not subject.private:
                subject.private = True
                self.summary.remarks.append((subject.name, "Only private passages link this name, so it is private."))
            subject.markdown, *rest = within_limit("\n\n".join(filter(None, self.descriptions.get(key, ()))))
            cast.render(subject)
            yield subject
            for text in rest:
                self.summary.remarks.append(
                    (subject.name, "What does not fit on its page ends the journal, as private notes.")
                )
                yield from self._note(text, private=True)
        self.summary.cast = len(self.subjects)

    def _story(self, note: Planned, is_alone: bool) -> Iterator[Model]:
        document, campaign = self._document(note), self.campaign
        self._date(document.day)
        if (given := document.said(*DATE_KEYS)) and not day_in(given):
            self._remark(
                f"Its date “{clipped(given, 40)}” is not a past one that reads in only one way, such as 2024-03-01."
            )
        campaign.byline = campaign.byline or clipped(one_line(plain(document.said("author", "player"))), MAX_TITLE)
        campaign.cover = campaign.cover or self.links.picture(document.said("cover", "banner"), note.path)
        if document.said("with_private"):
            self._remark(
                "It has private content. Headings and events that you had hidden are not marked so: hide them again."
            )
        read = Passages(document, self.plan.is_log).of_story(campaign.title if is_alone else None)
        pieces = [each for piece in with_own_cast(read) for each in self._unfolded(piece, note)]
        at = int(bool(pieces) and isinstance(pieces[0], Title))
        if self.namesakes[note.name] > 1 and pieces and isinstance(pieces[0], Title):
            pieces[0].text = f"{PurePosixPath(note.path).parent.name}: {pieces[0].text}".removeprefix(": ")
        pieces.insert(at, Prose(_properties(document), private=True))
        # What stands above the first date is of that date.
        self._date(self.day or next((each.day for each in pieces if isinstance(each, Title) and each.day), None))
        for piece in as_notes(pieces):
            piece.private |= note.role is Role.PRIVATE
            yield from self._rows(piece)

    def _unfolded(self, piece: Piece, within: Planned) -> list[Piece]:
        """With the text of each note that a line of it embeds in that line's place."""
        if not (self.embedded and isinstance(piece, Prose) and "![[" in piece.markdown):
            return [piece]
        pieces: list[Piece] = []
        for line in piece.markdown.split("\n"):
            found = EMBED.fullmatch(line)
            if note := self.embedded.pop(self.links.find(found[1], within.path) if found else "", None):
                document, self.path = self._document(note), within.path
                inside = Passages(document).of_cast(note.name)
                pieces += (
                    replace(each, private=each.private or piece.private or document.is_private) for each in inside
                )
                pieces.append(replace(piece, markdown="", continues=False))
            elif pieces and isinstance(pieces[-1], Prose):
                pieces[-1].markdown += f"\n{line}"
            else:
                pieces.append(replace(piece, markdown=line))
        return pieces

    def _date(self, day: date | None) -> None:
        if day:
            self.day, self.first_day = day, min(day, self.first_day or day)

    @property
    def _moment(self) -> datetime:
        return _noon(self.day) if self.day else timezone.now()

    def _rows(self, piece: Piece) -> Iterator[Model]:
        match piece:
            case Skipped():
                self._remark(piece.why)
            case Known():
                self.linked[piece.private].add(fold(piece.name))
                self._know(piece)
            case Event():
                yield from self._event(piece)
            case Title():
                self._date(piece.day)
                yield from self._title(piece)
            case Prose():
                for at, text in enumerate(within_limit(self.links.rewritten(piece.markdown, self.path))):
                    yield from self._note(text, piece.private, continues=piece.continues and not at)

    def _title(self, title: Title) -> Iterator[Model]:
        text, state = clipped(one_line(title.text), MAX_TITLE) or "Untitled", self.state
        if title.level == "chapter":
            self.state, self.summary.chapters = replace(state, chapters=state.chapters + 1), state.chapters + 1
        else:
            scene_title = re.sub(r"^Scene [\w.]++(?:: |$)", "", text) * (not title.private)
            self.state, self.summary.scenes = (
                replace(state, scenes=state.scenes + 1, scene_title=scene_title),
                state.scenes + 1,
            )
        yield from self._note(text, title.private, heading=title.level)

    def _note(self, markdown: str, private: bool, *, continues: bool = False, heading: str = "") -> Iterator[Model]:
        campaign, number, rendered = self.campaign, self.campaign.take_number(), prose.render(markdown)
        entry = Entry(campaign=campaign, number=number, place=number, kind=Entry.NOTE, made_at=self._moment)
        note = Note(campaign=campaign, entry=entry, number=number, code=uuid4(), markdown=markdown, heading=heading)
        note.private, note.continues, note.edited_at = private, self.last_note * continues, entry.made_at
        notes.fill(note, entry, rendered)
        self.last_note = number
        self.linked[private].update(rendered.mentions)
        self.summary.words += rendered.words * (not heading)
        self.summary.private += private and not heading
        yield from (entry, note)
        yield from (
            Mention(campaign=campaign, entry=entry, key=key, name=name) for key, name in rendered.mentions.items()
        )

    def _event(self, event: Event) -> Iterator[Model]:
        fact = Recorded(tuple(event.mechanics))
        label = f"the imported “{clipped(fact.caption, 30)}”"
        step = Step(campaign=self.campaign, number=self.campaign.take_number(), label=label, made_at=self._moment)
        step.packed, step.is_base = self.packer.pack(snapshots.dump(self.state))
        entry = entries.entry_for(step, fact, self.campaign.take_number())
        entry.made_at, entry.hidden = step.made_at, event.private
        self.summary.events += 1
        yield from (step, entry)


def _noon(day: date) -> datetime:
    """Which is that day in nearly every time zone."""
    return datetime.combine(day, time(12), UTC)


def _is_nested(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and not all(isinstance(each, str) for each in value))


def _properties(document: Document) -> str:
    told = {
        key: lonelog.in_words(", ".join(document.listed(key))) for key in document.properties if not _UNTOLD.match(key)
    }
    return "\n".join(f"- {key.replace('_', ' ').capitalize()}: {value}" for key, value in told.items() if value)
