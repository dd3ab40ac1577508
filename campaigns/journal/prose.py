"""Markdown to HTML that can do nothing but be read."""

import html
import re

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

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


def _lower_headings(state: StateCore) -> None:
    # The page's own title and chapters come first in the outline.
    for token in state.tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 100})
_markdown.enable(["strikethrough", "table"]).disable("image")
_markdown.core.ruler.push("lower_headings", _lower_headings)

_cleaner = nh3.Cleaner(
    tags={*_BLOCKS, *_HEADINGS.values(), "a", "code", "em", "s", "strong"},
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def to_html(markdown: str) -> str:
    return _cleaner.clean(_markdown.render(markdown))


def last_sentence(rendered: str) -> str:
    text = html.unescape(nh3.clean(rendered, tags=set()))
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    return sentences[-1] if sentences else ""
