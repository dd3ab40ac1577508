"""A typeset book. A player's text reaches typst as data, never as markup."""

import logging
import re
import subprocess
import sys
import unicodedata
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings

from campaigns.publishing.books import fonts
from campaigns.publishing.books.dice import drawings
from campaigns.publishing.books.manuscript import CannotPrint, Manuscript, Printed
from campaigns.publishing.books.nodes import Node

MOST_SECONDS = 300
# Typst lets a longer word run off the page.
_LONG_WORD = re.compile(r"\S{40,}")
_RIGHT_TO_LEFT = re.compile(r"[\W\d]*+[\u0590-\u08ff]")

logger = logging.getLogger(__name__)


def write_pdf(manuscript: Manuscript) -> Printed:
    book = {
        "title": _text(manuscript.title),
        "volume": manuscript.volume,
        "blurb": _text(manuscript.blurb),
        "game": manuscript.game.title,
        "chapters": [[_text(each.title), [_plain(block) for block in each.blocks]] for each in manuscript.chapters],
        "dice": drawings(),
        **fonts.families(),
    }
    return typeset(Path(__file__).with_name("book.typ").read_text("utf-8"), book)


def typeset(source: str, book: dict[str, Any]) -> Printed:
    """In a process of its own, which gives its memory back and cannot take the server down."""
    job = {"source": source, "book": book, "fonts": [str(fonts.unpacked()), str(settings.FONTS_FOLDER)]}
    command = [sys.executable, "-P", str(Path(__file__).with_name("press.py"))]
    try:
        done = subprocess.run(command, input=msgspec.json.encode(job), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise CannotPrint("The PDF took too long to set. The EPUB holds the same book.") from None
    if done.returncode:
        logger.error("typst ended with %s: %s", done.returncode, done.stderr.decode(errors="replace")[-500:])
        raise CannotPrint("The PDF could not be set, perhaps for lack of memory. The EPUB holds the same book.")
    remark, _, content = done.stdout.partition(b"\n")
    return Printed(content, remark.decode())


def _text(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFC", text)
    return _LONG_WORD.sub(lambda word: re.sub(r"[!-~À-ɏͰ-ԯ]{12}(?=[!-~À-ɏͰ-ԯ])", "\\g<0>\u200b", word[0]), text)


def _plain(node: Node | str) -> Any:
    if isinstance(node, str):
        return _text(node)
    plain = [node.kind, node.value, [_plain(child) for child in node.children]]
    return ["rtl", "", [plain]] if node.kind in ("p", "h") and _RIGHT_TO_LEFT.match(node.text) else plain
