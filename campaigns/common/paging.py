"""Pagination that limits a page both by its number of rows and by its amount of text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.functions import Length

M = TypeVar("M", bound=Model)

# About 40,000 words.
CHARACTERS = 250_000


def fitting(sizes: Iterable[int], most: int, characters: int = CHARACTERS) -> int:
    """Return how many items of these sizes fit on a page. The first always does."""
    taken = 0
    for size in islice(sizes, most):
        characters -= size
        if taken and characters < 0:
            break
        taken += 1
    return taken


def first(rows: QuerySet[M], text: str, most: int) -> list[M]:
    """Return the rows that fit on a page, going by the length of the column `text`, without loading the others."""
    return list(rows[: fitting(rows.values_list(Length(text), flat=True)[:most], most)])


@dataclass(frozen=True)
class NumberedPage(Generic[M]):
    rows: list[M]
    number: int
    has_next: bool


def numbered(rows: QuerySet[M], text: str, most: int, number: int | None) -> NumberedPage[M]:
    """Return the page with this number, or the last page if there are fewer."""
    number = min(number or 1, 1_000_000)
    sizes = list(rows.values_list(Length(text), flat=True)[: number * most + 1])
    page, start, end = 1, 0, fitting(sizes, most)
    while page < number and end < len(sizes):
        page, start, end = page + 1, end, end + fitting(sizes[end : end + most], most)
    return NumberedPage(list(rows[start:end]), page, end < len(sizes))
