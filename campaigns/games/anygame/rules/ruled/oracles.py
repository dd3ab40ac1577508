"""Rolls on a ruleset's tables: one, or a whole collection for one person or place."""

import re
from collections.abc import Sequence
from dataclasses import replace

from campaigns.games.anygame.rules.parts import MAX_LINE
from campaigns.games.anygame.rules.ruled.facts import MAX_READINGS, Generated
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from campaigns.play.rules.tray import ruleset_reading
from campaigns.rulesets.rules.contents import Collection, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.tables.rolling import Reading
from oracle.text import clipped

_NAME = re.compile(r"\bnames?\b", re.IGNORECASE)
_WHOLE_NAME = re.compile("given|family|surname|template|prefix|suffix", re.IGNORECASE)
_GIVEN = re.compile("given", re.IGNORECASE)
# Of the rolls that a table recommends for one whole thing.
_MOST_TIMES = 3
_LONGEST_NAME = 50


def tables_in(ruleset: Ruleset, collection: Collection) -> list[tuple[Table, Collection | None]]:
    """Its own tables, and those of each collection within it that is one table's columns, with that collection."""
    found: list[tuple[Table, Collection | None]] = []
    for each in map(ruleset.entries.get, collection.contents):
        if isinstance(each, Table):
            found.append((each, None))
        elif isinstance(each, Collection) and (each.is_choice or _NAME.search(each.name)):
            found += [(table, each) for id in each.contents if (table := ruleset.get(id, Table))]
    return found


def usual_tables(ruleset: Ruleset, collection: Collection) -> list[Table]:
    """Of columns among which one is chosen, only the first; and of those for names, enough for one whole name."""
    groups: dict[Table | Collection, list[Table]] = {}
    for table, group in tables_in(ruleset, collection):
        groups.setdefault(group or (collection if collection.is_choice else table), []).append(table)
    naming = [each for each in groups if _NAME.search(each.name)]
    if any(isinstance(each, Collection) for each in naming):
        groups = {each: held for each, held in groups.items() if each not in naming[:-1]}
    chosen = ([each for each in held if _WHOLE_NAME.search(each.name)] or held[:1] for held in groups.values())
    return [table for held in chosen for table in held][:MAX_READINGS]


def _name(collection: Collection, readings: Sequence[Reading]) -> str:
    named = [each for each in readings if _NAME.search(each.table) or _NAME.search(collection.name)]
    words = [each.texts[0] for each in sorted(named, key=lambda each: not _GIVEN.search(each.table))]
    # A suffix begins with a small letter. A long result is advice on naming, and no name.
    return "".join(each if each[:1].islower() else f" {each}" for each in words if len(each) <= _LONGEST_NAME).strip()


def generate(
    state: State, kit: Kit, *, ruleset: Ruleset, collection: Collection, tables: Sequence[Table]
) -> Outcome[State]:
    if not 1 <= len(tables) <= MAX_READINGS:
        raise IllegalMove(f"Tick 1 to {MAX_READINGS} tables.")
    readings = []
    for table, group in (each for each in tables_in(ruleset, collection) if each[0] in tables):
        rolled = [ruleset_reading(ruleset, table, kit) for _ in range(min(table.times, _MOST_TIMES) or 1)]
        label = f"{group.name}, {table.name}" if group else table.name
        texts = tuple(dict.fromkeys(text for each in rolled for text in each.texts))
        casts = tuple(cast for each in rolled for cast in each.casts)
        readings.append(replace(rolled[0], table=label, texts=texts, casts=casts))
    around = (each.name for each in ruleset.every(Collection) if collection.id in each.contents)
    name, within = clipped(_name(collection, readings), MAX_LINE), clipped(" ".join(around), MAX_LINE)
    fact = Generated(clipped(collection.name, MAX_LINE), name, tuple(readings), within)
    return Outcome(state, f"the roll on {clipped(collection.name, 40)}", (fact,))
