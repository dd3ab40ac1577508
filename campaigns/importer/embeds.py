"""A note that others embed, whole or by its sections and blocks."""

import re
from dataclasses import dataclass, field

from campaigns.importer.plan import Planned
from campaigns.journal import secrets
from campaigns.journal.names import words_of

_HEADING = re.compile(r"(?ms:^```.*?^```)|(?m:^(#{1,6})[ \t]++(.*))")
_BLOCK = re.compile(r"(?:[^\n]++\n?)++")
_ITEM = re.compile(r"(?m)^[ \t]*+(?:[-*+]|\d++[.)]) ")

Span = tuple[int, int]


@dataclass
class Embedded:
    note: Planned
    # What has been taken of its text, and whether into a secret.
    taken: set[tuple[Span, bool]] = field(default_factory=set)

    def take(self, text: str, part: str, *, private: bool) -> str:
        """`part` follows the # of the embed. A part is taken once, or again where only a secret has had it so far."""
        span = _block(text, part[1:]) if part.startswith("^") else _section(text, part) if part else (0, len(text))
        if span is None or self.taken & {(span, False), (span, private)}:
            return ""
        self.taken.add((span, private))
        return _cut(text, span)

    def rest(self, text: str) -> str:
        parts, done = [], 0
        for start, end in sorted(span for span, _ in self.taken):
            parts.append(_cut(text, (done, max(done, start))))
            done = max(done, end)
        rest = "\n\n".join(filter(str.strip, [*parts, _cut(text, (done, len(text)))]))
        return rest if _HEADING.sub(lambda found: "" if found[1] else found[0], rest).strip() else ""


def _cut(text: str, span: Span) -> str:
    """A part that begins inside a secret is one."""
    is_inside = any(each.start < span[0] < each.end for each in secrets.find(text))
    part = text[slice(*span)]
    return secrets.as_callout(part) if is_inside and part.strip() else part


def _section(text: str, path: str) -> Span | None:
    """From its heading up to the next that is as high. Of Part#Chapter, the chapter within that part."""
    span = 0, len(text)
    for name in path.split("#"):
        headings = [found for found in _HEADING.finditer(text, *span) if found[1]]
        own = next((each for each in headings if words_of(secrets.removed(each[2])) == words_of(name)), None)
        if own is None:
            return None
        ends = (each.start() for each in headings if each.start() > own.start() and len(each[1]) <= len(own[1]))
        span = own.start(), next(ends, span[1])
    return span


def _block(text: str, name: str) -> Span | None:
    """The paragraph or the item that ends in ^name, or the block above a line that has nothing else."""
    mark = re.search(rf"(?m)(?<!\S)\^{re.escape(name.strip())}[ \t]*+$", text)
    blocks = list(_BLOCK.finditer(text, 0, mark.end())) if mark else []
    if not mark:
        return None
    block = blocks[-2] if blocks[-1].start() == mark.start() and len(blocks) > 1 else blocks[-1]
    items = [each.start() for each in _ITEM.finditer(text, block.start(), mark.start())]
    is_in_item = items and "\n" not in text[items[-1] : mark.start()]
    return items[-1] if is_in_item else block.start(), mark.end()
