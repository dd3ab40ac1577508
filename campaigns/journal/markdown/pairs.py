"""Where a secret between a pair of marks ends, when others of its kind may be nested in it.

%% and || both open and close. Their pairs alternate, as in Obsidian. What looks like a pair within a pair is secret as
well, so that a text is safe whichever of the two its writer meant.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

CLOSERS = {"%%": "%%", "||": "||", "<!--": "-->", ">!": "!<"}
# The marks that both open and close.
TWO_WAY = ("%%", "||")
# An escaped character or a span of code. A mark in either is ordinary text.
LITERAL = r"\\[\\`%|<>\[]|(?<!\w)(?:``[^\n]{1,500}?``|`[^`\n]++`)"
# Follows each mark that reopens nested secrets in the next note, and tells it from a closer.
CARRIED = "… "

_MARK = {
    mark: re.compile(rf"{LITERAL}|(?P<closer>{re.escape(closer)})|(?P<opener>{re.escape(mark)}(?<!>!(?=[\s<])))")
    for mark, closer in CLOSERS.items()
}
_BEFORE_OPENER = re.compile(r"""(?:[\s(\[“‘«„「『（—–]|%%|\|\||^)["'*_~]*\Z""")
_AFTER_OPENER = re.compile(r"""(?!'s\b)["'*_~]*+(?:[^\s%|/.,;:!?)\]”’»」』），。、—–]|\.\.\.|!\[)""")
# What carried() makes for more than one secret.
REOPENED = re.compile(rf"(?:(?:{'|'.join(map(re.escape, CLOSERS))}){CARRIED}){{2,}}")
# How many characters before a mark show whether it opens.
_CONTEXT = 8


def carried(mark: str, depth: int) -> str:
    """Return what reopens this many nested secrets at the start of another text."""
    return mark if depth == 1 else (mark + CARRIED) * depth


class Pairs:
    """The pairs of one mark in one text."""

    def __init__(self, text: str, mark: str) -> None:
        self._text, self._mark = text, mark
        self._closed_at: dict[int, int] | None = None
        self._unclosed: list[int] = []

    def end(self, inside: int) -> tuple[int, int]:
        """For the secret whose words begin here, return where its closer is, and 0; or -1, and how many stay open."""
        return self._alternating(inside) if self._mark in TWO_WAY else self._counted(inside)

    def _marks(self, start: int) -> Iterator[re.Match[str]]:
        return (found for found in _MARK[self._mark].finditer(self._text, start) if found.lastgroup)

    def _counted(self, inside: int) -> tuple[int, int]:
        depth = 1
        for found in self._marks(inside):
            depth += 1 if found["opener"] else -1
            if not depth:
                return found.start(), 0
        return -1, depth

    def _alternating(self, inside: int) -> tuple[int, int]:
        # After “%% words”, “ %%more” mirrors the opener. After “%%words” it does not, and opens another.
        is_spaced = self._text[inside : inside + 1].isspace()
        while found := next(self._marks(inside), None):
            if not self._looks_opening(found):
                return found.start(), 0
            if not (inside := self._matched().get(found.start(), 0)):
                depth = 0 if is_spaced else self._left_open_from(found.start())
                return (-1, depth + 1) if depth else (found.start(), 0)
        return -1, 1

    def _looks_opening(self, mark: re.Match[str]) -> bool:
        before = self._text[max(0, mark.start() - _CONTEXT) : mark.start()]
        return bool(_AFTER_OPENER.match(self._text, mark.end()) and _BEFORE_OPENER.search(before))

    def _matched(self) -> dict[int, int]:
        """Map the start of each mark that looks like an opener to the end of the one that plainly closes it."""
        if self._closed_at is None:
            self._closed_at = {}
            for found in self._marks(0):
                if self._looks_opening(found):
                    self._unclosed.append(found.start())
                elif self._unclosed:
                    opener = self._unclosed.pop()
                    if self._is_carried(opener) or not self._text[found.start() - 1].isspace():
                        self._closed_at[opener] = found.end()
        return self._closed_at

    def _is_carried(self, opener: int) -> bool:
        return self._text.startswith(CARRIED, opener + len(self._mark))

    def _left_open_from(self, opener: int) -> int:
        """Count the secrets that stay open from this one on, or return 0 if a later mark may close it."""
        at = bisect_left(self._unclosed, opener)
        return len(self._unclosed) - at if self._unclosed[at : at + 1] == [opener] else 0
