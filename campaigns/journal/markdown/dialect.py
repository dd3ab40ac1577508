"""Our departures from CommonMark: * in dice sums, Chinese and Japanese bold, footnotes, tasks and callouts."""

import html
import re
from collections.abc import Sequence
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, lheading
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Scanned
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

TASK_BOXES = {" ": "☐", "x": "☑"}
FOOTNOTE = r"\[\^([^\s\[\]\x01]{1,40})\]"
CALLOUT = re.compile(r"\[!([\w-]{1,40})(?:\|[^\[\]\n\x01]*+)?\][+-]?+[ \t]*+(.*)\n?")

_TIMES = re.compile(r"(?<=[0-9%])\*(?=[0-9A-Za-z(])|(?<=[A-Za-z)])\*(?=[0-9])")
_FOOTNOTE = re.compile(FOOTNOTE)
_ASIDE = re.compile(r"\^\[[^\[\]]++\](?!\()")
_SPACED_LABEL = re.compile(r"\[\^[^\[\]\n]{1,40}+\]")
_UNDERLINED = re.compile(r"(?m).{1,100}+(?<![.!?…\"”。])\n[\s>]*+(?:---|===)")
_TILDES = re.compile(r"(?m)~{3,}+[ \t]*+$")
_TASK = re.compile(r"\[([ xX])\][ \t]")


class ProseState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:  # noqa: N802, N803
        """Allow emphasis next to East Asian text, which lacks the space after punctuation that CommonMark needs."""
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        before, after = self.src[start - 1] if start else " ", self.src[end] if end < self.posMax else " "
        if canSplitWord and any(east_asian_width(each) in "WFH" for each in (before, after)):
            return Scanned(not after.isspace(), not before.isspace(), scanned.length)
        # Also let the bold close in **Note:**this, which lacks that space too.
        return scanned._replace(can_close=True) if canSplitWord and scanned.length == 2 and before == ":" else scanned


def _times(state: StateInline, silent: bool) -> bool:
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _footnote_mark(state: StateInline, silent: bool) -> bool:
    if not (found := _FOOTNOTE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("sup_open", "sup", 1)
        state.push("text", "", 0).content = found[1]
        state.push("sup_close", "sup", -1)
    state.pos = found.end()
    return True


def _aside(state: StateInline, silent: bool) -> bool:
    """Render an inline footnote, ^[like this], in parentheses where it stands."""
    if not (found := _ASIDE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        end = state.posMax
        state.push("small_open", "small", 1)
        state.pending, state.pos, state.posMax = " (", state.pos + 2, found.end() - 1
        state.md.inline.tokenize(state)
        state.pending, state.posMax = ")", end
        state.push("small_close", "small", -1)
    state.pos = found.end()
    return True


def _footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_labelled = _FOOTNOTE.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(is_labelled) and footnote_def(state, start, end, silent)


def _join_labels(state: StateCore) -> None:
    """Replace spaces in footnote labels with hyphens, or the footnote would be parsed as a link definition."""
    source = state.src
    defined = {found[0] for found in _SPACED_LABEL.finditer(source) if source[found.end() : found.end() + 1] == ":"}
    state.src = _SPACED_LABEL.sub(lambda found: found[0].replace(" ", "-") if found[0] in defined else found[0], source)


def _underlined(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse an underlined heading, unless the line is a sentence: dashes under that are a break in the story."""
    return bool(_UNDERLINED.match(state.src, state.bMarks[start])) and lheading(state, start, end, silent)


def _tildes(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a line of only tildes as a break in the story, not as a code fence."""
    if not _TILDES.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    if not silent:
        state.line = start + 1
        state.push("hr", "hr", 0)
    return True


def _opened_footnote(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    return f'<div data-footnote="{html.escape(tokens[at].meta["label"])}">'


def _mark_blocks(state: StateCore) -> None:
    """Mark list items as tasks, and block quotes as callouts, going by how their text begins."""
    given = list(state.tokens)
    state.tokens.clear()
    for at, token in enumerate(given):
        state.tokens.extend([token])
        if len(given) < at + 3 or given[at + 1].type != "paragraph_open":
            continue
        words = given[at + 2]
        if token.type == "list_item_open" and (found := _TASK.match(words.content)):
            token.attrs["data-task"] = ""
            words.content = f"{TASK_BOXES[found[1].lower()]} {words.content[found.end() :]}"
        elif token.type == "blockquote_open" and (found := CALLOUT.match(words.content)):
            token.attrs["data-callout"] = found[1].lower()
            words.content = words.content[found.end() :]
            given[at + 1].hidden = given[at + 3].hidden = not words.content
            title = Token("inline", "", 0, content=found[2] or found[1].capitalize(), children=[])
            state.tokens.extend([Token("paragraph_open", "p", 1), title, Token("paragraph_close", "p", -1, block=True)])


def use_dialect(markdown: MarkdownIt) -> None:
    # Treat indented text as a paragraph, not as code.
    markdown.disable("code")
    markdown.block.ruler.before("reference", "footnote", _footnote, {"alt": ["paragraph", "reference"]})
    markdown.block.ruler.at("lheading", _underlined)
    markdown.block.ruler.before("fence", "tildes", _tildes, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    markdown.core.ruler.before("block", "join_labels", _join_labels)
    markdown.core.ruler.after("block", "mark_blocks", _mark_blocks)
    markdown.inline.ruler.before("emphasis", "times", _times)
    markdown.inline.ruler.before("link", "footnote_mark", _footnote_mark)
    markdown.inline.ruler.before("link", "aside", _aside)
    markdown.add_render_rule("footnote_reference_open", _opened_footnote)
    markdown.add_render_rule("footnote_reference_close", lambda *_: "</div>\n")
