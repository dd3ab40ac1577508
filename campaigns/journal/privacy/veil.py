"""The privacy filter. Everything that a reader or an exported file gets of a campaign passes through `Veil.over()`.

It works on the structure of its input, so a new column, fact or kind of state is covered without being listed here.
"""

import html
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import is_dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, TypeVar, cast, get_origin, get_type_hints
from urllib.parse import unquote

import msgspec
from django.db import models
from django.db.models import Q, QuerySet

from campaigns.common.folding import fold
from campaigns.journal.facts import Fact, dump_fact
from campaigns.journal.markdown import prose, secret_html, secrets
from campaigns.journal.models import UNTITLED, Campaign, Entry, Note
from campaigns.journal.privacy import covering
from campaigns.journal.privacy.names import Names
from campaigns.journal.privacy.private_names import NONE_HELD, SOMETHING, Held, private_names

T = TypeVar("T")
M = TypeVar("M", bound=models.Model)

# Columns that no shared page or book needs. They are emptied.
_OWNERS = {"markdown", "folded", "reminder", "waiting", "left_in", "left_after", "Note.caption"}
_OWNERS |= {"Picture.name", "Subject.key", "Note.lead", "Note.rest"}
# Columns that hold Afterword's own keys, and nothing that a player typed.
_KEYS = {"kind", "game", "cover", "picture", "pictures", "told_as", "heading", "Picture.key", "extension"}
# In an export with private content, these delimit each secret until the file's format marks it. No text has them.
OPENS, CLOSES = "\ufdd0", "\ufdd1"
_ATTRIBUTE = re.compile(r' (href|title|alt|data-footnote|data-callout)="([^"]*)"')
_TAG = re.compile(r"<(?:a|img|div|blockquote) [^>]*>")
_PICTURE = re.compile(r"<img [^>]*>")
_STRAY_CLOSER = re.compile(r"\S(?:%%|\|\|)(?!\w)")
_GAPS = re.compile(r"(?<! ) ++(?=[.,;:!?)])|(?<= ) ++")


class Veil:
    """Removes secrets, replaces links with their words, and replaces private names with their stand-ins."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._hidden: dict[tuple[str, ...], list[Fact]] = {}
        # The caller's instance may be stale, and the names are cached under this stamp.
        campaign.refresh_from_db(fields=["names_stamp"], from_queryset=Campaign.with_hidden.all())

    def over(self, thing: T) -> T:
        """Return a line of text, a row, a fact or a state as readers may see it. The original is not changed."""
        if isinstance(thing, models.Model):
            return self._row(thing)
        return cast(T, self._line(thing, self._names) if type(thing) is str else self._data(thing))

    def rows(self, rows: QuerySet[M]) -> QuerySet[M]:
        """Wrap a queryset so that every row from it, or from a queryset derived from it, passes through over()."""
        return cast(QuerySet[M], self._queryset(rows.model, rows.query.chain()))

    @cached_property
    def _queryset(self) -> type[QuerySet[Any]]:
        return type("Veiled", (_Veiled,), {"veil": self})

    @property
    def private_steps(self) -> Q:
        return Q(private=True)

    @property
    def hidden_entries(self) -> Q:
        return Q(hidden=True)

    @property
    def _held_names(self) -> Held:
        return NONE_HELD

    @cached_property
    def _names(self) -> Names:
        return private_names(self._campaign, self._held_names)

    @cached_property
    def _names_in_game(self) -> Names:
        """Return the private names plus the words that private steps added, which the sheet and later events repeat."""
        steps = self._campaign.steps.filter(self.private_steps, withheld__gt="").order_by("number")
        withheld = tuple(words for each in steps.values_list("withheld", flat=True) for words in each.split("\n"))
        return private_names(self._campaign, self._held_names, withheld)

    def _hidden_facts(self, kinds: tuple[str, ...]) -> list[Fact]:
        if kinds not in self._hidden:
            hidden = self._campaign.entries.filter(self.hidden_entries, kind__in=kinds)
            self._hidden[kinds] = [entry.fact for entry in hidden.defer("folded")]
        return self._hidden[kinds]

    @cached_property
    def _listed(self) -> set[str]:
        return set(self._campaign.subjects.filter(private=False, unlisted=False).values_list("key", flat=True))

    def _line(self, line: str, names: Names) -> str:
        if secrets.find(line):
            line = "" if _closes_secret(line) else _GAPS.sub("", secrets.removed(line)).strip()
        if "[[" in line:
            line = prose.with_links_as_words(line, self._linked_name)
        return covering.line_with_stand_ins(line, names)

    def _linked_name(self, name: str) -> str:
        return private.stand_in if (private := self._names.linked(fold(name))) else name

    def _html(self, rendered: str, lead: str = "", rest: str = "") -> str:
        rendered = prose.without_broken_links(self._with_attributes(secret_html.removed(rendered)))
        if self._names:
            rendered = covering.with_stand_ins(rendered, self._names, lead, rest)
        return prose.without_links(rendered, self._may_link)

    def _may_link(self, name: str, shown: str) -> bool:
        """A link keeps its name only if the text shows that, or the readers' cast has it."""
        return not self._names.find(name) and (fold(name) == fold(shown) or fold(name) in self._listed)

    def _with_attributes(self, rendered: str) -> str:
        def covered(attribute: re.Match[str]) -> str:
            name, value = attribute[1], html.unescape(attribute[2])
            if name == "href":
                return "" if self.over(unquote(value)) != unquote(value) else attribute[0]
            return f' {name}="{html.escape(self.over(value))}"'

        return _TAG.sub(lambda tag: _ATTRIBUTE.sub(covered, tag[0]), rendered)

    def _data(self, thing: Any) -> Any:
        if type(thing) is str:
            return self._line(thing, self._names_in_game)
        if isinstance(thing, tuple | list):
            covered = type(thing)(map(self._data, thing))
            if covered == thing:
                return thing
            within = _within_secrets(thing)
            return type(thing)(each for at, each in enumerate(covered) if at not in within)
        if isinstance(thing, dict):
            return {self._data(key): self._data(value) for key, value in thing.items()}
        if not (names := _worded_fields(thing.__class__)):
            return thing
        thing = self._prepared(thing)
        values = ((name, getattr(thing, name)) for name in names)
        changes = {name: new for name, old in values if not isinstance(old, int) and (new := self._data(old)) != old}
        if not changes:
            return thing
        return (msgspec.structs.replace if isinstance(thing, msgspec.Struct) else replace)(thing, **changes)

    def _prepared(self, thing: Any) -> Any:
        if isinstance(thing, Fact) and thing.repeats:
            thing = thing.without(self._hidden_facts(thing.repeats))
        return thing.for_readers() if hasattr(thing, "for_readers") else thing

    def _row(self, stored: M) -> M:
        row, unread = copy(stored), stored.get_deferred_fields()
        row.save = _refuse_saving  # type: ignore[method-assign]
        around = (stored.lead, stored.rest) if isinstance(stored, Note) and "html" not in unread else ()
        for name, use in _text_columns(type(row)):
            # A deferred column would be fetched unfiltered on access, so it is emptied too.
            text = "" if name in unread or use == "owner's" else getattr(row, name)
            setattr(row, name, text and (self._html(text, *around) if use == "html" else self.over(text)))
        if isinstance(row, Campaign):
            # The title may be the name that a private step gave the party or the hero.
            title = self._data(cast(Campaign, stored).title)
            row.title = title if title and title.lower() != SOMETHING else UNTITLED
            row.picture_by_key = {key: self.over(each) for key, each in cast(Campaign, stored).picture_by_key.items()}
        elif isinstance(row, Entry):
            self._complete(row)
        return row

    def _complete(self, entry: Entry) -> None:
        if entry.is_note:
            entry.note = self.over(entry.note)
            return
        # The stored caption and headings may be truncated in the middle of a name, so rebuild them.
        entry.fact = fact = self._data(entry.fact)
        entry.data, entry.caption = dump_fact(fact), fact.caption
        if entry.chapter or entry.scene:
            entry.retitle(entry.title)


class OpenVeil(Veil):
    """The veil for an export with private content: it hides nothing, and marks the secrets."""

    def _line(self, line: str, names: Names) -> str:
        if _closes_secret(line):
            return _as_one_secret(line)
        line = secrets.replaced(line, lambda secret: _as_one_secret(secret.markdown))
        line = prose.with_links_as_words(line)
        for found in reversed(names.find(line)):
            if not found.name.number and line.rfind(OPENS, 0, found.start) <= line.rfind(CLOSES, 0, found.start):
                line = f"{line[: found.start]}{OPENS}{line[found.start : found.end]}{CLOSES}{line[found.end :]}"
        return line

    def _html(self, rendered: str, lead: str = "", rest: str = "") -> str:
        """Mark the secrets. A book sets pictures apart from paragraphs, so secret ones follow in their own blocks."""
        pictures: list[str] = []

        def marked(secret: re.Match[str]) -> str:
            pictures.extend(_PICTURE.findall(secret["inner"]))
            inner = _PICTURE.sub("", secret["inner"])
            if secret["tag"] == "aside":
                return f'<aside data-secret="">{inner}</aside>' if prose.plain_text(inner) else ""
            return "<br>".join(f"{OPENS}{line.strip()}{CLOSES}" for line in inner.split("<br>") if line.strip())

        rendered = _PICTURE.sub(lambda picture: self._with_attributes(picture[0]), rendered)
        rendered = secret_html.SECRET.sub(marked, rendered)
        return rendered + "".join(f'<aside data-secret="">{each}</aside>' for each in pictures)

    def _prepared(self, thing: Any) -> Any:
        return thing


def marked_in_words(text: str) -> str:
    """Write each secret that `OpenVeil` has marked as “[private: …]”, for a format that is only read."""
    return text.replace(OPENS, "[private: ").replace(CLOSES, "]")


def _as_one_secret(text: str) -> str:
    """Mark a text as secret. The marks of another within it would close the file's own, so they are dropped."""
    return f"{OPENS}{' '.join(text.replace('%%', '').replace('||', '').split())}{CLOSES}"


def _closes_secret(line: str) -> bool:
    """Return whether this line closes a secret that began in a line before it, or in a field joined to it."""
    last = secrets.find(line)[-1:]
    is_stray = any(each.left_open and _STRAY_CLOSER.match(line, max(0, each.start - 1)) for each in last)
    return is_stray or line in ("%%", "||")


def _within_secrets(items: Sequence[Any]) -> set[int]:
    """Return the indexes of the items between one that opens a secret and one that closes it."""
    within, opened = set[int](), None
    for at, item in enumerate(items):
        for line in lines_in(item):
            if opened is not None and _closes_secret(line):
                within.update(range(opened + 1, at))
                opened = None
            elif secrets.closer(secrets.left_open(line)):
                opened = at
    return within


def _refuse_saving(*args: object, **kwargs: object) -> None:
    raise TypeError("A covered row must not be saved.")


@cache
def _text_columns(model: type[models.Model]) -> list[tuple[str, str]]:
    """Return (name, use) for each text column. A column not listed above is treated as a line of the player's."""
    found = []
    for column in model._meta.fields:
        known_as = {column.name, f"{model.__name__}.{column.name}"}
        if isinstance(column, models.CharField | models.TextField) and not known_as & _KEYS:
            found.append(
                (column.name, "owner's" if known_as & _OWNERS else "html" if column.name == "html" else "line")
            )
    return found


@cache
def _worded_fields(kind: Any) -> tuple[str, ...]:
    """The fields of a dataclass or a struct that can hold a player's words."""
    if not (is_dataclass(kind) or issubclass(kind, msgspec.Struct)):
        return ()
    hints = get_type_hints(kind)
    names = kind.__struct_fields__ if issubclass(kind, msgspec.Struct) else kind.__dataclass_fields__
    return tuple(name for name in names if get_origin(hints[name]) is not Literal)


def lines_in(thing: Any) -> Iterator[str]:
    """Every text in a fact or a state, or in a list of them."""
    if type(thing) is str:
        yield thing
    elif isinstance(thing, tuple | list):
        for each in thing:
            yield from lines_in(each)
    else:
        for name in _worded_fields(thing.__class__):
            yield from lines_in(getattr(thing, name))


class _Veiled(QuerySet[Any]):
    """A queryset that passes its rows through the veil, and refuses to return text in any other form."""

    veil: Veil

    def _covered(self, row: Any) -> Any:
        if isinstance(row, models.Model):
            return self.veil.over(row)
        values = row.values() if isinstance(row, dict) else row if isinstance(row, tuple) else [row]
        if any(isinstance(value, str | dict | list) for value in values):
            raise TypeError("Read text as a part of its row, so that it is covered.")
        return row

    def __iter__(self) -> Iterator[Any]:
        return map(self._covered, super().__iter__())

    def __getitem__(self, which: Any) -> Any:
        found = super().__getitem__(which)
        if isinstance(found, QuerySet):
            return found
        return [*map(self._covered, found)] if isinstance(found, list) else self._covered(found)

    def iterator(self, chunk_size: int | None = None) -> Iterator[Any]:
        return map(self._covered, super().iterator(chunk_size))

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._covered(super().get(*args, **kwargs))
