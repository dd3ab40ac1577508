"""The geometry of the chronicle's charts. Lengths are percentages, so a chart fits any width at one size of type."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

# More figures or labels than this would run into each other on a phone.
MAX_FIGURES = 20
MAX_LABELS = 12


@dataclass(frozen=True)
class Datum:
    label: str
    # None leaves a gap.
    value: int | None
    # A sign that stands above the column in place of its figure, and what it means.
    mark: str = ""
    note: str = ""
    # A value to compare with, drawn as a line across the column.
    expected: float | None = None


@dataclass(frozen=True)
class Column:
    datum: Datum
    left: float
    middle: float
    right: float
    width: float
    top: float
    height: float
    expected_top: float | None
    figure: str
    label: str


@dataclass(frozen=True)
class Columns:
    title: str
    columns: list[Column]
    # Where zero is, from the top.
    axis: float = 100

    @property
    def description(self) -> str:
        told = (each.datum for each in self.columns if each.datum.value is not None)
        return "; ".join(f"{each.label}: {each.value}{f' ({each.note})' if each.note else ''}" for each in told)


def columns(title: str, data: Sequence[Datum], highest: float = 0) -> Columns:
    """Lay out a column chart. Pass `highest` to give several charts the same scale."""
    highest = max([highest, 1, *(each.value or 0 for each in data), *(each.expected or 0 for each in data)])
    span = highest - min([0, *(each.value or 0 for each in data)])
    axis = 100 * highest / span
    # With only a few columns, keep their usual width instead of stretching them to fill the page.
    pitch, every = 100 / max(len(data), 8), ceil(len(data) / MAX_LABELS)

    def column(at: int, datum: Datum) -> Column:
        left, width, height = pitch * (at + 0.15), pitch * 0.7, 100 * (datum.value or 0) / span
        figure = str(datum.value) if datum.value is not None and len(data) <= MAX_FIGURES else ""
        expected = None if datum.expected is None else axis - 100 * datum.expected / span
        label = "" if at % every else datum.label
        middle, right = left + width / 2, left + width
        top = axis - max(height, 0)
        return Column(datum, left, middle, right, width, top, abs(height), expected, datum.mark or figure, label)

    return Columns(title, [column(at, datum) for at, datum in enumerate(data)], axis)


def percent(chance: float) -> str:
    """Format a chance as a percentage, never rounding a possible event to 0% or an uncertain one to 100%."""
    if 1e-12 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{100 * chance:.0f}%"
