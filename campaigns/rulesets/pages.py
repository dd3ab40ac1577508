"""What the page of each kind of entry shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.common.wording import counted
from campaigns.rulesets import markup
from campaigns.rulesets.rules.contents import (
    Article,
    Asset,
    Collection,
    Entry,
    Field,
    FieldKind,
    Move,
    Row,
    Site,
    SiteCard,
    Table,
    Truth,
)
from campaigns.rulesets.rules.readers.world import RANKS
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.searching import title
from campaigns.rulesets.rules.text import plain
from oracle.tables.table import span
from oracle.text import clipped

# Of all that a page has written, in characters. Past it, the page links tables and no longer embeds them.
MAX_EMBEDDING_PAGE = 200_000
_OUTCOMES = ("Miss", "Weak hit", "Strong hit")


@dataclass(frozen=True)
class Line:
    name: str
    address: str
    remark: str


@dataclass(frozen=True)
class Section:
    heading: str
    html: SafeString
    tag: str = ""


class Pages:
    def __init__(self, ruleset: Ruleset, address: Callable[[str], str]) -> None:
        self.ruleset, self.address = ruleset, address
        self._written = 0

    def link(self, entry: Entry, words: SafeString) -> SafeString:
        return format_html('<a href="{}">{}</a>', self.address(entry.id), words)

    def html(self, markdown: str) -> SafeString:
        html = markup.html(self.ruleset, markdown, self.link, embeds=self._written < MAX_EMBEDDING_PAGE)
        self._written += len(html)
        return html

    def line(self, entry: Entry, *, in_full: bool = False) -> Line:
        return Line(title(entry) if in_full else entry.name, self.address(entry.id), _remark(entry))

    def lines(self, ids: Sequence[str]) -> list[Line]:
        return [self.line(self.ruleset.entries[id]) for id in ids if id in self.ruleset.entries]

    def trail(self, entry: Entry) -> list[Line]:
        """What holds it, the outermost first."""
        holders = {id: each for each in self.ruleset.every(Entry) for id in _held(each)}
        trail: list[Entry] = []
        while (holder := holders.get(entry.id)) and len(trail) < 10:
            trail.append(entry := holder)
        return [self.line(each) for each in reversed(trail)]

    def sections(self, entry: Entry) -> list[Section]:
        return [each for each in self._sections(entry) if each.html]

    def _sections(self, entry: Entry) -> Iterator[Section]:
        if not isinstance(entry, Truth):
            yield Section("", self.html(entry.text))
        match entry:
            case Move():
                yield from self._move(entry)
            case Asset():
                yield from self._asset(entry)
            case Table():
                yield Section("", self._rows(entry.rows, entry.dice, *entry.heads))
                yield Section("On a match", self.html(entry.match))
            case Truth():
                yield from self._truth(entry)
            case SiteCard():
                yield Section("Features", self._rows(entry.features, "1d100"))
                yield Section("Dangers", self._rows(entry.dangers, "1d100"))
                yield Section("Names", self._links(entry.names))
            case Site():
                yield Section("Theme and domain", self._links(entry.theme, entry.domain, entry.extra_card))
                yield Section("Region", self._links(entry.region))
                yield Section("Denizens", self._rows(entry.denizens, "1d100", "Denizen", "How often"))
            case Article():
                yield from (Section(label, self.html(text)) for label, text in entry.facts)
            case Collection() if entry.is_choice:
                yield Section("", self.html("{{table_columns>" + entry.id + "}}"))

    def _move(self, move: Move) -> Iterator[Section]:
        # A rulebook's move has its outcomes in its text. One that an asset gives may have them only here.
        if not move.text or "hit" not in move.text.lower():
            outcomes = reversed(list(zip(_OUTCOMES, move.outcomes, strict=False)))
            yield from (Section(name, self.html(text)) for name, text in outcomes)
        yield Section("Its tables", self._links(*(id for id in move.tables if "{{table" not in move.text)))

    def _asset(self, asset: Asset) -> Iterator[Section]:
        yield Section("", _fields(asset.fields))
        for number, ability in enumerate(asset.abilities, 1):
            html = self.html(ability.text) + _fields(ability.fields) + self._links(*ability.moves, *ability.tables)
            yield Section(ability.name or f"Ability {number}", html, "from the start" if ability.is_enabled else "")

    def _truth(self, truth: Truth) -> Iterator[Section]:
        for option in truth.options:
            html = self.html(option.summary and f"**{plain(option.summary)}**") + self.html(option.text)
            html += self._links(*(id for id in option.tables if id not in option.text))
            if option.quest:
                html += format_html("<blockquote><b>Quest starter</b>{}</blockquote>", self.html(option.quest))
            yield Section(span(option.low, option.high), html)
        yield Section("Your character", self.html(truth.text))

    def _rows(self, rows: Sequence[Row], *heads: str) -> SafeString:
        return markup.rows_html(self.ruleset, rows, heads, self.link) if rows else SafeString()

    def _links(self, *ids: str) -> SafeString:
        links = format_html_join(" · ", '<a href="{}">{}</a>', ((e.address, e.name) for e in self.lines(ids)))
        return links and format_html("<p>{}</p>", links)


def _held(entry: Entry) -> Sequence[str]:
    match entry:
        case Collection():
            return entry.contents
        case Move():
            return [id for id in entry.tables if id.startswith(("move.", "asset."))]
        case Asset():
            return [id for each in entry.abilities for id in (*each.moves, *each.tables)]
        case Truth():
            return [id for each in entry.options for id in each.tables]
    return ()


def _remark(entry: Entry) -> str:
    match entry:
        case Collection():
            return counted(len(entry.contents), "entry", "entries")
        case Table():
            return f"{entry.dice} · {counted(len(entry.rows), 'row')}"
        case Move():
            return clipped(plain(entry.trigger[:300]), 140)
        case Asset():
            return entry.category
        case Site():
            return RANKS[entry.rank - 1]
    return ""


def _fields(fields: Sequence[Field]) -> SafeString:
    items = format_html_join("", "<li><b>{}</b> {}</li>", ((each.label, _described(each)) for each in fields))
    return items and format_html('<ul class="rule-fields">{}</ul>', items)


def _described(field: Field) -> str:
    match field.kind:
        case FieldKind.TEXT:
            return "to write in"
        case FieldKind.CHOICE:
            return " / ".join(each.label for each in field.choices)
        case FieldKind.TICK | FieldKind.FLIP:
            return "to tick, as an impact" if field.is_impact else "to tick"
    return f"from {field.low}" if field.high is None else span(field.low, field.high)
