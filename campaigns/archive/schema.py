"""The JSON Schema of archives and manifests, made from the types that read them."""

import inspect
import json
from typing import Any

import msgspec

from campaigns.archive import format
from campaigns.archive.history import fact_kinds
from campaigns.journal import formats
from campaigns.play.engine import games

_PATCH = {"type": "array", "items": {"properties": {"op": {"enum": ["add", "remove", "replace", "move"]}}}}


def schema() -> str:
    every = sorted(games.every(), key=lambda game: game.key)
    facts = [fact for game in every for fact in fact_kinds(game).values()]
    records: list[Any] = [format.Head, *format.LISTS.values(), format.Manifest, format.FormerNames, format.TableRows]
    kept = {game.key: game.account_data.file.shape for game in every if game.account_data}
    types = list(dict.fromkeys([*records, *(game.state_type for game in every), *facts, *kept.values()]))
    references, definitions = msgspec.json.schema_components(types)
    reference = dict(zip(types, references, strict=True))
    published = {inspect.cleandoc(each.__doc__) for each in format.records() if each.__doc__}
    for definition in definitions.values():
        if definition.get("description") not in published:
            definition.pop("description", None)
        if definition.get("type") == "object":
            definition["additionalProperties"] = False
    definitions["Head"]["allOf"] = [_for_game(game, reference) for game in every]
    definitions["Entry"]["oneOf"] = [
        {"properties": {"kind": {"const": fact.kind}, "fact": reference[fact]}} for fact in dict.fromkeys(facts)
    ]
    state_or_patch = {"anyOf": [*(reference[game.state_type] for game in every), _PATCH]}
    definitions["Step"]["properties"]["before"] = definitions["UndoneStep"]["properties"]["after"] = state_or_patch
    for name in ("Subject", "FormerSubject"):
        definitions[name]["properties"]["former_names"] = reference[format.FormerNames]
    definitions["Table"]["properties"]["rows"] = reference[format.TableRows]
    definitions["Manifest"]["properties"]["kept"]["properties"] = {key: {"items": reference[kept[key]]} for key in kept}
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Afterword's campaign.json, a line of a list beside it, or a manifest: version {formats.FORMAT}",
        "anyOf": [reference[each] for each in (format.Head, *format.LISTS.values(), format.Manifest)],
        "$defs": dict(sorted(definitions.items())),
    }
    return json.dumps(whole, indent=1) + "\n"


def _for_game(game: games.Game[Any], reference: dict[Any, Any]) -> dict[str, Any]:
    state = {"properties": {"state": reference[game.state_type]}}
    return {"if": {"properties": {"game": {"const": game.key}}}, "then": state}
