"""Facts that any game can have: corrections by hand, and changed house rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from campaigns.journal.facts import Remark
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from campaigns.play.rules.state import G
from oracle.rules.surprises import SurpriseRules
from oracle.rules.switches import switches


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what} from {self.before} to {self.after}"


def check_changed(changed: object, field: str = "") -> None:
    if not changed:
        raise IllegalMove("Nothing is changed yet.", field)


def changes(values: Iterable[tuple[str, object, object]]) -> tuple[Change, ...]:
    """Return a Change for each (what, before, after) that differs. Raise IllegalMove if none does."""
    found = tuple(Change(what, str(before), str(after)) for what, before, after in values if before != after)
    check_changed(found)
    return found


@dataclass(frozen=True)
class Corrected(Remark, kind="play.corrected"):
    subject: str
    changes: tuple[Change, ...]

    @property
    def caption(self) -> str:
        return f"Corrected by hand, {self.subject}: {'; '.join(map(str, self.changes))}"


@dataclass(frozen=True)
class HouseRulesChanged(Remark, kind="play.house_rules"):
    changes: tuple[Change, ...]

    @property
    def caption(self) -> str:
        return "House rules: " + "; ".join(f"“{change.what}” is {change.after}" for change in self.changes)


def check_surprise_rules(rules: SurpriseRules) -> None:
    if rules.contradictory:
        raise IllegalMove("Hacks 2 and 3 are two versions of one rule. Tick just one of them.", "single_roll_raised")


def set_house_rules(state: G, kit: Kit, *, game: Any, oracle: SurpriseRules) -> Outcome[G]:
    check_surprise_rules(oracle)
    word = {True: "on", False: "off"}
    before = switches(state.house_rules) + switches(state.oracle.house_rules)
    pairs = zip(before, switches(game) + switches(oracle), strict=True)
    fact = HouseRulesChanged(changes((old.title, word[old.on], word[new.on]) for old, new in pairs))
    after = replace(state, house_rules=game).with_oracle(house_rules=oracle)
    return Outcome(after, "the change of house rules", (fact,))
