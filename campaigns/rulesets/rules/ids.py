"""Datasworn's ids: the spelling of version 0.1 for those of 0.0.10, and patterns of them."""

import re
from functools import lru_cache

from campaigns.rulesets.rules.limits import MAX_ID

ID = re.compile(r"[a-z_.]++:[\w-]++(?:[./][\w-]++)*+", re.ASCII)
_ENTRIES = {
    "oracles": "oracle_rollable",
    "moves": "move",
    "assets": "asset",
    "atlas": "atlas_entry",
    "npcs": "npc",
    "truths": "truth",
    "rarities": "rarity",
    "delve_sites": "delve_site",
    "site_themes": "delve_site_theme",
    "site_domains": "delve_site_domain",
}
COLLECTIONS = {
    "moves": "move_category",
    "assets": "asset_collection",
    "oracles": "oracle_collection",
    "npcs": "npc_collection",
    "atlas": "atlas_collection",
}
_INNER = {"abilities": "ability", "moves": "move", "variants": "variant"}
_OLD_LINK = re.compile(r"\]\(id:([\w/*.-]++)\)")
_OLD_EMBED = re.compile(r"\{\{(table|table_columns|text|result):([\w/.-]++)\}\}")


def entry_type(group: str) -> str:
    return _ENTRIES[group]


def normalised(id: str) -> str:
    id = id.removeprefix("datasworn:").removeprefix("id:")
    if ":" in id:
        return id
    match id.split("/"):
        case [package, "collections", group, *path] if group in COLLECTIONS:
            return f"{COLLECTIONS[group]}:{'/'.join([package, *path])}"
        case [package, group, *path] if group in _ENTRIES:
            kind, inner = _ENTRIES[group], ""
            while group in ("assets", "npcs") and len(path) > 3 and path[-2] in _INNER:
                kind = kind.replace(_ENTRIES[group], f"{_ENTRIES[group]}.{_INNER[path[-2]]}", 1)
                path, inner = path[:-2], f".{path[-1]}{inner}"
            return f"{kind}:{'/'.join([package, *path])}{inner}"
    return id


def with_normalised_ids(markdown: str) -> str:
    if "](id:" in markdown:
        markdown = _OLD_LINK.sub(lambda found: f"](datasworn:{normalised(found[1][:MAX_ID])})", markdown)
    if "{{" in markdown:
        markdown = _OLD_EMBED.sub(_embed, markdown)
    return markdown


def _embed(found: re.Match[str]) -> str:
    return "{{" + f"{found[1].replace('result', 'text')}>{normalised(found[2][:MAX_ID])}" + "}}"


def matches(pattern: str, id: str) -> bool:
    """In a pattern, `*` stands for one part of an id, and `**` for any number of parts."""
    if "*" not in pattern:
        return pattern == id
    (wanted_type, wanted), (its_type, parts) = _split(pattern), _split(id)
    if wanted_type not in ("*", its_type):
        return False
    # How many of the id's parts the pattern so far can cover. A regular expression would backtrack at each `**`.
    reached = {0}
    for each in wanted:
        if each == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and each in ("*", parts[at])}
        if not reached:
            return False
    return len(parts) in reached


@lru_cache(4096)
def _split(id: str) -> tuple[str, list[str]]:
    kind, _, path = id.partition(":")
    return kind, re.split("[./]", path)
