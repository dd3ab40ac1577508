"""Reads a Datasworn package, of version 0.0.10 to 0.2.0."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from campaigns.rulesets.rules import ids, limits
from campaigns.rulesets.rules.contents import Collection, Impact, Kind, Meter, Package, SpecialTrack, Stat
from campaigns.rulesets.rules.limits import BadPackage
from campaigns.rulesets.rules.nodes import Node, Reader, credit_of
from campaigns.rulesets.rules.readers.assets import read_asset
from campaigns.rulesets.rules.readers.moves import read_move
from campaigns.rulesets.rules.readers.tables import read_table
from campaigns.rulesets.rules.readers.world import read_article, read_site, read_site_card, read_truth
from oracle.decoding import GUESSED, NotText, decoded
from oracle.dice.faces import quoted

__all__ = ["BadPackage", "is_package", "read_package"]

OLDEST, FIRST_UNKNOWN = (0, 0, 10), (0, 3, 0)
# The type of the collections that are made here, for entries that Datasworn keeps in none.
SHELF = "shelf"

Read = Callable[[Node, str], str]
_COLLECTED: dict[str, tuple[Kind, Read | None]] = {
    "moves": (Kind.MOVES, read_move),
    "assets": (Kind.ASSETS, read_asset),
    "oracles": (Kind.TABLES, None),
    "npcs": (Kind.ARTICLES, read_article),
    "atlas": (Kind.ARTICLES, read_article),
}
_LOOSE: dict[str, tuple[Kind, Read, str]] = {
    "truths": (Kind.TRUTHS, read_truth, "Truths"),
    "site_themes": (Kind.SITES, read_site_card, "Themes"),
    "site_domains": (Kind.SITES, read_site_card, "Domains"),
    "delve_sites": (Kind.SITES, read_site, "Sites"),
    "rarities": (Kind.ARTICLES, read_article, "Rarities"),
}
_MARK = re.compile(r'"datasworn_version"\s*+:')
# How published packages begin. A download that was cut short may not have come to its version.
_OPENING = re.compile(r'\{\s*+"_id": ?"\w++",\s*+"assets":')


def is_package(data: bytes) -> bool:
    """Whether it is meant as one, even if it is broken. This parses nothing."""
    text = data.decode(json.detect_encoding(data), "replace")
    text = text.lstrip("\ufeff \t\r\n")
    return text.startswith("{") and bool(_MARK.search(text) or _OPENING.match(text))


def _check_size(size: int) -> None:
    if size > limits.MAX_FILE:
        raise BadPackage(f"A package is at most {limits.MAX_FILE // 2**20} MB, and this file is larger.")


def read_package(data: bytes) -> Package:
    _check_size(len(data))
    reader = Reader()
    root = Node(_document(data, reader), reader)
    _check_version(root)
    root.credit = credit_of(root.data) or root.credit
    root.skip("authors", "url", "license")
    id, kind = _key(root, "_id"), root.words("type", None)
    if kind not in ("ruleset", "expansion"):
        raise root.fault("type", f"a package is a ruleset or an expansion, and not {quoted(kind, 40)}")
    for group in _COLLECTED:
        root.each(group, partial(_collection, group=group, path=id, within=()), limits.MAX_ENTRIES)
    for group in _LOOSE:
        _shelve(root, group, id)
    rules = root.child("rules")
    stats = tuple(Stat(**_rule(each)) for each in rules.children("stats", limits.MAX_RULES))
    meters = tuple(_meter(each) for each in rules.children("condition_meters", limits.MAX_RULES))
    impacts, tracks = _impacts(rules), rules.children("special_tracks", limits.MAX_RULES)
    if not (reader.entries or stats or meters or impacts or tracks):
        raise BadPackage(" ".join(["This package holds nothing that can be read.", *reader.left_out[:1]]))
    if sum("*" in pattern for _, pattern in reader.replaces + reader.enhances) > limits.MAX_WILDCARDS:
        raise BadPackage(f"A package replaces or enhances by at most {limits.MAX_WILDCARDS} patterns with “*”.")
    return Package(
        id=id,
        title=root.words("title") or root.words("name") or id,
        ruleset=_key(root, "ruleset") if kind == "expansion" else "",
        text=root.text("description"),
        credit=root.credit,
        stats=stats,
        meters=meters,
        impacts=impacts,
        special_tracks=tuple(SpecialTrack(**_rule(each), is_optional=each.flag("optional")) for each in tracks),
        entries=tuple(reader.entries.values()),
        replaces=tuple(each for each in reader.replaces if each[0] in reader.entries),
        enhances=tuple(each for each in reader.enhances if each[0] in reader.entries),
        unread=reader.unread(),
    )


def _document(data: bytes, reader: Reader) -> dict[str, Any]:
    try:
        text, is_guessed = decoded(data)
        document = json.loads(text, strict=False)
    except NotText as error:
        raise BadPackage(str(error)) from None
    except json.JSONDecodeError as error:
        place, cause = f"Line {error.lineno}, column {error.colno}", re.sub("( starting)? at$", "", error.msg)
        raise BadPackage(f"{place}: this is not JSON, or it is broken or cut short ({cause}).") from None
    except RecursionError:
        raise BadPackage("This JSON is nested too deeply to be a package.") from None
    except ValueError:
        raise BadPackage("This JSON holds a number of thousands of digits.") from None
    if not isinstance(document, dict) or "datasworn_version" not in document:
        raise BadPackage("This JSON is not a Datasworn package: it has no “datasworn_version”.")
    if is_guessed:
        reader.left_out.append(GUESSED)
    return document


def _check_version(root: Node) -> None:
    version = root.words("datasworn_version", None)
    found = re.match(r"([0-9]+)\.([0-9]+)\.([0-9]+)", version)
    if not found or not OLDEST <= tuple(map(int, found.groups())) < FIRST_UNKNOWN:
        raise BadPackage(f"This package is in Datasworn {quoted(version, 20)}. Afterword reads 0.0.10 to 0.2.0.")


def _key(root: Node, key: str) -> str:
    value = root.words(key, None)
    if not re.fullmatch(rf"[\w-]{{1,{limits.MAX_KEY}}}", value, re.ASCII):
        raise root.fault(key, f"a package’s id has at most {limits.MAX_KEY} letters, digits and underscores")
    return value


def _collection(node: Node, group: str, path: str, within: tuple[str, ...]) -> str:
    if len(within) >= limits.MAX_DEPTH:
        raise BadPackage(f"At {node.place}: collections nest at most {limits.MAX_DEPTH} deep.")
    (kind, read), path = _COLLECTED[group], f"{path}/{node.key}"
    id, name = node.id(f"{ids.COLLECTIONS[group]}:{path}"), node.label("name")
    within = (*within, name)
    read_entry = read or partial(read_table, within=within)
    usual = f"{ids.entry_type(group)}:{path}"
    contents = node.each("contents", lambda each: read_entry(each, f"{usual}/{each.key}"), limits.MAX_ENTRIES)
    contents += node.each("collections", lambda each: _collection(each, group, path, within), limits.MAX_ENTRIES)
    node.skip("column_labels")
    collection = Collection(
        id=id,
        name=name,
        text=node.text("summary", "description"),
        credit=node.credit,
        kind=kind,
        contents=contents,
        is_choice=node.words("oracle_type").startswith("table_shared_text"),
    )
    enhanced = node.ids("enhances")
    node.reader.keep(collection, node)
    node.reader.enhances += [(id, each) for each in enhanced]
    return id


def _shelve(root: Node, group: str, package: str) -> None:
    kind, read, name = _LOOSE[group]
    usual = f"{ids.entry_type(group)}:{package}"
    if contents := root.each(group, lambda each: read(each, f"{usual}/{each.key}"), limits.MAX_ENTRIES):
        id = f"{SHELF}:{group}"
        root.reader.entries[id] = Collection(id=id, name=name, credit=root.credit, kind=kind, contents=contents)


def _rule(node: Node) -> dict[str, Any]:
    if not node.key:
        raise node.fault("", "its key is empty")
    return {"key": node.key, "label": node.label(), "text": node.text("description")}


def _meter(node: Node) -> Meter:
    low, high = node.number("min", 0), node.number("max")
    if high < low:
        raise node.fault("max", "it is below the least value")
    return Meter(**_rule(node), low=low, high=high, value=min(max(node.number("value", high), low), high))


def _impacts(rules: Node) -> tuple[Impact, ...]:
    impacts = []
    for category in rules.children("impacts", limits.MAX_RULES):
        label = category.label()
        category.skip("description")
        for each in category.children("contents", limits.MAX_RULES):
            meters, is_permanent = each.ids("prevents_recovery"), each.flag("permanent")
            impacts.append(Impact(**_rule(each), category=label, prevents_recovery=meters, is_permanent=is_permanent))
    if len(impacts) > limits.MAX_RULES:
        raise rules.fault("impacts", f"there can be at most {limits.MAX_RULES} of these")
    return tuple(impacts)
