"""Finds and replaces private names in stored HTML, even where emphasis or a secret splits a name."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from campaigns.common.folding import fold
from campaigns.journal.markdown import secret_html
from campaigns.journal.privacy.names import BREAK, Found, Names, apart, standing_in

_PART = re.compile(
    rf"{secret_html.SECRET.pattern}|<(?P<raw>textarea|select|svg)\b.*?</(?P=raw)>"
    r'|<(?P<marked>a|span) class="covered".*?</(?P=marked)>|<[^>]*>?|(?P<text>[^<]+)',
    re.DOTALL,
)
_WITHIN_A_LINE = re.compile(r"</?(?:a|br|code|em|mark|s|span|strong)\b")
_MENTION = re.compile(r'<span data-mention="([^"]*)">')


@dataclass
class Text:
    """HTML split into tags and runs of text. `plain` is the text alone. A secret counts as a tag."""

    parts: list[str]
    plain: str
    # For each run of text: its index in `parts`, and its start and end in `plain`.
    runs: list[tuple[int, int, int]]

    @classmethod
    def of(cls, rendered: str) -> "Text":
        parts, read, runs, length = [], [], [], 0
        for at, part in enumerate(_PART.finditer(rendered)):
            parts.append(part[0])
            words = html.unescape(part[0]) if part["text"] else "" if _WITHIN_A_LINE.match(part[0]) else BREAK
            if part["text"]:
                runs.append((at, length, length + len(words)))
            read.append(words)
            length += len(words)
        return cls(parts, "".join(read), runs)

    def private_names(self, names: Names, lead: str = "", rest: str = "") -> list[Found]:
        """Find the private names. A bare [[Name]] always counts, even if the player allowed those words elsewhere."""
        found = [*self._linked(names), *names.find(self.plain), *self._split(names, lead, rest)]
        return apart(sorted(found, key=lambda each: each.start))

    def _linked(self, names: Names) -> Iterator[Found]:
        for at, start, end in self.runs:
            if at and (mention := _MENTION.match(self.parts[at - 1])):
                key = fold(unquote(mention[1]))
                if (name := names.linked(key)) and fold(self.plain[start:end]) == key:
                    yield Found(start, end, name, "")

    def _split(self, names: Names, lead: str, rest: str) -> Iterator[Found]:
        """Find the names that a roll has split. `lead` and `rest` are the sentence's parts in the notes around.

        A name that began in `lead` starts before the first run of text.
        """
        if not (self.runs and (lead or rest)):
            return
        first, last = self.runs[0][1], len(self.plain.rstrip(f"{BREAK}\n "))
        shift = first - len(lead)
        for found in names.find(lead + self.plain[first:last] + rest):
            start, end = found.start + shift, found.end + shift
            if start < first < end or start < last < end:
                yield replace(found, start=start, end=min(end, last))

    def rewritten(self, spans: list[tuple[int, int]], write: Callable[[int, int, str], str]) -> str:
        """Return the HTML with each piece of each span replaced by `write(span index, part index, words)`."""
        parts, at = self.parts[:], 0
        for place, start, end in self.runs:
            pieces, done = [], start
            while at < len(spans) and spans[at][0] < end:
                low, high = max(spans[at][0], done), min(spans[at][1], end)
                pieces += [html.escape(self.plain[done:low], quote=False), write(at, place, self.plain[low:high])]
                done = high
                if spans[at][1] > end:
                    break
                at += 1
            if pieces:
                parts[place] = "".join(pieces) + html.escape(self.plain[done:end], quote=False)
        return "".join(parts)


def with_stand_ins(rendered: str, names: Names, lead: str = "", rest: str = "") -> str:
    text = Text.of(rendered)
    spans, unsaid = [], {}
    for at, found in enumerate(text.private_names(names, lead, rest)):
        # The note in which a name begins has its stand-in.
        start, unsaid[at] = standing_in(text.plain, found) if found.start >= text.runs[0][1] else (0, "")
        spans.append((start, found.end))
    return text.rewritten(spans, lambda at, *_: html.escape(unsaid.pop(at, ""), quote=False)) if spans else rendered


def line_with_stand_ins(line: str, names: Names) -> str:
    parts, done = [], 0
    for found in names.find(line):
        start, words = standing_in(line, found)
        parts += [line[done:start], words]
        done = found.end
    return "".join(parts) + line[done:]
