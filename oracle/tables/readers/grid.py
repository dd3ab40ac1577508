"""Rows of cells, from a spreadsheet or a Markdown table."""

from dataclasses import dataclass
from itertools import pairwise

from oracle.dice.faces import quoted
from oracle.dice.notation import notation_or_none
from oracle.tables.readers.draft import ROLL_WORDS, TEXT_WORDS, Draft, Line, dice_in, is_credit, is_labelled
from oracle.tables.readers.numbers import Numbers, follows, is_date, read_numbers
from oracle.tables.table import BadTable, check_tables

_HIGH_WORDS = frozenset(["high", "max", "maximum", "to", "end", "upper", "bis", "à", "hasta"])
_LOW_WORDS = frozenset(["low", "min", "minimum", "from", "start", "lower", "von", "de", "desde"])
_WEIGHT_WORDS = frozenset(["weight", "weights", "gewicht", "poids", "peso"])
_COLUMN_WORDS = ROLL_WORDS | TEXT_WORDS | _HIGH_WORDS | _LOW_WORDS | _WEIGHT_WORDS
# The days from the year 2000 to 2064, as a spreadsheet counts them.
_DAY_NUMBERS = range(36_526, 60_000)


@dataclass(frozen=True, slots=True)
class Cells:
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        return f"Line {self.line}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def leads_row(cell: str) -> bool:
    """Whether a cell is a row's numbers, or was before a spreadsheet made a date of them."""
    return bool(read_numbers(cell)) or is_date(cell)


def names_columns(row: Cells) -> bool:
    return any(_word(cell) in _COLUMN_WORDS or _names_dice(cell) for cell in row.cells)


def read_grid(rows: list[Cells]) -> list[Draft]:
    """For rows of which nothing says which are titles, which a header, and where a second table starts."""
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    while not any(leads_row(row.at(margin)) for row in rows) and _only_titles(rows, margin):
        rows = [Cells(row.line, [""] * (margin + 1) + row.filled) if row.at(margin) else row for row in rows]
        margin += 1
    rows = [Cells(row.line, row.cells[margin:]) for row in rows]
    led = [leads_row(row.at(0)) for row in rows]
    if 2 * sum(led) < len(rows) - min(led.index(True) if any(led) else 0, 5):
        above = next((at for at, row in enumerate(rows[:5]) if names_columns(row)), None)
        if above is None or any(len(row.filled) > 1 for row in rows[:above]) or above == len(rows) - 1:
            above = 0 if len(rows) > 2 and len(rows[0].filled) == 1 < min(len(row.filled) for row in rows[1:]) else -1
        return [_headed(rows[: above + 1], rows[above + 1 :])]
    drafts = []
    top: list[Cells] = []
    body: list[Cells] = []
    loose: list[Cells] = []
    for row, is_row in zip(rows, led, strict=True):
        if not is_row:
            loose.append(row)
            continue
        if not body:
            top = loose
        elif loose and _starts_again(body[-1], row):
            drafts.append(_headed(top, body))
            check_tables(len(drafts) + 1)
            top, body = loose, []
        else:
            body += [each for each in loose if not top or each.filled != top[-1].filled]
        body.append(row)
        loose = []
    credits = [row for row in loose if is_credit(" ".join(row.filled))]
    return [*drafts, _headed(credits + top, body + [row for row in loose if not is_credit(" ".join(row.filled))])]


def fill(draft: Draft, header: Cells | None, body: list[Cells]) -> Draft:
    names = [_word(cell) for cell in header.cells] if header else []
    column = next((at for at, cell in enumerate(header.cells if header else []) if _names_numbers(cell)), 0)
    count = sum(leads_row(row.at(column)) for row in body)
    named = bool(header and _names_numbers(header.at(column)))
    weights = next((at for at, name in enumerate(names) if name in _WEIGHT_WORDS), None)
    wide = (named and len(names) > 1) or any(len(row.filled) > 1 for row in body)
    if header and _names_dice(header.at(column)):
        draft.dice = _names_dice(header.at(column))
    if not wide or weights == column or not (2 * count >= len(body) or (named and count)):
        for row in body:
            draft.add(Line(row.place, None, _text(row, weights), _weight(row, weights)))
        return draft
    heads = [_numbers(row, column) for row in body]
    _check_no_days(body, heads)
    high = column + 1 if _has_high_column(body, heads, column, names) else None
    for row, numbers in zip(body, heads, strict=True):
        if high is not None and row.at(high):
            end = _numbers(row, high)
            numbers = Numbers(numbers.low, end.high)
        draft.add(Line(row.place, numbers, _text(row, column, high, weights)))
    return draft


def _only_titles(rows: list[Cells], column: int) -> bool:
    """Whether a column holds nothing but titles, above a table that stands further to the right."""
    used = [at for at, row in enumerate(rows) if row.at(column)]
    return (
        column < 20 and max(used, default=0) < min(3, len(rows) - 2) and all(len(rows[at].filled) == 1 for at in used)
    )


def _word(cell: str) -> str:
    return cell[:40].lower().strip(" .:")


def _names_dice(cell: str) -> str:
    """The dice in a header such as "d100", "Roll (2d6)" or "dice: 1d6"."""
    if len(cell) > 80:
        return ""
    if cell.lower().startswith("dice:"):
        return cell[5:].strip()
    if notation_or_none(cell):
        return cell
    dice = dice_in(cell)
    return dice if dice and _word(cell.replace(dice, "").strip(" ()")) in ROLL_WORDS | _LOW_WORDS else ""


def _names_numbers(cell: str) -> bool:
    return _word(cell) in ROLL_WORDS | _LOW_WORDS or bool(_names_dice(cell))


def _starts_again(last: Cells, row: Cells) -> bool:
    before, after = read_numbers(last.at(0)), read_numbers(row.at(0))
    return bool(before and after and after.low <= before.low)


def _headed(top: list[Cells], body: list[Cells]) -> Draft:
    draft = Draft()
    header = None
    if top and (len(top[-1].filled) > 1 or (names_columns(top[-1]) and not is_labelled(top[-1].at(0)))):
        *top, header = top
    for row in top:
        label, *rest = row.filled
        draft.note(f"{label.rstrip(':')}: {rest[0]}" if rest and is_labelled(f"{label.rstrip(':')}: x") else label)
    first = read_numbers(body[0].at(0))
    if header and first and first.low == 2 and len(body) != 11 and not names_columns(header):
        draft.remarks.append(f"{header.place} has no number, and was read as the header.")
    return fill(draft, header, body)


def _text(row: Cells, *without: int | None) -> str:
    return "; ".join(cell for at, cell in enumerate(row.cells) if cell and at not in without)


def _weight(row: Cells, column: int | None) -> int | None:
    if column is None or not row.at(column):
        return None
    numbers = read_numbers(row.at(column))
    if not numbers or numbers.low != numbers.high:
        raise BadTable(f"{row.place}: the weight {quoted(row.at(column))} is not a whole number.")
    return numbers.low


def _date(row: Cells, cell: str) -> BadTable:
    return BadTable(
        f"{row.place}: {quoted(cell, 20)} is a date. A spreadsheet makes one of a range such as 1-2. "
        "Format the column as text and type the range again, or give its two ends a column each."
    )


def _numbers(row: Cells, column: int) -> Numbers:
    cell = row.at(column)
    if numbers := read_numbers(cell):
        return numbers
    if is_date(cell):
        raise _date(row, cell)
    if cell:
        raise BadTable(f"{row.place}: {quoted(cell, 30)} stands where the other rows have a number or a range.")
    raise BadTable(f"{row.place} has no number, though other rows do: {quoted(_text(row), 30)}.")


def _check_no_days(body: list[Cells], heads: list[Numbers]) -> None:
    """A date whose format was cleared is a lone number in the tens of thousands."""
    if any(len(row.filled) > 2 and read_numbers(row.at(1)) for row in body):
        return
    ends = {each.high for each in heads}
    for row, each in zip(body, heads, strict=True):
        if each.low == each.high and each.low in _DAY_NUMBERS and each.low - 1 not in ends:
            raise _date(row, str(each.low))


def _has_high_column(body: list[Cells], heads: list[Numbers], column: int, names: list[str]) -> bool:
    name = names[column + 1] if column + 1 < len(names) else ""
    if name in _HIGH_WORDS:
        return True
    if name in _COLUMN_WORDS or any(each.low != each.high for each in heads):
        return False
    ends = [read_numbers(row.at(column + 1) or row.at(column)) for row in body]
    spans = [(head.low, end.high) for head, end in zip(heads, ends, strict=True) if end and end.low == end.high]
    if len(spans) < len(body) or not any(any(row.cells[column + 2 :]) for row in body):
        return False
    if not all(follows(one.high, other.low) for one, other in pairwise(heads)) or len(body) == 1:
        return True
    # The first column would do alone, so the second may be a quantity.
    if all(low == high for low, high in spans[:-1]) and spans[-1][0] <= spans[-1][1]:
        return True
    if names or any(low > high for low, high in spans):
        return False
    raise BadTable(
        f"{body[0].place}: the second column may hold the ends of ranges, or part of the results. "
        "Put a header above the rows: “From, To, Result” or “Roll, Count, Result”."
    )
