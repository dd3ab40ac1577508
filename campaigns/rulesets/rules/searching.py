"""Finds a ruleset's entries by their words."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from campaigns.common.folding import fold
from campaigns.rulesets.rules.contents import Article, Asset, Entry, Site, SiteCard, Table, Truth
from campaigns.rulesets.rules.ruleset import E, Ruleset

_UNREAD = re.compile(r"\(datasworn:[^()\s]*+\)|\{\{[^{}]*+\}\}|[\[\]_*]")


class _Folded(NamedTuple):
    entry: Entry
    name: str
    text: str


_indexes: WeakKeyDictionary[Ruleset, list[_Folded]] = WeakKeyDictionary()


def title(entry: Entry) -> str:
    return entry.full_name if isinstance(entry, Table) else entry.name


def search(ruleset: Ruleset, typed: str, kind: type[E]) -> list[E]:
    """Those that have every word: first in their names, then anywhere."""
    whole = fold(typed[:200])
    words = whole.split()[:10]
    found = [each for each in _index(ruleset) if all(word in each.text for word in words)]
    found.sort(key=lambda each: (each.name != whole, not all(word in each.name for word in words)))
    return [each.entry for each in found if isinstance(each.entry, kind)]


def tables_called(ruleset: Ruleset, name: str) -> list[Table]:
    """The one with this full name, or else all whose own name it is."""
    key, tables = fold(name), ruleset.every(Table)
    return (
        [each for each in tables if fold(each.full_name) == key]
        or [each for each in ruleset.inspiration if fold(each.name) == key]
        or [each for each in tables if fold(each.name) == key]
    )


def _index(ruleset: Ruleset) -> list[_Folded]:
    if ruleset not in _indexes:
        _indexes[ruleset] = [
            _Folded(each, fold(title(each)), fold(_UNREAD.sub("", " ".join(_texts(each)))))
            for each in ruleset.every(Entry)
        ]
    return _indexes[ruleset]


def _texts(entry: Entry) -> Iterator[str]:
    yield from (title(entry), entry.text)
    match entry:
        case Table():
            yield from entry.within
            yield from (text for row in entry.rows for text in (row.text, *row.more))
        case Asset():
            yield from (text for each in entry.abilities for text in (each.name, each.text))
        case Truth():
            yield from (text for each in entry.options for text in (each.summary, each.text, each.quest))
        case SiteCard():
            yield from (row.text for row in entry.features + entry.dangers)
        case Site():
            yield from (row.text for row in entry.denizens)
        case Article():
            yield from (text for _, text in entry.facts)
