"""Facts that any game can have: corrections by hand, and changed house rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from campaigns.journal.facts import Remark
from campaigns.play.rules.moves import IllegalMove


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what} from {self.before} to {self.after}"


def changes(values: Iterable[tuple[str, object, object]]) -> tuple[Change, ...]:
    """Keeps those of (what, before, after) that differ. A step that changes nothing is refused."""
    found = tuple(Change(what, str(before), str(after)) for what, before, after in values if before != after)
    if not found:
        raise IllegalMove("Nothing is changed yet.")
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


def house_rule(title: str, explanation: str) -> Any:
    """A switch in a dataclass of house rules, with the words that its form and the rules page show."""
    return field(default=False, metadata={"title": title, "explanation": explanation})


@dataclass(frozen=True)
class Switch:
    name: str
    title: str
    explanation: str
    on: bool


def switches(house_rules: Any) -> list[Switch]:
    return [Switch(each.name, **each.metadata, on=getattr(house_rules, each.name)) for each in fields(house_rules)]


def switched(before: Any, after: Any) -> list[tuple[str, str, str]]:
    word = {True: "on", False: "off"}
    pairs = zip(switches(before), switches(after), strict=True)
    return [(old.title, word[old.on], word[new.on]) for old, new in pairs]
