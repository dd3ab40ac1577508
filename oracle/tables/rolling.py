"""Rolls on a table, and on whatever its rows name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from oracle.dice import Dice
from oracle.dice.faces import quoted
from oracle.dice.notation import DIE, MAX_DICE, NUMBER, notation_or_none, read_notation
from oracle.dice.results import CountedDice, Result, TooManyDice, roll_notation
from oracle.dice.spread import is_costly
from oracle.dice.terms import BadNotation, Notation
from oracle.tables.table import MAX_DEPTH, BadTable, Table

MAX_RESULT = 100_000
# Each name costs a look in the library.
MAX_UNKNOWN = 100
# Of the different tables in one roll: how many, how many have costly dice, and their rows and characters together.
MAX_USED, MAX_USED_COSTLY, MAX_USED_ROWS, MAX_USED_TEXT = 100, 10, 50_000, 20_000_000
# The journal keeps each term of each throw.
MAX_TERMS = 5_000

_BARE_DICE = (
    rf"[0-9]{{1,3}}{DIE}[0-9]{{1,4}}(?:(?:k[hl]?|d[hl]?|ro?[<=]{{0,2}}|cs[<>=]{{1,2}})[0-9]{{1,3}}){{0,2}}(?![^\Wx])"
)
_SUM = rf"(?:{_BARE_DICE}|[0-9]{{1,4}})(?: ?[+−-] ?(?:{_BARE_DICE}|[0-9]{{1,4}})){{1,4}}"
_THROWN = rf"(?:{_BARE_DICE}|\({_SUM}\)|\{{[^{{}}]{{1,60}}\}}k[hl]?[0-9]?)(?:/[0-9]++(?!\w))?"
_THEN = r"(?: ?[x×*] ?|[+−-])"
NAMED = r"\[\[(?P<named>(?:[^\[\]]|\[[^\[\]]{0,40}\]){1,200}+)\]\]"
_INLINE = re.compile(
    rf"{NAMED}"
    # Dice that only begin a longer sum are left alone.
    rf"|(?<![\w/])(?P<bare>(?:(?=[0-9, ]{{1,14}}+[x×*+]){NUMBER}{_THEN})?{_THROWN}"
    rf"(?:{_THEN}(?:{_THROWN}|{NUMBER})){{0,6}}+)(?![,./][0-9]++(?!{DIE})|(?<=[0-9])x)",
    re.IGNORECASE,
)

Lookup = Callable[[str], Table | None]


@dataclass(frozen=True)
class Cast:
    """One throw on the way to a result: on a table, or of dice within a row."""

    depth: int
    result: Result
    # Empty for dice within a row.
    table: str = ""
    # It fell in a gap, and was rolled again.
    missed: bool = False


@dataclass(frozen=True)
class Reading:
    table: str
    # More than one where rows overlap.
    texts: tuple[str, ...]
    casts: tuple[Cast, ...]
    # What stood in double brackets, and is neither dice nor a table.
    unknown: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()


def roll_table(table: Table, dice: Dice, lookup: Lookup) -> Reading:
    roller = _Roller(CountedDice(dice), lookup)
    try:
        texts = roller.roll(table, ())
    except TooManyDice:
        raise BadTable(
            f"A roll has at most {MAX_DICE:,} dice, and {quoted(table.name, 40)} needed more: "
            "it has wide gaps, or its rows roll too much, or they lead round in a loop."
        ) from None
    except BadNotation as error:
        raise BadTable(str(error)) from None
    return Reading(table.name, texts, tuple(roller.casts), tuple(roller.unknown), tuple(filter(None, roller.credits)))


def bracketed(table: Table) -> Iterator[str]:
    """Dice, and the names of tables."""
    return (found["named"].strip() for row in table.rows for found in _INLINE.finditer(row.text) if found["named"])


def dice_within(words: str) -> Notation | None:
    """What stands in double brackets, if it can be dice. "2d4 wolves" can, but "d6 omens" is a table's name."""
    try:
        notation = read_notation(words)
    except BadNotation:
        return None
    return notation if notation.dice and not re.match(rf"(?i){DIE}\w+ (?!adv|dis)\w", words) else None


class _Roller:
    def __init__(self, dice: Dice, lookup: Lookup) -> None:
        self.dice, self.lookup = dice, lookup
        self.casts: list[Cast] = []
        self.unknown: dict[str, None] = {}
        self.credits: dict[str, None] = {}
        self.written = self.terms = 0
        self.used: dict[tuple[str, str, int], Notation] = {}
        self.used_rows = self.used_text = 0

    def _notation(self, table: Table, path: tuple[str, ...]) -> Notation:
        """Looks a table over the first time that the roll comes to it."""
        # A built-in table may share its name with one of the account's.
        key = table.name, table.dice, len(table.rows)
        if key in self.used:
            return self.used[key]
        self.used[key] = notation = read_notation(table.dice)
        self.used_rows += len(table.rows)
        self.used_text += sum(len(row.text) for row in table.rows)
        is_large = self.used_rows > MAX_USED_ROWS or self.used_text > MAX_USED_TEXT
        if is_large or len(self.used) > MAX_USED or sum(map(is_costly, self.used.values())) > MAX_USED_COSTLY:
            raise BadTable(
                f"{quoted(path[0], 40)} rolls on too many tables, or too large ones. A roll uses at most {MAX_USED}, "
                f"with {MAX_USED_ROWS:,} rows between them."
            )
        spread = table.spread
        if not any(spread.places(row.low, row.high) for row in table.rows):
            raise BadTable(f"No row of {quoted(table.name, 40)} can be rolled with {table.dice}. Change its dice.")
        return notation

    def _throw(self, notation: Notation, purpose: str) -> Result:
        self.terms += len(notation.leaves)
        if self.terms > MAX_TERMS:
            raise BadTable(f"A roll adds up at most {MAX_TERMS:,} dice and numbers, and {purpose} took it past that.")
        return roll_notation(notation, self.dice, purpose)

    def roll(self, table: Table, above: tuple[str, ...]) -> tuple[str, ...]:
        path = (*above, table.name)
        if len(above) > MAX_DEPTH:
            raise _too_deep(path)
        notation = self._notation(table, path)
        self.credits[table.credit] = None
        purpose = f"the table “{table.name}”"
        while True:
            result = self._throw(notation, purpose)
            total = result.total
            rows = [row for row in table.rows if row.low <= total <= row.high]
            self.casts.append(Cast(len(above), result, table.name, missed=not rows))
            if rows:
                return tuple(self._filled(row.text, path) for row in rows)
            purpose = f"the table “{table.name}” again, since no row covers {total}"

    def _filled(self, text: str, path: tuple[str, ...]) -> str:
        # An empty row takes room too, between its neighbours.
        self.written += max(len(text), 10)
        if self.written > MAX_RESULT:
            raise BadTable(f"A result has at most {MAX_RESULT:,} characters, and {quoted(path[0], 40)} gave more.")
        return _INLINE.sub(lambda found: self._inline(found, path), text)

    def _inline(self, found: re.Match[str], path: tuple[str, ...]) -> str:
        words = (found["named"] or found["bare"]).strip()
        if found["named"] and not notation_or_none(words) and (table := self.lookup(words)):
            return "; ".join(self.roll(table, path))
        if notation := dice_within(words):
            result = self._throw(notation, f"{words} in a row of “{path[-1]}”")
            self.casts.append(Cast(len(path), result))
            # Dice without brackets may be meant for later, as damage is, so their words stay.
            if found["bare"]:
                return f"{words} ({result.total})"
            return str(result.total) if "#" in words else f"{result.total} {notation.label}".rstrip()
        if found["named"] and "|" in words:
            # [[Name|other words]] links one of the cast. Without its brackets it would show the name.
            return found[0]
        if found["named"]:
            self.unknown[words] = None
            if len(self.unknown) > MAX_UNKNOWN:
                raise BadTable(f"{quoted(path[-1], 40)} names more than {MAX_UNKNOWN} tables that do not exist.")
        return words


def _too_deep(path: tuple[str, ...]) -> BadTable:
    for at, name in enumerate(path):
        if name in path[:at]:
            loop = " → ".join(path[path.index(name) : at + 1])
            return BadTable(f"These tables lead round in a loop: {loop}. The roll was stopped {MAX_DEPTH} deep.")
    return BadTable(f"Tables nest at most {MAX_DEPTH} deep, and these go further: {' → '.join(path)}.")
