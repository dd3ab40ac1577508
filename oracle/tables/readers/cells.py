"""A row of cells, and what the words of a header say about its columns."""

from dataclasses import dataclass

from oracle.dice.notation import notation_or_none
from oracle.tables.readers.draft import ROLL_WORDS, TEXT_WORDS, Line, dice_in
from oracle.tables.readers.numbers import Numbers, is_date, read_numbers

_ROLES = {
    "roll": ROLL_WORDS,
    "text": TEXT_WORDS,
    "high": ["high", "max", "maximum", "to", "end", "upper", "bis", "à", "hasta"],
    "low": ["low", "min", "minimum", "from", "start", "lower", "von", "de", "desde"],
    "weight": ["weight", "weights", "gewicht", "poids", "peso"],
    "quantity": ["count", "quantity", "qty", "amount", "cost", "price"],
}
_ROLE_OF = {word: name for name, words in _ROLES.items() for word in words}
# What books print in an empty cell.
EMPTY = frozenset(["", "-", "–", "—", "−", "--"])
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
        return list(filter(None, map(str.strip, self.cells)))

    @property
    def whole(self) -> Line:
        return Line(self.place, None, "; ".join(self.filled))

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def part(self, start: int, stop: int | None = None) -> "Cells":
        return Cells(self.line, self.cells[start:stop])


def leads_row(cell: str) -> bool:
    """Whether a cell is a row's numbers, or was before a spreadsheet made a date of them."""
    return bool(read_numbers(cell)) or is_date(cell)


def column_numbers(body: list[Cells], column: int) -> list[Numbers]:
    """Empty unless every filled cell holds numbers."""
    cells = [row.at(column) for row in body if row.at(column) not in EMPTY]
    heads = list(filter(None, map(read_numbers, cells))) if cells and read_numbers(cells[0]) else []
    return heads if len(heads) == len(cells) else []


def names_columns(row: Cells) -> bool:
    return any(role(cell) not in ("", "quantity") for cell in row.cells[:WIDEST])


def role(header: str) -> str:
    """One of the roles above, or none. "Min roll" and "range_high" name an end."""
    words = header[:40].lower().strip(" .:").replace("_", " ").split()
    ends = [_ROLE_OF.get(word) for word in words if word not in ROLL_WORDS]
    named = _ROLE_OF.get(" ".join(words), "roll" if header_dice(header) else "")
    return "low" if ends == ["low"] else "high" if ends == ["high"] else named


def header_dice(cell: str) -> str:
    """The dice in a header such as "d100", "Roll (2d6)" or "dice: 1d6"."""
    if cell[:5].lower() == "dice:":
        return cell[5:200].strip()
    if (dice := dice_in(cell[:80])) and notation_or_none(cell):
        return cell
    rest = cell[:80].replace(dice, "").lower().strip(" ().:")
    return dice if dice and (rest[:1] == "+" or _ROLE_OF.get(rest) in ("roll", "low")) else ""
