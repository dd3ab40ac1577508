"""The tables that every library has."""

from functools import cache

from oracle.tables.inspiration import EVERY_TABLE, title, words
from oracle.tables.table import Row, Table


@cache
def built_in() -> dict[str, Table]:
    return {
        key: Table(
            title(key), f"1d{len(words(key))}", tuple(Row(at, at, word) for at, word in enumerate(words(key), 1))
        )
        for key in EVERY_TABLE
    }
