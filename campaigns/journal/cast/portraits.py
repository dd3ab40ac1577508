"""A game's characters as shared pages and books show them: plain text, without anything hidden or pending."""

from dataclasses import dataclass, field

from campaigns.journal.models import Note


@dataclass(frozen=True)
class Figure:
    name: str
    line: str
    # (label, text) pairs.
    traits: list[tuple[str, str]]
    # What is left of them for a reader who gets no numbers.
    in_words: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Portrait:
    title: str
    line: str
    figures: list[Figure]


@dataclass(frozen=True)
class Headstone:
    name: str
    # Such as “Level 2”, which is shown only with the dice.
    standing: str
    line: str
    epitaphs: list[Note]
    # The death is kept from readers.
    is_hidden: bool = False
