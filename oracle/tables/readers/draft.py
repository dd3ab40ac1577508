"""What every reader makes of a table, and the last steps that they share."""

import re
from dataclasses import dataclass, field, replace

from oracle.dice.faces import quoted
from oracle.dice.notation import MAX_NUMBER, BadNotation
from oracle.tables.coverage import MOST_WARNINGS, faults, infer_dice
from oracle.tables.readers.numbers import Numbers, no_number
from oracle.tables.readers.text import clipped, one_line
from oracle.tables.table import (
    MAX_CREDIT,
    MAX_TITLE,
    BadTable,
    Row,
    Table,
    check_lines,
    check_rows,
    check_tables,
    span,
    spread_of,
    table_dice,
)

_DICE = re.compile(r"(?<![\w+-])\d{0,3}d(?:\d{1,9}|%|f)(?: ?[+-] ?\d{1,4}(?:d\d{1,4})?){0,4}(?!\w)", re.IGNORECASE)
_CREDIT_LABELS = "credits?|source|authors?|licen[cs]e"
_LABELLED = re.compile(rf"(table|title|name|dice|{_CREDIT_LABELS}) ?: ?(.+)", re.IGNORECASE)
_CREDIT = re.compile(rf"\b(?:(?:{_CREDIT_LABELS}) ?:|copyright\b|licen[cs]ed under\b)|©", re.IGNORECASE)
_WEIGHT = re.compile(r"\s\^(\d{1,20})$")
ROLL_WORDS = frozenset(
    ["roll", "rolls", "range", "die", "dice", "#", "no", "nr", "number", "wurf", "würfel", "dé", "dado"]
)
TEXT_WORDS = frozenset(
    ["result", "results", "text", "entry", "entries", "name", "item", "description", "outcome", "value"]
) | {"ergebnis", "résultat", "resultado"}


@dataclass(slots=True)
class Line:
    # Where a message finds it, as "Line 4".
    place: str
    numbers: Numbers | None
    text: str
    weight: int | None = None


@dataclass(frozen=True)
class Found:
    table: Table
    # What the reader had to decide for itself.
    remarks: tuple[str, ...] = ()

    @property
    def warnings(self) -> list[str]:
        return [*self.remarks, *faults(self.table)]


@dataclass
class Draft:
    name: str = ""
    dice: str = ""
    credits: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, line: Line) -> None:
        self.lines.append(line)
        check_rows(len(self.lines))

    def remark(self, words: str) -> None:
        if len(self.remarks) < MOST_WARNINGS:
            self.remarks.append(words)

    def leave_out(self, place: str, text: str) -> None:
        """For a line among or below the rows that is none of them."""
        if is_credit(text):
            self.note(text)
        else:
            self.remark(f"{place} is not a row, and was left out: {quoted(text, 30)}.")

    def note(self, above: str) -> None:
        """Takes what it can from a line that stands above the rows."""
        above = one_line(above)
        labelled = _LABELLED.fullmatch(above)
        label = labelled[1].lower() if labelled else ""
        if labelled and label == "dice":
            self.dice = labelled[2]
        elif labelled and label in ("table", "title", "name"):
            self.name = labelled[2]
        elif labelled and label == "credit":
            self.credits.append(labelled[2])
        elif is_credit(above):
            self.credits.append(above)
        elif is_header(above):
            self.dice = dice_in(above) or self.dice
        elif not self.name and not (len(above) > 60 and above.endswith((".", "!", ":"))):
            self.name = above.removesuffix(":").strip()

    def finish(self, otherwise_named: str) -> Found:
        numbered = self.lines[0].numbers is not None
        rows = _numbered(self.lines) if numbered else _counted(self.lines)
        dice = self._stated(rows)
        if self._open_line:
            if not dice:
                raise BadTable(
                    f"{self._open_line.place} has an open range, which depends on the dice. "
                    "Put a line such as “Dice: 2d6” above the rows."
                )
            rows = self._opened(rows, dice)
        table = Table(
            clipped(one_line(self.name[: 10 * MAX_TITLE]) or otherwise_named, MAX_TITLE),
            dice or _inferred(rows),
            tuple(rows),
            clipped(one_line(self._credit), MAX_CREDIT),
        )
        return Found(table, tuple(self.remarks))

    @property
    def _credit(self) -> str:
        """Cut short early, as the name is, since a thousand tables may share a long one."""
        most = 2 * MAX_CREDIT
        return " · ".join(each[:most] for each in dict.fromkeys(filter(None, self.credits)))[:most]

    @property
    def _open_line(self) -> Line | None:
        """The first with a range such as "10+"."""
        return next((line for line in self.lines if line.numbers and line.numbers.open_end), None)

    def _stated(self, rows: list[Row]) -> str:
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
        meant = self.lines[0].numbers and (written[0] in "dD" or f"({written})" in name)
        fits = totals[0] <= low and high <= totals[-1] if meant else (low, high) == (totals[0], totals[-1])
        return titled if self._open_line or fits else ""

    def _opened(self, rows: list[Row], dice: str) -> list[Row]:
        totals = spread_of(dice).totals
        return [
            replace(row, low=min(row.low, totals[0]))
            if line.numbers and line.numbers.open_end < 0
            else replace(row, high=max(row.high, totals[-1]))
            if line.numbers and line.numbers.open_end > 0
            else row
            for line, row in zip(self.lines, rows, strict=True)
        ]


def check_drafts(drafts: list[Draft]) -> None:
    """Rows may share a line, so the limit on lines is not enough."""
    check_tables(len(drafts))
    check_lines(sum(len(draft.lines) for draft in drafts))


def dice_in(text: str) -> str:
    found = _DICE.search(text)
    return found[0] if found else ""


def is_credit(text: str) -> bool:
    return bool(_CREDIT.match(text))


def credit_in(text: str) -> str:
    """The text from where a credit begins in it."""
    found = _CREDIT.search(text)
    return text[found.start() :] if found else ""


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
        if low > high:
            if low > 0 or high >= 0:
                raise BadTable(f"{line.place}: the range {span(low, high)} runs backwards. Put the lower number first.")
            low, high = high, low
        rows.append(Row(low, high, one_line(line.text)))
    # A d10 shows its 10 as 0.
    if len(rows) > 1 and (rows[-2].high, rows[-1].low, rows[-1].high) == (9, 0, 0) and rows[0].low == 1:
        rows[-1] = replace(rows[-1], low=10, high=10)
    return rows


def _counted(lines: list[Line]) -> list[Row]:
    rows, last = [], 0
    for line in lines:
        text, weight = one_line(line.text), line.weight
        if line.numbers:
            raise no_number(lines[0].place, lines[0].text)
        if weight is None and (found := _WEIGHT.search(text)):
            text, weight = text[: found.start()], int(found[1])
        weight = 1 if weight is None else weight
        if not 1 <= weight < MAX_NUMBER - last:
            raise BadTable(f"{line.place}: a weight is at least 1, and the weights add up to less than {MAX_NUMBER:,}.")
        rows.append(Row(last + 1, last + weight, text))
        last += weight
    return rows


def _inferred(rows: list[Row]) -> str:
    try:
        return table_dice(infer_dice(rows))
    except BadNotation as error:
        raise BadTable(f"No dice fit these numbers. {error}") from None
