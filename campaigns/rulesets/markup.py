"""A package's Markdown as HTML. Every tag is written here, and all else is escaped."""

from collections.abc import Callable, Iterator, Sequence

from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it.token import Token

from campaigns.rulesets.rules.contents import Collection, Entry, Move, Row, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import EMBED, is_plain, linked, tokens
from oracle.tables.table import span

Link = Callable[[Entry, SafeString], SafeString]

# What one text may embed, in characters. Past it, a table or a text is only linked.
MAX_EMBEDDED = 60_000
MAX_COLUMNS = 12
_BLOCKS = {"p", "ul", "ol", "li", "blockquote", "table", "thead", "tbody", "tr", "th", "td"}
_WRAPPED = '<div class="rule-table" tabindex="0">'


def html(ruleset: Ruleset, markdown: str, link: Link, *, embeds: bool = True) -> SafeString:
    return SafeString(_Writer(ruleset, link, MAX_EMBEDDED if embeds else 0).blocks(markdown))


def rows_html(ruleset: Ruleset, rows: Sequence[Row], heads: Sequence[str], link: Link) -> SafeString:
    """A table without a caption. The first head is that of the dice."""
    return SafeString(_Writer(ruleset, link, room=0).table(rows, heads))


def _numbers(row: Row) -> str:
    return span(row.low, row.high) if row.low or row.high else "–"


def _size(table: Table) -> int:
    return sum(20 + len(row.text) + sum(map(len, row.more)) for row in table.rows)


class _Writer:
    def __init__(self, ruleset: Ruleset, link: Link, room: int) -> None:
        self.ruleset, self.link, self.room = ruleset, link, room
        # A paragraph cannot hold a table, so what it embeds follows it.
        self.waiting: list[str] = []

    def blocks(self, markdown: str) -> str:
        parts = []
        for token in tokens(markdown):
            parts.append(self._inline(token.children or []) if token.type == "inline" else self._tag(token))
            if token.nesting < 0:
                parts += self.waiting
                self.waiting = []
        return "".join(parts).replace("<p></p>", "")

    def _tag(self, token: Token) -> str:
        if token.hidden:
            return " " if token.nesting < 0 else ""
        if not token.nesting:
            return "<hr>" if token.type == "hr" else f"<pre>{escape(token.content)}</pre>"
        # Whatever else has two ends is a heading. Those of the page come first in its outline.
        tag = token.tag if token.tag in _BLOCKS else "h4"
        if tag == "table":
            return f"{_WRAPPED}<table>" if token.nesting > 0 else "</table></div>"
        start = f' start="{int(token.attrs["start"])}"' if "start" in token.attrs else ""
        return f"<{tag}{start}>" if token.nesting > 0 else f"</{tag}>"

    def _inline(self, children: list[Token]) -> str:
        parts: list[str] = []
        opened: tuple[int, str] | None = None
        for token in children:
            if token.type == "link_open":
                opened = len(parts), linked(token)
            elif token.type == "link_close" and opened:
                (start, id), opened = opened, None
                if entry := self.ruleset.entries.get(id):
                    parts[start:] = [self.link(entry, SafeString("".join(parts[start:])))]
            elif token.type == "text":
                parts += [escape(token.content)] if opened else self._text(token.content)
            elif token.type == "code_inline":
                parts.append(f"<code>{escape(token.content)}</code>")
            elif token.tag in ("em", "strong", "s"):
                parts.append(f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>")
            elif token.type.endswith("break"):
                parts.append("<br>" if token.type == "hardbreak" else "\n")
        return "".join(parts).strip()

    def _text(self, text: str) -> Iterator[str]:
        at = 0
        for found in EMBED.finditer(text):
            yield escape(text[at : found.start()])
            at = found.end()
            entry = self.ruleset.entries.get(found[2])
            yield self._embedded(found[1], entry) if entry else f"<em>({escape(found[2])} is missing)</em>"
        yield escape(text[at:])

    def _embedded(self, how: str, entry: Entry) -> str:
        inner = _Writer(self.ruleset, self.link, room=0)
        if self.room <= 0:
            return self._named(entry)
        if how == "text":
            if not isinstance(entry, Table) and entry.text and self._fits(len(entry.text)):
                self.waiting.append(inner.blocks(entry.text))
                return ""
        elif (tables := self._tables(entry)) and self._fits(sum(map(_size, tables))):
            self.waiting.append(inner.side_by_side(tables) or "".join(map(inner.captioned, tables)))
            return ""
        return self._named(entry)

    def _fits(self, size: int) -> bool:
        self.room -= size + 100
        return self.room >= 0

    def _tables(self, entry: Entry) -> list[Table]:
        held = entry.tables if isinstance(entry, Move) else entry.contents if isinstance(entry, Collection) else ()
        return [table for id in held or [entry.id] if (table := self.ruleset.get(id, Table))]

    def _named(self, entry: Entry) -> str:
        return self.link(entry, escape(entry.name))

    def _cell(self, markdown: str) -> str:
        if is_plain(markdown):
            return f"<td>{escape(markdown)}</td>"
        return f"<td>{self.blocks(markdown)}</td>"

    def captioned(self, table: Table) -> str:
        return self.table(table.rows, (table.dice, *table.heads), f"<caption>{self._named(table)}</caption>")

    def table(self, rows: Sequence[Row], heads: Sequence[str], caption: str = "") -> str:
        width = max((len(row.more) for row in rows), default=0)
        named = [*heads, "", "", ""][: width + 2]
        body = [
            f'<th scope="row">{_numbers(row)}</th>'
            + "".join(map(self._cell, [row.text, *row.more, *[""] * (width - len(row.more))]))
            for row in rows
        ]
        return _grid(
            caption, [escape(each or ("Result" if at == 1 else "Detail")) for at, each in enumerate(named)], body
        )

    def side_by_side(self, tables: list[Table]) -> str:
        """Columns that share their texts or their numbers. Empty for any others."""
        if not 1 < len(tables) <= MAX_COLUMNS or any(row.more for each in tables for row in each.rows):
            return ""
        if all(each in self.ruleset.yes_or_no for each in tables):
            tables = [each for each in self.ruleset.yes_or_no if each in tables]
        heads, lines = [self._named(each) for each in tables], list(zip(*(each.rows for each in tables), strict=False))
        if len({tuple(row.text for row in each.rows) for each in tables}) == 1:
            numbers = ("".join(f'<td class="numbers">{_numbers(row)}</td>' for row in line) for line in lines)
            body = [each + self._cell(line[0].text) for each, line in zip(numbers, lines, strict=True)]
            return _grid("", [*heads, "Result"], body)
        if len({tuple(map(_numbers, each.rows)) for each in tables}) == 1:
            body = [
                f'<th scope="row">{_numbers(line[0])}</th>' + "".join(self._cell(row.text) for row in line)
                for line in lines
            ]
            return _grid("", [escape(tables[0].dice), *heads], body)
        return ""


def _grid(caption: str, heads: list[str], rows: list[str]) -> str:
    head = "".join(f'<th scope="col">{each}</th>' for each in heads)
    body = "".join(f"<tr>{each}</tr>" for each in rows)
    return f"{_WRAPPED}<table>{caption}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
