"""Markdown to HTML that can do nothing but be read."""

import html
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from campaigns.journal.folding import fold

_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6", "h6": "h6"}
_BLOCKS = {
    "p",
    "br",
    "hr",
    "blockquote",
    "pre",
    "ul",
    "ol",
    "li",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
}
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][\"”’'])\s+|(?<=[。！？])|\n")


_MENTION = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{1,200}))?\]\]")
# How a mention stands in stored HTML.
_MARKER = re.compile(r'<span data-mention="([\w%.~-]+)">([^<]*)</span>')
# Scripts without spaces count a word for each character.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}][^\s{_UNSPACED}]*")
_STOPS, _CLOSERS = ".!?…。！？؟।", "\"”’')»」』"
_NO_GAP = re.compile(rf"[,.;:!?、。{_UNSPACED}]")


def _mention(state: StateInline, silent: bool) -> bool:
    """[[Name]], or [[Name|other words]]."""
    found = _MENTION.match(state.src, state.pos, state.posMax)
    if not found or not fold(found[1]):
        return False
    if not silent:
        name = found[1].strip()
        shown = html.escape((found[2] or "").strip() or name)
        state.push("html_inline", "", 0).content = f'<span data-mention="{quote(name, safe="")}">{shown}</span>'
    state.pos = found.end()
    return True


def _lower_headings(state: StateCore) -> None:
    # The page's own title and chapters come first in the outline.
    for token in state.tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 100})
_markdown.enable(["strikethrough", "table"]).disable("image")
_markdown.inline.ruler.before("link", "mention", _mention)
_markdown.core.ruler.push("lower_headings", _lower_headings)

_cleaner = nh3.Cleaner(
    tags={*_BLOCKS, *_HEADINGS.values(), "a", "code", "em", "s", "span", "strong"},
    attributes={"a": {"href", "title"}, "ol": {"start"}, "span": {"data-mention"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_stripper = nh3.Cleaner(tags=set())


def to_html(markdown: str) -> str:
    return _cleaner.clean(_markdown.render(markdown))


def plain_text(rendered: str) -> str:
    return html.unescape(_stripper.clean(rendered)).strip()


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def count_words(text: str) -> int:
    return len(words(text))


def names(rendered: str) -> list[str]:
    return [unquote(name) for name, _ in _MARKER.findall(rendered)]


def mentioned(rendered: str) -> set[str]:
    """The folded names that it mentions."""
    return set(map(fold, names(rendered)))


def with_links(rendered: str, address: str) -> str:
    """For the owner."""
    return _MARKER.sub(lambda found: f'<a class="mention" href="{address}?name={found[1]}">{found[2]}</a>', rendered)


def without_links(rendered: str, hidden: Callable[[str], bool] = lambda name: True) -> str:
    """For a reader, who must not find the name behind [[Name|other words]] in the page's source."""
    return _MARKER.sub(lambda found: found[2] if hidden(unquote(found[1])) else found[0], rendered)


def last_sentence(rendered: str) -> str:
    text = plain_text(rendered)
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    return sentences[-1] if sentences else ""


def breaks_off(rendered: str) -> bool:
    """Whether it ends in the middle of a sentence."""
    return rendered.rstrip().endswith("</p>") and not plain_text(rendered).rstrip(_CLOSERS).endswith(tuple(_STOPS))


def joined(first: str, second: str) -> str | None:
    """With the paragraph that the first breaks off in finished by the second, if they fit so."""
    if not (breaks_off(first) and second.startswith("<p>")):
        return None
    gap = "" if _NO_GAP.match(plain_text(second)) else " "
    return first.rstrip().removesuffix("</p>") + gap + second.removeprefix("<p>")
