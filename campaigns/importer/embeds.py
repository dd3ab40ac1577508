"""A note that others embed, whole or by its sections and blocks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property

from campaigns.importer.documents import Document
from campaigns.importer.plan import Planned
from campaigns.journal.markdown import secrets
from campaigns.journal.privacy.names import words_of

_HEADING = re.compile(r"(?ms:^```.*?^```)|(?m:^(#{1,6})[ \t]++(.*))")
_BLOCK = re.compile(r"(?:[^\n]++\n?)++")
_BLOCK_NAME = re.compile(r"(?m)(?<!\S)\^([\w-]++)[ \t]*+$")
_ITEM = re.compile(r"[ \t]*+(?:[-*+]|\d++[.)]) ")

Span = tuple[int, int]


class Embedded:
    def __init__(self, note: Planned, document: Document) -> None:
        self.note, self.document, self._text = note, document, document.text
        # What has been taken of its text, and whether into a secret.
        self._taken: set[tuple[Span, bool]] = set()

    def take(self, part: str, *, private: bool) -> str:
        """`part` follows the # of the embed. A part is taken once, or again where only a secret has had it so far."""
        span = self._blocks.get(part[1:].strip()) if part.startswith("^") else self._section(part)
        if span is None or self._taken & {(span, False), (span, private)}:
            return ""
        self._taken.add((span, private))
        return self._cut(*span)

    def rest(self) -> str:
        """What has not been taken, unless that is only headings."""
        parts, done = [], 0
        for start, end in sorted(span for span, _ in self._taken):
            parts.append(self._cut(done, max(done, start)))
            done = max(done, end)
        rest = "\n\n".join(filter(str.strip, [*parts, self._cut(done, len(self._text))]))
        return rest if _HEADING.sub(lambda found: "" if found[1] else found[0], rest).strip() else ""

    def _cut(self, start: int, end: int) -> str:
        """A part that begins inside a secret is one."""
        part, edges = self._text[start:end], self._secret_edges
        is_inside = bisect_left(edges, start) % 2 and bisect_right(edges, start) % 2
        return secrets.as_callout(part) if is_inside and part.strip() else part

    @cached_property
    def _secret_edges(self) -> list[int]:
        return [edge for each in secrets.find(self._text) for edge in (each.start, each.end)]

    def _section(self, path: str) -> Span | None:
        """Of Part#Chapter, the chapter within that part."""
        span: Span | None = 0, len(self._text)
        for name in filter(None, path.split("#")):
            alike = self._sections.get(tuple(words_of(name)), [])
            within = alike[(at := bisect_left(alike, (span[0], 0))) : at + 1] if span else []
            span = next((each for each in within if span and each[1] <= span[1]), None)
        return span

    @cached_property
    def _sections(self) -> dict[tuple[str, ...], list[Span]]:
        """By the words of their headings. Each reaches up to the next heading that is as high."""
        sections: dict[tuple[str, ...], list[Span]] = defaultdict(list)
        ends = [len(self._text)] * 7
        for heading in reversed([found for found in _HEADING.finditer(self._text) if found[1]]):
            level = len(heading[1])
            sections[tuple(words_of(secrets.removed(heading[2])))].append((heading.start(), ends[level]))
            ends[level:] = [heading.start()] * (7 - level)
        return {words: spans[::-1] for words, spans in sections.items()}

    @cached_property
    def _blocks(self) -> dict[str, Span]:
        """The paragraph or the item that ends in ^name, or the block above a line that has nothing else."""
        text, found, above = self._text, {}, 0
        for block in _BLOCK.finditer(text):
            for mark in _BLOCK_NAME.finditer(text, *block.span()):
                line = text.rfind("\n", 0, mark.start()) + 1
                start = line if _ITEM.match(text, line) else above if mark.start() == block.start() else block.start()
                found[mark[1]] = start, mark.end()
            above = block.start()
        return found
