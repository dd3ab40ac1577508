"""A row of cells, and what the words of a header say about its columns."""

from dataclasses import dataclass

from oracle.dice.notation import notation_or_none
from oracle.tables.readers.draft import ROLL_WORDS, TEXT_WORDS, dice_in
from oracle.tables.readers.numbers import Numbers, is_date, read_numbers

HIGH_WORDS = frozenset(["high", "max", "maximum", "to", "end", "upper", "bis", "à", "hasta"])
LOW_WORDS = frozenset(["low", "min", "minimum", "from", "start", "lower", "von", "de", "desde"])
WEIGHT_WORDS = frozenset(["weight", "weights", "gewicht", "poids", "peso"])
QUANTITY_WORDS = frozenset(["count", "quantity", "qty", "amount", "cost", "price"])
COLUMN_WORDS = ROLL_WORDS | TEXT_WORDS | HIGH_WORDS | LOW_WORDS | WEIGHT_WORDS
# Columns further right than this are only ever text.
WIDEST = 40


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


def column_numbers(body: list[Cells], column: int) -> list[Numbers]:
    """Empty unless every filled cell holds numbers."""
    heads = []
    for cell in filter(None, (row.at(column) for row in body)):
        if not (numbers := read_numbers(cell)):
            return []
        heads.append(numbers)
    return heads


def names_columns(row: Cells) -> bool:
    return any(header_word(cell) in COLUMN_WORDS or header_dice(cell) for cell in row.cells[:WIDEST])


def names_numbers(cell: str) -> bool:
    return header_word(cell) in ROLL_WORDS or header_word(cell) in LOW_WORDS or bool(header_dice(cell))


def header_word(cell: str) -> str:
    word = cell[:40].lower().strip(" .:")
    # "Min roll" and "range_high".
    ends = [part for part in word.replace("_", " ").split() if part not in ROLL_WORDS]
    return ends[0] if len(ends) == 1 and (ends[0] in LOW_WORDS or ends[0] in HIGH_WORDS) else word


def header_dice(cell: str) -> str:
    """The dice in a header such as "d100", "Roll (2d6)" or "dice: 1d6"."""
    if len(cell) > 80:
        return ""
    if cell.lower().startswith("dice:"):
        return cell[5:].strip()
    if not (dice := dice_in(cell)):
        return ""
    if notation_or_none(cell):
        return cell
    return dice if header_word(cell.replace(dice, "").strip(" ()")) in ROLL_WORDS | LOW_WORDS else ""
