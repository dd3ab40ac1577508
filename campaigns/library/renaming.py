"""Tables that arrive together name each other. If one has to take another name, their rows follow it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from campaigns.common.folding import fold
from oracle.models import RandomTable
from oracle.tables.rolling import NAMED
from oracle.tables.table import MAX_TITLE, Table

_NAMED = re.compile(NAMED)


def new_names(owner: int, tables: Callable[[], Iterable[Table]], is_kept: Callable[[Table], object]) -> dict[str, str]:
    """Map the folded names that the library has already to numbered ones, but for tables that it has as they are."""
    had = set(RandomTable.with_hidden.filter(owner=owner).values_list("key", flat=True))
    titles, differing = {}, []
    named_by: dict[str, set[str]] = defaultdict(set)
    for table in tables():
        titles[key := fold(table.name)] = table.name
        if key in had:
            differing += [] if is_kept(table) else [key]
            for name in {found["named"] for row in table.rows for found in _NAMED.finditer(row.text)}:
                named_by[fold(name.strip())].add(key)
    # A table that names a renamed one is no longer as the library has it. The list grows as it is read.
    for key in differing:
        differing.extend(named_by.pop(key, ()))

    def fits(names: dict[str, str]) -> bool:
        keys = set(map(fold, names.values()))
        changed = (renamed(table, names) for table in tables() if fold(table.name) in names)
        return keys.isdisjoint(titles) and (keys.isdisjoint(had) or all(map(is_kept, changed)))

    return next(
        filter(fits, ({key: f"{titles[key][: MAX_TITLE - 10]} ({number})" for key in differing} for number in count(2)))
    )


def renamed(table: Table, names: dict[str, str]) -> Table:
    def follow(found: re.Match[str]) -> str:
        name = names.get(fold(found["named"].strip()))
        return f"[[{name}]]" if name else found[0]

    if not names:
        return table
    rows = tuple(replace(row, text=_NAMED.sub(follow, row.text)) if "[[" in row.text else row for row in table.rows)
    return replace(table, name=names.get(fold(table.name), table.name), rows=rows)
