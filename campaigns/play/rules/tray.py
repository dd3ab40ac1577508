"""Rolls that no rule asks for: the dice tray's, and those on random tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.journal.facts import Fact
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome, S
from oracle.dice.notation import BadNotation, Notation
from oracle.dice.results import CountedDice, Result, roll_notation
from oracle.tables.readers.text import clipped
from oracle.tables.rolling import Lookup, Reading, roll_table
from oracle.tables.table import BadTable, Table

_CAPTION = 200


@dataclass(frozen=True)
class Rolled(Fact, kind="play.rolled"):
    results: tuple[Result, ...]
    label: str = ""

    is_roll = has_brief = True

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
    def searchable(self) -> str:
        return f"{self.reading.table}: {'; '.join(self.reading.texts)}"


def roll_dice(state: S, kit: Kit, *, rolls: Sequence[Notation], label: str = "") -> Outcome[S]:
    dice = CountedDice(kit.dice)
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
