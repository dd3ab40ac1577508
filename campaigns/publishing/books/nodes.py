"""The small tree that every book is written from, and how the journal's HTML becomes one.

Facts and prose are taken from the HTML that the screen shows, so that each is worded in one place.
"""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import unquote

# Markdown allows far deeper nesting than a page has room for, or typst has stack.
MOST_DEPTH = 12
BLOCKS = frozenset(["p", "h", "quote", "list", "item", "code", "rule", "table", "row", "cell", "box", "plate"])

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
}
_ROLES = (
    "eyebrow",
    "place",
    "help",
    "credit",
    "remark",
    "shoulder",
    "asked",
    "question",
    "reading",
    "rolled",
    "mechanics-head",
    "said",
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile(r"[ \t\n\r\f\v]+")


@dataclass(slots=True)
class Node:
    """`value` is a paragraph's role, a heading's level, a list's first number, an address, a name or a die's shape."""

    kind: str
    children: list["Node | str"] = field(default_factory=list)
    value: str = ""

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


def from_html(html: str, *, fact: bool = False) -> list[Node]:
    """A fact's lists and ledgers become plain lines."""
    reader = _Reader(fact)
    reader.feed(for_xml(html))
    reader.close()
    return _blocks(reader.root.children)


class _Reader(HTMLParser):
    def __init__(self, fact: bool) -> None:
        super().__init__()
        self.fact = fact
        self.root = Node("")
        # For each open tag, the node that takes its content.
        self.open = [self.root]
        self.depths = [0]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        parent, depth = self.open[-1], self.depths[-1]
        node = self._node(tag, given, given.get("class", "").split())
        if tag == "use" and parent.kind.endswith("die"):
            parent.value = given["href"].removeprefix("#die-")
        if tag == "dd":
            node = parent.nodes[-1]
            node.children = [Node("small", [*node.children, ":"]), " "]
        elif node and depth >= MOST_DEPTH and node.kind in ("quote", "list", "item", "em", "strong", "strike"):
            parent.children.append(Node("p") if node.kind == "item" else "")
            node = None
        elif node and "aria-hidden" not in given:
            parent.children.append(node)
        if tag not in ("br", "hr"):
            self.open.append(node or parent)
            self.depths.append(depth + bool(node))

    def _node(self, tag: str, given: dict[str, str], classes: list[str]) -> Node | None:
        if "aria-hidden" in given:
            return Node("")
        if "die" in classes:
            return Node("dropped-die" if "dropped" in classes else "die", value="many")
        if "dice" in classes:
            return Node("dice")
        if "data-mention" in given:
            return Node("mention", value=unquote(given["data-mention"]))
        if tag == "a":
            return Node("link", value=given["href"]) if re.match(r"https?://|mailto:", given.get("href", "")) else None
        if "tag" in classes:
            return Node("small", ["· "])
        if {"mechanics", "answer"} & set(classes):
            return Node("box")
        if {"plate", "chapter"} & set(classes):
            return Node("plate")
        kind = _KINDS.get(tag)
        if self.fact and kind in ("list", "item"):
            return Node("p") if kind == "item" else None
        match kind:
            case "p":
                return Node(kind, value=next((role for role in _ROLES if role in classes), ""))
            case "h":
                return Node(kind, value=tag[1])
            case "list":
                return Node(kind, value=given.get("start", "1") if tag == "ol" else "")
        return Node(kind) if kind else None

    def handle_endtag(self, tag: str) -> None:
        if tag not in ("br", "hr") and len(self.open) > 1:
            self.open.pop()
            self.depths.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _blocks(children: list[Node | str]) -> list[Node]:
    """Gives loose text a paragraph, and drops what is empty."""
    blocks: list[Node] = []
    loose: Node | None = None
    for child in children:
        if isinstance(child, Node) and child.kind in BLOCKS:
            blocks.append(child)
            loose = None
        else:
            if not loose:
                blocks.append(loose := Node("p"))
            loose.children.append(child)
    for block in blocks:
        if block.kind in ("p", "h", "cell"):
            # On the screen, type alone sets a heading's label apart from its name.
            if (
                block.value in ("mechanics-head", "shoulder", "said")
                and block.nodes
                and block.nodes[0].text != block.text.strip()
            ):
                block.nodes[0].children.append(":")
            _tidy(block)
        elif block.kind == "code":
            block.children = [block.text.removesuffix("\n")]
        else:
            block.children = list(_blocks(block.children))
    return [block for block in blocks if block.children or block.kind != "p"]


def _tidy(line: Node) -> None:
    """White space as a browser shows it: one space at a time, and none at a line's ends."""
    places: list[tuple[Node, int]] = []

    def trim_end() -> None:
        if places and isinstance(last := places[-1][0].children[places[-1][1]], str):
            places[-1][0].children[places[-1][1]] = last.rstrip(" ")

    def walk(node: Node, spaced: bool) -> bool:
        for at, child in enumerate(node.children):
            if isinstance(child, str):
                text = _SPACES.sub(" ", child)
                node.children[at] = text = text.lstrip(" ") if spaced else text
                if text:
                    places.append((node, at))
                    spaced = text.endswith(" ")
            elif child.kind == "break":
                trim_end()
                spaced = True
            elif child.kind == "dice":
                child.children = list(child.nodes)
                places.append((node, at))
                spaced = False
            else:
                spaced = walk(child, spaced)
        return spaced

    def prune(node: Node) -> None:
        for child in node.nodes:
            prune(child)
        node.children = [child for child in node.children if child != ""]

    walk(line, True)
    trim_end()
    prune(line)
