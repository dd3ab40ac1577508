"""Where a PDF's upright pictures go, so that none leaves a large gap at the foot of the page before it.

Typst cannot size a picture by the room that is left without setting the book again and again. So this goes by the text
around the picture, and `book.typ` has a way of setting it for each case.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from campaigns.journal.models import Picture
from campaigns.publishing.books.manuscript import Chapter
from campaigns.publishing.books.nodes import Node

# Letters in a line of an A5 page.
LINE = 80
# So many lines after a picture fill the page that it has no room on, and so few are kept on its own page.
FILLING, TAIL = 26, 3
# A picture floats to the top of its page only from within so many lines of there.
OPENING = 10
# One with fewer pixels from top to bottom could not fill half of the largest page.
SMALL = 520
_ENDS_PASSAGE = ("picture", "portrait", "scene", "h")


def placed(chapter: Chapter, pictures: Mapping[str, Picture]) -> Iterator[Node]:
    """Yield the chapter's blocks, with each large upright picture in a node that says how it is set."""
    blocks, at, is_afloat = chapter.blocks, 0, False
    while at < len(blocks):
        block, at = blocks[at], at + 1
        if block.kind != "picture":
            yield block
            continue
        if is_afloat:
            # Pictures stay in their order, and do not queue up behind their passages.
            yield Node("flush")
        is_afloat, picture = False, pictures[block.value]
        if picture.height < max(picture.width, SMALL):
            yield block
            continue
        after = _passage(blocks[at : at + FILLING])
        is_short = _lines(after) <= TAIL and all(each.kind == "p" for each in after)
        if chapter.is_list and not is_short:
            yield block
        elif _lines(after) >= FILLING:
            before = _passage(blocks[max(0, at - 1 - OPENING) : at - 1][::-1])
            # At the top of its page it could come above the heading that it belongs under.
            yield Node("floating", [block], "bottom" if _lines(before) < OPENING else "")
            is_afloat = True
        else:
            tail = after if is_short else []
            yield Node("closing", [block, *tail])
            at += len(tail)
            if at < len(blocks):
                yield Node("page")


def _passage(blocks: Sequence[Node]) -> list[Node]:
    return list(takewhile(lambda block: block.kind not in _ENDS_PASSAGE and block.value != "shoulder", blocks))


def _lines(blocks: Sequence[Node]) -> int:
    return sum(map(_lines_in, blocks))


def _lines_in(block: Node) -> int:
    if block.kind in ("box", "list", "quote", "table"):
        return _lines(block.nodes)
    return 1 + len(block.text) // LINE + sum(each.kind == "break" for each in block.nodes)
