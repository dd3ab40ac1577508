"""One Markdown file: its text, what its front matter says, and its dates."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from campaigns.archive.refusals import BadArchive
from campaigns.importer.files import File
from campaigns.importer.front_matter import parted
from campaigns.journal.markdown import secrets
from oracle.decoding import NotText, decoded
from oracle.storable import storable

MAX_BYTES, MAX_LINES = 20 * 2**20, 500_000
# The keys of front matter under which a file gives its date.
DATE_KEYS = ("date", "start_date", "started", "created", "session_date", "played")
PICTURE_KEYS = ("portrait", "image", "cover", "banner", "picture")
# A keyboard that needs Alt for # gives this when Alt is still down, and Markdown then sees no heading or number.
_MARK_AND_HARD_SPACE = re.compile(r"(?m)^(#{1,6}|\d{1,9}[.)])\xa0")
# Front matter that is put to use.
_USED = re.compile(
    rf"(?:{'|'.join(DATE_KEYS + PICTURE_KEYS)}|title|name|alias(?:es)?|tags?|type|kind|category|author|player|game|"
    r"(?:with_)?private|private_names|(?:dg-)?publish(?:ed)?|draft|iron-?vault.*)$"
)
# What a program keeps for itself, such as where on Earth a note was written.
_A_PROGRAMS = re.compile(
    r"(?:cssclass(?:es)?|u?u?id|modified|updated|last_update|layout|sticker|icon|permalink|slug|dg-.*|excalidraw-.*|"
    r"latitude|longitude|altitude|source_url|banner[_-].*|obsidian.*)$"
)
# The properties that say whether a note is for others, each with the values that say no.
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_KEPT_BACK = {
    **dict.fromkeys(("private", "draft", "hide", "hidden", "secret", "gm", "dm", "spoiler"), _YES),
    **dict.fromkeys(("publish", "published", "dg-publish", "share", "public"), _NO),
    **dict.fromkeys(("visibility", "status", "type", "access"), ("private", "secret", "hidden", "draft", "gm")),
}
# A folder's name or a tag, and any level of a tag such as gm/secret.
_SECRET_MARK = re.compile(rf"(?i)\W*+{secrets.KINDS}s?(?:[ _-](?:secrets?|notes|only))?")
_TAG = re.compile(r"(?s:```.*?```)|`[^`\n]++`|(?<!\S)#([^\W\d][\w/-]*+)")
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
            *PurePosixPath(self.path).parent.parts,
        ]
        is_kept_back = any(self.said(key).lower() in values for key, values in _KEPT_BACK.items())
        return self.is_unreadable or is_kept_back or any(map(_SECRET_MARK.fullmatch, marks))

    @property
    def day(self) -> date | None:
        return next(filter(None, map(day_in, [*self.listed(*DATE_KEYS), self.stem])), None)


def read_document(file: File) -> Document:
    if file.size > MAX_BYTES:
        raise BadArchive(f"It is larger than {MAX_BYTES // 2**20} MB. Split it in two.")
    try:
        text, is_guessed = decoded(file.read())
    except NotText as error:
        raise BadArchive(str(error)) from error
    text = storable(re.sub(r"\r\r\n|\r\n?", "\n", text.rstrip("\0")).replace("\ufeff", ""))
    if text.count("\n") > MAX_LINES:
        raise BadArchive(f"It has more than {MAX_LINES:,} lines. Split it in two.")
    properties, text = parted(_MARK_AND_HARD_SPACE.sub(r"\1 ", text))
    return Document(file.path, text, properties or {}, is_guessed, is_unreadable=properties is None)


def day_in(text: str) -> date | None:
    """The first date that can be read in only one way. One in the future, or long ago, is the story's own."""
    for found in _DATE.finditer(text[:300]):
        written = re.sub(r"(?<=\d)(?:st|nd|rd|th)|,", "", re.sub(r"[_./]", "-", found[0]))
        for form in ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
            with suppress(ValueError):
                if date(1970, 1, 2) < (day := datetime.strptime(written, form).date()) <= date.today() + timedelta(1):
                    return day
    return None
