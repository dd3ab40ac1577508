"""The secrets of the Markdown dialect: comments, spoilers and secret callouts, whether typed or imported.

They are found in the source, before any other Markdown is parsed, so that no markup around one can expose it.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from campaigns.journal.markdown import pairs

# The prefixes that mark a callout, a tag or a folder as secret.
KINDS = r"(?:spoiler|secret|private|hidden|[gd]m(?![a-z]))"
CALLOUT = "> [!secret]\n"
# The marks that a text can leave open, each with the one that closes it.
_ADMONITION, _FOLDED = "```ad-secret\n", "<details><summary>Secret</summary>"
CLOSERS = {**pairs.CLOSERS, _ADMONITION: "```", _FOLDED: "</details>"}

_ANY_MARK = re.compile(rf"%%|\|\||<!--|>!|<details|(?:\[!|ad-){KINDS}", re.IGNORECASE)
_PREFIX = r"(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+"
_MARK = re.compile(
    rf"^(?P<indent>{_PREFIX})(?P<fence>`{{3,}}+(?=[^`\n]*+$)|~{{3,}}+(?=[ \t]*+\w))[ \t]*+(?P<admonition>ad-{KINDS})?.*"
    rf"|{pairs.LITERAL}"
    r"|(?P<paired>%%|\|\||<!--|>!(?=[^\s\[!]|\[\[[^\n]{0,200}!<| [^\n<>]*+(?<=!)<))"
    rf"|(?P<details><details[^<>]{{0,200}}+>\s*+<summary>[^<>]{{0,40}}?{KINDS}[^<>]{{0,200}}+</summary>)"
    rf"|(?P<callout>\[!{KINDS}[^\[\]\n]{{0,100}}+\][+-]?+[ \t]*+)",
    re.IGNORECASE | re.MULTILINE,
)
_FENCE_END = {mark: re.compile(rf"(?m)^[ \t>]*+{mark}{{3,}}+[ \t]*+$") for mark in "`~"}
_DETAILS = re.compile(r"(?i)<(/?)details\b[^<>]{0,200}+>")
_LINE = re.compile(r"\n(?P<quotes>[ \t>]*+)(?P<rest>.*)")
_NEW_BLOCK = re.compile(r"[-*+][ \t]|\d{1,9}[.)][ \t]|#{1,6}[ \t]|```|~~~|---")
_BLANK_LINE = re.compile(r"\n[ \t>]*+\n")
_TABLE = re.compile(r"(?m)^.*+\n(?=[ \t>:|-]*+$)(?=.*\|)(?=.*-).*+(?:\n[^\n|]*+\|.*+)*+")
_SPOILER_IN_ROW = re.compile(r"\|\|(?=[ \t]*+[^\s|])((?:\[\[[^\[\]\n]*+\]\]|\\.|[^|\n])++)\|\|")
_BAR = re.compile(r"\[\[[^\[\]\n]*+\]\]|\\.|(\|)")
_LABEL = re.compile(r"(?<!\[)\[([^\[\]\n]{1,100}+)\](?!:)")
_DEFINITION = re.compile(
    r"(?m)^ {0,3}\[(?:(\^[^\[\]\n]{1,99}+)\]:.*+(?:\n(?!\[).++|\n++(?: {4}|\t).*+)*+"
    r"|([^\[\]\n]{1,100}+)\]: *+<?https?:.*+)"
)
# A secret footnote can refer to another.
_DEEPEST_FOOTNOTE = 5
_ENDS_SENTENCE = re.compile(r"[.!?…。！？؟।][\"”’')»」』*_]*$")


@dataclass(frozen=True)
class Secret:
    start: int
    end: int
    # Its content, without the marks around it.
    markdown: str
    # If the text ends before the secret is closed: what reopens it in the next note.
    left_open: str = ""


def find(text: str) -> list[Secret]:
    """Return the text's secrets in order, with nested and overlapping ones merged."""
    if not _ANY_MARK.search(text):
        return []
    found = _merged(text, [*_Scanner(text).secrets()])
    for _ in range(_DEEPEST_FOOTNOTE):
        more = _merged(text, sorted([*found, *_definitions(text, found)], key=lambda each: each.start))
        found, had = more, found
        if found == had:
            break
    return found


def replaced(text: str, stand_in: Callable[[Secret], str]) -> str:
    parts, at = [], 0
    for secret in find(text):
        parts += [text[at : secret.start], stand_in(secret)]
        at = secret.end
    return "".join(parts) + text[at:]


def removed(text: str) -> str:
    return replaced(text, lambda _: "")


def left_open(text: str) -> str:
    """Return the opening mark of the secret that is still open at the end of the text, or ""."""
    return "".join(each.left_open for each in find(text)[-1:])


def closer(left_open: str) -> str:
    """Return the mark that closes a secret which was left open, or "" for a callout and for anything else."""
    mark = left_open.partition(pairs.CARRIED)[0]
    is_known = mark in CLOSERS and left_open == pairs.carried(mark, left_open.count(mark))
    return CLOSERS[mark] if is_known else ""


def as_callout(markdown: str) -> str:
    return CALLOUT + "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def _merged(text: str, secrets: list[Secret]) -> list[Secret]:
    merged: list[Secret] = []
    for each in secrets:
        if not merged or each.start >= merged[-1].end:
            merged.append(each)
        elif each.end > (last := merged[-1]).end:
            merged[-1] = replace(each, start=last.start, markdown=last.markdown + text[last.end : each.end])
    return merged


def _definitions(text: str, secrets: list[Secret]) -> Iterator[Secret]:
    """Yield the footnote and link definitions that only secrets refer to, which are secret too."""
    if "]:" not in text:
        return
    edges = [edge for each in secrets for edge in (each.start, each.end)]
    labels: dict[bool, set[str]] = {True: set(), False: set()}
    for found in _LABEL.finditer(text):
        labels[bisect(edges, found.start()) % 2 == 1].add(found[1].casefold())
    only_secret = labels[True] - labels[False]
    for found in _DEFINITION.finditer(text):
        if (found[1] or found[2]).casefold() in only_secret:
            yield Secret(*found.span(), found[0])


def _plain_rows(table: re.Match[str]) -> Iterator[tuple[int, int]]:
    rows, start = table[0].split("\n"), table.start()
    for row in rows:
        if row[:1] == rows[1][:1] and _BAR.findall(row).count("|") == rows[1].count("|"):
            yield start, start + len(row)
        start += len(row) + 1


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.pairs = {mark: pairs.Pairs(text, mark) for mark in pairs.CLOSERS}
        tables = list(_TABLE.finditer(text)) if "||" in text else []
        self.table_edges = [edge for each in tables for edge in each.span()]
        # In a row with as many bars as the table's delimiter row, || is an empty cell and not a spoiler.
        self.plain_row_edges = [edge for each in tables for span in _plain_rows(each) for edge in span]
        # Fence characters with no closing fence further on, remembered so that each is searched for only once.
        self.unclosed: set[str] = set()

    def secrets(self) -> Iterator[Secret]:
        at = callout_end = 0
        while found := _MARK.search(self.text, at):
            secret, at = None, found.end()
            if found["fence"] and found.start() < callout_end:
                # A fence in a callout could pair with one after the callout, and hide the marks between them.
                at = found.end("fence")
            elif found["fence"]:
                secret, at = self._fence(found)
            elif found["paired"]:
                secret = self._paired(found)
                at = secret.end if secret else found.start() + 1
            elif found["details"]:
                secret = self._details(found)
                at = secret.end
            elif found["callout"] and found.start() >= callout_end:
                # Keep scanning inside the callout, since a comment that opens there may close after it.
                secret = self._callout(found)
                callout_end = secret.end
            if secret:
                yield secret

    def _fence(self, opening: re.Match[str]) -> tuple[Secret | None, int]:
        """Return the secret if the fence opens one, and where to scan on. Code is skipped only if it is closed."""
        text, mark = self.text, opening["fence"][0]
        closing = None if mark in self.unclosed else _FENCE_END[mark].search(text, opening.end())
        if closing is None:
            self.unclosed.add(mark)
        if not opening["admonition"]:
            return None, closing.end() if closing else opening.end("fence")
        if closing and len(opening["fence"]) > 3:
            closing = re.compile(rf"(?m)^[ \t>]*+{opening['fence']}").search(text, opening.end())
        stop, end = closing.span() if closing else (len(text), len(text))
        return Secret(
            opening.start("fence"), end, text[opening.end() : stop].strip(), "" if closing else _ADMONITION
        ), end

    def _paired(self, opening: re.Match[str]) -> Secret | None:
        text, mark, (start, inside) = self.text, opening["paired"], opening.span()
        if mark == "||" and bisect(self.table_edges, start) % 2:
            found = None if bisect(self.plain_row_edges, start) % 2 else _SPOILER_IN_ROW.match(text, start)
            return Secret(*found.span(), found[1]) if found else None
        stop, depth = self.pairs[mark].end(inside)
        is_loose = mark == "||" and text[start - 1 : start] == " " and text[inside : inside + 1].isspace()
        if is_loose and _BLANK_LINE.search(text, inside, len(text) if stop < 0 else stop):
            return None
        if reopened := pairs.REOPENED.match(text, start):
            inside = reopened.end()
        if stop < 0:
            return Secret(start, len(text), text[inside:], pairs.carried(mark, depth))
        return Secret(start, stop + len(CLOSERS[mark]), text[inside:stop])

    def _details(self, opening: re.Match[str]) -> Secret:
        text, depth = self.text, 1
        for tag in _DETAILS.finditer(text, opening.end()):
            depth += -1 if tag[1] else 1
            if not depth:
                return Secret(opening.start(), tag.end(), text[opening.end() : tag.start()])
        return Secret(opening.start(), len(text), text[opening.end() :], _FOLDED)

    def _callout(self, marker: re.Match[str]) -> Secret:
        """Read a secret callout, which ends with its block quote or, if it is not in one, with its paragraph."""
        text = self.text
        line_start = text.rfind("\n", 0, marker.start()) + 1
        before = text[line_start : marker.start()]
        depth = before.count(">") if re.fullmatch(_PREFIX, before) else 0
        start = line_start + len(before.rstrip().removesuffix(">")) if before.rstrip().endswith(">") else marker.start()
        end = len(text) if (line_end := text.find("\n", marker.end())) < 0 else line_end
        lines, is_in_paragraph = [text[marker.end() : end]], True
        while line := _LINE.match(text, end):
            quotes, rest = line["quotes"], line["rest"]
            if depth and quotes.count(">") >= depth:
                lines.append(quotes.split(">", depth)[-1].removeprefix(" ") + rest)
            elif rest and is_in_paragraph and not (depth and _NEW_BLOCK.match(rest)):
                lines.append(rest)
            else:
                break
            end, is_in_paragraph = line.end(), bool(rest)
        # It stays open if a question or a roll interrupted it, which leaves a space or one line break at the end.
        is_open = text[end:] == "\n" or (end == len(text) and not _ENDS_SENTENCE.search(text[-20:]))
        title, body = lines[0].strip(), "\n".join(lines[1:]).strip()
        markdown = f"**{title}**\n\n{body}" if title and body else title or body
        return Secret(start, end, markdown, CALLOUT if is_open else "")
