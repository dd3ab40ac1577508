"""Rolls that no rule asks for: the dice tray's, and those on random tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from campaigns.journal.facts import Fact, Gist, Keepsake
from campaigns.journal.markdown import secrets
from campaigns.play.rules.moves import MAX_NAME, IllegalMove, Kit, Outcome, S
from campaigns.rulesets.rules import contents, rolling
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.dice.results import CountedDice, Result, roll_notation
from oracle.dice.terms import BadNotation, Notation
from oracle.tables.rolling import Lookup, Reading, roll_table
from oracle.tables.table import BadTable, Table
from oracle.text import clipped

_CAPTION = 200
_KEPT_FROM = {
    "place": re.compile(r"\b(place|location|settlement|town|city|cities|village|tavern|inn|site|planet)s?\b", re.I),
    "character": re.compile(r"\b((nick|sur)?name|person|people|npc|character|stranger|villain)s?\b", re.I),
}
_NAME_END = re.compile(r" [-–—] |[\[\]|:;(\n]")
_LONGEST_KEPT = 2000


@dataclass(frozen=True)
class Rolled(Fact, kind="play.rolled"):
    """It has no gist, even with a label: its outcome is only a total, whose meaning the prose tells."""

    results: tuple[Result, ...]
    label: str = ""

    is_roll = has_brief = True

    @property
    def asked(self) -> str:
        return self.label

    @property
    def notation(self) -> str:
        return ", ".join(result.notation for result in self.results)

    @property
    def caption(self) -> str:
        totals = ", ".join(f"{result.notation} = {result.total}" for result in self.results)
        return clipped(f"{self.label}: {totals}" if self.label else totals, _CAPTION)


@dataclass(frozen=True)
class TableRolled(Fact, kind="play.table"):
    bookkeeping = False
    is_roll = has_brief = True

    reading: Reading

    @property
    def caption(self) -> str:
        return clipped(self.searchable, _CAPTION)

    @property
    def gist(self) -> Gist:
        return Gist(self.reading.table, "; ".join(filter(None, self.reading.texts)))

    @property
    def searchable(self) -> str:
        return f"{self.reading.table}: {'; '.join(self.reading.texts)}"

    def for_readers(self) -> Self:
        """Drop the names of unknown tables, and nested rolls if a row has a secret, since either could reveal it."""
        reading = replace(self.reading, unknown=())
        if any(map(secrets.find, reading.texts)):
            reading = replace(reading, casts=tuple(each for each in reading.casts if not each.depth))
        return replace(self, reading=reading)

    @property
    def keepsakes(self) -> list[Keepsake]:
        """Offer the result as a place or character, going by the table's name. Its first words become the name."""
        kind = next((kind for kind, words in _KEPT_FROM.items() if words.search(self.reading.table)), "")
        text = "; ".join(self.reading.texts)[:_LONGEST_KEPT]
        name = clipped(_NAME_END.split(text, maxsplit=1)[0].strip(), MAX_NAME)
        return [Keepsake(kind, name, text if text != name else "")] if kind and name else []


def roll_dice(state: S, kit: Kit, *, rolls: Sequence[Notation], label: str = "") -> Outcome[S]:
    dice = CountedDice(kit.dice)
    label = ": ".join(filter(None, (label, *(each.label for each in rolls))))
    try:
        fact = Rolled(tuple(roll_notation(each, dice, label and f"“{label}”") for each in rolls), label)
    except BadNotation as error:
        raise IllegalMove(str(error), "notation") from error
    return Outcome(state, f"the roll of {clipped(fact.notation, 30)}", (fact,))


def roll_on_table(state: S, kit: Kit, *, table: Table, lookup: Lookup) -> Outcome[S]:
    try:
        reading = roll_table(table, kit.dice, lookup)
    except BadTable as error:
        raise IllegalMove(str(error)) from error
    return Outcome(state, f"the roll on {clipped(table.name, 40)}", (TableRolled(reading),))


def roll_on_ruleset_table(state: S, kit: Kit, *, ruleset: Ruleset, table: contents.Table) -> Outcome[S]:
    try:
        reading = rolling.roll(ruleset, table, kit.dice)
    except BadTable as error:
        raise IllegalMove(str(error)) from error
    return Outcome(state, f"the roll on {clipped(reading.table, 40)}", (TableRolled(reading),))
