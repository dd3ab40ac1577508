"""A typeset book. A player's text reaches typst as data, never as markup."""

import logging
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from django.conf import settings
from django.utils.text import Truncator

from campaigns.journal.models import Picture
from campaigns.journal.privacy.veil import marked_in_words
from campaigns.publishing.books import fonts, press
from campaigns.publishing.books.dice import drawings
from campaigns.publishing.books.manuscript import CannotPrint, Chapter, Manuscript, Printed
from campaigns.publishing.books.nodes import Node
from campaigns.publishing.books.placing import LINE, placed
from oracle.child_process import Crashed, TooSlow, run_in_child
from oracle.unicode import normalized

MAX_SECONDS = 300
# Volumes are cut to stay well below this. It leaves room for what typst takes between two looks.
MAX_MB = 470
# Of all its pictures together, each of which typst unpacks.
PICTURE_PIXELS = 36_000_000
# What an A5 page has room for: letters in a running head, and a table's columns.
RUNNING_HEAD, MAX_COLUMNS = 70, 5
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


def for_press(manuscript: Manuscript, folder: Path | None = None) -> bytes:
    """Describe the book as JSON. Its pictures, if it has any, are written into the folder."""
    chapters = [_chapter(number, each, manuscript.pictures) for number, each in enumerate(manuscript.chapters)]
    book = {
        "title": _text(manuscript.title),
        "head": _running_head(manuscript.title),
        "volume": manuscript.label,
        "blurb": _text(manuscript.blurb),
        "game": manuscript.game.genre or manuscript.game.title,
        "byline": _text(manuscript.byline),
        "dedication": _text(manuscript.dedication),
        "cover": manuscript.cover and _plain(manuscript.cover),
        "size": manuscript.look.page_size,
        "chapters": chapters,
        "pictures": {key: [each.file_name, each.width, each.height] for key, each in manuscript.pictures.items()},
        "dice": drawings(),
        **fonts.families(),
    }
    parts = ("setup.typ", f"designs/{manuscript.look.design}.typ", "book.typ")
    source = "".join((Path(__file__).parent / name).read_text("utf-8") for name in parts)
    try:
        folders = [str(fonts.unpacked()), str(settings.FONTS_FOLDER)]
    except OSError as error:
        logger.error("The PDF's typefaces cannot be unpacked: %s", error)
        raise CannotPrint(
            f"The server cannot store the PDF’s typefaces: {error.strerror}. The EPUB holds the same book."
        ) from error
    for picture, content in manuscript.picture_files(PICTURE_PIXELS):
        assert folder
        (folder / picture.file_name).write_bytes(content)
    return msgspec.json.encode({"source": source, "book": book, "fonts": folders, "root": str(folder or folders[0])})


@contextmanager
def _picture_folder() -> Iterator[Path]:
    """Typst reads pictures only from files that have names, so what a killed worker has left is deleted here."""
    parent = settings.DATA_FOLDER / "cache" / "pictures"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        for left in parent.iterdir():
            with suppress(FileNotFoundError):
                if time.time() - left.stat().st_mtime > 2 * MAX_SECONDS:
                    shutil.rmtree(left)
        with TemporaryDirectory(dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        logger.error("The PDF's pictures cannot be stored: %s", error)
        raise CannotPrint(f"The server cannot store the PDF’s pictures: {error.strerror}.") from error


def write_pdf(manuscript: Manuscript) -> Printed:
    with _picture_folder() if manuscript.campaign.picture_bytes else nullcontext() as folder:
        typeset = partial(press.typeset, for_press(manuscript, folder))
        report = partial(manuscript.work.report, "Setting the pages")
        try:
            return Printed(*run_in_child(typeset, seconds=MAX_SECONDS, megabytes=MAX_MB, meanwhile=report))
        except TooSlow as error:
            raise CannotPrint("The PDF took too long to set. The EPUB holds the same book.") from error
        except Crashed as error:
            logger.error("typst ended with %s", error)
            raise CannotPrint(
                "The PDF could not be set, perhaps for lack of memory. The EPUB holds the same book."
            ) from error


def _text(text: str) -> str:
    text = normalized("NFC", marked_in_words(text))
    if len(text) < LONG_WORD:
        return text
    return _LONG_WORD.sub(lambda word: _STRETCH.sub("\\g<0>\u200b", word[0]), text)


def _running_head(title: str) -> str:
    return Truncator(marked_in_words(title)).chars(RUNNING_HEAD)


def _chapter(number: int, chapter: Chapter, pictures: dict[str, Picture]) -> list[Any]:
    """Its title, its running head, the label that the contents point to, its blocks, and how its title begins."""
    blocks = list(placed(chapter, pictures))
    plain = [_plain(block) for block in blocks]
    for at, block in enumerate(plain):
        if block[0] == "scene":
            block[1] = f"scene-{number}-{at}"
            block.append(blocks[at].value)
    for at, (this, following) in enumerate(pairwise(blocks)):
        # A row of them that all kept to the next would fit no page.
        if _leads_in(this) and not (_leads_in(following) or following.kind in ("scene", "h")):
            plain[at] = ["sticky", "", [plain[at]]]
    return [_text(chapter.title), _running_head(chapter.title), f"chapter-{number}", plain, chapter.label]


def _leads_in(block: Node) -> bool:
    return block.kind == "plate" or (block.kind == "p" and block.value in ("shoulder", "place", "help"))


def _plain(node: Node | str) -> Any:
    if isinstance(node, str):
        return _text(node)
    match node.kind:
        case "picture" | "portrait":
            return [node.kind, node.value, [_text(node.text), marked_in_words(node.alt)]]
        case "box":
            is_long = len(node.children) > SHORT_BOX or _length(node) > SHORT_BOX * LINE
            return ["box", "long" if is_long else "", [_runs(line) for line in node.nodes]]
        case "table" if len(node.nodes[0].children) > MAX_COLUMNS:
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
    return inside + (4 if node.kind.endswith("die") else 0)


def _narrower(table: Node) -> Iterator[Node]:
    for start in range(0, len(table.nodes[0].children), MAX_COLUMNS):
        yield Node("table", [Node("row", row.children[start : start + MAX_COLUMNS]) for row in table.nodes])
