"""Carries the live state between its dataclasses and its tables."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from campaigns.games.fate import models
from campaigns.games.fate.rules.state import State
from campaigns.journal.models import Campaign
from campaigns.play.models import Numbered, Rows, Store, columns
from oracle.rules.state import OracleState

_TABLES: dict[str, type[Numbered]] = {
    "aspects": models.Aspect,
    "skills": models.Skill,
    "stunts": models.Stunt,
    "foes": models.Foe,
    "scene": models.Scene,
}
_WAITING = (
    *("roll", "hit", "conflict", "contest", "milestone"),
    *("compel_settled", "compels_answered", "aspect_made", "foe_points_due"),
)


def load(campaign: Campaign, oracle: OracleState) -> State:
    adventure = models.Adventure.objects.filter(campaign=campaign).values().get()
    lists = {field: list(model.present(campaign).order_by("number").values()) for field, model in _TABLES.items()}
    # Each dataclass takes the columns that it has fields for.
    parts: dict[str, Any] = {
        **adventure,
        **lists,
        "scene": next(iter(lists["scene"]), None),
        "hero": models.Hero.objects.filter(campaign=campaign).values().get(),
        "house_rules": adventure,
        "calendar": adventure,
        "oracle": oracle,
    }
    return msgspec.convert(parts, State)


def save(campaign: Campaign, before: State | None, after: State) -> None:
    if before is None or before.hero != after.hero:
        models.Hero(campaign=campaign, **columns(after.hero)).save()
    if before is None or _adventure(before) != _adventure(after):
        models.Adventure(campaign=campaign, **_adventure(after)).save()
    for field, model in _TABLES.items():
        if before is None or getattr(before, field) != getattr(after, field):
            model.sync(campaign, _rows(getattr(before, field, None)), _rows(getattr(after, field)))


def restore(campaign: Campaign, states: Iterable[State], store: Store) -> None:
    latest: dict[str, dict[int, Any]] = {field: {} for field in _TABLES}
    for state in states:
        for field, things in latest.items():
            things.update((thing.number, thing) for thing in _listed(getattr(state, field)))
    hero = models.Hero(campaign=campaign, **columns(state.hero))
    store([hero, models.Adventure(campaign=campaign, **_adventure(state))])
    for field, model in _TABLES.items():
        model.restore(campaign, _rows(list(latest[field].values())), _rows(getattr(state, field)), store)


def _adventure(state: State) -> dict[str, Any]:
    waiting = {name: msgspec.to_builtins(getattr(state, name)) for name in _WAITING}
    return columns(state.house_rules) | columns(state.calendar) | waiting


def _listed(things: Any) -> Sequence[Any]:
    return things if isinstance(things, Sequence) else [things] if things else []


def _rows(things: Any) -> Rows:
    return {thing.number: columns(thing) for thing in _listed(things)}


def forget(campaign: Campaign, step: int) -> None:
    for model in _TABLES.values():
        model.forget(campaign, step)
