"""From a file to a campaign that is checked in full. Nothing here touches the database."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaigns.archive import documents, format
from campaigns.archive.history import History, follow
from campaigns.archive.refusals import at
from campaigns.journal.folding import fold
from campaigns.journal.prose import to_html
from campaigns.play import games
from campaigns.play.games import Game
from campaigns.play.rules.soundness import require, rising, within

# Nearer to the calendar's ends, a change of time zone overflows.
_YEARS = range(1900, 9000)


@dataclass(frozen=True)
class Checked:
    archive: format.Archive
    game: Game[Any]
    history: History
    # Of each note and subject, by number. Rendering is slow, so it is done before any lock is taken.
    html: dict[int, str]


def read(data: bytes) -> Checked:
    archive, version = documents.read(data, format.CAMPAIGN, format.Archive)
    with at(""):
        known = [game.key for game in games.every()]
        require(archive.game in known, ".game", f"This Afterword has no game called {archive.game}.")
        require(archive.title.strip(), ".title", "It needs a few letters.")
        for place, moment in _moments(archive):
            require(moment is None or moment.year in _YEARS, place, "Its year must be from 1900 to 8999.")
    game = games.named(archive.game)
    history = follow(archive, game, version)
    numbers: set[Hashable] = {*history.facts}
    _check_cast(archive, numbers)
    _check_notes(archive, history, numbers)
    keys: set[Hashable] = set()
    for position, draft in enumerate(archive.drafts):
        with at(f"drafts[{position}]"):
            _claim(keys, draft.key, ".key", "Another draft has this key.")
    texts: list[format.Note | format.Subject] = [*archive.notes, *archive.cast]
    return Checked(archive, game, history, {each.number: to_html(each.markdown) for each in texts})


def _moments(record: format.Record, place: str = "") -> Iterator[tuple[str, datetime | None]]:
    for name in record.__struct_fields__:
        value = getattr(record, name)
        if isinstance(value, datetime):
            yield f"{place}.{name}", value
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
            linkable = fold(subject.name) and not set(subject.name) & set("[]|\n")
            require(linkable, ".name", "It needs letters, and no [, ] or |.")
            _claim(names, fold(subject.name), ".name", "Another of the cast has this name.")


def _check_notes(archive: format.Archive, history: History, numbers: set[Hashable]) -> None:
    codes: set[Hashable] = set()
    positions: set[Hashable] = {(number, 0) for number in history.facts}
    for position, note in enumerate(archive.notes):
        with at(f"notes[{position}]"):
            _claim_number(numbers, note.number, archive)
            _claim(codes, note.code, ".code", "Another note has this code.")
            within(note.place, 1, archive.last_number, ".place")
            require(bool(note.made_at) != bool(note.deleted_at), "", "It needs made_at or deleted_at, and not both.")
            if note.made_at:
                _claim(positions, (note.place, note.rank), ".rank", "Another entry has this place and rank.")
            if note.tells:
                require(note.tells in history.facts, ".tells", "No step has an entry of this number.")
                require(not note.undone, ".undone", "What it tells is not undone.")
            rising([*(each.version for each in note.earlier), note.version], ".earlier")
