"""Markdown for Obsidian. Prose is written afresh from its tree, so that nothing in it can act as markup."""

import json
import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone
from markdown_it import MarkdownIt

from campaigns.common.downloads import file_name
from campaigns.common.folding import fold
from campaigns.journal.markdown import secrets
from campaigns.journal.markdown.dialect import TASK_BOXES
from campaigns.journal.privacy.private_names import private_names
from campaigns.journal.privacy.veil import CLOSES, OPENS
from campaigns.publishing.books.dice import face
from campaigns.publishing.books.manuscript import PRIVATE_COPY, Manuscript, Printed
from campaigns.publishing.books.nodes import Node, paragraph

# Besides CommonMark's marks, Obsidian's: tags, highlights, comments, maths, block ids and inline fields.
_MARKS = re.compile(
    r"[\\`*\[\]<~|$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|#(?=\S)|#$|(?<==)=|(?<=%)%|\^(?=[\w-]+$)|(?<=:):"
)
_LINE_START = re.compile(r"^(?:[-+=>#]|\d{1,9}(?=[.)](?: |$)))", re.MULTILINE)
_WRAPS = {"em": "*", "strong": "**", "strike": "~~", "small": "*"}
_CROWDED = re.compile(r"[^\s\\][*~]+[^\s*~]|[*~]{3}")
# Stands for a picture's file until the end. No text has this character.
_PICTURE = re.compile(r"\0(\w+)")
# It ends with its line at the latest, since a caption may have been clipped.
_SECRET = re.compile(f"{OPENS}([^{OPENS}{CLOSES}\n]*+){CLOSES}?|{CLOSES}")
_parser = MarkdownIt("commonmark").enable("strikethrough")


def write_markdown(manuscript: Manuscript) -> Printed:
    properties = {"title": manuscript.title, "game": manuscript.game.title} | dates(manuscript, "started", "played")
    properties |= {"author": manuscript.byline} if manuscript.byline else {}
    properties |= private_properties(manuscript)
    parts = [front_matter(properties), *title_page(manuscript), f"*{escaped(manuscript.blurb)}*"]
    for chapter in manuscript.chapters:
        parts += [f"## {escaped(chapter.title)}", blocks(chapter.blocks)]
    return as_file(manuscript, parts, "md")


def private_properties(manuscript: Manuscript) -> dict[str, str]:
    """The story may have private names that its cast does not: former ones, and those of the deleted."""
    if not manuscript.extent.with_private:
        return {}
    names = {each for name in private_names(manuscript.campaign).every for each in name.spellings}
    further = sorted(names - {fold(subject.name) for subject in manuscript.cast})
    return {"with_private": "yes"} | ({"private_names": " | ".join(further)} if further else {})


def title_page(manuscript: Manuscript) -> list[str]:
    lines = [paragraph(manuscript.byline), paragraph(manuscript.dedication, role="place")]
    lines.append(paragraph(PRIVATE_COPY if manuscript.extent.with_private else "", role="eyebrow"))
    return [
        f"# {escaped(manuscript.title)}",
        blocks([*filter(None, [manuscript.cover]), *(each for each in lines if each.text)]),
    ]


def as_file(manuscript: Manuscript, parts: Iterable[str], extension: str) -> Printed:
    """With pictures it is a zip, which unpacks to a folder that Obsidian opens."""
    text = _SECRET.sub(lambda found: f"%%{found[1]}%%" if found[1] else "", "\n\n".join(filter(None, parts)) + "\n")
    if not manuscript.pictures:
        return Printed(text.encode())
    text = _PICTURE.sub(lambda found: f"pictures/{manuscript.pictures[found[1]].file_name}", text)
    packed = manuscript.work.scratch_file()
    with ZipFile(packed, "w") as folder:
        folder.writestr(file_name(manuscript.full_title, extension), text, ZIP_DEFLATED)
        for picture, content in manuscript.picture_files():
            folder.writestr(f"pictures/{picture.file_name}", content)
    return Printed(packed, is_zip=True)


def dates(manuscript: Manuscript, first: str, last: str) -> dict[str, str]:
    campaign = manuscript.campaign
    return {first: str(timezone.localdate(campaign.created_at)), last: str(timezone.localdate(campaign.played_at))}


def front_matter(properties: Mapping[str, str]) -> str:
    def scalar(value: str) -> str:
        # A JSON string is a YAML one, once the characters that YAML does not allow are escaped too.
        quoted = re.sub(
            "[\x7f-\x9f\u2028\u2029]", lambda odd: f"\\u{ord(odd[0]):04x}", json.dumps(value, ensure_ascii=False)
        )
        return value if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else quoted

    return "\n".join(["---", *(f"{name}: {scalar(value)}" for name, value in properties.items()), "---"])


def escaped(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text)


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def blocks(nodes: Iterable[Node], between: str = "\n\n") -> str:
    return between.join(map(_block, nodes))


def _block(node: Node) -> str:
    match node.kind:
        case "scene":
            return f"### {_line(node)}"
        case "h":
            return f"{'#' * min(int(node.value) + 1, 6)} {_line(node, ' ')}"
        case "picture" | "portrait":
            caption = _block(paragraph(node.text, role="place")) if node.text else ""
            # Obsidian reads what follows a bar as the width.
            alt = escaped(" ".join(_SECRET.sub("", node.alt).replace("|", "/").split())) + (
                "|240" if node.kind == "portrait" else ""
            )
            return f"![{alt}](\0{node.value})" + (caption and f"  \n{caption}")
        case "quote" if node.value == "private":
            return secrets.as_callout(blocks(node.nodes[1:]))
        case "quote":
            return _prefixed(blocks(node.nodes), f"> [!{node.value}] " if node.value else "> ", "> ")
        case "footnote":
            return _prefixed(blocks(node.nodes), f"[^{_label(node.value, node)}]: ", "    ")
        case "box":
            return _prefixed("[!example] " + blocks(node.nodes, "  \n"), "> ", "> ")
        case "plate":
            return blocks(node.nodes)
        case "list":
            marks = [f"{int(node.value) + at}. " if node.value else "- " for at in range(len(node.nodes))]
            items = zip(marks, node.nodes, strict=True)
            return "\n".join(_prefixed(_item(item), mark, " " * len(mark)) for mark, item in items)
        case "code":
            return fenced(node.text)
        case "rule":
            return "* * *"
        case "table":
            rows = [[_line(cell, " ", in_table=True) for cell in row.nodes] for row in node.nodes]
            return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
    if node.value == "gist":
        return _prefixed(_block(paragraph(*node.children)), "> ", "> ")
    if node.value in ("eyebrow", "summed-up", "place", "epitaph", "remark", "question") and not node.nodes:
        node = Node("p", [Node("em", node.children)])
    return _LINE_START.sub(lambda mark: f"{mark[0]}\\" if mark[0].isdigit() else f"\\{mark[0]}", _line(node))


def _item(item: Node) -> str:
    text = blocks(item.nodes)
    return next((f"[{mark}]{text[1:]}" for mark, box in TASK_BOXES.items() if item.value and text[:1] == box), text)


def _label(typed: str, node: Node) -> str:
    """Each note counts its footnotes for itself, and one file cannot have two of a label."""
    return re.sub(r"\W", "-", typed) + node.alt


def _prefixed(text: str, first: str, rest: str) -> str:
    lines = text.split("\n")
    return "\n".join([first + lines[0], *(rest + line if line else rest.rstrip() for line in lines[1:])])


def _line(node: Node, line_end: str = "  \n", *, in_table: bool = False) -> str:
    """Whether a star is emphasis depends on its neighbours. A line where one would show goes without."""
    line = _inline(node, line_end, in_table)
    if _CROWDED.search(line):
        shown = "".join(token.content for token in _parser.parseInline(line)[0].children or ())
        if any(shown.count(mark) != node.text.count(mark) for mark in "*~"):
            return _inline(Node("p", _unstressed(node)), line_end, in_table)
    return line


def _unstressed(node: Node) -> list[Node | str]:
    parts: list[Node | str] = []
    for child in node.children:
        if isinstance(child, Node) and child.kind not in _WRAPS:
            parts.append(Node(child.kind, _unstressed(child), child.value))
            continue
        for part in [child] if isinstance(child, str) else _unstressed(child):
            joins = isinstance(part, str) and parts and isinstance(parts[-1], str)
            parts.append(f"{parts.pop()}{part}" if joins else part)
    return parts


def _inline(node: Node, line_end: str, in_table: bool) -> str:
    text = ""
    for child in node.children:
        if isinstance(child, str):
            span = escaped(child)
        else:
            span = line_end if child.kind == "break" else _span(child, _inline(child, line_end, in_table))
            span = span.replace("|", "\\|") if in_table and child.kind in ("mono", "mention") else span
        # Side by side, these would make an image, a link, or one longer run of backticks.
        match text[-1:], span[:1]:
            case "!" | "^" as mark, "[":
                text = f"{text[:-1]}\\{mark}"
            case "]", "(" | ":":
                text += "\\"
            case "`", "`":
                text += "\u2060"
        text += span
    return text


def _span(node: Node, inner: str) -> str:
    match node.kind:
        case "dice":
            return f"⟨{' '.join(face(die) if die.kind == 'die' else f'~~{face(die)}~~' for die in node.nodes)}⟩"
        case "mono" if node.text:
            ticks = "`" * max([1, *(len(run) + 1 for run in re.findall("`+", node.text))])
            # Obsidian's plugins run code that begins with = or $=.
            padded = len(ticks) > 1 or node.text.startswith(("=", "$="))
            return f"{ticks} {node.text} {ticks}" if padded else f"{ticks}{node.text}{ticks}"
        case "sup":
            return f"[^{_label(node.text, node)}]"
        case "link":
            return f"[{inner}]({quote(node.value, safe='%/:?#@!$&*+,;=~')})"
        case "mention" if not re.search(r"[<>#^`*\\$~&_=%]", node.value + node.text):
            return f"[[{node.value}]]" if node.value == node.text else f"[[{node.value}|{node.text}]]"
    if node.kind not in _WRAPS or not inner.strip():
        return inner
    start, end = inner[: len(inner) - len(inner.lstrip())], inner[len(inner.rstrip()) :]
    return f"{start}{_WRAPS[node.kind]}{inner.strip()}{_WRAPS[node.kind]}{end}"
