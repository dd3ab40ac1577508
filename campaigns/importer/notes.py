"""Gathers a file's paragraphs into notes of a size that can be edited."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns.anygame.rules.recorded import LONGEST_MECHANIC, MOST_MECHANICS
from campaigns.importer.pieces import Event, Known, Piece, Prose, Title
from campaigns.journal.dialect import FOOTNOTE
from campaigns.journal.fields import MAX_PROSE
from campaigns.publishing.books.manuscript import CAST

# A note ends with the paragraph that reaches this.
USUAL_LENGTH = 20_000
_FOOTNOTE = re.compile(rf"(?m)^{FOOTNOTE}:.*+(?:\n(?!\[\^).++)*+\n?")
_MARKS = re.compile(r"(Character|Place|Thread)(, closed)?(, private)?")


def with_own_cast(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The last chapter of Afterword's own Markdown and Lonelog is the cast."""
    is_cast, known = False, None
    for piece in pieces:
        if isinstance(piece, Title) and piece.level == "chapter":
            is_cast, known = piece.text == CAST, None
            yield from [piece] * (not is_cast)
        elif is_cast and isinstance(piece, Title | Known):
            known = piece if isinstance(piece, Known) else Known("character", piece.text)
            yield from [known] * (known is piece)
        elif known and isinstance(piece, Prose) and (marks := _MARKS.fullmatch(piece.markdown)):
            yield (known := Known(marks[1].lower(), known.name, closed=bool(marks[2]), private=bool(marks[3])))
        elif known and isinstance(piece, Prose):
            yield replace(known, description=piece.markdown, private=known.private or piece.private)
        elif not (known and isinstance(piece, Event)):
            yield piece


def as_notes(given: Iterable[Piece]) -> Iterator[Piece]:
    """A footnote goes with the first note that has its mark, or else stays where it is."""
    pieces, footnotes, marked = list(given), dict[tuple[str, bool], str](), set[tuple[str, bool]]()
    for piece in pieces:
        if isinstance(piece, Prose):
            marked |= {(label, piece.private) for label in re.findall(rf"{FOOTNOTE}(?!:)", piece.markdown)}
    for piece in pieces:
        for found in (
            _FOOTNOTE.finditer(piece.markdown) if isinstance(piece, Prose) and piece.markdown[:2] == "[^" else ()
        ):
            key = found[1], piece.private
            if isinstance(piece, Prose) and key in marked and key not in footnotes and "[^" not in found[0][2:]:
                footnotes[key], piece.markdown = found[0].strip(), piece.markdown.replace(found[0], "", 1)
    for piece in _joined(pieces):
        if isinstance(piece, Prose):
            labels = re.findall(FOOTNOTE, piece.markdown)
            own = filter(None, (footnotes.pop((label, piece.private), "") for label in labels))
            yield replace(piece, markdown="\n\n".join([piece.markdown, *own]))
        elif isinstance(piece, Event):
            yield from _fitting(piece)
        else:
            yield piece


def _joined(pieces: list[Piece]) -> Iterator[Piece]:
    note: Prose | None = None
    for piece in pieces:
        if isinstance(piece, Prose) and not piece.markdown.strip():
            continue
        if note and isinstance(piece, Prose) and piece.private == note.private and len(note.markdown) < USUAL_LENGTH:
            note.markdown += f"\n\n{piece.markdown}"
        elif isinstance(piece, Prose | Event | Title):
            yield from [note] if note else []
            note = piece if isinstance(piece, Prose) else None
            yield from [piece] * (note is None)
        else:
            yield piece
    yield from [note] if note else []


def _fitting(event: Event) -> Iterator[Piece]:
    long = [
        each for each in event.mechanics if max(map(len, (each.what, each.detail, each.outcome))) > LONGEST_MECHANIC
    ]
    short = [each for each in event.mechanics if each not in long] if long else event.mechanics
    for start in range(0, len(short), MOST_MECHANICS):
        yield Event(short[start : start + MOST_MECHANICS], event.private)
    yield from (Prose(f"{each.what} {each.detail} {each.outcome}".strip(), event.private) for each in long)


def within_limit(markdown: str) -> Iterator[str]:
    """Cut at the best place that the second half of each note has."""
    start = 0
    while len(markdown) - start > MAX_PROSE:
        ends = (
            markdown.rfind(gap, start + MAX_PROSE // 2, start + MAX_PROSE) for gap in ("\n\n", "\n", ". ", "。", " ")
        )
        end = next((each + 1 for each in ends if each > 0), start + MAX_PROSE)
        # Never within [[Name|other words]], which would show the name.
        opened = markdown.rfind("[[", end - 500, end)
        end = opened if opened > markdown.rfind("]]", end - 500, end) else end
        yield markdown[start:end].strip("\n ")
        start = end
    yield markdown[start:].strip("\n").rstrip() if not start else markdown[start:].strip()
