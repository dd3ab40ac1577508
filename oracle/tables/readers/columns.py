"""What the columns of one table hold: numbers, weights or text."""

from dataclasses import dataclass
from itertools import groupby

from oracle.dice.faces import quoted
from oracle.dice.notation import notation_or_none
from oracle.tables.readers.draft import ROLL_WORDS, TEXT_WORDS, Draft, Line, dice_in
from oracle.tables.readers.numbers import Numbers, date_refusal, follows, is_date, is_whole_table, read_numbers, steps
from oracle.tables.table import BadTable, check_rows, check_tables

_HIGH_WORDS = frozenset(["high", "max", "maximum", "to", "end", "upper", "bis", "à", "hasta"])
_LOW_WORDS = frozenset(["low", "min", "minimum", "from", "start", "lower", "von", "de", "desde"])
_WEIGHT_WORDS = frozenset(["weight", "weights", "gewicht", "poids", "peso"])
_QUANTITY_WORDS = frozenset(["count", "quantity", "qty", "amount", "cost", "price"])
_COLUMN_WORDS = ROLL_WORDS | TEXT_WORDS | _HIGH_WORDS | _LOW_WORDS | _WEIGHT_WORDS
_SHEET_ERRORS = frozenset(["#NAME?", "#REF!", "#VALUE!", "#ERROR!", "#DIV/0!", "#N/A"])
# The days from the year 2000 to 2064, as a spreadsheet counts them.
_DAY_NUMBERS = range(36_526, 60_000)
# Columns further right than this are only ever text.
_WIDEST = 40


@dataclass(frozen=True, slots=True)
class Cells:
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        return f"Line {self.line}"

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def part(self, start: int, stop: int | None = None) -> "Cells":
        return Cells(self.line, self.cells[start:stop])


def leads_row(cell: str) -> bool:
    """Whether a cell is a row's numbers, or was before a spreadsheet made a date of them."""
    return bool(read_numbers(cell)) or is_date(cell)


def names_columns(row: Cells) -> bool:
    return any(_word(cell) in _COLUMN_WORDS or _names_dice(cell) for cell in row.cells[:_WIDEST])


def names_numbers(cell: str) -> bool:
    return _word(cell) in ROLL_WORDS or _word(cell) in _LOW_WORDS or bool(_names_dice(cell))


def fill(draft: Draft, header: Cells | None, body: list[Cells]) -> list[Draft]:
    """The draft with its rows, and any further tables that share the grid."""
    if header and _word(header.at(0)) == "table" and names_numbers(header.at(1)):
        return _by_name(draft, header, body)
    check_rows(len(body))
    drafts: list[Draft] = []
    starts = _side_by_side(header, body)
    for start, stop in zip(starts, [*starts[1:], None], strict=True):
        names = header.part(start, stop) if header else None
        rows = [part for row in body if any((part := row.part(start, stop)).cells)]
        if not drafts:
            drafts.append(draft)
        elif names and (first := read_numbers(rows[0].at(0))) and first.low == 1:
            drafts.append(Draft(names.at(1), credits=list(draft.credits)))
        _fill(drafts[-1], names, rows)
    if len(starts) > 1 and not header:
        draft.remark(f"{body[0].place} holds several rows side by side. They were put in order.")
    return drafts


def _by_name(whole: Draft, header: Cells, body: list[Cells]) -> list[Draft]:
    """A first column that names each row's table, on every row or only on its first."""
    drafts: list[Draft] = []
    name, named = "", []
    for row in body:
        name = row.at(0) or name
        if any(row.cells[1:]):
            named.append((name, row.part(1)))
    for name, pairs in groupby(named, key=lambda pair: pair[0]):
        drafts.append(Draft(name, credits=whole.credits[:20]))
        check_tables(len(drafts))
        _fill(drafts[-1], header.part(1), [row for _, row in pairs])
    return drafts


def _column(body: list[Cells], column: int) -> list[Numbers]:
    """Empty unless every filled cell holds numbers."""
    heads = []
    for cell in filter(None, (row.at(column) for row in body)):
        if not (numbers := read_numbers(cell)):
            return []
        heads.append(numbers)
    return heads


def _side_by_side(header: Cells | None, body: list[Cells]) -> list[int]:
    """The columns at which numbers go on from those to their left, or start a table of their own."""
    starts, before = [0], _column(body, 0)
    for column in range(2, min(len(body[0].cells) - 1, _WIDEST)) if before else ():
        heads = _column(body, column)
        if len(heads) < 2 or steps(heads) < len(heads) - 1 or not body[0].at(column + 1):
            continue
        if all(not cell or read_numbers(cell) for cell in body[0].cells[starts[-1] : column]):
            continue
        named = bool(header and names_numbers(header.at(column)))
        if (follows(before[-1].high, heads[0].low) and (named or not header)) or (named and heads[0].low == 1):
            starts.append(column)
            before = heads
    return starts


def _fill(draft: Draft, header: Cells | None, body: list[Cells]) -> None:
    titles = header.cells[:_WIDEST] if header else []
    names = [_word(cell) for cell in titles]
    weights = _weight_column(names, body)
    column = _number_column(titles, body, weights)
    draft.dice = next(filter(None, map(_names_dice, titles[column or 0 :][:1])), draft.dice)
    for row in body:
        for error in _SHEET_ERRORS.intersection(row.cells):
            draft.remark(f"{row.place}: {error} is a spreadsheet’s error, in place of the cell’s text.")
    if column is None:
        if not header and len(body[0].filled) > 1 and weights is None:
            draft.remark(f"{body[0].place} was read as a row. If it is a header, call its first column “Result”.")
        for row in body:
            draft.add(Line(row.place, None, _text(row, weights), _weight(row, weights)))
        return
    heads = [_numbers(row, column) for row in body]
    _check_no_days(body, heads)
    dash = column + 1 if {row.at(column + 1) for row in body} - {""} in ({"-"}, {"–"}, {"to"}) else None
    if dash and not _column(body, dash + 1):
        dash = None
    high = dash + 1 if dash else column + 1 if _has_high_column(body, heads, column, names) else None
    if names[column : column + 1] and names[column] in _LOW_WORDS:
        high = next((at for at, name in enumerate(names) if name in _HIGH_WORDS), high)
    index = 0 if column and names[:1] in ([""], ["id"], ["index"]) and _column(body, 0) else None
    for at, row in enumerate(body):
        if high is not None and row.at(high):
            end = _numbers(row, high)
            heads[at] = Numbers(heads[at].low, end.high, open_end=end.open_end)
    # Beside ranges, a weight that does not repeat them is an item's, in pounds.
    if weights is not None and [row.at(weights) for row in body] != [str(each.high - each.low + 1) for each in heads]:
        weights = None
    for row, numbers in zip(body, heads, strict=True):
        draft.add(Line(row.place, numbers, _text(row, index, column, dash, high, weights)))


def _weight_column(names: list[str], body: list[Cells]) -> int | None:
    if (named := next((at for at, name in enumerate(names) if name in _WEIGHT_WORDS), None)) is not None:
        return named
    # Percentages that add up, where no other column has the numbers.
    for column in (0,) if leads_row(body[0].at(0)) else (len(body[0].cells) - 1,):
        shares = _column(body, column)
        stated = names[column : column + 1] in (["chance"], ["probability"]) or body[0].at(column).endswith("%")
        if stated and sum(each.low for each in shares) == 100 and not any(each.low < each.high for each in shares):
            return column
    return None


def _number_column(titles: list[str], body: list[Cells], weights: int | None) -> int | None:
    named = [at for at, cell in enumerate(titles) if names_numbers(cell)]
    # These may only count the rows, or the monsters in one.
    vague = [at for at in named if _word(titles[at]) in ("#", "no", "nr", "number")]
    vague_first = [at for at in vague if not at or is_whole_table(_column(body, at))]
    for column in [at for at in named if at not in vague] + vague_first:
        if len(titles) > 1 and any(row.at(column)[:1].isdigit() or leads_row(row.at(column)) for row in body):
            return column if any(leads_row(row.at(column)) for row in body) or not _is_dice(body, column) else None
    if not any(len(row.filled) > 1 for row in body):
        return None
    quantity = bool(titles) and _word(titles[0]) in _QUANTITY_WORDS
    if weights != 0 and not quantity and 2 * sum(leads_row(row.at(0)) for row in body) >= len(body):
        return 0
    last = max(at for at, cell in enumerate(body[0].cells) if cell)
    heads = _column(body, last)
    ranges = len(heads) == len(body) and any(each.telling for each in heads) and is_whole_table(heads)
    return last if ranges and last != weights else None


def _is_dice(body: list[Cells], column: int) -> bool:
    """As under "Number" or "Dice" beside a monster."""
    return any(notation_or_none(row.at(column)) for row in body[:20])


def _word(cell: str) -> str:
    word = cell[:40].lower().strip(" .:")
    # "Min roll" and "range_high".
    ends = [part for part in word.replace("_", " ").split() if part not in ROLL_WORDS]
    return ends[0] if len(ends) == 1 and (ends[0] in _LOW_WORDS or ends[0] in _HIGH_WORDS) else word


def _names_dice(cell: str) -> str:
    """The dice in a header such as "d100", "Roll (2d6)" or "dice: 1d6"."""
    if len(cell) > 80:
        return ""
    if cell.lower().startswith("dice:"):
        return cell[5:].strip()
    if not (dice := dice_in(cell)):
        return ""
    if notation_or_none(cell):
        return cell
    return dice if _word(cell.replace(dice, "").strip(" ()")) in ROLL_WORDS | _LOW_WORDS else ""


def _text(row: Cells, *without: int | None) -> str:
    return "; ".join(cell for at, cell in enumerate(row.cells) if cell and at not in without)


def _weight(row: Cells, column: int | None) -> int | None:
    if column is None or not row.at(column):
        return None
    numbers = read_numbers(row.at(column))
    if not numbers or numbers.low != numbers.high:
        raise BadTable(f"{row.place}: the weight {quoted(row.at(column))} is not a whole number.")
    return numbers.low


def _numbers(row: Cells, column: int) -> Numbers:
    cell = row.at(column)
    if numbers := read_numbers(cell):
        return numbers
    if is_date(cell):
        raise date_refusal(row.place, cell)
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
            raise date_refusal(row.place, str(each.low))


def _has_high_column(body: list[Cells], heads: list[Numbers], column: int, names: list[str]) -> bool:
    name = names[column + 1] if column + 1 < len(names) else ""
    if name in _HIGH_WORDS:
        return True
    if name in _COLUMN_WORDS or any(each.low != each.high for each in heads):
        return False
    ends = [read_numbers(row.at(column + 1) or row.at(column)) for row in body]
    spans = [(head.low, end.high) for head, end in zip(heads, ends, strict=True) if end and end.low == end.high]
    if 2 * len(spans) <= len(body) or not any(any(row.cells[column + 2 :]) for row in body):
        return False
    if steps(heads) < len(heads) - 1 or len(body) == 1:
        return True
    if len(spans) < len(body):
        return False
    # The first column would do alone, so the second may be a quantity.
    if all(low == high for low, high in spans[:-1]) and spans[-1][0] <= spans[-1][1]:
        return True
    if names or any(low > high for low, high in spans):
        return False
    raise BadTable(
        f"{body[0].place}: the second column may hold the ends of ranges, or part of the results. "
        "Put a header above the rows: “From, To, Result” or “Roll, Count, Result”."
    )
