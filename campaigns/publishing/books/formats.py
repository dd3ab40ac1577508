from collections.abc import Callable
from dataclasses import dataclass

from campaigns.publishing.books.epub import write_epub
from campaigns.publishing.books.lonelog import write_lonelog
from campaigns.publishing.books.manuscript import Manuscript, Printed
from campaigns.publishing.books.markdown import write_markdown
from campaigns.publishing.books.pdf import write_pdf

_MARKDOWN = "text/markdown; charset=utf-8"


@dataclass(frozen=True)
class Format:
    name: str
    purpose: str
    extension: str
    content_type: str
    write: Callable[[Manuscript], Printed]
    in_volumes: bool = False


FORMATS = {
    "pdf": Format("PDF", "A typeset book, to print or to give.", "pdf", "application/pdf", write_pdf, True),
    "epub": Format("EPUB", "For an e-reader or a phone.", "epub", "application/epub+zip", write_epub),
    "markdown": Format(
        "Markdown", "One note for Obsidian, or any editor. A zip, if it has pictures.", "md", _MARKDOWN, write_markdown
    ),
    "lonelog": Format("Lonelog", "The solo community’s shorthand.", "lonelog.md", _MARKDOWN, write_lonelog),
}
