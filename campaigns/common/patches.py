"""Differences between two pieces of plain data, as JSON Patch (RFC 6902) with add, remove, replace and move.

Stored snapshots and archives hold these, so whatever was once written must always apply. Neither function changes its
arguments, and a result shares all that stayed the same. That keeps a long history small in memory and quick to compare.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import Any, Literal, TypedDict

import msgspec

Change = TypedDict(
    "Change", {"op": Literal["add", "remove", "replace", "move"], "path": str, "from": str, "value": Any}, total=False
)

# Keys are sorted throughout, so that a patch does not depend on the order in which a database kept them.
encode = msgspec.json.Encoder(order="sorted").encode


class DoesNotApply(ValueError):
    def __init__(self, position: int) -> None:
        super().__init__("This change does not fit the state before it.")
        self.position = position


def between(old: Any, new: Any, path: str = "") -> list[Change]:
    if old is new or old == new:
        return []
    whole: list[Change] = [{"op": "replace", "path": path, "value": new}]
    if type(old) is not type(new) or not isinstance(new, dict | list):
        return whole
    changes = list(_in_object(old, new, path) if isinstance(new, dict) else _in_list(old, new, path))
    return whole if len(changes) > 1 and len(encode(changes)) > len(encode(whole)) else changes


def _in_object(old: dict[str, Any], new: dict[str, Any], path: str) -> Iterator[Change]:
    for key in sorted(key for key in old.keys() | new.keys() if old.get(key, ...) != new.get(key, ...)):
        inner = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            yield {"op": "remove", "path": inner}
        elif key not in old:
            yield {"op": "add", "path": inner, "value": new[key]}
        else:
            yield from between(old[key], new[key], inner)


def _in_list(old: list[Any], new: list[Any], path: str) -> Iterator[Change]:
    origins = _origins(old, new)
    kept = set(origins)
    for at in sorted(set(range(len(old))) - kept, reverse=True):
        yield {"op": "remove", "path": f"{path}/{at}"}
    # The old positions of the items that have not reached their new ones yet.
    waiting = deque(at for at in range(len(old)) if at in kept)
    for at, (origin, item) in enumerate(zip(origins, new, strict=True)):
        if origin is None:
            yield {"op": "add", "path": f"{path}/{at}", "value": item}
            continue
        if ahead := waiting.index(origin):
            yield {"op": "move", "from": f"{path}/{at + ahead}", "path": f"{path}/{at}"}
        del waiting[ahead]
        yield from between(old[origin], item, f"{path}/{at}")


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, find its position among the old: by its number, by its content, or else by its place."""
    places: dict[Hashable, deque[int]] = defaultdict(deque)
    for at, item in enumerate(old):
        places[_identity(item)].append(at)
    found = [same.popleft() if (same := places.get(_identity(item))) else None for item in new]
    unclaimed = {at for left in places.values() for at in left}
    return [at if origin is None and at in unclaimed else origin for at, origin in enumerate(found)]


def _identity(item: Any) -> Hashable:
    number = item.get("number") if isinstance(item, dict) else None
    return number if isinstance(number, int) else encode(item)


def applied(old: Any, changes: list[Change]) -> Any:
    draft = _Draft(old)
    for position, change in enumerate(changes):
        try:
            draft.apply(change)
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise DoesNotApply(position) from error
    return draft.holder[0]


class _Draft:
    """Copies each object or list the first time that something in it changes."""

    def __init__(self, old: Any) -> None:
        self.holder = [old]
        self._copies: dict[int, Any] = {}

    def apply(self, change: Change) -> None:
        match change["op"]:
            case "add":
                self._add(change["path"], change["value"])
            case "remove":
                self._take(change["path"])
            case "replace":
                parent, key = self._parent(change["path"])
                _, parent[key] = parent[key], change["value"]
            case "move":
                self._add(change["path"], self._take(change["from"]))
            case _:
                raise ValueError(change["op"])

    def _add(self, path: str, value: Any) -> None:
        parent, key = self._parent(path)
        if parent is self.holder or not isinstance(parent, list):
            parent[key] = value
        elif key <= len(parent):
            parent.insert(key, value)
        else:
            raise IndexError(key)

    def _take(self, path: str) -> Any:
        parent, key = self._parent(path)
        if parent is self.holder:
            raise KeyError(path)
        return parent.pop(key)

    def _parent(self, path: str) -> tuple[Any, Any]:
        parent: Any = self.holder
        key: Any = 0
        root, *names = path.split("/")
        if root:
            raise ValueError(path)
        for name in names:
            if id(inner := parent[key]) not in self._copies:
                parent[key] = inner = inner.copy()
                self._copies[id(inner)] = inner
            parent, key = (
                inner,
                _index(name, inner) if isinstance(inner, list) else name.replace("~1", "/").replace("~0", "~"),
            )
        return parent, key


def _index(name: str, items: list[Any]) -> int:
    if not (name.isdecimal() or name == "-"):
        raise ValueError(name)
    return len(items) if name == "-" else int(name)
