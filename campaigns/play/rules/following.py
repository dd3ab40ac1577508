"""Applies a public move to the state that readers know, which differs from the true state after private moves."""

from collections import Counter
from dataclasses import is_dataclass, replace
from typing import Any

import msgspec

# The fields by which the members of a list are told apart, the surest first.
_IDENTITIES = ("number", "text")


def followed(known: Any, before: Any, after: Any) -> Any:
    """Return `known` with only the changes from `before` to `after` applied."""
    if before == after:
        return known
    if known == before or len({(type(each), getattr(each, "number", 0)) for each in (known, before, after)}) > 1:
        return after
    if isinstance(after, tuple):
        return _members(known, before, after)
    if isinstance(after, msgspec.Struct):
        return msgspec.structs.replace(known, **_fields(after.__struct_fields__, known, before, after))
    if is_dataclass(after):
        return replace(known, **_fields(after.__dataclass_fields__, known, before, after))
    return after


def _fields(names: Any, *versions: Any) -> dict[str, Any]:
    return {name: followed(*(getattr(each, name) for each in versions)) for name in names}


def _members(*versions: tuple[Any, ...]) -> tuple[Any, ...]:
    """Merge a list's members. One added by a private move stays out, and one it removed or killed stays in."""
    known, before, after = map(_by_identity, versions)
    if known is None or before is None or after is None:
        return versions[-1]
    kept = [
        followed(known[key], before.get(key, known[key]), member) if key in known else member
        for key, member in after.items()
        if key in known or key not in before
    ]
    for place, (key, member) in enumerate(known.items()):
        died_unknown = getattr(member, "alive", True) and not getattr(before.get(key), "alive", True)
        if key not in after and (key not in before or died_unknown):
            kept.insert(place, member)
    return tuple(kept)


def _by_identity(members: tuple[Any, ...]) -> dict[tuple[Any, int], Any] | None:
    """Key the members by (identity, occurrence). Return None for plain values, whose list changes only as a whole."""
    found, seen = {}, Counter[Any]()
    for member in members:
        identity = next((getattr(member, name) for name in _IDENTITIES if hasattr(member, name)), None)
        if identity is None:
            return None
        seen[identity] += 1
        found[identity, seen[identity]] = member
    return found
