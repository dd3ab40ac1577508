"""One Markdown file: its text, what its front matter says, and its dates."""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import yaml

from campaigns.archive.refusals import BadArchive
from campaigns.importer.files import File
from campaigns.journal import secrets
from campaigns.journal.fields import storable
from oracle.decoding import NotText, decoded

MOST_BYTES, MOST_LINES = 20 * 2**20, 500_000
# The keys of front matter under which a file gives its date.
DATE_KEYS = ("date", "start_date", "started", "created", "session_date", "played")
PICTURE_KEYS = ("portrait", "image", "cover", "banner", "picture")
# Front matter that is put to use.
_USED = re.compile(
    rf"(?:{'|'.join(DATE_KEYS + PICTURE_KEYS)}|title|name|alias(?:es)?|tags?|type|kind|category|author|player|game|"
    r"(?:with_)?private|(?:dg-)?publish(?:ed)?|draft|iron-?vault.*)$"
)
# What a program keeps for itself, such as where on Earth a note was written.
_A_PROGRAMS = re.compile(
    r"(?:cssclass(?:es)?|u?u?id|modified|updated|last_update|layout|sticker|icon|permalink|slug|dg-.*|excalidraw-.*|"
    r"latitude|longitude|altitude|source_url|banner[_-].*|obsidian.*)$"
)
_KEPT_BACK = {"private": "true yes on", "draft": "true yes on", "hide": "true", "hidden": "true", "secret": "true"}
_KEPT_BACK |= dict.fromkeys(("publish", "published", "dg-publish", "share", "public"), "false no off")
# A folder's name or a tag, and any level of a tag such as gm/secret.
_SECRET_MARK = re.compile(rf"(?i)\W*+{secrets.KINDS}s?(?:[ _-](?:secrets?|notes|only))?")
_TAG = re.compile(r"(?s:```.*?```)|`[^`\n]++`|(?<!\S)#([^\W\d][\w/-]*+)")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n((?:.*+\n)*?)(?:---|\.\.\.)[ \t]*+(?:\n|$)")
_TOML_FRONT_MATTER = re.compile(r"\s*+\+\+\+[ \t]*+\n((?:.*+\n)*?)\+\+\+[ \t]*+(?:\n|$)")
# A property's name is any text.
_KEY = re.compile(r"(?m)^([^\s#-][^\n]{0,200}?)[ \t]*+:(?![^\s\"'\[{tfTF])")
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
    # It has front matter that cannot be read, which may say that it is private. That is left in its text.
    is_unreadable: bool = False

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
        keys = (key for key in self.properties if not (_USED.match(key) or _A_PROGRAMS.match(key)))
        return {key: said for key in keys if (said := ", ".join(self.listed(key)))}

    @property
    def dropped(self) -> list[str]:
        """The keys of the front matter that only a program reads."""
        return [key for key in self.properties if _A_PROGRAMS.match(key) and not _USED.match(key)]

    @property
    def nested(self) -> list[str]:
        """The keys of the front matter that is more than text."""
        values = ((key, value if isinstance(value, list) else [value]) for key, value in self.properties.items())
        told = ((key, each) for key, each in values if not (_USED.match(key) or _A_PROGRAMS.match(key)))
        return [key for key, each in told if not all(isinstance(one, str) for one in each)]

    @cached_property
    def is_private(self) -> bool:
        """A tag inside a secret speaks of that secret alone."""
        tags = [*self.listed("tags", "tag"), *(_TAG.findall(secrets.removed(self.text)) if "#" in self.text else ())]
        marks = [
            *(level for tag in tags for level in re.split(r"[/,#]|\s(?!notes)", tag)),
            *PurePosixPath(self.path).parent.parts[-3:],
        ]
        is_kept_back = any(self.said(key).lower() in values.split() for key, values in _KEPT_BACK.items())
        return self.is_unreadable or is_kept_back or any(map(_SECRET_MARK.fullmatch, marks))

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
    front = _FRONT_MATTER.match(text) or _TOML_FRONT_MATTER.match(text)
    is_toml = front and front.re is _TOML_FRONT_MATTER
    if not (front and (is_toml or _is_front_matter(front[1][:_MOST_FRONT_MATTER]))):
        return Document(file.path, text, {}, is_guessed, is_unreadable=_is_left_open(text))
    given = None if len(front[1]) > _MOST_FRONT_MATTER else (_from_toml if is_toml else _from_yaml)(front[1])
    if given is None:
        return Document(file.path, text, {}, is_guessed, is_unreadable=True)
    properties = {storable(str(key)).strip().lower(): _as_text(value) for key, value in given.items()}
    return Document(file.path, text[front.end() :], properties, is_guessed)


def _is_front_matter(text: str) -> bool:
    """As opposed to speech or prose between two rules."""
    if text.lstrip().startswith("{"):
        return True
    keys, starts = _KEY.findall(text), re.findall(r"(?m)^[^\s#-]", text)
    is_known = any(_USED.match(key.lower()) and key.lower() != "player" for key in keys)
    is_named = any(key.islower() or not key.replace(" ", "").isalpha() for key in keys)
    return bool(_KEY.match(text.lstrip()) or text.startswith("#")) and (
        is_known or (is_named and len(set(keys)) == len(starts))
    )


def _is_left_open(text: str) -> bool:
    """Whether it begins with properties that no line of dashes ends."""
    begun = re.match(r"\s*+---[ \t]*+\n((?:.++\n){1,50}+)", text)
    return bool(begun) and any(_USED.match(key.lower()) for key in _KEY.findall(begun[1] if begun else ""))


def _from_toml(front_matter: str) -> dict[str, Any] | None:
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        return tomllib.loads(front_matter)
    return None


def _from_yaml(front_matter: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(given := json.loads(front_matter), dict):
            return given
    with suppress(yaml.YAMLError, RecursionError):
        # This loader builds nothing but text, lists and dicts. With aliases a few bytes could stand for many.
        has_aliases = any(isinstance(token, yaml.AliasToken) for token in yaml.scan(front_matter))
        given = None if has_aliases else yaml.load(front_matter, yaml.BaseLoader)
        if isinstance(given, dict) and len(given) >= len(_KEY.findall(front_matter)):
            return given
    # People write "title: Part 1: The fen", which is no YAML. Only one key to a line, each once, is beyond doubt.
    lines = [line for line in front_matter.split("\n") if line.strip() and not line.startswith("#")]
    pairs = [(found[1], line[found.end() :].strip()) for line in lines if (found := _KEY.match(line))]
    plain = {key.strip("\"'"): value.strip("\"'") for key, value in pairs}
    is_plain = len(plain) == len(lines) and not any(
        value[:1] in "[{" and value[-1:] not in "]}" for value in plain.values()
    )
    return plain if is_plain and not front_matter.lstrip().startswith("{") else None


def _as_text(value: Any) -> Any:
    """JSON and TOML have numbers, dates and truth values too."""
    if isinstance(value, list):
        return [each if isinstance(each, list | dict) else _as_text(each) for each in value]
    return value if isinstance(value, dict) else "" if value is None else str(value)


def day_in(text: str) -> date | None:
    """The first date that can be read in only one way. One in the future, or long ago, is the story's own."""
    for found in _DATE.finditer(text[:300]):
        written = re.sub(r"(?<=\d)(?:st|nd|rd|th)|,", "", re.sub(r"[_./]", "-", found[0]))
        for form in ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
            with suppress(ValueError):
                if date(1970, 1, 2) < (day := datetime.strptime(written, form).date()) <= date.today() + timedelta(1):
                    return day
    return None
