"""Rolls on a ruleset's table, and on whatever its row leads to."""

import re

from campaigns.rulesets.rules.contents import FurtherRoll, Row, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import EMBED, plain
from oracle.dice import Dice
from oracle.dice.faces import quoted
from oracle.dice.notation import read_notation
from oracle.dice.results import CountedDice, TooManyDice, roll_notation
from oracle.dice.terms import BadNotation
from oracle.tables.rolling import MAX_RESULT, Cast, Reading
from oracle.tables.table import MAX_DEPTH, BadTable

MAX_THROWS = 200
# After so many duplicates in a row, one is taken: the table may have nothing else to give.
MAX_REROLLS = 10
_LINK = re.compile(r"\[[^\[\]]*+\]\(datasworn:([^()\s]++)\)")


def roll(ruleset: Ruleset, table: Table, dice: Dice) -> Reading:
    """Raises `BadTable` for a roll that never ends."""
    roller = _Roller(ruleset, CountedDice(dice))
    try:
        text = roller.roll(table, FurtherRoll(rerolls_duplicates=False), 0)
    except TooManyDice:
        raise _endless(table) from None
    except BadNotation as error:
        raise BadTable(str(error)) from None
    total = next(each for each in roller.casts if not each.missed).result.total
    is_match = table.match and table.dice == "1d100" and (total % 11 == 0 or total == 100)
    texts = (f"{text} (A match. {plain(table.match)})" if is_match else text,)
    return Reading(_name(table), texts, tuple(roller.casts), credits=tuple(filter(None, roller.credits)))


def _name(table: Table) -> str:
    return table.full_name or table.name


def _endless(table: Table) -> BadTable:
    return BadTable(
        f"A roll has at most {MAX_THROWS} throws, and {quoted(_name(table), 40)} needed more: "
        "its rows do not fit its dice, or they lead round in a loop."
    )


class _Roller:
    def __init__(self, ruleset: Ruleset, dice: Dice) -> None:
        self.ruleset, self.dice = ruleset, dice
        self.casts: list[Cast] = []
        self.credits: dict[str, None] = {}
        self.seen: set[tuple[str, Row]] = set()
        self.written = 0

    def roll(self, table: Table, how: FurtherRoll, depth: int, *, is_part: bool = False) -> str:
        """With `is_part` it fills a template, where a row that leads on has no words of its own."""
        self.credits[table.credit] = None
        row = self._row(table, how, depth)
        self.seen.add((table.id, row))
        self.written += len(row.template or row.text) + sum(map(len, row.more))
        if self.written > MAX_RESULT:
            raise BadTable(f"A result has at most {MAX_RESULT:,} characters, and {quoted(_name(table), 40)} gave more.")
        if depth >= MAX_DEPTH:
            return plain(row.text)
        text = self._filled(row.template, depth) if row.template else self._with_further(table, row, depth, is_part)
        return " — ".join(filter(None, (text, *(self._filled(each, depth) for each in row.more))))

    def _row(self, table: Table, how: FurtherRoll, depth: int) -> Row:
        notation, name = read_notation(how.dice or table.dice), _name(table)
        rows = [row for row in table.rows if row.low or row.high]
        has_fresh = how.rerolls_duplicates and any((table.id, row) not in self.seen for row in rows)
        purpose, rerolls = f"the table “{name}”", MAX_REROLLS if has_fresh else 0
        while rows and len(self.casts) < MAX_THROWS:
            result = roll_notation(notation, self.dice, purpose)
            total = result.total
            row = next((row for row in rows if row.low <= total <= row.high), None)
            is_duplicate = row is not None and rerolls > 0 and (table.id, row) in self.seen
            self.casts.append(Cast(depth, result, name, missed=not row or is_duplicate))
            if row and not is_duplicate:
                return row
            rerolls -= is_duplicate
            why = "that row has come up already" if row else f"no row covers {total}"
            purpose = f"the table “{name}” again, since {why}"
        raise _endless(table)

    def _filled(self, template: str, depth: int) -> str:
        """Results are put in after the Markdown is read, so that theirs is not read twice."""
        named = [found[2] for found in EMBED.finditer(template) if found[1] == "text"]
        marked = EMBED.sub(lambda found: "\x01" if found[1] == "text" else "", template)
        return _joined(plain(marked).split("\x01"), [self._embedded(id, depth) for id in named])

    def _embedded(self, id: str, depth: int) -> str:
        if table := self.ruleset.get(id, Table):
            return self.roll(table, FurtherRoll(), depth + 1, is_part=True)
        return re.split("[/.]", id)[-1].replace("_", " ").capitalize()

    def _with_further(self, table: Table, row: Row, depth: int, is_part: bool) -> str:
        rolled: list[tuple[str, str]] = []
        for how in row.further:
            if how.is_automatic and (other := self.ruleset.get(how.table, Table) if how.table else table):
                rolled.append((how.table, "; ".join(self.roll(other, how, depth + 1) for _ in range(how.times))))
        if not rolled:
            return self._filled(row.text, depth)
        # A row that only names its tables, as “Action + Theme” does, gives way to their results.
        between, linked = _LINK.split(row.text)[::2], _LINK.findall(row.text)
        if linked == [id for id, _ in rolled] and not any(map(str.isalnum, "".join(between))):
            return _joined(plain("\x01".join(between)).split("\x01"), [text for _, text in rolled])
        results = "; ".join(text for _, text in rolled)
        return f"{plain(row.text)} ({results})" if row.text and not is_part else results


def _joined(around: list[str], results: list[str]) -> str:
    return "".join(words + (results[at] if at < len(results) else "") for at, words in enumerate(around))
