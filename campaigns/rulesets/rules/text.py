"""A package's Markdown: its tokens, its bare words, and what it links."""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

SCHEME = "datasworn:"
EMBED = re.compile(r"\{\{(table|table_columns|text)>([\w.:/-]++)\}\}")
# Short rows are padded, so a table's cells can outnumber its characters. Past this it is shown as typed.
MAX_CELLS = 50_000

_MARKED = re.compile(r"[*_\[`<&\\|\n{#>~]|^[-+]|^[0-9]+[.)]")
_OFF = ["image", "reference", "autolink", "code"]
_plain = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable(_OFF)
_with_tables = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"]).disable(_OFF)


def is_plain(markdown: str) -> bool:
    return not _MARKED.search(markdown)


def tokens(markdown: str) -> list[Token]:
    """The caller must not change them."""
    return _parse(markdown) if len(markdown) > 3_000 or markdown.count("|") > 100 else _parse_cached(markdown)


def _parse(markdown: str) -> list[Token]:
    is_crowded = markdown.count("|") * markdown.count("\n") > MAX_CELLS
    return (_plain if is_crowded else _with_tables).parse(markdown)


_parse_cached = lru_cache(500)(_parse)


def linked(token: Token) -> str:
    """The id that a link's opening token leads to, if it is one."""
    address = str(token.attrs.get("href", ""))
    return address.removeprefix(SCHEME) if address.startswith(SCHEME) else ""


def plain(markdown: str) -> str:
    """Its words on one line, without marks and embedded tables."""
    if is_plain(markdown):
        return markdown
    return " ".join(EMBED.sub("", "".join(_words(tokens(markdown)))).split())


def _words(found: list[Token]) -> Iterator[str]:
    for token in found:
        if token.children:
            yield from _words(token.children)
        else:
            yield token.content
        if token.block or token.type.endswith("break"):
            yield " "


def links(markdown: str) -> list[str]:
    if SCHEME not in markdown:
        return []
    found = (linked(each) for token in tokens(markdown) for each in token.children or ())
    return list(dict.fromkeys(filter(None, found)))
