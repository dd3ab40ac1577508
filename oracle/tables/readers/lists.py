"""Lists, typed or pasted from a page: one result a line, with or without numbers."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from oracle.dice.faces import quoted
from oracle.tables.coverage import infer_dice
from oracle.tables.readers.draft import Draft, Line, dice_in, is_credit, is_header, is_labelled
from oracle.tables.readers.numbers import RANGE, Numbers, follows, numbers_in
from oracle.tables.table import MAX_ROWS, BadTable, Row, check_rows, check_tables

_BULLET = re.compile(r"(?:[-*+–—](?:\s++|$)|[•◦▪▫‣·●○■□◆◇►▶➤\uf0b7\uf0a7]\s*+)(?:\[[ xX]\]\s++)?")
_HEAD = re.compile(
    rf"""[(\[]? {RANGE}
    (?: (?P<alone>[.):\]]?$)
      | (?P<marked>[.:](?!\d)|[ ]?[)\]．：、]|[ ]*+\t|[ ]++[-–—:=|→](?:\s|$)|[–—](?=[^\W\d])) \s*+
      | \s++
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_DASHED = re.compile(r"(\d{1,9}) [-–—] ")
_RULE = re.compile(r"[-=_*]{3,}")
# Rows that wrap, and several tables, make more lines than rows. This only bounds the work before rows are counted.
_MOST_LINES = 20 * MAX_ROWS


@dataclass(frozen=True, slots=True)
class Item:
    number: int
    # The line without its bullet, and the line without its numbers too.
    whole: str
    text: str
    numbers: Numbers | None = None
    # "3. Fog" is marked, "3 Fog" is bare, and "3" stands alone.
    style: Literal["marked", "bare", "alone", ""] = ""
    bulleted: bool = False
    indented: bool = False
    after_blank: bool = False
    underlined: bool = False

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def runs_on(self) -> bool:
        return not self.bulleted and (self.indented or (not self.after_blank and self.whole[0].islower()))


def read_list(lines: list[str], first: int = 1) -> list[Draft]:
    """`first` is the number of the first line in its file."""
    items = _items(lines, first)
    if not items:
        return []
    if columns := _in_columns(items):
        return [columns]
    style = _numbering(items)
    return _numbered(items, style) if style else [_plain(items)]


def is_marked(line: str) -> bool:
    """Whether a line has a bullet, or a number that is plainly its row's."""
    item = _item(0, line)
    return item.bulleted or item.style == "marked"


def _item(number: int, line: str) -> Item:
    whole = line.strip()
    if bullet := _BULLET.match(whole):
        whole = whole[bullet.end() :]
    item = Item(number, whole, whole, bulleted=bool(bullet), indented=line[:1].isspace())
    head = _HEAD.match(whole)
    if not head or (bullet and not head["marked"]):
        return item
    style: Literal["marked", "bare", "alone"] = "marked" if head["marked"] else "bare"
    if head["alone"] is not None:
        style = "marked" if head["alone"] == ":" else "alone"
    text = re.sub(r" ?\t[\t ]*", "; ", whole[head.end() :])
    return replace(item, text=text, numbers=numbers_in(head), style=style)


def _items(lines: list[str], first: int) -> list[Item]:
    items: list[Item] = []
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    for number, line in enumerate(lines, first):
        if not line.strip():
            continue
        if _RULE.fullmatch(line.strip()):
            if items and items[-1].number == number - 1:
                items[-1] = replace(items[-1], underlined=True)
        elif (item := _item(number, line[margin:])).whole:
            items.append(replace(item, after_blank=True) if items and items[-1].number < number - 1 else item)
        if len(items) > _MOST_LINES:
            check_rows(len(items))
    # Among rows such as "2 - A fox", the row "1 - 3 crows" holds no range.
    if 2 * sum(item.style == "marked" and bool(_DASHED.match(item.whole)) for item in items) >= len(items):
        for at, item in enumerate(items):
            if item.style == "bare" and (dashed := _DASHED.match(item.whole)):
                numbers = Numbers(int(dashed[1]), int(dashed[1]))
                items[at] = replace(item, text=item.whole[dashed.end() :], numbers=numbers, style="marked")
    return items


def _steps(heads: list[Numbers]) -> int:
    """How many rows come straight after the one before."""
    return sum(follows(one.high, other.low) for one, other in pairwise(heads))


def _is_whole_table(heads: list[Numbers]) -> bool:
    """Whether the numbers, in any order, cover some usual dice once."""
    heads = sorted(heads, key=lambda each: each.low)
    if len(heads) < 2 or _steps(heads) < len(heads) - 1:
        return False
    return heads[0].low <= 1 or not infer_dice([Row(each.low, each.high, "") for each in heads]).startswith("1d")


def _in_columns(items: list[Item]) -> Draft | None:
    """Some PDF viewers copy all the numbers first, and then all the texts."""
    places = [at for at, item in enumerate(items) if item.style == "alone"]
    heads = [numbers for at in places if (numbers := items[at].numbers)]
    if not _is_whole_table(heads) or places[-1] - places[0] >= len(places) or places[-1] == len(items) - 1:
        return None
    texts = items[places[-1] + 1 :]
    if len(texts) == len(heads) + 1 and is_header(texts[0].whole):
        texts = texts[1:]
    if len(texts) != len(heads):
        raise BadTable(
            f"{items[places[0]].place} begins a column of {len(heads)} numbers, and {len(texts)} lines of text "
            "follow it. Put each text on one line."
        )
    draft = Draft()
    for item in items[: places[0]]:
        draft.note(item.whole)
    for numbers, item in zip(heads, texts, strict=True):
        draft.add(Line(item.place, numbers, item.whole))
    return draft


def _numbering(items: list[Item]) -> str:
    """The style in which the rows are numbered, or nothing where any numbers belong to their text."""
    marked = [item.numbers for item in items if item.numbers and item.style == "marked"]
    if marked and (2 * len(marked) >= len(items) or (len(marked) > 1 and (_steps(marked) or marked[0].low == 1))):
        return "marked"
    alone = [one.numbers for one, after in pairwise(items) if one.numbers and one.style == "alone" != after.style]
    rising = all(one.low < other.low for one, other in pairwise(alone))
    if _is_whole_table(alone) or (len(alone) > 1 and rising and (alone[0].low == 1 or alone[0].telling)):
        return "alone"
    return "bare" if _bare_numbers_count(items) else ""


def _bare_numbers_count(items: list[Item]) -> bool:
    """Tells "1 Fog, 2 Rain" from "2 wolves, 3 bears"."""
    first = next((at for at, item in enumerate(items) if item.numbers), len(items))
    led = [item for item in items if item.numbers]
    heads = [item.numbers for item in led if item.numbers]
    if len(heads) < 2 or not any(item.text for item in led):
        return False
    stated = any(dice_in(item.whole) or is_header(item.whole) for item in items[:first])
    telling = any(each.telling for each in heads)
    sentences = 2 * sum(not item.text[:1].islower() for item in led) > len(led)
    strays = sum(not item.numbers and not item.runs_on and not is_credit(item.whole) for item in items[first:])
    if _is_whole_table(heads):
        if stated or telling or (sentences and 2 * strays < len(heads)) or len(heads) >= 6:
            return True
        if heads[0].low != 1 or strays or first > 1:
            return False
    else:
        nearly = len(heads) > 3 and 3 * _steps(heads) >= 2 * (len(heads) - 1)
        rising = all(one.low <= other.low for one, other in pairwise(heads))
        from_the_start = heads[0].low <= 1 or stated or (telling and sentences)
        if not (from_the_start and (nearly or (rising and (telling or stated) and not strays))):
            return False
        if sentences or stated:
            return True
    raise BadTable(
        f"{led[0].place}: {quoted(led[0].whole, 30)} may begin with its row’s number or with a quantity. "
        "Put a full stop after each row’s number, or a dash and a space before each line that has none."
    )


def _begins_row(item: Item, style: str, last: Line | None, coming: Numbers | None) -> bool:
    """`coming` is the next number that is written in the list's own style."""
    if not item.numbers:
        return False
    if item.style == "marked" or (style == item.style == "alone" and (not last or bool(last.text))):
        return True
    if not last or not last.numbers:
        return item.style == style or bool(coming and follows(item.numbers.high, coming.low))
    wanted_later = bool(coming and follows(last.numbers.high, coming.low))
    if follows(last.numbers.high, item.numbers.low):
        return (style == "bare" or not wanted_later) and (bool(last.text) or item.style == "alone")
    return style == "bare" and bool(last.text) and not (wanted_later and item.text[:1].islower())


def _numbered(items: list[Item], style: str) -> list[Draft]:
    coming: list[Numbers | None] = [None] * len(items)
    for at in range(len(items) - 2, -1, -1):
        coming[at] = items[at + 1].numbers if items[at + 1].style == style else coming[at + 1]
    drafts = [Draft()]
    loose: list[Item] = []
    for item, later in zip(items, coming, strict=True):
        draft = drafts[-1]
        last = draft.lines[-1] if draft.lines else None
        if not _begins_row(item, style, last, later):
            if last and not last.text:
                last.text = item.whole
            else:
                loose.append(item)
            continue
        if loose and _starts_again(draft, item) and (above := _titles(loose)):
            _join(draft, loose[: -len(above)], None)
            drafts.append(draft := Draft())
            check_tables(len(drafts))
            loose = above
        _join(draft, loose, item.numbers)
        loose = []
        draft.add(Line(item.place, item.numbers, item.text))
    _join(drafts[-1], loose, None)
    # Markdown lets every item be "1.".
    for draft in drafts if any(item.whole.startswith("1.") for item in items) else ():
        if len(draft.lines) > 1 and all(line.numbers == Numbers(1, 1) for line in draft.lines):
            draft.lines = [replace(line, numbers=None) for line in draft.lines]
    return [draft for draft in drafts if draft.lines]


def _starts_again(draft: Draft, item: Item) -> bool:
    if not (draft.lines and item.numbers and (last := draft.lines[-1].numbers)):
        return False
    return item.numbers.low < last.high and (item.numbers.low <= 3 or item.numbers.low == 11)


def _titles(loose: list[Item]) -> list[Item]:
    """Those of the lines between two tables that belong to the second."""
    start = next((at for at, item in enumerate(loose) if item.after_blank and not is_credit(item.whole)), None)
    return loose[start:] if start is not None else [] if loose[-1].runs_on else loose[-1:]


def _join(draft: Draft, loose: list[Item], following: Numbers | None) -> None:
    """Places lines that have no number: above the rows, or as the rest of the row before them."""
    if not draft.lines:
        if loose and following and following.low == len(loose) + 1 and not loose[-1].underlined:
            draft.remarks.append(f"{loose[0].place} has no number, and was read as the title.")
        for item in loose:
            draft.note(item.whole)
        return
    last = draft.lines[-1]
    unbroken = bool(last.numbers and following and follows(last.numbers.high, following.low))
    rest = []
    for item in loose:
        if is_credit(item.whole) and not following:
            draft.note(item.whole)
        elif is_header(item.whole) and not item.runs_on:
            continue
        elif item.runs_on or unbroken:
            rest.append(item.whole)
            if not item.runs_on:
                draft.remarks.append(f"{item.place} has no number, and was read as the rest of the row above it.")
        else:
            raise BadTable(
                f"{item.place} has no number, though other rows do: {quoted(item.whole, 30)}. "
                "Give it one, or join it to the line above."
            )
    last.text = " ".join([last.text, *rest])


def _title_lines(items: list[Item]) -> int:
    """How many lines stand above the rows of a list without numbers."""
    bullets = sum(item.bulleted for item in items)
    first_bullet = next((at for at, item in enumerate(items) if item.bulleted), 0)
    all_bulleted = all(item.bulleted or item.runs_on or is_credit(item.whole) for item in items[first_bullet:])
    if bullets and all_bulleted and first_bullet <= max(2, bullets // 2):
        return first_bullet
    count = 0
    if len(items) > 2 and items[1].after_blank and not any(item.after_blank for item in items[2:]):
        count = 1
    while count < min(len(items) - 1, 5):
        item = items[count]
        labelled = is_labelled(item.whole) and not all(is_labelled(each.whole) for each in items)
        fits = re.search(rf"(?i)(?:^|\(| )1?d{len(items) - count - 1}\b", item.whole[:200]) and not count
        header = is_header(item.whole) and not is_header(items[count + 1].whole)
        if not (item.underlined or item.whole.endswith(":") or labelled or header or (fits and _is_title(items))):
            break
        count += 1
    return count


def _is_title(items: list[Item]) -> bool:
    """ "d6 Omens" above six lines is a title, but "1d4 wolves" above four lines is a row."""
    words = items[0].whole.replace(dice_in(items[0].whole), "").strip(" ()")
    return words[:1].isupper() and not items[0].whole[0].isdigit() and not any(dice_in(i.whole) for i in items[1:])


def _plain(items: list[Item]) -> Draft:
    draft = Draft()
    above = _title_lines(items)
    for item in items[:above]:
        draft.note(item.whole)
    rows = items[above:]
    if len(rows) > 1 and not rows[-1].bulleted and is_credit(rows[-1].whole) and not is_credit(rows[-2].whole):
        draft.note(rows.pop().whole)
    texts: list[list[str]] = []
    for item in rows:
        if rows[0].bulleted and item.runs_on:
            texts[-1].append(item.whole)
        else:
            draft.add(Line(item.place, None, ""))
            texts.append([item.whole])
    for line, parts in zip(draft.lines, texts, strict=True):
        line.text = " ".join(parts)
    return draft
