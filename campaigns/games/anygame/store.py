"""Carries the live state between its dataclasses and its tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from campaigns.games.anygame import models
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.journal.models import Campaign
from campaigns.play.models import Store, columns
from campaigns.rulesets import shelf
from oracle.rules.state import OracleState

_OF_EVERY_PART = ("kind", "name", "group", "beside", "private")
_OF_THE_STORY = ("used", "chapters", "scenes", "scene_title", "packages", "stage", "latest", "consulting")


def load(campaign: Campaign, oracle: OracleState) -> State:
    story = models.Story.objects.filter(campaign=campaign).values(*_OF_THE_STORY).get()
    parts = defaultdict(list)
    for row in models.Part.present(campaign).order_by("position").values("sheet", "number", "details", *_OF_EVERY_PART):
        sheet, details = row.pop("sheet"), row.pop("details")
        parts[sheet].append({**row, **details})
    sheets = [
        {**row, "parts": parts[row["number"]]} for row in models.Sheet.present(campaign).order_by("position").values()
    ]
    return msgspec.convert({**story, "sheets": sheets, "oracle": oracle}, State)


def _story(state: State) -> dict[str, Any]:
    return {name: msgspec.to_builtins(getattr(state, name)) for name in _OF_THE_STORY}


def _sheet_rows(sheets: Sequence[Sheet]) -> dict[int, dict[str, Any]]:
    return {sheet.number: columns(sheet, "parts") | {"position": at} for at, sheet in enumerate(sheets)}


def _part_rows(sheets: Iterable[Sheet]) -> dict[int, dict[str, Any]]:
    rows = {}
    for sheet in sheets:
        for at, part in enumerate(sheet.parts):
            own = {name: value for name, value in msgspec.to_builtins(part).items() if name not in _OF_EVERY_PART}
            shared = {name: getattr(part, name) for name in _OF_EVERY_PART}
            rows[own.pop("number")] = shared | {"sheet": sheet.number, "position": at, "details": own}
    return rows


def save(campaign: Campaign, before: State | None, after: State) -> None:
    if before is None or _story(before) != _story(after):
        models.Story(campaign=campaign, **_story(after)).save()
    if after.packages != (before.packages if before else ()):
        shelf.use(campaign, after.packages)
    old, new = before.sheets if before else (), after.sheets
    if old != new:
        models.Sheet.sync(campaign, _sheet_rows(old), _sheet_rows(new))
        same = {*old} & {*new}
        models.Part.sync(campaign, _part_rows({*old} - same), _part_rows({*new} - same))


def restore(campaign: Campaign, states: Iterable[State], store: Store) -> None:
    sheets: dict[int, dict[str, Any]] = {}
    parts: dict[int, dict[str, Any]] = {}
    seen: set[Sheet] = set()
    packages: set[str] = set()
    for state in states:
        packages.update(state.packages)
        sheets |= _sheet_rows(state.sheets)
        parts |= _part_rows({*state.sheets} - seen)
        seen = {*state.sheets}
    store([models.Story(campaign=campaign, **_story(state))])
    if packages:
        shelf.keep_for(campaign, sorted(packages))
        shelf.use(campaign, state.packages)
    models.Sheet.restore(campaign, sheets, _sheet_rows(state.sheets), store)
    models.Part.restore(campaign, parts, _part_rows(state.sheets), store)


def forget(campaign: Campaign, step: int) -> None:
    models.Part.forget(campaign, step)
    models.Sheet.forget(campaign, step)
