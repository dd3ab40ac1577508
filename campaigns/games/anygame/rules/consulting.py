"""What answers a campaign's questions, inspires it and is rolled as a scene begins.

It holds copies of its tables, so nothing that happens to a library or a ruleset changes it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from math import prod
from typing import Annotated

import msgspec
from msgspec import Meta

from campaigns.games.anygame.rules.parts import MAX_CARD, Line, Record, Value
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Name, is_open
from campaigns.rulesets.rules import contents
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import plain
from oracle.dice import Throw
from oracle.dice.faces import quoted
from oracle.dice.notation import read_notation
from oracle.dice.terms import BadNotation
from oracle.tables.table import MAX_CREDIT, MAX_DICE_TEXT, MAX_TITLE, Row, Table, spread_of, table_dice
from oracle.text import clipped

MAX_ODDS, MAX_STEPS = 11, 20
# Of a table's name, on the button of its odds.
SHORT_NAME = 30
MAX_INSPIRATION, MAX_NESTED = 4, 20
MAX_GRID, MAX_COPIED_ROWS = 5000, 1000
# A device that is offline has the answer to every way that the dice can fall: as many as 4d6 have.
MAX_FALLS = 6**4
# As JSON, since every step compares the whole state with the one before.
MAX_BYTES = 150 * 2**10

Words = Annotated[str, Meta(max_length=MAX_CARD)]


class Source(StrEnum):
    BUILT_IN = ""
    RULESET = "ruleset"
    TABLES = "tables"
    GRID = "grid"


class Copied(Record, frozen=True):
    """A table as it was when it was chosen."""

    name: Annotated[str, Meta(max_length=MAX_TITLE)]
    dice: Annotated[str, Meta(max_length=MAX_DICE_TEXT)]
    rows: Annotated[tuple[tuple[int, int, Words], ...], Meta(max_length=MAX_COPIED_ROWS)] = ()
    # What doubles mean, unless the player says otherwise.
    match: Words = ""
    credit: Annotated[str, Meta(max_length=MAX_CREDIT)] = ""

    @classmethod
    def of(cls, table: Table) -> "Copied":
        rows = tuple((row.low, row.high, row.text) for row in table.rows)
        return cls(table.name, table.dice, rows, credit=table.credit)

    @property
    def table(self) -> Table:
        return Table(self.name, self.dice, tuple(Row(*row) for row in self.rows), self.credit)

    def at(self, total: int) -> str:
        """What it says of a total. One that a counter has pushed off its rows gets the nearest."""
        apart = [max(low - total, total - high, 0) for low, high, _ in self.rows]
        nearest = min(apart, default=0)
        return "; ".join(text for (*_, text), far in zip(self.rows, apart, strict=True) if far == nearest)


class Likelihood(Record, frozen=True):
    """One of the odds that a question can be asked at."""

    name: Name
    # One, or in a grid one for each of its `steps`.
    columns: Annotated[tuple[Copied, ...], Meta(min_length=1, max_length=MAX_STEPS)]


class Against(StrEnum):
    """What the counter does to the roll that begins a scene."""

    NOTHING = ""
    ADDED = "added"
    COMPARED = "compared"


class SceneRoll(Record, frozen=True):
    # Plain dice have no rows.
    table: Copied
    against: Against = Against.NOTHING
    # Of a roll that is compared. At or under the counter, a table gives its row instead of `odd` and `even`.
    over: Line = ""
    odd: Line = ""
    even: Line = ""


@dataclass(frozen=True)
class Consulting:
    """With every field at its default, that is Fate Solo's oracle and the built-in tables."""

    source: Source = Source.BUILT_IN
    # The least likely first.
    odds: Annotated[tuple[Likelihood, ...], Meta(max_length=MAX_ODDS)] = ()
    # The name of the odds that Enter asks at. Without one, it is the middle ones.
    usual: Name = ""
    # A grid as it was typed, and the counter's value from which each of its columns applies, rising.
    grid: Annotated[str, Meta(max_length=MAX_GRID)] = ""
    steps: Annotated[tuple[Value, ...], Meta(max_length=MAX_STEPS)] = ()
    # The number of the counter that it follows, or 0.
    counter: Annotated[int, Meta(ge=0, le=2**53)] = 0
    # Without `steps`: each point of the counter above this asks one column likelier, and each below one less so.
    level_at: Value | None = None
    doubles: Words = ""
    # Doubles count only if their digit is at or under the counter.
    doubles_under: bool = False
    inspired_by: Source = Source.BUILT_IN
    inspiration: Annotated[tuple[Copied, ...], Meta(max_length=MAX_INSPIRATION)] = ()
    scene: SceneRoll | None = None
    # The tables that any of the above names in double brackets.
    nested: Annotated[tuple[Copied, ...], Meta(max_length=MAX_NESTED)] = ()

    @property
    def usual_odds(self) -> Likelihood:
        return next((each for each in self.odds if each.name == self.usual), self.odds[len(self.odds) // 2])

    def column(self, odds: Likelihood, value: int | None) -> Copied:
        """The one that answers while the counter has this value. Without a counter, a grid uses its middle column."""
        if value is None:
            return odds.columns[len(odds.columns) // 2]
        if self.steps:
            return odds.columns[max(0, sum(step <= value for step in self.steps) - 1)]
        shift = 0 if self.level_at is None else value - self.level_at
        return self.odds[min(max(0, self.odds.index(odds) + shift), len(self.odds) - 1)].columns[0]

    def for_readers(self) -> "Consulting":
        """Nothing of theirs shows it, so the veil need not read its rows."""
        return Consulting()


def throws(dice: str) -> list[Throw]:
    """In the order in which they are rolled."""
    return [Throw(term.count, term.sides) for term in read_notation(dice).leaves if term.sides and term.count]


def _check_table(table: Copied, field: str, *, has_rows: bool = True) -> None:
    name = quoted(table.name, 40)
    try:
        table_dice(table.dice)
    except BadNotation as error:
        raise IllegalMove(f"{name} cannot be rolled. {error}", field) from error
    if has_rows and not table.rows:
        raise IllegalMove(f"{name} has no rows.", field)
    if len(table.rows) > MAX_COPIED_ROWS:
        raise IllegalMove(f"A table here has at most {MAX_COPIED_ROWS:,} rows, and {name} has more.", field)
    if any(len(text) > MAX_CARD for *_, text in table.rows):
        raise IllegalMove(f"A row here has at most {MAX_CARD:,} characters, and {name} has a longer one.", field)


def _check_column(column: Copied) -> None:
    """It must answer after one throw of its dice, which is all that a device can do offline."""
    _check_table(column, "odds")
    name = quoted(column.name, 40)
    if any(term.rerolled for term in read_notation(column.dice).leaves):
        raise IllegalMove(f"An oracle’s dice are thrown once, and {name} rerolls some.", "odds")
    if prod(len(each.possible) ** each.count for each in throws(column.dice)) > MAX_FALLS:
        problem = f"An oracle’s dice fall in at most {MAX_FALLS:,} ways, as 4d6 do, and {column.dice} has more."
        raise IllegalMove(problem, "odds")
    spread = spread_of(column.dice)
    covered = {place for low, high, _ in column.rows for place in spread.places(low, high)}
    if gaps := [total for place, total in enumerate(spread.totals) if place not in covered]:
        raise IllegalMove(f"An oracle answers every roll, and {name} has no row for {gaps[0]}.", "odds")


# An import asks this of every state, and nearly all have the same.
@lru_cache(4)
def check(chosen: Consulting) -> None:
    names = [each.name.casefold() for each in chosen.odds]
    if not all(names) or len(set(names)) < len(names):
        raise IllegalMove("Each of the odds needs a name of its own.", "odds")
    if long := next((each.name for each in chosen.odds if len(each.name) > MAX_NAME), ""):
        problem = f"The name of the odds has at most {MAX_NAME} characters, and {quoted(long, 40)} has more."
        raise IllegalMove(problem, "odds")
    if len(names) > MAX_ODDS:
        raise IllegalMove(f"An oracle has at most {MAX_ODDS} odds, and this one has {len(names)}.", "odds")
    if bool(chosen.source) != bool(names):
        raise IllegalMove("An oracle needs odds to ask at.", "odds")
    if len(msgspec.json.encode(chosen)) > MAX_BYTES:
        raise IllegalMove(f"These tables hold more than {MAX_BYTES // 2**10} kB between them. Choose smaller ones.")
    for odds in chosen.odds:
        if len(odds.columns) != (len(chosen.steps) or 1):
            raise IllegalMove(f"{quoted(odds.name, 40)} needs a column for each value of the counter.", "odds")
        for column in odds.columns:
            _check_column(column)
    for table in chosen.inspiration:
        _check_table(table, "inspiration")
    for table in chosen.nested:
        _check_table(table, "nested")
    if chosen.scene:
        _check_table(chosen.scene.table, "scene", has_rows=False)


def short_names(names: Sequence[str]) -> list[str]:
    """Names for the odds, from their tables': “Likely” of “Will it happen: Likely”."""
    for shortened in ([name.rpartition(": ")[2] for name in names], names):
        short = [clipped(name, SHORT_NAME) for name in shortened]
        if len({name.casefold() for name in short}) == len(short):
            break
    return short


def _copied(table: contents.Table) -> Copied:
    def words(markdown: str) -> str:
        return clipped(plain(markdown), MAX_CARD)

    rows = tuple((row.low, row.high, words(row.text)) for row in table.rows if row.low or row.high)
    return Copied(
        clipped(table.name, MAX_TITLE), table.dice, rows, words(table.match), clipped(table.credit, MAX_CREDIT)
    )


def _first_sound(choices: Iterable[Consulting]) -> Consulting:
    return next((each for each in choices if is_open(check, each)), Consulting())


def from_ruleset(ruleset: Ruleset) -> Consulting:
    """The ruleset's oracle and inspiration. Where it has none that can be used, the built-in one stays."""
    columns = [_copied(each) for each in ruleset.yes_or_no[:MAX_ODDS]]
    names = short_names([each.name for each in columns])
    odds = tuple(Likelihood(name, (column,)) for name, column in zip(names, columns, strict=True))
    asking = _first_sound([Consulting(Source.RULESET, odds)])
    tables = tuple(map(_copied, ruleset.inspiration[:MAX_INSPIRATION]))
    inspired = [replace(asking, inspired_by=Source.RULESET, inspiration=tables)] if tables else []
    return _first_sound([*inspired, asking])
