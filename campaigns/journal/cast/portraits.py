"""A game's people as readers and books show them: plain words, with nothing of what is hidden or waiting."""

from dataclasses import dataclass

from campaigns.journal.models import Note


@dataclass(frozen=True)
class Figure:
    name: str
    line: str
    # Each as (label, text).
    traits: list[tuple[str, str]]


@dataclass(frozen=True)
class Portrait:
    title: str
    line: str
    figures: list[Figure]


@dataclass(frozen=True)
class Headstone:
    name: str
    line: str
    epitaphs: list[Note]
    # The death is kept from readers.
    is_hidden: bool = False
