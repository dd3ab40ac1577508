"""A table as a page shows it: each row with its chance, and what is amiss."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.journal.folding import fold
from campaigns.journal.wording import some_of
from oracle.tables.coverage import overlapping
from oracle.tables.readers.draft import Found
from oracle.tables.rolling import named_tables
from oracle.tables.table import MAX_ROWS, Row, Table


@dataclass(frozen=True)
class Shown:
    row: Row
    chance: str
    # It overlaps another row, or cannot be rolled.
    amiss: bool


@dataclass(frozen=True)
class Preview:
    table: Table
    warnings: list[str]
    rows: list[Shown]

    @property
    def unshown(self) -> int:
        return len(self.table.rows) - len(self.rows)


def previews(found: Sequence[Found], known: Collection[str]) -> list[Preview]:
    """Between them they show at most as many rows as one table can have. `known` are the library's names."""
    names = {*known, *(fold(each.table.name) for each in found)}
    most = MAX_ROWS if sum(len(each.table.rows) for each in found) <= MAX_ROWS else MAX_ROWS // len(found)
    return [Preview(each.table, each.warnings + _unknown(each.table, names), _rows(each.table, most)) for each in found]


def _unknown(table: Table, names: Collection[str]) -> list[str]:
    missing = [f"“{name}”" for name in dict.fromkeys(named_tables(table)) if fold(name) not in names]
    if not missing:
        return []
    return [f"Your library has no table called {some_of(missing)}. Until it has, a roll gives the name as text."]


def _rows(table: Table, most: int) -> list[Shown]:
    spread, shared = table.spread, overlapping(table)
    chances = [(row, spread.chance(row.low, row.high)) for row in table.rows[:most]]
    return [Shown(row, _percent(chance), not chance or row in shared) for row, chance in chances]


def _percent(chance: Fraction) -> str:
    if not chance:
        return "never"
    percent = float(100 * chance)
    return "< 0.01%" if percent < 0.01 else f"{round(percent, 1 if percent >= 1 else 2):g}%"
