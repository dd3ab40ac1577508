"""House rules: dataclasses of switches that carry their own words."""

from dataclasses import dataclass, field, fields
from typing import Any


def house_rule(title: str, explanation: str) -> Any:
    """A switch that is off by default, with the words that its form and the rules page show."""
    return field(default=False, metadata={"title": title, "explanation": explanation})


@dataclass(frozen=True)
class Switch:
    name: str
    title: str
    explanation: str
    on: bool


def switches(house_rules: Any) -> list[Switch]:
    return [Switch(each.name, **each.metadata, on=getattr(house_rules, each.name)) for each in fields(house_rules)]
