"""A package's JSON objects, read with their types checked. What no reader asks for is reported."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import pairwise
from typing import Any, TypeVar

from campaigns.rulesets.rules import ids, limits
from campaigns.rulesets.rules.contents import Entry
from campaigns.rulesets.rules.limits import BadPackage
from oracle.dice.faces import quoted
from oracle.text import clipped, one_line, plain_lines

T = TypeVar("T")
Named = TypeVar("Named", bound=StrEnum)

# For other programs' screens, translators and games with several players. Nothing is lost without them.
_UNUSED = {"type", "canonical_name", "color", "icon", "images", "tags", "suggestions", "shared", "rollable", "date"}
_KINDS = {str: "a text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_WHOLE = re.compile(r"-?[0-9]{1,9}(?:\.0)?")
_DICE = re.compile(r"(?:[1-9]|1[0-9]|20)d[1-9][0-9]{0,3}(?:[+-][0-9]{1,4})?")


class NotUnderstood(BadPackage):
    """It costs only the part that it is in, where that can be left out."""


class Reader:
    """What has been gathered from one package so far."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.replaces: list[tuple[str, str]] = []
        self.enhances: list[tuple[str, str]] = []
        self.left_out: list[str] = []
        self.nodes: list[Node] = []
        self.objects = self.marks = 0

    def count(self, objects: int) -> None:
        self.objects += objects
        if self.objects > limits.MAX_OBJECTS:
            raise BadPackage(f"A package has at most {limits.MAX_OBJECTS:,} rows and other parts. This one has more.")

    def keep(self, entry: Entry, node: "Node") -> str:
        if entry.id in self.entries:
            raise node.fault("_id", f"{quoted(entry.id, 80)} is used twice")
        if len(self.entries) >= limits.MAX_ENTRIES:
            raise BadPackage(f"A package has at most {limits.MAX_ENTRIES:,} entries, and this one has more.")
        self.replaces += [(entry.id, each) for each in node.ids("replaces")]
        self.entries[entry.id] = entry
        return entry.id

    def unread(self) -> tuple[str, ...]:
        places: dict[str, list[str]] = {}
        for node in self.nodes:
            for key in node.unasked():
                places.setdefault(key, []).append(node.place or "the package")
        lines = [*self.left_out]
        for key, (first, *others) in list(places.items())[: limits.MAX_UNREAD + 1]:
            more = f" and {len(others):,} more" if others else ""
            lines.append(f"{quoted(one_line(key[:100]), 60)} is not understood, in {first}{more}.")
        return (*lines[: limits.MAX_UNREAD], "And more like these.") if len(lines) > limits.MAX_UNREAD else (*lines,)


class Node:
    __slots__ = ("asked", "credit", "data", "key", "place", "reader")

    def __init__(self, data: dict[str, Any], reader: Reader, key: str = "", place: str = "", credit: str = "") -> None:
        self.data, self.reader, self.key, self.place, self.credit = data, reader, key, place, credit
        self.asked: set[str] = set()
        reader.nodes.append(self)
        if isinstance(source := data.get("_source"), dict):
            self.credit = credit_of(source) or credit

    def unasked(self) -> Iterator[str]:
        for key, value in self.data.items():
            if key not in self.asked and key not in _UNUSED and not key.startswith(("_", "$")) and value:
                yield key

    def skip(self, *keys: str) -> None:
        self.asked.update(keys)

    def _place(self, key: str) -> str:
        return f"{self.place}/{key}" if self.place else key

    def fault(self, key: str, cause: str) -> NotUnderstood:
        return NotUnderstood(f"At {self._place(key)}: {cause}.")

    def value(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Without a default, it must be there."""
        self.asked.add(key)
        value = self.data.get(key)
        if type(value) is kind:
            return value
        if value is None and default is not None:
            return default
        raise self.fault(key, "it is missing" if value is None else f"it is not {_KINDS[kind]}")

    def flag(self, key: str) -> bool:
        return self.value(key, bool, False)

    def number(self, key: str, default: int | None = None) -> int:
        given = self.data.get(key)
        # Tools that write JSON from a spreadsheet give 3.0 or "3".
        if isinstance(given, float | str) and _WHOLE.fullmatch(str(given)):
            self.data[key] = int(float(given))
        number = self.value(key, int, default)
        if abs(number) > limits.MAX_NUMBER:
            raise self.fault(key, f"a number is at most {limits.MAX_NUMBER:,}")
        return number

    def words(self, key: str, default: str | None = "") -> str:
        return clipped(one_line(self.value(key, str, default)[: 4 * limits.MAX_NAME]), limits.MAX_NAME)

    def label(self, key: str = "label") -> str:
        words = self.words(key) or self.key.replace("_", " ")
        return words[:1].upper() + words[1:]

    def choice(self, key: str, among: type[Named]) -> Named:
        try:
            return among(word := self.words(key, None))
        except NotUnderstood:
            raise
        except ValueError:
            raise self.fault(key, f"{quoted(word, 40)} is not understood") from None

    def dice(self, default: str = "1d100") -> str:
        dice = self.words("dice", default).replace(" ", "")
        if dice != default and not _DICE.fullmatch(dice):
            raise self.fault("dice", f"{quoted(dice, 40)} is not dice such as 1d100 or 2d6+1")
        return dice

    def text(self, *keys: str) -> str:
        """The Markdown under these keys, as paragraphs. A summary that the next one repeats is left out."""
        texts = [self._markdown(key, self.value(key, str, "")) for key in keys]
        return "\n\n".join(each for each, then in pairwise([*texts, ""]) if each not in then)

    def bullets(self, key: str) -> str:
        return self._markdown(key, "\n".join(f"* {each}" for each in self.strings(key)))

    def _markdown(self, key: str, text: str) -> str:
        if not text:
            return ""
        if len(text) > limits.MAX_TEXT:
            raise self.fault(key, f"a text has at most {limits.MAX_TEXT:,} characters")
        self.reader.marks += sum(map(text.count, "*_[`<>&\\|\n"))
        if self.reader.marks > limits.MAX_MARKS:
            raise BadPackage(f"A package’s texts have at most {limits.MAX_MARKS:,} lines, stars and other marks.")
        return ids.with_normalised_ids(plain_lines(text)).strip()

    def strings(self, key: str) -> list[str]:
        """Version 0.0.10 has one string in places where later ones have a list."""
        if isinstance(self.data.get(key), str):
            return [self.value(key, str)]
        strings: list[Any] = self.value(key, list, [])
        if len(strings) > limits.MAX_ITEMS or not all(isinstance(each, str) for each in strings):
            raise self.fault(key, f"it is not a list of at most {limits.MAX_ITEMS} texts")
        self.reader.count(len(strings))
        return strings

    def ids(self, key: str) -> tuple[str, ...]:
        return tuple(ids.normalised(one_line(each[: limits.MAX_ID])) for each in self.strings(key))

    def link(self, key: str) -> str:
        return "".join(self.ids(key)[:1])

    def id(self, usual: str) -> str:
        """Its own id, or else the one that its place gives it."""
        own = self.link("_id")
        if ids.ID.fullmatch(own) and own.partition(":")[0] == usual.partition(":")[0]:
            return own
        if len(usual) > limits.MAX_ID or not ids.ID.fullmatch(usual):
            raise self.fault("_id", f"an id has at most {limits.MAX_ID} letters, digits and underscores")
        return usual

    def child(self, key: str) -> "Node":
        """An empty one if there is none."""
        return Node(self.value(key, dict, {}), self.reader, key, self._place(key), self.credit)

    def children(self, key: str, most: int = limits.MAX_ITEMS) -> list["Node"]:
        """The objects in a list, or in an object of them."""
        held = self.data.get(key)
        pairs: Any = held.items() if isinstance(held, dict) else enumerate(self.value(key, list, []))
        self.asked.add(key)
        if len(held or ()) > most:
            raise self.fault(key, f"there can be at most {most:,} of these")
        self.reader.count(len(held or ()))
        found, place = [], self._place(key)
        for name, each in pairs:
            name = str(name) if isinstance(name, int) else one_line(name[: limits.MAX_KEY])
            if not isinstance(each, dict):
                raise self.fault(f"{key}/{name}", "it is not an object")
            found.append(Node(each, self.reader, name, f"{place}/{name}", self.credit))
        return _in_book_order(found) if isinstance(held, dict) else found

    def each(self, key: str, read: Callable[["Node"], T], most: int = limits.MAX_ITEMS) -> tuple[T, ...]:
        """Read the children, and leave out, by name, any that is not understood."""
        found, reader = [], self.reader
        for node in self.children(key, most):
            entries, nodes = len(reader.entries), len(reader.nodes)
            try:
                found.append(read(node))
            except NotUnderstood as error:
                name = node.data.get("name")
                name = quoted(one_line(name[:200]), 60) if isinstance(name, str) else node.place
                reader.left_out.append(f"{name} is left out. {error}")
                node.skip(*node.data)
                del reader.nodes[nodes:]
                while len(reader.entries) > entries:
                    reader.entries.popitem()
        return tuple(found)


def _in_book_order(nodes: list[Node]) -> list[Node]:
    """Version 0.2.0 is published with its keys sorted, so only the page numbers still have the author's order."""
    keys = [node.key for node in nodes]
    sources = [node.data.get("_source") for node in nodes]
    pages = [source.get("page") if isinstance(source, dict) else None for source in sources]
    if keys != sorted(keys) or not all(isinstance(page, int) for page in pages):
        return nodes
    return sorted(nodes, key=lambda node: node.data["_source"]["page"])


def credit_of(source: dict[str, Any]) -> str:
    def words(value: object) -> str:
        return one_line(value[: limits.MAX_NAME]) if isinstance(value, str) else ""

    authors = source["authors"][:20] if isinstance(source.get("authors"), list) else []
    names = ", ".join(filter(None, (words(each.get("name") if isinstance(each, dict) else each) for each in authors)))
    work = " by ".join(filter(None, (words(source.get("title")), clipped(names, limits.MAX_NAME))))
    url, licence = words(source.get("url")), words(source.get("license"))
    parts = (work, "" if url == licence else url, licence and f"Licence: {licence}")
    return clipped(" · ".join(filter(None, parts)), limits.MAX_CREDIT) if names or licence else ""
