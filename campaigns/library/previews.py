"""A table as a page shows it: each row with its chance, and what is amiss."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from campaigns.common.folding import fold
from campaigns.common.paging import fitting
from campaigns.common.wording import some_of
from oracle.tables.coverage import overlapping
from oracle.tables.found import Doubt, Found
from oracle.tables.rolling import bracketed, dice_within
from oracle.tables.table import MAX_ROWS, Row, Table
from oracle.text import clipped

# Limits for all the tables on a page together. They also share MAX_ROWS, the row limit of a single table.
MAX_CHARACTERS, MAX_WARNINGS, MAX_LOOKED_UP = 1_000_000, 3_000, 50_000


@dataclass(frozen=True)
class PreviewRow:
    row: Row
    chance: str
    # It overlaps another row, or cannot be rolled.
    amiss: bool


@dataclass(frozen=True)
class Preview:
    table: Table
    warnings: list[str]
    rows: list[PreviewRow]
    # The position of the first row that is shown.
    start: int = 0
    doubts: tuple[Doubt, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.rows)

    @property
    def taste(self) -> str:
        return clipped("; ".join(row.text[:60] for row in self.table.rows[:3]), 60)

    @property
    def unshown(self) -> int:
        return len(self.table.rows) - self.end


def previews(found: Sequence[Found], known: Collection[str], start: int = 0, *, brief: bool = False) -> list[Preview]:
    """Build previews that share one page's limits. `known` are the folded names of the library's tables."""
    if not found:
        return []
    names = {*known, *(fold(each.table.name) for each in found)}
    rows = _shares([len(each.table.rows) for each in found], MAX_ROWS)
    texts = _shares([sum(len(row.text) for row in each.table.rows) for each in found], MAX_CHARACTERS)
    return [
        Preview(
            each.table,
            _warnings(each, names, len(found)),
            [] if brief else _rows(each.table, start, most, characters),
            start,
            each.doubts,
        )
        for each, most, characters in zip(found, rows, texts, strict=True)
    ]


def _shares(wanted: list[int], most: int) -> list[int]:
    return wanted if sum(wanted) <= most else [most // len(wanted)] * len(wanted)


def _warnings(found: Found, names: Collection[str], sharing: int) -> list[str]:
    warnings, most = found.warnings, MAX_WARNINGS // sharing
    if len(warnings) > most:
        warnings = [*warnings[:most], "And more like these."]
    written = dict.fromkeys(islice(bracketed(found.table), MAX_LOOKED_UP // sharing))
    if missing := [f"“{name}”" for name in written if fold(name) not in names and not dice_within(name)]:
        warnings.append(
            f"Your library has no table called {some_of(missing)}. Until it has, a roll gives the name as text."
        )
    return warnings


def _rows(table: Table, start: int, most: int, characters: int) -> list[PreviewRow]:
    spread, shared, rows = table.spread, overlapping(table), table.rows[start:]
    shown = []
    for row in rows[: fitting((len(row.text) for row in rows), most, characters)]:
        chance = spread.chance(row.low, row.high)
        shown.append(
            PreviewRow(replace(row, text=clipped(row.text, characters)), _percent(chance), not chance or row in shared)
        )
    return shown


def _percent(chance: Fraction) -> str:
    if not chance:
        return "never"
    percent = float(100 * chance)
    return "< 0.01%" if percent < 0.01 else f"{round(percent, 1 if percent >= 1 else 2):g}%"
