"""EPUB 3."""

import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC
from html import escape
from typing import IO, Any
from urllib.parse import quote, urlsplit
from uuid import NAMESPACE_URL, uuid5

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.journal.models import Picture
from campaigns.journal.privacy.veil import marked_in_words
from campaigns.publishing.books.dice import drawings, face
from campaigns.publishing.books.manuscript import Chapter, Manuscript, Printed
from campaigns.publishing.books.nodes import Node

# E-readers slow down on a long file.
BLOCKS_PER_FILE = 300
# Of all its pictures together, and of one. E-readers refuse a much larger one.
PICTURE_PIXELS, ONE_PICTURE = 500_000_000, 4_000_000
_TAGS = {
    "quote": "blockquote",
    "item": "li",
    "table": "table",
    "row": "tr",
    "cell": "td",
    "code": "pre",
    "em": "em",
    "strong": "strong",
    "small": "small",
    "mono": "code",
    "strike": "s",
    "sup": "sup",
}


@dataclass(frozen=True)
class Leaf:
    """One file of the book."""

    name: str
    chapter: str
    opens: bool
    body: SafeString
    scenes: list[tuple[str, str]]


def write_epub(manuscript: Manuscript) -> Printed:
    chapters, pictures = manuscript.chapters, manuscript.pictures
    leaves = [leaf for at, chapter in enumerate(chapters, 1) for leaf in _leaves(at, chapter, pictures)]
    cover = manuscript.cover and pictures[manuscript.cover.value]
    contents: list[tuple[Leaf, list[tuple[str, str]]]] = []
    for leaf in leaves:
        if leaf.opens:
            contents.append((leaf, []))
        contents[-1][1].extend(leaf.scenes)
    dice = {name: svg for name, svg in drawings().items() if any(f"die-{name}.svg" in leaf.body for leaf in leaves)}
    context = {
        "manuscript": manuscript,
        "cover": cover,
        "leaves": leaves,
        "contents": contents,
        "dice": dice,
        "identifier": uuid5(
            NAMESPACE_URL, f"epub/{manuscript.campaign.code}{'/private' if manuscript.extent.with_private else ''}"
        ).urn,
        "modified": f"{manuscript.campaign.played_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
    }
    packed = manuscript.work.scratch_file()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        book.writestr("META-INF/container.xml", render_to_string("publishing/epub/container.xml"))
        for name in ("package.opf", "title.xhtml", "contents.xhtml", "book.css", *(["cover.xhtml"] if cover else [])):
            book.writestr(f"book/{name}", _drawn(name, context))
        for leaf in leaves:
            book.writestr(f"book/{leaf.name}.xhtml", _drawn("leaf.xhtml", {"leaf": leaf}))
        for name, svg in dice.items():
            book.writestr(f"book/die-{name}.svg", svg)
        for picture, content in manuscript.picture_files(PICTURE_PIXELS, ONE_PICTURE):
            book.writestr(f"book/{picture.file_name}", content, zipfile.ZIP_STORED)
    return Printed(packed if manuscript.pictures else _whole(packed))


def _drawn(name: str, context: dict[str, Any]) -> str:
    return marked_in_words(render_to_string(f"publishing/epub/{name}", context))


def _whole(file: IO[bytes]) -> bytes:
    with file:
        file.seek(0)
        return file.read()


def _leaves(number: int, chapter: Chapter, pictures: dict[str, Picture]) -> Iterator[Leaf]:
    for start in range(0, len(chapter.blocks) or 1, BLOCKS_PER_FILE):
        name, parts, scenes = f"chapter-{number}-{start // BLOCKS_PER_FILE + 1}", [], []
        for at, block in enumerate(chapter.blocks[start : start + BLOCKS_PER_FILE]):
            if block.kind == "scene":
                scenes.append((f"{name}.xhtml#scene-{at}", block.text))
                parts.append(f'<h2 id="scene-{at}" class="scene" dir="auto">{escape(block.text)}</h2>')
            else:
                parts.append(_xhtml([block], pictures))
        yield Leaf(name, chapter.title, not start, SafeString("\n".join(parts)), scenes)


def _xhtml(children: Iterable[Node | str], pictures: dict[str, Picture]) -> str:
    return "".join(escape(child) if isinstance(child, str) else _element(child, pictures) for child in children)


def _element(node: Node, pictures: dict[str, Picture]) -> str:
    inner = _xhtml(node.children, pictures)
    match node.kind:
        case "picture" | "portrait":
            image = f'<img src="{pictures[node.value].file_name}" alt="{escape(node.alt)}"/>'
            caption = inner and f'<figcaption dir="auto">{inner}</figcaption>'
            return f'<figure class="{node.kind}">{image}{caption}</figure>'
        case "p":
            return f'<p class="{node.value or "prose"}" dir="auto">{inner}</p>'
        case "h":
            return f'<h{node.value} dir="auto">{inner}</h{node.value}>'
        case "box" | "plate":
            return f'<div class="{node.kind}">{inner}</div>'
        case "footnote":
            return f'<div class="footnote"><sup>{escape(node.value)}</sup>{inner}</div>'
        case "item" if node.value:
            return f'<li class="task">{inner}</li>'
        case "list":
            return f'<ol start="{int(node.value)}">{inner}</ol>' if node.value else f"<ul>{inner}</ul>"
        case "rule" | "break":
            return "<hr/>" if node.kind == "rule" else "<br/>"
        case "link" if address := _address(node.value):
            return f'<a href="{escape(address)}">{inner}</a>'
        case "die" if node.value != "many":
            return f'<img class="die" src="die-{node.value}.svg" alt="{face(node)}"/>'
        case "die" | "dropped-die":
            return (
                f'<span class="face">{face(node)}</span>' if node.kind == "die" else f'<s class="face">{face(node)}</s>'
            )
    return f"<{_TAGS[node.kind]}>{inner}</{_TAGS[node.kind]}>" if node.kind in _TAGS else inner


def _address(typed: str) -> str:
    """Nothing where an e-reader would call it malformed; its words are then plain text."""
    try:
        parts = urlsplit(typed)
        host = "x" if parts.scheme == "mailto" and parts.path else parts.hostname if parts.port != 0 else ""
    except ValueError:
        return ""
    if not host or not all(label.replace("-", "").isalnum() and label.isascii() for label in host.split(".")):
        return ""
    before, mark, fragment = typed.partition("#")
    return mark.join(quote(part, safe="%/:?@!$&'()*+,;=~") for part in (before, fragment)[: 1 + bool(mark)])
