"""markdown-it, with its work and output limited in proportion to the input, and adapted never to drop text."""

import html
import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, image
from markdown_it.token import Token
from markdown_it.utils import EnvType

from campaigns.journal.markdown.dialect import ProseState, use_dialect

HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6", "h6": "h6"}
# Stay under markdown-it's own nesting limit, past which it drops all the text. A list takes two levels.
DEEPEST = 96
# A step is one token made or one position tried. Prose takes about 0.1 per character, and a dense table 2.
STEPS_PER_CHARACTER, SPARE_STEPS, MAX_STEPS = 4, 2_000, 120_000
GROWTH, SPARE_OUTPUT = 10, 10_000

_CROWDED = "has too many table cells, list items or other marks"
KEY_LENGTH = 12
KEY = rf"[0-9a-f]{{{KEY_LENGTH}}}"
# Only picture:KEY is rendered as an image. Any other image stays a link with a "!" before it.
_PICTURE = re.compile(rf"!\[(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+\]\(\s*picture:{KEY}[\s)]")
_LANGUAGE = re.compile(r"[a-z0-9+#-]*")


class TooIntricate(Exception):
    """Its message says what there is too much of."""


class _Tokens(list[Token]):
    """A token list that spends a step per token, since a table pads its short rows without trying any rule."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise TooIntricate(_CROWDED)

    def append(self, token: Token) -> None:
        self.spend()
        super().append(token)


def _count_block(state: StateBlock, *_: Any) -> bool:
    state.env["tokens"].spend()
    if state.level > DEEPEST:
        raise TooIntricate("nests its lists or quotations too deeply")
    return False


def _count_inline(state: StateInline, *_: Any) -> bool:
    state.env["tokens"].spend()
    return False


class _Inline(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = ProseState(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return state.tokens

    def skipToken(self, state: StateInline) -> None:  # noqa: N802
        # Each open bracket scans for its end, mostly over cached positions that try no rule, so count those here.
        _count_inline(state)
        super().skipToken(state)


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a table, merging a row's surplus cells into its last one, where markdown-it would drop them."""
    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    row: list[Token] = []
    for token in state.tokens[first:]:
        if token.type == "inline":
            row.append(token)
        elif token.type == "tr_close" and row[-1].map:
            cells = escapedSplit(getLine(state, row[-1].map[0]).strip().removeprefix("|"))
            row[-1].content = " | ".join([row[-1].content, *filter(None, map(str.strip, cells[len(row) :]))])
            row = []
    return True


def _own_picture(state: StateInline, silent: bool) -> bool:
    return bool(_PICTURE.match(state.src, state.pos, state.posMax)) and image(state, silent)


def _picture(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    """Render an image without `src`, so that stored HTML can fetch nothing."""
    token = tokens[at]
    alt = "".join(" " if each.type.endswith("break") else each.content for each in token.children or ())
    key, alt, caption = map(
        html.escape, (str(token.attrs["src"])[-KEY_LENGTH:], alt, str(token.attrs.get("title", "")))
    )
    return f'<img data-picture="{key}" alt="{alt}" title="{caption}">'


def _finish(state: StateCore) -> None:
    links = [each for token in state.tokens for each in token.children or () if each.type == "link_open"]
    if sum(len(str(value)) for link in links for value in link.attrs.values()) > state.env["most"]:
        raise TooIntricate("repeats a link’s address too often")
    state.env["used"] = {link.meta.get("label") for link in links}
    state.env["lines"] = state.src.split("\n")
    for token in state.tokens:
        # Demote headings, since the page's own title and chapters come first in the outline.
        token.tag = HEADINGS.get(token.tag, token.tag)
        if token.type == "fence" and not _LANGUAGE.fullmatch(token.info.strip()):
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""


def _definition(_: object, tokens: Sequence[Token], at: int, __: object, env: dict[str, Any]) -> str:
    """Render an unused link definition as text: a line such as `[Kira]: Run!` was meant to be read."""
    token = tokens[at]
    if token.meta["id"] in env["used"]:
        env["used"].remove(token.meta["id"])
        return ""
    text = "\n".join(env["lines"][slice(*token.map or (0, 0))])
    return as_typed(text[text.index("[") :])


_OPTIONS = {"html": False, "breaks": True, "maxNesting": 100, "inline_definitions": True, "store_labels": True}
_markdown = MarkdownIt()
_markdown.inline = _Inline()
_markdown.configure("commonmark", _OPTIONS).enable(["strikethrough", "table"]).use(use_dialect)
_markdown.inline.ruler.at("image", _own_picture)
_markdown.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
_markdown.block.ruler.before("table", "count", _count_block, {"alt": ["paragraph", "reference", "blockquote", "list"]})
_markdown.inline.ruler.before("text", "count", _count_inline)
_markdown.core.ruler.push("finish", _finish)
_markdown.add_render_rule("definition", _definition)
_markdown.add_render_rule("image", _picture)


def formatted(source: str) -> str:
    """Render Markdown as HTML. Raise `TooIntricate` if it exceeds the limits above."""
    tokens = _Tokens(min(STEPS_PER_CHARACTER * len(source) + SPARE_STEPS, MAX_STEPS))
    env: dict[str, Any] = {"tokens": tokens, "most": GROWTH * len(source) + SPARE_OUTPUT}
    _markdown.core.process(StateCore(source, _markdown, env, _begun(tokens)))
    rendered: str = _markdown.renderer.render(tokens, _markdown.options, env)
    if len(rendered) > env["most"]:
        raise TooIntricate(_CROWDED)
    return rendered


def _begun(tokens: _Tokens) -> _Tokens:
    # markdown-it would replace an empty list with one of its own, so start with a dummy token.
    tokens.append(Token("text", "", 0))
    return tokens


def as_typed(source: str) -> str:
    paragraphs = filter(None, map(str.strip, re.split(r"\n\s*\n", html.escape(source, quote=False))))
    return "".join("<p>" + each.replace("\n", "<br>\n") + "</p>\n" for each in paragraphs)
