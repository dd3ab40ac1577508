"""From a file to a campaign that is checked in full. Nothing here is stored."""

import io
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

import msgspec

from campaigns.archive import documents, format, parts
from campaigns.archive.embedded import Embedded
from campaigns.archive.history import History, follow, plain_state, state_at
from campaigns.archive.refusals import at
from campaigns.common.folding import fold, fold_as_released
from campaigns.jobs.work import Work
from campaigns.journal import quota
from campaigns.play.engine import games
from campaigns.play.engine.games import Game
from campaigns.play.rules.soundness import require, rising, within

# Nearer to the calendar's ends, a change of time zone overflows.
_YEARS = range(1900, 9000)
# In bytes: thousands of renamings.
MAX_FORMER_NAMES = 2**17


@dataclass(frozen=True)
class Checked:
    archive: format.Archive
    game: Game[Any]
    version: int
    history: History
    embedded: Embedded

    def state(self, position: int) -> Any:
        """The one after so many steps."""
        _, raw = state_at(self.archive, position)
        return msgspec.convert(plain_state(raw, self.game, self.version), self.game.state_type)

    @property
    def least_size(self) -> int:
        """It takes more bytes than this in the database."""
        archive = self.archive
        earlier = (each for note in archive.notes for each in note.earlier)
        texts: list[Any] = [*archive.notes, *earlier, *archive.cast, *archive.former_cast, *archive.drafts]
        rows = len(archive.steps) + len(archive.undone_steps) + len(self.history.entries) + len(texts)
        return quota.ROW * rows + self.history.size + self.embedded.size + sum(len(each.markdown) for each in texts)


def read(source: bytes | IO[bytes], work: Work | None = None, picture_file: IO[bytes] | None = None) -> Checked:
    """Its pictures wait in `picture_file`, and are checked as they are stored."""
    embedded = Embedded(picture_file or io.BytesIO())
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    archive, version = documents.read(file, format.CAMPAIGN, format.Archive, embedded)
    with at(""):
        known = [game.key for game in games.every()]
        require(archive.game in known, ".game", f"This Afterword has no game called {archive.game}.")
        require(archive.title.strip(), ".title", "It needs a few letters.")
        for place, moment in _moments(archive):
            require(moment is None or moment.year in _YEARS, place, "Its year must be from 1900 to 8999.")
    game = games.named(archive.game)
    history = follow(archive, game, version, work or Work())
    numbers: set[Hashable] = {*history.entries, *history.undone_entries}
    _check_cast(archive, numbers)
    _check_notes(archive, history, numbers)
    keys: set[Hashable] = set()
    for position, draft in enumerate(archive.drafts):
        with at(f"drafts[{position}]"):
            _claim(keys, draft.key, ".key", "Another draft has this key.")
    _check_pictures(archive, embedded)
    return Checked(archive, game, version, history, embedded)


def _check_pictures(archive: format.Archive, embedded: Embedded) -> None:
    keys: set[Hashable] = set()
    for position, picture in enumerate(archive.pictures):
        with at(f"pictures[{position}]"):
            _claim(keys, picture.key, ".key", "Another picture has this key.")
            require(not picture.base64, ".base64", "Write this key without escapes, and with its text right after it.")
    with at("pictures"):
        require(len(embedded) == len(archive.pictures), "", "Each needs the key base64, once.")


def _moments(record: format.Record, place: str = "") -> Iterator[tuple[str, datetime | None]]:
    for name in record.__struct_fields__:
        value = getattr(record, name)
        if isinstance(value, datetime):
            yield f"{place}.{name}", value
        elif isinstance(value, format.Origin):
            yield from _moments(value, f"{place}.{name}")
        elif isinstance(value, list) and value and isinstance(value[0], format.Record):
            for position, item in enumerate(value):
                yield from _moments(item, f"{place}.{name}[{position}]")


def _claim(taken: set[Hashable], value: Hashable, place: str, problem: str) -> None:
    require(value not in taken, place, problem)
    taken.add(value)


def _claim_number(numbers: set[Hashable], number: int, archive: format.Archive) -> None:
    within(number, 1, archive.last_number, ".number")
    _claim(numbers, number, ".number", "Something else has this number.")


def _check_cast(archive: format.Archive, numbers: set[Hashable]) -> None:
    names: set[Hashable] = set()
    for position, subject in enumerate(archive.cast):
        with at(f"cast[{position}]"):
            _claim_number(numbers, subject.number, archive)
            _claim(names, fold_as_released(subject.name), ".name", "Another of the cast has this name.")
        _check_names(subject, f"cast[{position}]")
    moments: set[Hashable] = set()
    for position, former in enumerate(archive.former_cast):
        with at(f"former_cast[{position}]"):
            within(former.until, former.number, archive.last_number, ".until")
            _claim(moments, (former.number, former.until), ".until", "Another has this number and ends then.")
        _check_names(former, f"former_cast[{position}]")
    for position, gone in enumerate(archive.gone_names):
        _check_names(gone, f"gone_names[{position}]")
    # One that was deleted keeps its number too.
    with at("former_cast"):
        for number in {each.number for each in archive.former_cast} - {each.number for each in archive.cast}:
            _claim(numbers, number, "", f"Something else has the number {number}.")


def _check_names(subject: format.Subject | format.GoneName, place: str) -> None:
    with at(place):
        linkable = fold(subject.name) and not set(subject.name) & set("[]|\n")
        require(linkable, ".name", "It needs letters, and no [, ] or |.")
    with at(f"{place}.former_names"):
        parts.plain(subject.former_names, format.FormerNames, MAX_FORMER_NAMES)


def _check_notes(archive: format.Archive, history: History, numbers: set[Hashable]) -> None:
    codes: set[Hashable] = set()
    positions: set[Hashable] = {(number, 0) for number in (*history.entries, *history.undone_entries)}
    for position, note in enumerate(archive.notes):
        with at(f"notes[{position}]"):
            _claim_number(numbers, note.number, archive)
            _claim(codes, note.code, ".code", "Another note has this code.")
            within(note.place, 1, archive.last_number, ".place")
            require(bool(note.made_at) != bool(note.deleted_at), "", "It needs made_at or deleted_at, and not both.")
            if note.made_at:
                _claim(positions, (note.place, note.rank), ".rank", "Another entry has this place and rank.")
            if note.tells:
                require(note.tells in history.entries, ".tells", "No step has an entry of this number.")
                require(not note.undone, ".undone", "What it tells is not undone.")
            require(not (note.heading and (note.tells or note.undone)), ".heading", "A heading tells no event.")
            rising([*(each.version for each in note.earlier), note.version], ".earlier")
