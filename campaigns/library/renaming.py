"""Tables that arrive together name each other. If one has to take another name, their rows follow it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from campaigns.common.folding import fold, told_apart
from oracle.models import RandomTable
from oracle.tables.rolling import NAMED
from oracle.tables.table import Table

_NAMED = re.compile(NAMED)


def new_names(owner: int, tables: Callable[[], Iterable[Table]], is_kept: Callable[[Table], object]) -> dict[str, str]:
    """Map the folded names that the library has already to free ones, but for the tables that it has as they are."""
    had = set(RandomTable.with_hidden.filter(owner=owner).values_list("key", flat=True))
    taken = had | {fold(table.name) for table in tables()}
    names: dict[str, str] = {}
    known = -1
    # A table that names a renamed one is no longer as the library has it.
    while len(names) > known:
        known = len(names)
        for table in tables():
            if (key := fold(table.name)) in had and key not in names and not is_kept(renamed(table, names)):
                names[key] = told_apart(table.name, taken)
                taken.add(fold(names[key]))
    return names


def renamed(table: Table, names: dict[str, str]) -> Table:
    def follow(found: re.Match[str]) -> str:
        name = names.get(fold(found["named"].strip()))
        return f"[[{name}]]" if name else found[0]

    if not names:
        return table
    rows = tuple(replace(row, text=_NAMED.sub(follow, row.text)) if "[[" in row.text else row for row in table.rows)
    return replace(table, name=names.get(fold(table.name), table.name), rows=rows)
