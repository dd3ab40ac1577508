"""One Markdown file: its text, what its front matter says, and its dates."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import PurePosixPath
from typing import Any

import yaml

from campaigns.archive.refusals import BadArchive
from campaigns.importer.files import File
from campaigns.journal.fields import storable
from oracle.decoding import NotText, decoded

MOST_BYTES, MOST_LINES = 20 * 2**20, 500_000
# The keys of front matter under which a file gives its date.
DATE_KEYS = ("date", "start_date", "started", "created", "session_date", "played")
PICTURE_KEYS = ("portrait", "image", "cover", "banner", "picture")
# What the name of a callout, a tag or a folder begins with, if it holds secrets.
SECRET = r"(?:spoiler|secret|private|hidden|[gd]m(?![a-z]))"

# Front matter that is put to use, or that only a program reads.
_UNTOLD = re.compile(
    rf"(?:{'|'.join(DATE_KEYS + PICTURE_KEYS)}|title|name|alias(?:es)?|tags?|type|kind|category|cssclass(?:es)?|id|"
    r"modified|updated|last_update|author|player|game|private|with_private|publish|layout|iron-?vault.*|sticker|icon)$"
)
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(?=\s*+[\w\"' -]++:)((?:.*+\n){1,2000}?)(?:---|\.\.\.)[ \t]*+(?:\n|$)")
_KEY = re.compile(r"(?m)^([\w\"'][\w\"' -]*+):")
_MOST_FRONT_MATTER = 50_000
_DATE = re.compile(
    r"(?<!\d)(?:\d{4}(?P<mark>[-_./])\d\d?(?P=mark)\d\d?|\d\d?(?:st|nd|rd|th)? [A-Za-z]{3,9},? \d{4}"
    r"|[A-Za-z]{3,9} \d\d?(?:st|nd|rd|th)?,? \d{4})(?!\d)"
)


@dataclass(frozen=True)
class Document:
    path: str
    text: str
    # By their keys in lower case. A value is text, or lists and dicts of it.
    properties: dict[str, Any]
    is_guessed: bool

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem.removesuffix(".lonelog")

    def said(self, *keys: str) -> str:
        """The first value under any of these keys."""
        return next(iter(self.listed(*keys)), "")

    def listed(self, *keys: str) -> list[str]:
        values = (self.properties.get(key) for key in keys)
        flat = (each for value in values for each in (value if isinstance(value, list) else [value]))
        return [storable(each).strip() for each in flat if isinstance(each, str) and each.strip()]

    @property
    def told(self) -> dict[str, str]:
        """The rest of its front matter."""
        keys = (key for key in self.properties if not _UNTOLD.match(key))
        return {key: said for key in keys if (said := ", ".join(self.listed(key)))}

    @property
    def nested(self) -> list[str]:
        """The keys of the front matter that is more than text."""
        values = ((key, value if isinstance(value, list) else [value]) for key, value in self.properties.items())
        return [key for key, each in values if not (_UNTOLD.match(key) or all(isinstance(one, str) for one in each))]

    @property
    def is_private(self) -> bool:
        marks = [*self.listed("tags"), *PurePosixPath(self.path).parent.parts[-3:]]
        is_marked = any(re.fullmatch(rf"(?i)\W*+{SECRET}s?(?:[ _-](?:secrets|notes|only))?", each) for each in marks)
        return is_marked or self.said("private").lower() in ("true", "yes") or self.said("publish").lower() == "false"

    @property
    def day(self) -> date | None:
        return next(filter(None, map(day_in, [*self.listed(*DATE_KEYS), self.stem])), None)


def read_document(file: File) -> Document:
    if file.size > MOST_BYTES:
        raise BadArchive(f"It is larger than {MOST_BYTES // 2**20} MB. Split it in two.")
    try:
        text, is_guessed = decoded(file.read())
    except NotText as error:
        raise BadArchive(str(error)) from error
    text = storable(re.sub(r"\r\r\n|\r\n?", "\n", text.rstrip("\0")).replace("\ufeff", ""))
    if text.count("\n") > MOST_LINES:
        raise BadArchive(f"It has more than {MOST_LINES:,} lines. Split it in two.")
    front = _FRONT_MATTER.match(text[:_MOST_FRONT_MATTER])
    front = front if front and _is_front_matter(front[1]) else None
    return Document(
        file.path, text[front.end() :] if front else text, _properties(front[1]) if front else {}, is_guessed
    )


def _is_front_matter(text: str) -> bool:
    """As opposed to speech or prose between two rules."""
    keys, starts = _KEY.findall(text), re.findall(r"(?m)^[^\s#-]", text)
    is_named = any(key.islower() or key.lower() in (*DATE_KEYS, "title", "tags", "aliases", "type") for key in keys)
    return is_named and len(set(keys)) == len(keys) == len(starts)


def _properties(front_matter: str) -> dict[str, Any]:
    try:
        # This loader builds nothing but text, lists and dicts. With aliases a few bytes could stand for many.
        has_aliases = any(isinstance(token, yaml.AliasToken) for token in yaml.scan(front_matter))
        given = None if has_aliases else yaml.load(front_matter, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        given = None
    if not isinstance(given, dict):
        # People write "title: Part 1: The fen", which is no YAML.
        given = dict(re.findall(r"(?m)^([\w -]++):(.*+(?:\n(?![\w -]++:).++)*+)", front_matter))
    return {storable(key).strip().lower(): value for key, value in given.items()}


def day_in(text: str) -> date | None:
    """The first date that can be read in only one way. One in the future, or long ago, is the story's own."""
    for found in _DATE.finditer(text[:300]):
        written = re.sub(r"(?<=\d)(?:st|nd|rd|th)|,", "", re.sub(r"[_./]", "-", found[0]))
        for form in ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
            with suppress(ValueError):
                if date(1970, 1, 2) < (day := datetime.strptime(written, form).date()) <= date.today() + timedelta(1):
                    return day
    return None
