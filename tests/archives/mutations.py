"""Small edits of a real archive, most of which keep its shape."""

import copy
import re
from collections import defaultdict


def places(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(item, (*path, key))


def by_shape(value):
    """Paths that differ only in their indexes, so that a rare field is chosen as often as a common one."""
    shapes = defaultdict(list)
    for path, item in places(value):
        if path:
            shapes[tuple(key for key in path if isinstance(key, str)), type(item)].append(path)
    return list(shapes.values())


def path_of(text):
    return [int(key) if key.lstrip("-").isdecimal() else key for key in re.findall(r"[-\w]+", text)]


def value_at(document, path):
    for key in path:
        document = document[key]
    return document


def changed(document, path, value):
    """A copy, which shares all that is off the path."""
    if not path:
        return value
    edited = copy.copy(document)
    is_new = isinstance(document, dict) and path[0] not in document
    edited[path[0]] = changed(None if is_new else document[path[0]], path[1:], value)
    return edited


def others(value):
    match value:
        case bool():
            return [not value]
        case int():
            return [0, -1, value + 1, value - 1, 99_999, 10**9, 2**63]
        case str():
            return ["", "x", "\0", "\ud800", "y" * 200]
        case list():
            return [[], value[1:], value[:-1], value[::-1], value + value[-1:]]
        case dict():
            return [None, {}]
    return [0, "x"]


def as_before_step(document, position):
    """The archive as it was before a step, so that the snapshot of that step is what the pages show."""
    if position >= len(document["steps"]):
        return document
    step = document["steps"][position]
    notes = [note for note in document["notes"] if (note["tells"] or 0) < step["number"]]
    return document | {"state": step["before"], "steps": document["steps"][:position], "notes": notes}
