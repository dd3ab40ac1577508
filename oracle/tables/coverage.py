"""How a table's rows fit its dice."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from oracle.dice.faces import quoted
from oracle.tables.table import Row, Table, span

MAX_WARNINGS = 50
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


class _Fit(NamedTuple):
    """A row among those that start no higher. Places are indexes of the totals that the dice can roll."""

    row: Row
    places: range
    # The first place past all the earlier rows.
    before: int
    overlapped: Row | None


def infer_dice(rows: Sequence[Row]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    if (low, high) == (-4, 4):
        return "4dF"
    if (low, high) in ((11, 66), (111, 666)) and all(set(f"{row.low}{row.high}") <= set("123456") for row in rows):
        return f"d{high}"
    if low < 1:
        return f"1d{high - low + 1}{low - 1}"
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    return f"1d{high}"


def faults(table: Table) -> list[str]:
    """Gaps, overlaps, rows that cannot be rolled and rows without text."""
    found = _faults(table)
    named = list(islice(found, MAX_WARNINGS))
    more = sum(1 for _ in found)
    return named + ([f"And {more:,} more like these."] if more else [])


def overlapping(table: Table) -> set[Row]:
    """The rows that share a total with another."""
    return {row for fit in _sweep(table) if fit.overlapped for row in (fit.row, fit.overlapped)}


def _faults(table: Table) -> Iterator[str]:
    spread = table.spread

    def totals(start: int, stop: int) -> str:
        return span(spread.totals[start], spread.totals[stop - 1])

    def gap(start: int, stop: int) -> str:
        return f"Gap: no row covers {totals(start, stop)}. Such a roll is rolled again."

    covered = 0
    for row, places, before, overlapped in _sweep(table):
        if not row.text:
            yield f"Row {row.numbers} has no text."
        if not places:
            yield f"Row {row.numbers} ({quoted(row.text, 30)}) cannot be rolled with {table.dice}."
            continue
        if row.low < spread.totals[0] or row.high > spread.totals[-1]:
            yield f"Row {row.numbers} reaches past what {table.dice} can roll."
        if overlapped:
            shared = totals(places.start, min(before, places.stop))
            yield f"Overlap: rows {overlapped.numbers} and {row.numbers} both cover {shared}. Such a roll gives both."
        elif places.start > before:
            yield gap(before, places.start)
        covered = max(before, places.stop)
    if covered < len(spread.totals):
        yield gap(covered, len(spread.totals))


def _sweep(table: Table) -> Iterator[_Fit]:
    spread = table.spread
    covered, furthest = 0, None
    for row in sorted(table.rows, key=lambda row: row.low):
        places = spread.places(row.low, row.high)
        yield _Fit(row, places, covered, furthest if places and places.start < covered else None)
        if places and places.stop > covered:
            covered, furthest = places.stop, row
