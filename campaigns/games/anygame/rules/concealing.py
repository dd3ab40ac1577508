"""Which events tell of a private sheet or part, whenever they were made."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec.structs import replace as changed

from campaigns.games.anygame.rules.facts import Built, RollMade
from campaigns.games.anygame.rules.parts import TrackPart
from campaigns.games.anygame.rules.ruled.facts import MoveMade
from campaigns.games.anygame.rules.state import State
from campaigns.games.anygame.rules.whose import OfASheet
from campaigns.journal.facts import Fact
from campaigns.play.rules.changes import Corrected
from campaigns.play.rules.tray import Rolled
from oracle.dice.results import Result

# What a correction of a sheet's name is about.
A_SHEET = "a sheet"


@dataclass(frozen=True)
class Concealed:
    # Of private sheets, and of parts that are private, on a private sheet or tied to a private thread.
    numbers: frozenset[int] = frozenset()
    # Those of them that the player has made private one by one.
    ticked: frozenset[int] = frozenset()
    # Rolls and corrections go by name. These are without case: every name that a private sheet has had,
    sheets: frozenset[str] = frozenset()
    # and every name of a private value, with its sheet's number, or with 0 if any roll can mean it.
    values: frozenset[tuple[int, str]] = frozenset()
    # The folded names of those in the cast who are tied to any of it.
    cast: frozenset[str] = frozenset()

    def covers(self, fact: Fact) -> bool:
        match fact:
            case OfASheet() if self.numbers & {fact.whose.sheet, fact.whose.part}:
                return True
            case MoveMade():
                return not self.numbers.isdisjoint(fact.used)
            case RollMade():
                return self._names_value(fact.whose.sheet, [fact.stat, *_labels((fact.result, fact.against))])
            case Rolled():
                return self._names_value(0, _labels(fact.results))
            case Corrected() if fact.subject == A_SHEET:
                return any({each.before.casefold(), each.after.casefold()} & self.sheets for each in fact.changes)
        return False

    def _names_value(self, sheet: int, labels: Iterable[str]) -> bool:
        labels = [label.casefold() for label in labels]
        return any(_has_name(label, name) for on, name in self.values if on in (sheet, 0) for label in labels)

    def kept(self, state: State, undone: Iterable[Fact] = ()) -> State:
        """Only undoing the very change makes a sheet or a part public again."""
        built = (each.whose for each in undone if isinstance(each, Built) and each.how == "changed")
        return _with_private(state, self.ticked - {whose.part or whose.sheet for whose in built})

    def for_readers(self, state: State) -> State:
        return _with_private(state, self.numbers)


def _with_private(state: State, numbers: frozenset[int]) -> State:
    sheets = []
    for sheet in state.sheets if numbers else ():
        parts = (changed(part, private=True) if part.number in numbers else part for part in sheet.parts)
        sheets.append(replace(sheet, private=sheet.private or sheet.number in numbers, parts=tuple(parts)))
    return replace(state, sheets=tuple(sheets)) if numbers else state


def _labels(results: Iterable[Result | None]) -> list[str]:
    """Every text of these results in which a value's name can stand."""
    rolled = [result for result in results if result]
    return [text for each in rolled for text in (each.formula, each.notation, *(part.label for part in each.parts))]


def _has_name(label: str, name: str) -> bool:
    """Anywhere as a whole word, since a label joins the names of values with the player's own words."""
    return name in label and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", label))


def marked(state: State) -> frozenset[tuple[int, bool, str]]:
    """The sheets and parts that are private, and the tracks that a thread could make so."""
    sheets = ((sheet.number, True, "") for sheet in state.sheets if sheet.private)
    parts = (
        (part.number, part.private, thread)
        for sheet in state.sheets
        for part in sheet.parts
        if (thread := part.thread if isinstance(part, TrackPart) else "") or part.private
    )
    return frozenset([*sheets, *parts])
