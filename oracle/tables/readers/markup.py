"""The words of a cell, without its Markdown or HTML."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from oracle.tables.readers.draft import reference

_BREAKS = "br|p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|hr|blockquote|section|dl|dt|dd|pre"
_STYLES = "a|b|i|u|s|em|strong|span|small|sub|sup|code|font|mark|img|del|ins"
_TAG = re.compile(rf"(?i)</?(?:({_BREAKS})|{_STYLES})(?:[\s/][^<>]*+)?>|<!--[^<>]*+>")
_OBSIDIAN = r"!\[\[[^\[\]]++\]\]|\[\^\w++\]|\[\[[^\[\]|]++\|([^\[\]]++)\]\]|(\[\[[^\[\]]++\]\])|==(\w[^=]*+)=="
_LINK = r"!?\[[^\[\]]*+\]\([^()]*+(?:\([^()]*+\)[^()]*+)?\)"
# The parser is slow, so it stops only where a mark can begin. The star of 2d6*10 is none.
_PLAIN = re.compile(rf"(?:[^\\`*_<&\[\]!=]++|(?<=\w)\*(?=\w)|\](?!\()|(?!{_OBSIDIAN}|{_LINK})[\[!=])++")
# It copies the rest of its text at each tag, so a long text goes to it in pieces.
_PIECE = re.compile(r".{1,2000}(?:\s|$)|.{1,2000}", re.DOTALL)


def _text(state: StateInline, silent: bool) -> bool:
    plain = _PLAIN.match(state.src, state.pos, state.posMax)
    if found := plain or re.compile(_OBSIDIAN).match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0] if plain else found[1] or found[2] or found[3] or ""
        state.pos = found.end()
    return bool(found)


_parser = MarkdownIt("zero", {"html": True})
_parser.enable(["escape", "backticks", "emphasis", "link", "image", "entity", "html_inline"])
_parser.inline.ruler.at("text", _text)


def from_html(text: str) -> str:
    """Anything in angle brackets that is no tag for text, such as <name>, is kept as written."""
    return html.unescape(_TAG.sub(lambda tag: " " if tag[1] else "", text))


def from_markdown(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else "".join(map(_piece, _PIECE.findall(text)))


@lru_cache(256)
def _piece(markdown: str) -> str:
    return "".join(_words(_parser.parseInline(markdown)))


def _words(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "code_inline" and token.content.startswith("dice:"):
            # Obsidian's Dice Roller: dice, or [[Note#^id]] for a table.
            note, _, key = token.content[5:].partition("]]")[0].split("|")[0].strip(" [").partition("^")
            yield reference(key, f"[[{note.rstrip('#') or key}]]")
        else:
            yield from _words(token.children) if token.children else ()
            yield from_html(token.content) if token.type == "html_inline" else ("" if token.children else token.content)
