"""Keeps a sentence readable when a roll has split it across notes. Each note's Markdown stays as it was typed.

A migration uses this too, with its own models.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from markdown_it import MarkdownIt

from campaigns.common.folding import fold
from campaigns.journal.markdown import prose, secret_html
from campaigns.journal.timeline.entries import Position

# How many notes on either side of a changed one are formatted again. Twice as many are read.
_REACH = 3
# The most characters of a sentence that are copied to a neighbour, and of a note that is parsed for emphasis.
_MAX_KEPT, _MAX_PARSED = 500, 20_000
# A placeholder for a roll between two notes. Players' text never contains it.
_ROLL = "\ufdd2"
_MARK = re.compile(r"[*_~]")
_inline = MarkdownIt("commonmark").enable("strikethrough")


class Mended(NamedTuple):
    entry: Any
    former_html: str
    # In bytes.
    grown: int


def mend_around(entries: QuerySet[Any], entry: Any) -> list[Mended]:
    """Mend the sentences around the entry's position, after a note was saved or deleted there."""
    notes, at = entries.filter(step=None).select_related("note"), Position.of(entry)
    earlier = list(notes.filter(at.earlier).reverse()[: 2 * _REACH])[::-1]
    later = list(notes.filter(at.onward)[: 2 * _REACH + 1])
    return list(_mend(earlier + later, {each.number for each in earlier[-_REACH:] + later[: _REACH + 1]}))


def mend_all(entries: QuerySet[Any]) -> int:
    """Mend every split sentence in these entries, and return by how many bytes the notes have grown."""
    notes, grown = entries.filter(step=None).order_by("place", "rank"), 0
    for run in _runs(list(notes.values_list("number", "note__continues")), lambda row: row):
        for start in range(0, len(run) if len(run) > 1 else 0, 100):
            near = [number for number, _ in run[max(0, start - _REACH) : start + 100 + _REACH]]
            own = {number for number, _ in run[start : start + 100]}
            grown += sum(each.grown for each in _mend(list(notes.filter(number__in=near).select_related("note")), own))
    return grown


def _runs(rows: Iterable[Any], links: Callable[[Any], tuple[int, int]]) -> list[list[Any]]:
    """Groups notes that continue one another. `links` gives a row's number, and the one that it continues."""
    runs: list[list[Any]] = []
    last = None
    for row in rows:
        number, continues = links(row)
        if continues != last:
            runs.append([])
        runs[-1].append(row)
        last = number
    return runs


def _mend(entries: Sequence[Any], wanted: set[int]) -> Iterator[Mended]:
    for run in _runs(entries, lambda entry: (entry.number, entry.note.continues)):
        notes = [entry.note for entry in run]
        if len(notes) == 1 and not (notes[0].lead or notes[0].rest):
            continue
        formatted = [_format(note, marks) for note, marks in zip(notes, _open_marks(notes), strict=True)]
        for at, entry in enumerate(run):
            now = (formatted[at], _lead(formatted, at), _rest(formatted, at))
            if entry.number in wanted and now != (entry.note.html, entry.note.lead, entry.note.rest):
                yield Mended(entry, entry.note.html, _store(entry, *now))


def _store(entry: Any, html: str, lead: str, rest: str) -> int:
    note = entry.note
    had = len(f"{note.html}{note.lead}{note.rest}{entry.folded}".encode())
    note.html, note.lead, note.rest = html, lead, rest
    entry.folded = prose.searched_text(html) + (" " if rest.startswith(" ") else "") + fold(rest).strip()
    note.save(update_fields=["html", "lead", "rest"])
    entry.save(update_fields=["folded"])
    return len(f"{html}{lead}{rest}{entry.folded}".encode()) - had


def _format(note: Any, marks: tuple[str, str]) -> str:
    opening, closing = marks
    if opening or closing:
        return prose.to_html(opening + note.markdown.strip() + closing)
    # Its HTML may still have emphasis carried over from a neighbour that has since been edited.
    may_have_had = (note.lead or note.rest) and re.search("<(?:em|strong|s)>", note.html)
    return prose.to_html(note.markdown) if may_have_had and len(note.markdown) < _MAX_PARSED else str(note.html)


def _open_marks(notes: Sequence[Any]) -> list[tuple[str, str]]:
    """Return the emphasis marks to add before and after each note, so that it renders correctly by itself."""
    # Skip a note that ends in an open secret, which has marks of its own at the split.
    texts = [
        "\n\n" if len(note.markdown) > _MAX_PARSED or secret_html.left_open(note.html) else note.markdown.strip()
        for note in notes
    ]
    across: list[list[str]] = []
    for paragraph in re.split(r"\n\s*\n", f" {_ROLL} ".join(texts)):
        if _ROLL not in paragraph or not _MARK.search(paragraph):
            across += [[]] * paragraph.count(_ROLL)
            continue
        opened: list[str] = []
        rolls = len(across) + paragraph.count(_ROLL)
        for token in _inline.parseInline(paragraph[-_MAX_PARSED:])[0].children or ():
            if token.tag in ("em", "strong", "s"):
                opened = [*opened, token.markup] if token.nesting > 0 else opened[:-1]
            across += [opened] * token.content.count(_ROLL) if token.type == "text" else []
        if len(across) != rolls:
            # One of the rolls falls inside code or a URL.
            return [("", "")] * len(notes)
    edges = [[], *across, []]
    return [("".join(edges[at]), "".join(reversed(edges[at + 1]))) for at in range(len(notes))]


def _lead(run: Sequence[str], at: int) -> str:
    """The beginning of this note's first sentence, with the space after it, if earlier notes have that."""
    if not at or not prose.goes_on(run[at - 1], run[at]):
        return ""
    public = secret_html.removed(run[at - 1])
    earlier = _lead(run[max(0, at - _REACH) : at], min(at, _REACH) - 1)
    return (prose.last_sentence(public[-prose.ENDING :], earlier) or earlier)[-_MAX_KEPT:] + prose.gap_before(run[at])


def _rest(run: Sequence[str], at: int) -> str:
    """The end of this note's last sentence, with the space before it, if later notes have that."""
    if at + 1 == len(run) or not prose.goes_on(run[at], run[at + 1]):
        return ""
    first, *others = prose.sentences(prose.plain_text(secret_html.removed(run[at + 1])[: prose.ENDING])) or [""]
    later = "" if others else _rest(run[at + 1 : at + 1 + _REACH], 0)
    return (prose.gap_before(run[at + 1]) + first + later)[:_MAX_KEPT]
