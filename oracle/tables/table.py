"""A random table, and the limits on one."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass

from oracle.dice.notation import read_notation
from oracle.dice.spread import Spread, spread
from oracle.dice.terms import BadNotation

MAX_FILE = 10 * 2**20
MAX_TABLES = 1_000
MAX_LIBRARY = 20_000
MAX_ROWS = 10_000
# Rows that wrap, and several tables, make more lines than rows. This bounds the work before rows are counted.
MAX_LINES = 200_000
# As many as a spreadsheet has.
MAX_COLUMNS = 16_384
# Stars, brackets and the like, in Markdown and JSON. Each takes a step of the parser.
MAX_MARKS = 300_000
MAX_DEPTH = 10
MAX_TITLE = 120
MAX_DICE_TEXT = 60
MAX_CREDIT = 2_000


class BadTable(ValueError):
    """Its message is one line for the player. It names the cause, and the line where there is one."""


class TooLarge(BadTable):
    """It is about the whole file, where any other fault costs only its own table."""


@dataclass(frozen=True, slots=True)
class Row:
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return span(self.low, self.high)


@dataclass(frozen=True)
class Table:
    name: str
    dice: str
    rows: tuple[Row, ...]
    credit: str = ""

    @property
    def spread(self) -> Spread:
        return spread_of(self.dice)


def spread_of(dice: str) -> Spread:
    return spread(read_notation(dice))


def span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low}–{high}" if low >= 0 else f"{low} to {high}"


def table_dice(typed: str) -> str:
    """The usual spelling of dice that a table can be rolled with. Raises BadNotation for any others."""
    notation = read_notation(typed)
    if not notation.dice:
        raise BadNotation("A table needs dice, such as 1d20 or 2d6.")
    if notation.label:
        raise BadNotation("A table’s dice have no words after them.")
    if len(str(notation)) > MAX_DICE_TEXT:
        raise BadNotation(f"A table’s dice are written in at most {MAX_DICE_TEXT} characters.")
    spread(notation)
    return str(notation)


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise TooLarge(f"A file is at most {MAX_FILE // 2**20} MB, and this one is larger. Split it in two.")


def check_marks(text: str) -> None:
    if sum(map(text.count, ["](", "==", *"*_[`<&\\"])) > MAX_MARKS:
        raise TooLarge(f"A file has at most {MAX_MARKS:,} stars, brackets and other marks. Split it in two.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise BadTable(f"A table has at most {MAX_ROWS:,} rows, and this one has more. Split it in two.")


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise TooLarge(
            f"A table has at most {MAX_ROWS:,} rows and a file {MAX_LINES:,} lines or rows, and this one has more. "
            "Split it in two."
        )


def check_columns(line: int, count: int) -> None:
    if count > MAX_COLUMNS:
        raise BadTable(f"Line {line} has more than {MAX_COLUMNS:,} cells. Put each row on a line of its own.")


def check_tables(count: int) -> None:
    if count > MAX_TABLES:
        raise TooLarge(f"A file holds at most {MAX_TABLES:,} tables, and this one has more. Split it in two.")


def check_sizes(tables: Sequence[Sized]) -> None:
    """Rows may share a line, so the limit on lines is not enough."""
    check_tables(len(tables))
    check_lines(sum(map(len, tables)))
