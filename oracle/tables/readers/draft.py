"""What every reader makes of a table, and the last steps that they share."""

import re
import zlib
from collections.abc import Callable, Collection, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from oracle.dice.faces import quoted
from oracle.dice.notation import DIE, MAX_NUMBER
from oracle.dice.terms import BadNotation
from oracle.tables.coverage import MAX_WARNINGS, infer_dice
from oracle.tables.found import Doubt, Found
from oracle.tables.readers.numbers import Numbers, no_number
from oracle.tables.table import MAX_CREDIT, MAX_TITLE, BadTable, Row, Table, TooLarge, check_rows, spread_of, table_dice
from oracle.text import clipped, one_line

_DICE = re.compile(
    rf"(?i)(?<![\w+-])\d{{0,3}}{DIE}(?:\d{{1,9}}|%|f)(?: ?[+-] ?(?:\d{{0,4}}{DIE})?\d{{1,4}}){{0,4}}(?!\w)"
)
_CREDIT_LABELS = "credits?|source|authors?|licen[cs]e"
_LABELLED = re.compile(rf"(table|title|name|dice|{_CREDIT_LABELS}) ?: ?(.+)", re.IGNORECASE)
CREDIT = re.compile(rf"\b(?:(?:{_CREDIT_LABELS}) ?:|copyright\b|licen[cs]ed under\b)|©", re.IGNORECASE)
REFERENCE = re.compile("\ufdd0([^\ufdd0\ufdd1]*+)\ufdd1([^\ufdd0\ufdd2]*+)\ufdd2")
_MAX_LEFT_OUT = 8
# The keys of the doubts that the player has settled the other way.
OTHER_WAYS = ContextVar[Collection[str]]("other ways", default=())
_WEIGHT = re.compile(r"\s\^(\d{1,9}(?:\.\d{1,3}|/[1-9]\d{0,2})?)$")
ROLL_WORDS = {"roll", "rolls", "range", "die", "dice", "#", "no", "nr", "number", "wurf", "würfel", "dé", "dado"}
TEXT_WORDS = {"result", "results", "text", "entry", "entries", "name", "item", "description", "outcome", "value"}
TEXT_WORDS |= {"ergebnis", "résultat", "resultado"}


@dataclass(slots=True)
class Line:
    # Where a message finds it, as "Line 4".
    place: str
    numbers: Numbers | None
    text: str
    weight: int | None = None

    def __lt__(self, other: "Line") -> bool:
        return bool(self.numbers and other.numbers and self.numbers.low < other.numbers.low)


@dataclass
class TableDraft:
    name: str = ""
    dice: str = ""
    credits: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    # What other tables' rows call it, and the names of what holds it, from the outermost in.
    key: str = ""
    within: tuple[str, ...] = ()
    # Why it cannot be read.
    fault: str = ""
    left_out: int = 0

    def add(self, lines: Iterable[Line]) -> "TableDraft":
        self.lines += lines
        check_rows(len(self.lines))
        return self

    def part(self, name: str) -> "TableDraft":
        """Another table that shares this one's title and credit. The first such takes over its warnings."""
        within = (*self.within, self.name) if self.name else self.within
        part = TableDraft(name, self.dice, self.credits[:20], [], self.remarks, self.doubts, "", within)
        self.remarks, self.doubts = [], []
        return part

    def remark(self, words: str) -> None:
        if len(self.remarks) < MAX_WARNINGS:
            self.remarks.append(words)

    def is_rather(self, other: str, *, than: str, at: Line, is_close: bool = False) -> bool:
        """Offers another way to read what begins at this line, and says whether the player has chosen it."""
        key = f"{zlib.crc32(f'{other} {at.place} {at.text[:100]}'.encode(errors='replace')):08x}"
        self.doubts.append(Doubt(key, at.place, than, other, key in OTHER_WAYS.get(), is_close))
        return self.doubts[-1].is_other

    def leave_out(self, place: str, text: str) -> None:
        self.left_out += not is_credit(text)
        if is_credit(text):
            self.note(place, text)
        elif self.left_out <= _MAX_LEFT_OUT:
            self.remark(f"{place} is not a row, and was left out: {quoted(text, 30)}.")

    def note(self, place: str, above: str) -> None:
        """Takes what it can from a line that stands above the rows."""
        above = one_line(above)
        labelled = _LABELLED.fullmatch(above)
        label = labelled[1].lower() if labelled else ""
        if labelled and label == "dice":
            self.dice = labelled[2]
        elif labelled and label in ("table", "title", "name"):
            self.name = labelled[2]
        elif is_credit(above):
            self.credits.append(labelled[2] if labelled and label == "credit" else above)
        elif is_header(above):
            self.dice = dice_in(above) or self.dice
        elif not self.name and not (len(above) > 60 and above.endswith((".", "!", ":"))):
            self.name = above.removesuffix(":").strip()
        else:
            self.leave_out(place, above)

    def finish(self, otherwise_named: str) -> Found:
        if self.fault:
            raise BadTable(self.fault)
        further = [replace(line, numbers=each) for line in self.lines if line.numbers for each in line.numbers.also]
        self.lines = sorted(self.add(further).lines) if further else self.lines
        rows = _numbered(self.lines) if self.lines[0].numbers else _counted(self.lines)
        opened = [line for line in self.lines if line.numbers and line.numbers.open_end]
        dice = self._stated(rows, is_open=bool(opened))
        if opened and not dice:
            cause = "has an open range, which depends on the dice. Put a line such as “Dice: 2d6” above the rows."
            raise BadTable(f"{opened[0].place} {cause}")
        if opened:
            totals = spread_of(dice).totals
            rows = [_opened(row, line, totals[0], totals[-1]) for row, line in zip(rows, self.lines, strict=True)]
        # Both are cut short early, since a thousand tables may share a long one.
        name = clipped(one_line(self.name[: 10 * MAX_TITLE]) or otherwise_named, MAX_TITLE)
        credit = " · ".join(each[: 2 * MAX_CREDIT] for each in dict.fromkeys(filter(None, self.credits)))
        credit = clipped(one_line(credit[: 2 * MAX_CREDIT]), MAX_CREDIT)
        table = Table(name, dice or _inferred(rows), tuple(rows), credit)
        more = self.left_out - _MAX_LEFT_OUT
        return Found(
            table, (*self.remarks, *([f"{more:,} more lines were left out."] if more > 0 else [])), tuple(self.doubts)
        )

    def _stated(self, rows: list[Row], *, is_open: bool) -> str:
        if self.dice:
            try:
                return table_dice(self.dice)
            except BadNotation:
                self.remark(f"The dice {quoted(self.dice, 30)} cannot be used, so they come from the rows.")
        # Dice in a title may mean something else, as in "1d4 goblins and their loot", so they must fit.
        written = dice_in(name := self.name[:MAX_TITLE])
        try:
            totals = spread_of(titled := table_dice(written)).totals
        except BadNotation:
            return ""
        low, high = min(row.low for row in rows), max(row.high for row in rows)
        # "d20 omens" and "Omens (2d6)" mean the table's own dice, so rows that fall short of them leave a gap.
        meant = self.lines[0].numbers and (written[0].isalpha() or f"({written})" in name)
        fits = totals[0] <= low and high <= totals[-1] if meant else (low, high) == (totals[0], totals[-1])
        return titled if is_open or fits else ""


def _opened(row: Row, line: Line, lowest: int, highest: int) -> Row:
    end = line.numbers.open_end if line.numbers else 0
    return Row(min(row.low, lowest) if end < 0 else row.low, max(row.high, highest) if end > 0 else row.high, row.text)


def attempt(read: Callable[..., list[TableDraft]], *given: object) -> list[TableDraft]:
    """One table that cannot be read does not cost a file its others."""
    try:
        return read(*given)
    except TooLarge:
        raise
    except BadTable as error:
        return [TableDraft(fault=str(error))]


def reference(key: str, otherwise: str) -> str:
    """For a row's text: a roll on the file's table with this key, once that has its name."""
    return f"\ufdd0{key}\ufdd1{otherwise}\ufdd2"


def dice_in(text: str) -> str:
    return found[0] if (found := _DICE.search(text)) else ""


def is_credit(text: str) -> bool:
    return bool(CREDIT.match(text))


def is_labelled(text: str) -> bool:
    return bool(_LABELLED.fullmatch(text))


def is_header(text: str) -> bool:
    """Whether a line only names columns, as "d20 Result" does."""
    words = re.findall(r"[\w#]+", _DICE.sub(" roll ", text[:80], count=1).lower())
    return 0 < len(words) <= 3 and all(word in ROLL_WORDS or word in TEXT_WORDS for word in words)


def _numbered(lines: list[Line]) -> list[Row]:
    rows = []
    for line in lines:
        if line.numbers is None:
            raise no_number(line.place, line.text)
        low, high = line.numbers.low, line.numbers.high
        if low > high and (low > 0 or high >= 0):
            raise BadTable(f"{line.place}: the range {low}–{high} runs backwards. Put the lower number first.")
        rows.append(Row(min(low, high), max(low, high), one_line(line.text)))
    # A d10 shows its 10 as 0.
    if len(rows) > 1 and (rows[-2].high, rows[-1].low, rows[-1].high) == (9, 0, 0) and rows[0].low == 1:
        rows[-1] = replace(rows[-1], low=10, high=10)
    return rows


def _counted(lines: list[Line]) -> list[Row]:
    if any(line.numbers for line in lines):
        raise no_number(lines[0].place, lines[0].text)
    parts = [_WEIGHT.split(one_line(line.text))[:2] if line.weight is None else [one_line(line.text)] for line in lines]
    weights = [Fraction(part[1] if part[1:] else line.weight or 1) for part, line in zip(parts, lines, strict=True)]
    scale = lcm(*{each.denominator for each in weights})
    ends = [0, *accumulate(int(each * scale) for each in weights)]
    for line, (start, end) in zip(lines, pairwise(ends), strict=True):
        if not start < end < MAX_NUMBER:
            raise BadTable(f"{line.place}: a weight is above 0, and the weights add up to less than {MAX_NUMBER:,}.")
    return [Row(start + 1, end, part[0]) for part, (start, end) in zip(parts, pairwise(ends), strict=True)]


def _inferred(rows: list[Row]) -> str:
    try:
        return table_dice(infer_dice(rows))
    except BadNotation as error:
        raise BadTable(f"No dice fit these numbers. {error}") from None
