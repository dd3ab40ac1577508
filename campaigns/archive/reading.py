"""Checks an archive's records as they are read, one at a time. Nothing here is stored."""

import io
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Any

from campaigns.archive import format, parts
from campaigns.archive.history import History
from campaigns.archive.refusals import BadArchive, at
from campaigns.archive.sources import Source, placed
from campaigns.common.folding import fold, fold_as_released
from campaigns.jobs.work import Work
from campaigns.journal.cast.subjects import MAX_SUBJECTS
from campaigns.journal.pictures import gallery, resizing
from campaigns.play.engine import games
from campaigns.play.rules.soundness import Unsound, require, within

# Nearer to the calendar's ends, a change of time zone overflows.
_YEARS = range(1900, 9000)


class Reading:
    """Follow its history first, and then call its methods in their order here: each needs those before it."""

    def __init__(self, source: Source, work: Work) -> None:
        self._source, self._head = _Dated(source), source.head
        with at(""):
            known = [game.key for game in games.every()]
            require(self._head.game in known, ".game", f"This Afterword has no game called {self._head.game}.")
            require(self._head.title.strip(), ".title", "It needs a few letters.")
            _check_moments(self._head)
        self.game = games.named(self._head.game)
        self.history = History(self._source, self.game, work)
        # The version of each note, by its number.
        self._versions: dict[int, int] = {}
        self._cast: set[int] = set()

    def _is_entry(self, number: int) -> bool:
        return number in self.history.entries or number in self.history.undone_entries

    def _check_free(self, number: int, *taken: Any) -> None:
        within(number, 1, self._head.last_number, ".number")
        is_taken = self._is_entry(number) or any(number in each for each in taken)
        require(not is_taken, ".number", "Something else has this number.")

    def notes(self) -> Iterator[format.Note]:
        codes: set[Hashable] = set()
        positions: set[Hashable] = set()
        for place, note in placed(self._source, "notes"):
            with at(place):
                self._check_free(note.number, self._versions)
                _claim(codes, note.code.int, ".code", "Another note has this code.")
                within(note.place, 1, self._head.last_number, ".place")
                require(
                    bool(note.made_at) != bool(note.deleted_at), "", "It needs made_at or deleted_at, and not both."
                )
                if note.made_at:
                    taken = "Another entry has this place and rank."
                    require(note.rank or not self._is_entry(note.place), ".rank", taken)
                    _claim(positions, (note.place, note.rank), ".rank", taken)
                if note.tells:
                    require(note.tells in self.history.entries, ".tells", "No step has an entry of this number.")
                    require(not note.undone, ".undone", "What it tells is not undone.")
            self._versions[note.number] = note.version
            yield note

    def earlier_texts(self) -> Iterator[format.EarlierText]:
        latest: dict[int, int] = {}
        for place, text in placed(self._source, "earlier_texts"):
            with at(place):
                require(text.note in self._versions, ".note", "No note has this number.")
                within(text.version, latest.get(text.note, 0) + 1, self._versions[text.note] - 1, ".version")
            latest[text.note] = text.version
            yield text

    def cast(self) -> Iterator[format.Subject]:
        names: set[Hashable] = set()
        for place, subject in placed(self._source, "cast"):
            with at(place):
                require(len(names) < MAX_SUBJECTS, "", f"A cast has at most {MAX_SUBJECTS:,} in it.")
                self._check_free(subject.number, self._versions, self._cast)
                _claim(names, fold_as_released(subject.name), ".name", "Another of the cast has this name.")
            self._cast.add(subject.number)
            yield _with_sound_names(subject, place)

    def former_cast(self) -> Iterator[format.FormerSubject]:
        moments: set[Hashable] = set()
        for place, former in placed(self._source, "former_cast"):
            with at(place):
                self._check_free(former.number, self._versions)
                within(former.until, former.number, self._head.last_number, ".until")
                _claim(moments, (former.number, former.until), ".until", "Another has this number and ends then.")
            yield _with_sound_names(former, place)

    def gone_names(self) -> Iterator[format.GoneName]:
        return (_with_sound_names(gone, place) for place, gone in placed(self._source, "gone_names"))

    def drafts(self) -> Iterator[format.Draft]:
        keys: set[Hashable] = set()
        for place, draft in placed(self._source, "drafts"):
            with at(place):
                _claim(keys, draft.key, ".key", "Another draft has this key.")
            yield draft

    def pictures(self) -> Iterator[tuple[format.Picture, resizing.Prepared]]:
        keys: set[Hashable] = set()
        for place, picture in placed(self._source, "pictures"):
            with at(place):
                require(len(keys) < gallery.MAX_PICTURES, "", gallery.FULL)
                _claim(keys, picture.key, ".key", "Another picture has this key.")
            try:
                prepared = resizing.prepare(io.BytesIO(self._source.content(picture, place)), from_archive=True)
            except resizing.BadPicture as error:
                raise BadArchive(f"At {place}: {error}") from error
            yield picture, prepared


class _Dated:
    """A source whose records have had their dates checked."""

    def __init__(self, source: Source) -> None:
        self._source, self.head, self.unpacked, self.content = source, source.head, source.unpacked, source.content
        self.package = source.package

    def records(self, name: str) -> Iterator[Any]:
        for place, record in placed(self._source, name):
            with at(place):
                _check_moments(record)
            yield record


def _check_moments(record: Any, place: str = "") -> None:
    for name in _dated_fields(record.__struct_fields__):
        if (moment := getattr(record, name)) and moment.year not in _YEARS:
            raise Unsound(f"{place}.{name}", "Its year must be from 1900 to 8999.")
    for position, entry in enumerate(getattr(record, "entries", ())):
        _check_moments(entry, f".entries[{position}]")
    if origin := getattr(record, "origin", None):
        _check_moments(origin, ".origin")


@cache
def _dated_fields(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name.endswith("_at")]


def _claim(taken: set[Hashable], value: Hashable, place: str, problem: str) -> None:
    require(value not in taken, place, problem)
    taken.add(value)


def _with_sound_names(subject: Any, place: str) -> Any:
    with at(place):
        linkable = fold(subject.name) and not set(subject.name) & set("[]|\n")
        require(linkable, ".name", "It needs letters, and no [, ] or |.")
    with at(f"{place}.former_names"):
        parts.plain(subject.former_names, format.FormerNames)
    return subject
