"""A typeset book. A player's text reaches typst as data, never as markup."""

import logging
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.utils.text import Truncator

from campaigns.publishing.books import fonts
from campaigns.publishing.books.dice import drawings
from campaigns.publishing.books.manuscript import CannotPrint, Chapter, Manuscript, Printed
from campaigns.publishing.books.nodes import Node

MOST_SECONDS = 300
PRESS = [sys.executable, "-P", str(Path(__file__).with_name("press.py"))]
# What an A5 page has room for: letters in a line and in a running head, and a table's columns.
LINE, RUNNING_HEAD, MOST_COLUMNS = 80, 70, 5
# A box of no more lines is never parted by a page's end.
SHORT_BOX = 8
# Typst lets a longer word run off the page.
LONG_WORD = 40
_LONG_WORD = re.compile(rf"(?<!\S)\S{{{LONG_WORD},}}")
_STRETCH = re.compile(r"[!-~À-ɏͰ-ԯ]{12}(?=[!-~À-ɏͰ-ԯ])")
_DIRECTED = ("p", "h", "list", "quote", "table")
_BOX_STYLES = {"help": "help", "credit": "small", "question": "em", "reading": "reading"}
_RIGHT_TO_LEFT = re.compile(r"[\W\d]*+[\u0590-\u08ff]")

logger = logging.getLogger(__name__)


def job(manuscript: Manuscript) -> bytes:
    book = {
        "title": _text(manuscript.title),
        "head": _running_head(manuscript.title),
        "volume": manuscript.volume,
        "blurb": _text(manuscript.blurb),
        "game": manuscript.game.title,
        "chapters": [_chapter(number, each) for number, each in enumerate(manuscript.chapters)],
        "dice": drawings(),
        **fonts.families(),
    }
    source = Path(__file__).with_name("book.typ").read_text("utf-8")
    folders = [str(fonts.unpacked()), str(settings.FONTS_FOLDER)]
    return msgspec.json.encode({"source": source, "book": book, "fonts": folders})


def write_pdf(manuscript: Manuscript) -> Printed:
    """In a process of its own, which gives its memory back and cannot take the server down."""
    try:
        done = subprocess.run(PRESS, input=job(manuscript), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise CannotPrint("The PDF took too long to set. The EPUB holds the same book.") from None
    if done.returncode:
        logger.error("typst ended with %s: %s", done.returncode, done.stderr.decode(errors="replace")[-500:])
        raise CannotPrint("The PDF could not be set, perhaps for lack of memory. The EPUB holds the same book.")
    remark, _, content = done.stdout.partition(b"\n")
    return Printed(content, remark.decode())


def _text(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFC", text)
    if len(text) < LONG_WORD:
        return text
    return _LONG_WORD.sub(lambda word: _STRETCH.sub("\\g<0>\u200b", word[0]), text)


def _running_head(title: str) -> str:
    return Truncator(title).chars(RUNNING_HEAD)


def _chapter(number: int, chapter: Chapter) -> list[Any]:
    """Its title, its running head, the label that the contents point to, and its blocks."""
    plain = [_plain(block) for block in chapter.blocks]
    for at, block in enumerate(plain):
        if block[0] == "scene":
            block[1] = f"scene-{number}-{at}"
    for at, (this, following) in enumerate(pairwise(chapter.blocks)):
        # A row of them that all kept to the next would fit no page.
        if _leads_in(this) and not (_leads_in(following) or following.kind in ("scene", "h")):
            plain[at] = ["sticky", "", [plain[at]]]
    return [_text(chapter.title), _running_head(chapter.title), f"chapter-{number}", plain]


def _leads_in(block: Node) -> bool:
    return block.kind == "plate" or (block.kind == "p" and block.value in ("shoulder", "place", "help"))


def _plain(node: Node | str) -> Any:
    if isinstance(node, str):
        return _text(node)
    match node.kind:
        case "box":
            is_long = len(node.children) > SHORT_BOX or _length(node) > SHORT_BOX * LINE
            return ["box", "long" * is_long, [_runs(line) for line in node.nodes]]
        case "table" if len(node.nodes[0].children) > MOST_COLUMNS:
            return ["", "", [_plain(part) for part in _narrower(node)]]
    plain = [node.kind, node.value, [_plain(child) for child in node.children]]
    return ["rtl", "", [plain]] if node.kind in _DIRECTED and _RIGHT_TO_LEFT.match(node.text) else plain


def _runs(node: Node, style: str = "") -> list[list[str]]:
    """A line of mechanics as (style, text) or (kind of die, shape, figure). Typst sets these far faster than a tree."""
    style = node.kind if node.kind in ("strong", "small", "em") else _BOX_STYLES.get(node.value, style)
    if node.kind.endswith("die"):
        return [[node.kind, node.value, node.text]]
    return [
        run
        for child in node.children
        for run in ([[style, _text(child)]] if isinstance(child, str) else _runs(child, style))
    ]


def _length(node: Node) -> int:
    """In letters, of which a die is as wide as four."""
    inside = sum(len(child) if isinstance(child, str) else _length(child) for child in node.children)
    return inside + 4 * node.kind.endswith("die")


def _narrower(table: Node) -> Iterator[Node]:
    for start in range(0, len(table.nodes[0].children), MOST_COLUMNS):
        yield Node("table", [Node("row", row.children[start : start + MOST_COLUMNS]) for row in table.nodes])
