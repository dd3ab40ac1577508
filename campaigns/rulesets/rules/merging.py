"""Lays expansions over their ruleset."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from campaigns.common.folding import fold
from campaigns.rulesets.rules.contents import Collection, Entry, Move, Package, Row, Site, Stat, Table
from campaigns.rulesets.rules.ids import matches
from campaigns.rulesets.rules.limits import MAX_NAME
from campaigns.rulesets.rules.reading import SHELF
from campaigns.rulesets.rules.ruleset import Ruleset

__all__ = ["matches", "merged"]

S = TypeVar("S", bound=Stat)
_INSPIRING = [("action", "theme"), ("action", "subject"), ("verb", "noun"), ("descriptor", "focus")]


def merged(packages: Sequence[Package]) -> Ruleset:
    """The ruleset comes first."""
    own: dict[str, Entry] = {}
    # From the id of what is replaced, or has joined another collection, to the id that stands for it.
    leads: dict[str, str] = {}
    for package in packages:
        _lay_over(own, leads, package)
    _tidy(own, leads)
    _name_tables(own)
    entries = own | {id: own[_final(leads, id)] for id in leads}
    for site in [each for each in own.values() if isinstance(each, Site)]:
        own[site.id] = replace(site, denizens=tuple(_named(row, entries) for row in site.denizens))
    entries = own | {id: own[_final(leads, id)] for id in leads}
    collections = [each for each in own.values() if isinstance(each, Collection)]
    held = {id for each in collections for id in each.contents}
    groups = list(_groups_of_tables(own, entries))
    return Ruleset(
        title=packages[0].title,
        stats=_by_key(each.stats for each in packages),
        meters=_by_key(each.meters for each in packages),
        impacts=_by_key(each.impacts for each in packages),
        special_tracks=_by_key(each.special_tracks for each in packages),
        entries=entries,
        shelves=tuple(each for each in collections if each.id not in held),
        yes_or_no=_yes_or_no(groups),
        inspiration=_inspiration(groups),
        packages=tuple(replace(each, entries=()) for each in packages),
    )


def _by_key(rules: Iterable[tuple[S, ...]]) -> tuple[S, ...]:
    return tuple({each.key: each for some in rules for each in some}.values())


def _final(leads: dict[str, str], id: str) -> str:
    while id in leads:
        id = leads[id]
    return id


def _lay_over(own: dict[str, Entry], leads: dict[str, str], package: Package) -> None:
    """Only what earlier packages hold is replaced. Within one package, both stay as alternatives."""
    new = {each.id: each for each in package.entries}
    earlier = {id: each for id, each in own.items() if id not in new}
    for id, entry in new.items():
        leads.pop(id, None)
        if (
            id.startswith(f"{SHELF}:")
            and isinstance(shelf := own.get(id), Collection)
            and isinstance(entry, Collection)
        ):
            entry = replace(shelf, contents=shelf.contents + entry.contents)
        own[id] = entry

    def meant(id: str, pattern: str) -> list[str]:
        found = [each for each in earlier if matches(pattern, each)] if "*" in pattern else [_final(leads, pattern)]
        return [each for each in found if each in earlier and each in own and type(own[each]) is type(new[id])]

    for id, pattern in package.replaces:
        for target in meant(id, pattern):
            old, leads[target] = own.pop(target), id
            if isinstance(old, Move) and isinstance(move := own[id], Move):
                own[id] = replace(move, replaced=(*move.replaced, *old.replaced, target))
    joined: dict[str, str] = {}
    added: dict[str, list[str]] = {}
    for id, pattern in dict.fromkeys(package.enhances):
        for target in meant(id, pattern):
            joined.setdefault(id, target)
            added.setdefault(target, []).append(id)
    for target, sources in added.items():
        more = [id for source in sources for id in _contents(new[source]) if id not in joined]
        own[target] = replace(own[target], contents=(*_contents(own[target]), *more))
    for id in new.keys() - joined.keys():
        if any(each in joined for each in _contents(own[id])):
            own[id] = replace(own[id], contents=tuple(each for each in _contents(own[id]) if each not in joined))
    for id, target in joined.items():
        del own[id]
        leads[id] = target


def _contents(entry: Entry) -> tuple[str, ...]:
    return entry.contents if isinstance(entry, Collection) else ()


def _tidy(own: dict[str, Entry], leads: dict[str, str]) -> None:
    """Name a collection's entries once each, by their own ids. A collection lies in one other at most."""
    holders: dict[str, str] = {}

    def can_hold(holder: str, id: str) -> bool:
        if not isinstance(own[id], Collection):
            return True
        if id in holders or _final(holders, holder) == id:
            return False
        holders[id] = holder
        return True

    for id, entry in own.items():
        if isinstance(entry, Collection):
            contents = dict.fromkeys(_final(leads, each) for each in entry.contents)
            own[id] = replace(entry, contents=tuple(each for each in contents if can_hold(id, each)))


def _name_tables(own: dict[str, Entry]) -> None:
    tables = [each for each in own.values() if isinstance(each, Table)]
    names = {each.id: list(_possible_names(each)) for each in tables}
    uses = Counter(fold(name) for each in names.values() for name in each)
    taken: set[str] = set()
    numbers: dict[str, Iterator[int]] = {}
    for table in tables:
        possible = names[table.id]
        name = stem = next((each for each in possible if uses[fold(each)] == 1), possible[-1])
        while fold(name) in taken:
            name = f"{stem} ({next(numbers.setdefault(fold(stem), count(2)))})"
        taken.add(fold(name))
        own[table.id] = replace(table, full_name=name)


def _possible_names(table: Table) -> Iterator[str]:
    """The shortest first."""
    path = list(dict.fromkeys([*table.within, table.name]))
    for length in range(min(2 if table.is_column else 1, len(path)), len(path) + 1):
        yield ": ".join(path[-length:])[10 - MAX_NAME :]


def _named(row: Row, entries: dict[str, Entry]) -> Row:
    npc = entries.get(row.template)
    guess = row.template.rpartition("/")[2].replace("_", " ").capitalize()
    return replace(row, text=row.text or (npc.name if npc else guess), template="")


def _groups_of_tables(own: dict[str, Entry], entries: dict[str, Entry]) -> Iterator[list[Table]]:
    for entry in own.values():
        held = entry.tables if isinstance(entry, Move) else _contents(entry)
        if tables := [table for id in held if isinstance(table := entries.get(id), Table)]:
            yield tables


def _answer(row: Row) -> str:
    return row.text.strip("*_.! ").lower()


def _yes_or_no(groups: list[list[Table]]) -> tuple[Table, ...]:
    def share(table: Table) -> float:
        sizes = [(row.high - row.low + 1, _answer(row)) for row in table.rows]
        return sum(size for size, answer in sizes if answer == "yes") / sum(size for size, _ in sizes)

    def answers(table: Table) -> bool:
        return len(table.rows) <= 10 and {_answer(row) for row in table.rows} == {"yes", "no"}

    columns: list[Table] = max(([table for table in each if answers(table)] for each in groups), key=len, default=[])
    return tuple(sorted(columns, key=share))


def _inspiration(groups: list[list[Table]]) -> tuple[Table, ...]:
    named = [{table.name.lower().removesuffix("s"): table for table in tables} for tables in groups]
    pairs = ((each[one], each[other]) for one, other in _INSPIRING for each in named if one in each and other in each)
    return next(pairs, ())
