"""The small tree that every book is written from, and how the journal's HTML becomes one.

Facts and prose are taken from the HTML that the screen shows, so that each is worded in one place.
In a fact's template, `data-book` gives a paragraph its role, and any other element its kind of node.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from urllib.parse import unquote

from lxml import etree

# Markdown allows far deeper nesting than a page has room for, or typst has stack.
MAX_DEPTH = 12
PRIVATE = "Private"
BLOCKS = frozenset(
    ["p", "h", "quote", "list", "item", "code", "rule", "table", "row", "cell", "box", "plate", "picture", "footnote"]
)

_KINDS = {
    **dict.fromkeys(("p", "dt"), "p"),
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), "h"),
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em"), "em"),
    "blockquote": "quote",
    "li": "item",
    "pre": "code",
    "hr": "rule",
    "table": "table",
    "tr": "row",
    "br": "break",
    "code": "mono",
    "s": "strike",
    "small": "small",
    "sup": "sup",
    "a": "link",
    # These three add to a node that is there already.
    "use": "shape",
    "dd": "meaning",
    "span": "span",
}
_LABELLED = ("head", "shoulder", "said")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile(r"[\t\n\r\f\v][ \t\n\r\f\v]*| [ \t\n\r\f\v]+")
_NESTING = frozenset(["quote", "list", "item", "footnote", "em", "strong", "strike"])


@dataclass(slots=True)
class Node:
    """`value` is a paragraph's role, a heading's level, a list's first number, an address, a name or a die's shape.

    A picture's is its key. Its text is its caption. A footnote and its mark have its label, a callout its kind.
    """

    kind: str
    children: list["Node | str"] = field(default_factory=list)
    value: str = ""
    alt: str = ""

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    @property
    def nodes(self) -> list["Node"]:
        return [child for child in self.children if isinstance(child, Node)]


def for_xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def paragraph(*children: Node | str, role: str = "") -> Node:
    return Node("p", list(children), role)


def private(blocks: list[Node]) -> list[Node]:
    """As a callout of the kind that Afterword reads as a secret."""
    return [Node("quote", [paragraph(PRIVATE, role="eyebrow"), *blocks], "private")] if blocks else []


def is_private(block: Node) -> bool:
    return (block.kind, block.value) == ("quote", "private")


def from_html(html: str, *, fact: bool = False) -> list[Node]:
    """A fact's lists and ledgers become plain lines."""
    root = Node("")
    # Markdown nests deeper than libxml2 otherwise reads.
    page = etree.fromstring(f"<body>{for_xml(html)}", etree.HTMLParser(huge_tree=True))
    _read(page[0], root, 0, fact)
    return _blocks(list(_with_pictures_apart(root)) if "<img" in html else root.children)


def _read(element: etree._Element, node: Node, depth: int, fact: bool) -> None:
    """Adds what is inside the element to the node."""
    if text := element.text:
        node.children.append(text)
    for child in element:
        tag, given = str(child.tag), dict(child.items())
        if tag == "img":
            node.children.append(Node("picture", [given["title"]], given["data-picture"], given["alt"]))
        elif "aria-hidden" not in given:
            _read(child, *_open(node, depth, *_meaning(tag, given, fact)), fact)
        if text := child.tail:
            node.children.append(text)


def _with_pictures_apart(root: Node) -> Iterator[Node]:
    """A picture parts its paragraph. One that lies deeper follows the block that it was in."""
    for block in root.nodes:
        if is_private(block):
            block.children = [*_with_pictures_apart(block)]
            yield block
            continue
        parts = [block]
        if block.kind == "p":
            runs = groupby(block.children, lambda child: isinstance(child, Node) and child.kind == "picture")
            parts = [Node("pictures" if are_pictures else "p", list(run)) for are_pictures, run in runs]
        for part in parts:
            pictures = _take_pictures(part)
            if part.kind == "p":
                part.children = _without_outer_breaks(part.children)
            yield from ([part] if part.kind != "pictures" else []) + pictures


def _take_pictures(node: Node) -> list[Node]:
    taken = [each for child in node.nodes for each in ([child] if child.kind == "picture" else _take_pictures(child))]
    node.children = [child for child in node.children if isinstance(child, str) or child.kind != "picture"]
    return taken


def _without_outer_breaks(children: list[Node | str]) -> list[Node | str]:
    said = [at for at, each in enumerate(children) if (each if isinstance(each, str) else each.text).strip()]
    return children[said[0] : said[-1] + 1] if said else []


def _meaning(tag: str, given: Mapping[str, str], fact: bool) -> tuple[str, str]:
    """The kind and value of a tag's node. It has no kind if only its content counts."""
    if "data-mention" in given:
        return "mention", unquote(given["data-mention"])
    if tag == "aside":
        return "secret", ""
    if "data-footnote" in given:
        return "footnote", given["data-footnote"]
    if mark := given.get("data-book"):
        return ("p", mark) if tag == "p" else (mark, "")
    match _KINDS.get(tag, ""):
        case "list" | "item" as kind if fact:
            return "p" if kind == "item" else "", ""
        case "list":
            return "list", given.get("start", "1") if tag == "ol" else ""
        case "item":
            return "item", "task" if "data-task" in given else ""
        case "quote":
            return "quote", given.get("data-callout", "")
        case "h":
            return "h", tag[1]
        case "link":
            return ("link", given["href"]) if re.match(r"https?://|mailto:", given.get("href", "")) else ("", "")
        case "shape":
            return "shape", given["href"].removeprefix("#die-")
        case kind:
            return kind, ""


def _open(parent: Node, depth: int, kind: str, value: str) -> tuple[Node, int]:
    if kind == "shape":
        parent.value = value
    elif kind == "meaning":
        term = parent.nodes[-1]
        term.children = [Node("small", [*term.children, ":"]), " "]
        return term, depth
    elif kind == "span":
        if parent.kind == "small" and parent.text.strip():
            parent.children[-1:] = [each.rstrip() if isinstance(each, str) else each for each in parent.children[-1:]]
            parent.children.append(", ")
    elif kind == "secret":
        # At any depth, since without it the words would be public.
        parent.children.append(node := Node("quote", [paragraph(PRIVATE)], "private"))
        return node, depth + 1
    elif kind in _NESTING and depth >= MAX_DEPTH:
        if kind == "item":
            parent.children.append(Node("p"))
    elif kind:
        node = Node("small", ["· "]) if kind == "tag" else Node(kind, value="many" if kind.endswith("die") else value)
        parent.children.append(node)
        return node, depth + 1
    return parent, depth


def _in_one_line(rows: Node) -> Node:
    """What the screen sets in rows of a word or two."""
    return Node("p", [child for row in rows.nodes for child in (" · ", *row.children)][1:])


def _blocks(children: list[Node | str]) -> list[Node]:
    """Gives loose text a paragraph, and drops what is empty."""
    blocks: list[Node] = []
    loose: Node | None = None
    for child in children:
        if isinstance(child, Node) and (child.kind in BLOCKS or child.kind == "rows"):
            blocks.append(_in_one_line(child) if child.kind == "rows" else child)
            loose = None
        elif loose:
            loose.children.append(child)
        elif isinstance(child, Node) or child.strip():
            blocks.append(loose := Node("p", [child]))
    for block in blocks:
        if block.kind in ("p", "h", "cell"):
            # On the screen, type alone sets a label apart from what follows it.
            if block.value in _LABELLED and block.nodes and block.nodes[0].text != block.text.strip():
                block.nodes[0].children.append(":")
            _tidy(block, spaced=True)
            _trim_end(block.children)
        elif block.kind == "code":
            block.children = [block.text.removesuffix("\n")]
        elif block.kind != "picture":
            block.children = list(_blocks(block.children))
            if block.kind == "quote" and block.value and block.nodes:
                block.nodes[0].value = "callout"
    return [block for block in blocks if block.children or block.kind not in ("p", "h")]


def _tidy(node: Node, *, spaced: bool) -> bool:
    """White space as a browser shows it, and strings joined. `spaced`, before and after: no space is wanted."""
    kept: list[Node | str] = []
    for child in node.children:
        if isinstance(child, str):
            text = _SPACES.sub(" ", child)
            if text := text.lstrip(" ") if spaced else text:
                spaced = text[-1] == " "
                kept.append(f"{kept.pop()}{text}" if kept and isinstance(kept[-1], str) else text)
            continue
        if child.kind == "break":
            _trim_end(kept)
            spaced = True
        elif child.kind == "dice":
            child.children, spaced = list(child.nodes), False
        else:
            spaced = _tidy(child, spaced=spaced)
        if child.children or child.kind == "break":
            kept.append(child)
    node.children = kept
    return spaced


def _trim_end(children: list[Node | str]) -> None:
    if not children:
        return
    if isinstance(last := children[-1], Node):
        _trim_end(last.children)
    else:
        children[-1:] = filter(None, [last.rstrip(" ")])
