"""The lines of a list, each with whatever marks it: a bullet or a letter, numbers, an indent."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from oracle.tables.readers.draft import dice_in
from oracle.tables.readers.numbers import RANGE, Numbers, as_range, is_whole_table, numbers_in
from oracle.tables.table import check_lines

# "3. Fog" is marked, "3 Fog" is bare, and "3" stands alone.
Style = Literal["marked", "bare", "alone", ""]

_BULLET = re.compile(r"(?:[-*+–—](?:\s++|$)|[•◦▪▫‣·●○■□◆◇►▶➤\uf0b7\uf0a7]\s*+)(?:\[[ xX]\]\s++)?")
_LETTER = re.compile(r"\(?([a-zA-Z]{1,2})(?:(\))\s*+|[.:]\s++)(?=\S)")
_BOLD_HEAD = re.compile(r"\A(\*\*|__)(?=\d)([^*_]++)\1")
_HEAD = re.compile(
    rf"""[(\[\#]? {RANGE} (?(high)%?)
    (?: (?P<alone>[.):\]]?$)
      | (?P<marked>[.:](?!\d)|[ ]?[)\]．：、]|[ ]*+\t|[ ]*+[-–—:=|→](?:\s|$)|[–—](?=[^\W\d])) \s*+
      | \s++ | -(?=(?-i:[A-Z]))
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_DASHED = re.compile(r"(\d{1,9}) [-–—] ")
_OR_LESS = re.compile(r"\d{1,9}[-–−] ")
_PAGE = re.compile(r"(?i:page|seite|p\.) ?\d{1,4}(?: of \d{1,4})?|[-–—] ?\d{1,4} ?[-–—]|\d{1,4}(?: ?[-–—])?")
_RUNNING_HEAD = re.compile(r"\d{1,4} [^a-z]{4,80}|[^a-z]{4,80} \d{1,4}")
_INLINE_HEAD = re.compile(r"[,;]? \(?(?=\d{1,3}(?:[-–]\d{1,3})?[.):] )|(?:[,;]|(?<=:)|^) (?=\d{1,3}(?:[-–]\d{1,3})? )")
_RULE = re.compile(r"[-=_*]{3,}")


@dataclass(slots=True)
class Item:
    number: int
    # The line without its bullet, and the line without its numbers too.
    whole: str
    text: str
    numbers: Numbers | None = None
    style: Style = ""
    bulleted: bool = False
    indent: int = 0
    after_blank: bool = False
    underlined: bool = False

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def is_page_number(self) -> bool:
        return bool(_PAGE.fullmatch(self.whole))

    @property
    def is_page_mark(self) -> bool:
        """A page's number, alone or with a heading in capitals."""
        return self.is_page_number or bool(self.whole.isupper() and _RUNNING_HEAD.fullmatch(self.whole))

    @property
    def runs_on(self) -> bool:
        return not self.bulleted and (self.indent > 0 or (not self.after_blank and self.whole[0].islower()))


def read_items(lines: list[str], first: int) -> list[Item]:
    filled = [(number, line) for number, line in enumerate(lines, first) if line and not line.isspace()]
    check_lines(len(filled))
    items: list[Item] = []
    for number, line in ((at, part) for at, whole in filled for part in _parts(whole, len(filled) == 1)):
        if _RULE.fullmatch(line.strip()):
            if items and items[-1].number == number - 1:
                items[-1].underlined = True
        elif (item := read_item(number, line)).whole:
            item.after_blank = bool(items) and items[-1].number < number - 1
            items.append(item)
            check_lines(len(items))
    margin = min((item.indent for item in items), default=0)
    for item in items:
        item.indent -= margin
    _settle_dashes(items)
    _settle_bullets(items)
    _settle_letters(items)
    return items


def _parts(line: str, is_alone: bool) -> list[str]:
    """The title and the rows of a whole list on one line, or else the line."""
    title, *rows = _INLINE_HEAD.split(f" {line}") if len(line) < 20_000 else [line]
    is_titled = is_alone or (bool(title.endswith(":") or dice_in(title)) and line[0].isalpha())
    heads = [numbers for row in rows if is_titled and (numbers := read_item(0, row).numbers)]
    return [title.strip(), *rows] if len(heads) > 2 and heads[0].low == 1 and is_whole_table(heads) else [line]


def read_item(number: int, line: str) -> Item:
    whole = line.strip()
    indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
    if bullet := _BULLET.match(whole):
        whole = whole[bullet.end() :]
    item = Item(number, whole, whole, bulleted=bool(bullet), indent=indent)
    words = as_range(_BOLD_HEAD.sub(r"\2", whole))
    if head := _HEAD.match(words):
        item.numbers = numbers_in(head)
        item.text = "; ".join(filter(None, map(str.strip, words[head.end() :].split("\t"))))
        item.style = "marked" if head["marked"] or head["alone"] == ":" else "alone" if not item.text else "bare"
    return item


def is_marked(line: str) -> bool:
    """Whether a line has a bullet, or a number that is plainly its row's."""
    return (item := read_item(0, line)).bulleted or item.style == "marked"


def is_lettered(lines: list[str]) -> bool:
    """Whether letters count these lines off. Before a full stop they may be initials, so they must run from A."""
    marks = [mark for line in lines if (mark := _letter(line))]
    letters = [mark[1].lower() for mark in marks]
    if len(set(letters)) < 2:
        return False
    # Another list may begin at "a".
    steps = (other == "a" or other[-1] == chr(97 + (ord(one[-1]) - 96) % 26) for one, other in pairwise(letters))
    in_order = letters[0] == "a" and all(steps)
    # Two such lines among many are more likely chance.
    enough = len(marks) > 2 or len(lines) < 5
    return (in_order and enough) or all(mark[2] for mark in marks)


def _letter(line: str) -> re.Match[str] | None:
    mark = _LETTER.match(line)
    # Past z a list goes on with aa and ab, or aa and bb. "Mr." and "St." are words.
    return mark if mark and mark[1][0].lower() in ("a", mark[1][-1].lower()) else None


def joined(parts: list[str]) -> str:
    """A hyphen at a line's end stays, since nothing tells "lan-tern" from "half-elf"."""
    return "".join(part if part[-1:] == "-" and part[-2:-1].isalpha() else f"{part} " for part in parts).strip()


def _settle_dashes(items: list[Item]) -> None:
    # Among rows such as "2 - A fox", the row "1 - 3 crows" holds no range.
    if 2 * sum(item.style == "marked" and bool(_DASHED.match(item.whole)) for item in items) >= len(items):
        for item in items:
            if item.style == "bare" and (dashed := _DASHED.match(item.whole)):
                item.numbers = Numbers(int(dashed[1]), int(dashed[1]))
                item.text, item.style = item.whole[dashed.end() :], "marked"
    # Beside "10+ A hit", "6- A miss" is six or less.
    dashed_items = [item for item in items if _OR_LESS.match(item.whole)]
    opened = any(item.numbers and item.numbers.open_end > 0 for item in items)
    if opened and len(dashed_items) == 1 and (numbers := dashed_items[0].numbers):
        dashed_items[0].numbers = replace(numbers, telling=True, open_end=-1)


def _settle_bullets(items: list[Item]) -> None:
    """After a bullet an unmarked number is a quantity, unless ranges cover the dice."""
    heads = [item.numbers for item in items if item.bulleted and item.numbers]
    all_led = len(heads) == sum(item.bulleted for item in items)
    if not (all_led and is_whole_table(heads) and any(each.telling for each in heads)):
        for item in items:
            if item.bulleted and item.style != "marked":
                item.numbers, item.text, item.style = None, item.whole, ""


def _settle_letters(items: list[Item]) -> None:
    """Letters serve as bullets, unless they stand within numbered rows."""
    numbered = sum(bool(item.numbers) and not (item.indent or item.is_page_mark) for item in items)
    if numbered < 2 and is_lettered([item.whole for item in items]):
        for item in items:
            if mark := _letter(item.whole):
                item.whole = item.text = item.whole[mark.end() :]
                item.bulleted = True
