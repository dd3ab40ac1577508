"""Gathers a file's paragraphs into notes of a size that can be edited."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.common.fields import MAX_PROSE
from campaigns.games.anygame.rules.recorded import LONGEST_MECHANIC, MAX_MECHANICS
from campaigns.importer.pieces import CastDetail, Event, Piece, Prose, Title
from campaigns.journal.markdown import prose
from campaigns.journal.markdown.dialect import FOOTNOTE
from campaigns.journal.models import MAX_TITLE
from campaigns.publishing.books.manuscript import CAST
from oracle.text import clipped

# A note ends with the paragraph that reaches this.
USUAL_LENGTH = 20_000
_FOOTNOTE = re.compile(rf"(?m)^{FOOTNOTE}:.*+(?:\n(?!\[\^).++)*+\n?")
_MARKS = re.compile(r"(Character|Place|Thread)(, closed)?(, private(?: as .+)?|, unlisted)?")


def with_own_cast(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The last chapter of Afterword's own Markdown and Lonelog is the cast."""
    is_cast, detail = False, None
    for piece in pieces:
        if isinstance(piece, Title) and piece.level == "chapter":
            is_cast, detail = piece.text == CAST, None
            if not is_cast:
                yield piece
        elif is_cast and isinstance(piece, Title | CastDetail):
            detail = (
                replace(piece, description="") if isinstance(piece, CastDetail) else CastDetail("character", piece.text)
            )
            if isinstance(piece, CastDetail):
                yield (detail := replace(detail, **_secrecy(piece.description)))
        elif detail and isinstance(piece, Prose) and (marks := _MARKS.fullmatch(piece.markdown)):
            yield (
                detail := CastDetail(marks[1].lower(), detail.name, closed=bool(marks[2]), **_secrecy(marks[3] or ""))
            )
        elif detail and isinstance(piece, Prose):
            yield replace(detail, description=piece.markdown, private=piece.private)
        elif not (detail and isinstance(piece, Event)):
            yield piece


def _secrecy(marks: str) -> dict[str, Any]:
    marks, _, stand_in = marks.partition(" as ")
    is_secret = "private" in marks
    stand_in = clipped(prose.plain_text(prose.to_html(stand_in)), MAX_TITLE)
    return {"is_secret": is_secret, "is_listed": not (is_secret or "unlisted" in marks), "stand_in": stand_in}


def as_notes(given: Iterable[Piece]) -> Iterator[Piece]:
    """A footnote goes with the first note that has its mark, or else stays where it is."""
    pieces, footnotes = list(given), dict[str, str]()
    texts = [piece for piece in pieces if isinstance(piece, Prose)]
    marks = {(label, each.private) for each in texts for label in re.findall(rf"{FOOTNOTE}(?!:)", each.markdown)}

    def take(piece: Prose, found: re.Match[str]) -> str:
        label = found[1]
        # A private one never moves to a public note.
        moves = (label, True) in marks if (label, False) not in marks else not piece.private
        if moves and label not in footnotes and "[^" not in found[0][2:]:
            footnotes[label] = found[0].strip()
            return ""
        return found[0]

    for each in texts:
        each.markdown = _FOOTNOTE.sub(partial(take, each), each.markdown)
    for piece in _joined(pieces):
        if isinstance(piece, Prose):
            labels = re.findall(FOOTNOTE, piece.markdown)
            own = filter(None, (footnotes.pop(label, "") for label in labels))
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
            if note is None:
                yield piece
        else:
            yield piece
    yield from [note] if note else []


def _fitting(event: Event) -> Iterator[Piece]:
    long = [
        each for each in event.mechanics if max(map(len, (each.what, each.detail, each.outcome))) > LONGEST_MECHANIC
    ]
    short = [each for each in event.mechanics if each not in long] if long else event.mechanics
    for start in range(0, len(short), MAX_MECHANICS):
        yield Event(short[start : start + MAX_MECHANICS], event.private)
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
