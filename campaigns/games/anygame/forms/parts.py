"""A card for each kind of part, on which one is added or changed."""

import re
from functools import partial
from typing import Any, ClassVar

from django import forms
from msgspec.structs import asdict
from msgspec.structs import replace as changed

from campaigns.common.fields import CountField, LineField, ProseField
from campaigns.games.anygame.forms.base import SheetForm, lines_field, rank_field, value_field
from campaigns.games.anygame.forms.effects import EffectRows
from campaigns.games.anygame.rules import books, building, cards, decks, formulas, meanings, parts, rolls
from campaigns.games.anygame.rules.parts import (
    MAX_BANDS,
    MAX_CARD,
    MAX_ITEMS,
    MAX_LINE,
    MAX_MEANINGS,
    MAX_VALUE,
    PROGRESS_TICKS,
    Band,
    Item,
    Meaning,
    Pack,
    ReadBy,
    Shape,
)
from campaigns.games.anygame.rules.ruled import keys
from campaigns.games.anygame.rules.state import MAX_BYTES, State
from campaigns.journal.cast import subjects
from campaigns.journal.models import MAX_TITLE
from campaigns.library import catalogue
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.rules.moves import IllegalMove, Move
from oracle.dice.faces import quoted
from oracle.unicode import normalized

SPARE_BANDS = 2
TABLES_ON_OFFER = 500
_FIRST_TAB = re.compile(r"^([^\t\n:]*[^\s:])\t", re.MULTILINE)


def _lines(typed: str, most: int, longest: int, field: str) -> list[str]:
    lines = [" ".join(line.split()) for line in normalized("NFC", typed).split("\n") if line.strip()]
    if len(lines) > most:
        raise IllegalMove(f"Use at most {most} lines; that is {len(lines):,}.", field)
    if long := next((line for line in lines if len(line) > longest), ""):
        raise IllegalMove(
            f"A line has at most {longest:,} characters, and {quoted(long, 24)} has {len(long):,}.", field
        )
    return lines


def items_field(label: str, rows: int, **kwargs: Any) -> ProseField:
    field = lines_field(label, 2 * MAX_ITEMS * MAX_LINE, rows, **kwargs)
    field.widget.attrs["placeholder"] = "One on each line"
    return field


def item_lines(part: parts.ListPart) -> str:
    return "\n".join(item.text for item in part.items)


def read_items(typed: str, old: parts.ListPart | None, field: str) -> tuple[Item, ...]:
    """A line that is as it was keeps its tick and its stroke."""
    unused = list(old.items) if old else []
    items = []
    for line in _lines(typed, MAX_ITEMS, MAX_LINE, field):
        same = next((at for at, item in enumerate(unused) if item.text == line), None)
        items.append(Item(line) if same is None else unused.pop(same))
    return tuple(items)


def _table_field(owner: int, label: str, blank: str) -> Pick:
    own = catalogue.own_tables(owner)[:TABLES_ON_OFFER]
    tables = {each.key: each.name for each in (*map(catalogue.listing, own), *catalogue.built_in_listings())}
    return Pick(tables, labels=tables.__getitem__, blank=blank, label=label, required=False)


class PartForm(SheetForm):
    """With `part` it changes that one, and else adds one to `sheet`. Its fields have the names of the part's."""

    kind: ClassVar[type[Any]]
    title: ClassVar[str]
    pitch: ClassVar[str]
    part: Any

    name = name_field("Name")
    group = name_field("Group")
    beside = forms.BooleanField(required=False, initial=True, label="Show it beside the story")
    private = forms.BooleanField(required=False, label="Private: keep it, and all that happens to it, from readers")

    def prepare(self) -> None:
        part, sheet = self.subject("part"), self.subject("sheet")
        self.sheet, self.part = self.state.find(part, self.kind) if part else (self.state.sheet(sheet), None)
        self.initial["private"] = self.is_in_private
        if self.part:
            self.initial.update({name: value for name, value in asdict(self.part).items() if name in self.fields})
        self.fields["group"].widget.attrs["list"] = "groups"
        if issubclass(self.kind, parts.ValuePart):
            self._offer_rolls()

    def _offer_rolls(self) -> None:
        offered = rolls.with_a_stat(self.sheet, formulas.scope(self.state, self.sheet))
        usual = rolls.usual_roll(self.kind, offered)
        blank = f"The usual: {usual.name or usual.dice}" if usual else "Nothing"
        if usual and self.kind is parts.TrackPart:
            blank += ", if it is ten boxes of four"
        self.fields["roll"] = Pick([each.name for each in offered], blank=blank, label="It rolls", required=False)
        self.initial["roll"] = self.part.roll if self.part else ""

    def context(self) -> dict[str, Any]:
        users = building.affected(self.state, self.sheet, self.part) if self.part else []
        return {"owner": self.sheet, "part": self.part, "users": [each.name for _, each in users]}

    def particulars(self) -> dict[str, Any]:
        """Those of its fields that are not as they were typed."""
        return {}

    def move(self) -> Move[State]:
        typed = {name: value for name, value in self.cleaned_data.items() if name in self.kind.__struct_fields__}
        fields = typed | ({"roll": typed["roll"] or ""} if "roll" in typed else {}) | self.particulars()
        part = changed(self.part, **fields) if self.part else self.kind(**fields)
        return partial(building.put_part, sheet=self.sheet.number, part=part)


class TextForm(PartForm):
    card = "games/anygame/cards/text.html"
    kind, title, pitch = parts.TextPart, "Text", "A few words, or a paragraph"

    text = lines_field("Text", parts.MAX_TEXT, 3)

    def particulars(self) -> dict[str, Any]:
        return {"text": self.cleaned_data["text"].strip()}


class ListForm(PartForm):
    card = "games/anygame/cards/list.html"
    kind, title, pitch = parts.ListPart, "List", "Gear, aspects or bonds, to tick or strike out"

    items = items_field("Items", 5)

    def prepare(self) -> None:
        super().prepare()
        self.initial["items"] = item_lines(self.part) if self.part else ""

    def particulars(self) -> dict[str, Any]:
        return {"items": read_items(self.cleaned_data["items"], self.part, "items")}


class NumberForm(PartForm):
    card = "games/anygame/cards/number.html"
    kind, title, pitch = parts.NumberPart, "Number", "A stat, which rolls with one press"

    value = value_field("Value")


class CounterForm(PartForm):
    card = "games/anygame/cards/counter.html"
    kind, title, pitch = parts.CounterPart, "Counter", "Up and down between bounds"

    value = value_field("Now")
    low = value_field("Lowest")
    high = value_field("Highest", initial=10)
    reset = value_field("Resets to")

    def prepare(self) -> None:
        super().prepare()
        if self.part and self.part.key == keys.MOMENTUM:
            self.remark = "Its bounds and its reset follow the impacts."
            for name in ("low", "high", "reset"):
                self.fields[name].disabled = True


class TrackForm(PartForm):
    card = "games/anygame/cards/track.html"
    kind, title, pitch = parts.TrackPart, "Track", "Boxes, a clock or progress"

    SHAPES: ClassVar = {Shape.BOXES: "Boxes", Shape.CLOCK: "A clock", Shape.PROGRESS: "Ten boxes of four ticks"}

    shape = Pick(Shape, labels=SHAPES.__getitem__, label="Shape", initial=Shape.CLOCK, widget=forms.RadioSelect)
    high = CountField(0, MAX_VALUE, label="Boxes or segments", initial=6)
    stride = CountField(0, MAX_VALUE, label="Ticks for each mark", initial=4, help_text="Four fill a box")
    value = CountField(0, MAX_VALUE, label="Filled so far")
    thread = LineField(MAX_TITLE, label="Tied to a thread", required=False, help_text="An open thread, or a new one.")

    def prepare(self) -> None:
        super().prepare()
        self.fields["thread"].widget.attrs["list"] = "threads"
        if self.part:
            del self.initial["high" if self.part.shape is Shape.PROGRESS else "stride"]
        if self.part and self.part.earns:
            self.remark = "Only marks earn experience. What you correct here leaves that as it is."
        if self.part and self.part.rank:
            self.fields["rank"] = rank_field(initial=self.part.rank, widget=forms.RadioSelect)

    def context(self) -> dict[str, Any]:
        return super().context() | {"threads": subjects.open_names(self.played, "thread")}

    def particulars(self) -> dict[str, Any]:
        typed = self.cleaned_data
        # Its events would give a private thread away.
        thread = subjects.named(self.played, typed["thread"]) if typed["thread"] else None
        fixed: dict[str, Any] = {"high": PROGRESS_TICKS} if typed["shape"] is Shape.PROGRESS else {"stride": 1}
        if "rank" in typed:
            fixed = {"shape": Shape.PROGRESS, "high": PROGRESS_TICKS, "stride": parts.STRIDES[typed["rank"] - 1]}
        return fixed | {"private": typed["private"] or bool(thread and thread.private)}


class RollPartForm(PartForm):
    card = "games/anygame/cards/roll_part.html"
    kind, title, pitch = parts.RollPart, "Roll", "Dice, with outcomes in your own words"

    READINGS: ClassVar = {
        ReadBy.TOTAL: "The total",
        ReadBy.UNDER: "Rolling under",
        ReadBy.SUCCESSES: "Counting successes",
        ReadBy.HIGHEST: "The highest die",
        ReadBy.BEATS: "Beating other dice",
    }

    # Not `dice`, which every card posts to say whose dice are thrown.
    formula = LineField(MAX_LINE, label="Dice", required=False)
    read_by = Pick(ReadBy, labels=READINGS.__getitem__, label="Read by", initial=ReadBy.TOTAL, widget=forms.RadioSelect)
    cap = forms.IntegerField(min_value=-MAX_VALUE, max_value=MAX_VALUE, required=False, label="The total is at most")
    text = lines_field("Its own text", parts.MAX_TEXT, 2, help_text="Optional. It is shown before you roll.")
    passed = lines_field("At or under", MAX_CARD, 1)
    otherwise = lines_field("Otherwise", MAX_CARD, 1)
    doubles = LineField(MAX_LINE, label="A word for doubles", required=False)
    # What the roll is against has a field for each reading, so that each has its own words.
    under = LineField(MAX_LINE, label="The value to roll at or under", required=False)
    successes = LineField(MAX_LINE, label="The lowest face that is a success", required=False)
    beats = LineField(MAX_LINE, label="The dice to beat", required=False)

    def prepare(self) -> None:
        super().prepare()
        hints = {"formula": "2d6+Stat", "under": "Stat", "successes": "5", "beats": "2d10"}
        for name, hint in hints.items():
            self.fields[name].widget.attrs |= {"placeholder": hint, "autocapitalize": "off", "spellcheck": "false"}
        bands = self.part.bands if self.part else ()
        if self.part:
            self.initial.update({"formula": self.part.dice, str(self.part.read_by): self.part.against})
            if self.part.read_by is ReadBy.UNDER:
                self.initial["passed"], bands = bands[-1].words if bands else "", ()
        self.rows = range(min(max(len(bands), 2) + SPARE_BANDS, MAX_BANDS))
        for at in self.rows:
            least, words = (bands[at].least, bands[at].words) if at < len(bands) else (None, "")
            self.fields[f"least-{at}"] = forms.IntegerField(
                min_value=-MAX_VALUE,
                max_value=MAX_VALUE,
                required=False,
                initial=least,
                label=f"Outcome {at + 1} is from",
            )
            self.fields[f"words-{at}"] = lines_field(f"Outcome {at + 1}", MAX_CARD, 1, initial=words)
        self.effects = EffectRows(self, self.part.effects if self.part else (), formulas.scope(self.state, self.sheet))

    def context(self) -> dict[str, Any]:
        return super().context() | {
            "bands": [(self[f"least-{at}"], self[f"words-{at}"]) for at in self.rows],
            "values": formulas.value_names(formulas.scope(self.state, self.sheet)),
        }

    def _bands(self) -> tuple[Band, ...]:
        typed = self.cleaned_data
        if typed["read_by"] is ReadBy.UNDER:
            return (Band(1, passed),) if (passed := typed["passed"].strip()) else ()
        bands: dict[int, Band] = {}
        for at in self.rows:
            least, words = typed[f"least-{at}"], typed[f"words-{at}"].strip()
            if words and (least is None or least in bands):
                raise IllegalMove("Give each outcome a number of its own to begin from.", f"least-{at}")
            if least is not None and not words:
                raise IllegalMove("Give this outcome its words, or take its number out.", f"words-{at}")
            if words:
                bands[least] = Band(least, words)
        return tuple(bands[least] for least in sorted(bands, reverse=True))

    def particulars(self) -> dict[str, Any]:
        typed = self.cleaned_data
        cap = None if typed["read_by"] in parts.POOLS else typed["cap"]
        return {
            "dice": typed["formula"],
            "against": typed.get(typed["read_by"], ""),
            "bands": self._bands(),
            "cap": cap,
            "text": typed["text"].strip(),
            "otherwise": typed["otherwise"].strip(),
            "effects": self.effects.chosen(),
        }

    def refuse(self, error: IllegalMove) -> None:
        fields = {"dice": "formula", "against": str(self.cleaned_data["read_by"])}
        super().refuse(IllegalMove(str(error), fields.get(error.field, error.field)))


class DeckPartForm(PartForm):
    card = "games/anygame/cards/deck_part.html"
    kind, title, pitch = parts.DeckPart, "Deck", "Playing cards, the tarot or any table"

    PACKS: ClassVar = {
        Pack.STANDARD: "52 cards",
        Pack.JOKERS: "52 and two jokers",
        Pack.TAROT: "The 78 of the tarot",
        Pack.TABLE: "A table",
    }

    pack = Pick(Pack, labels=PACKS.__getitem__, label="Cards", initial=Pack.STANDARD, widget=forms.RadioSelect)
    reversals = forms.BooleanField(required=False, initial=True, label="Cards can come reversed")
    meanings = lines_field(
        "What the cards mean",
        MAX_MEANINGS * MAX_CARD // 2,
        4,
        help_text="Optional. A line for each suit, rank or card, as in “Hearts: someone you miss”.",
    )

    def prepare(self) -> None:
        super().prepare()
        blank = "The cards that it has" if self.part and self.part.rows else "Choose one"
        self.fields["table"] = _table_field(self.played.owner_id, "Table", blank)
        given = self.part.meanings if self.part else ()
        self.initial["meanings"] = "\n".join(f"{each.of}: {each.words}" for each in given)

    def _meanings(self, pack: Pack) -> tuple[Meaning, ...]:
        known = cards.can_mean(parts.DeckPart(name="", pack=pack))
        # A spreadsheet's two columns are pasted with a tab between them.
        typed = _FIRST_TAB.sub(r"\1: ", self.cleaned_data["meanings"])
        return tuple(meanings.read(line, known) for line in _lines(typed, MAX_MEANINGS, MAX_CARD, "meanings"))

    def particulars(self) -> dict[str, Any]:
        typed, old = self.cleaned_data, self.part
        pack, rows, credit = typed["pack"], tuple[str, ...](), ""
        if pack is Pack.TABLE:
            rows, credit = (old.rows, old.credit) if old else (rows, credit)
            if table := typed["table"] and catalogue.find(self.played.owner_id, typed["table"]):
                rows, credit = decks.rows_of(table), table.credit
            if not rows:
                raise IllegalMove("Choose the table whose rows are the cards.", "table")
        fields = {"rows": rows, "credit": credit, "reversals": typed["reversals"] and pack is Pack.TAROT}
        fields["meanings"] = () if pack is Pack.TABLE else self._meanings(pack)
        # Other cards make a new deck.
        return fields | ({} if old and (old.pack, old.rows) == (pack, rows) else {"hand": (), "discards": ()})


class BookPartForm(PartForm):
    card = "games/anygame/cards/book_part.html"
    kind, title, pitch = parts.BookPart, "Book", "Prompts, with a place that a roll moves"

    formula = LineField(MAX_LINE, label="Dice that move the place", initial="d10-d6", required=False)
    prompts = lines_field(
        "Its prompts",
        MAX_BYTES,
        6,
        help_text="One on each line. For later visits, put | between their words, or number the lines 1a, 1b.",
    )
    at = CountField(0, parts.MAX_CARDS, label="It lies open at", help_text="0 is before the first")

    def prepare(self) -> None:
        super().prepare()
        self.fields["table"] = _table_field(self.played.owner_id, "Or take them from a table", "No table")
        if self.part:
            self.initial.update(formula=self.part.dice, prompts=books.as_lines(self.part), at=self.part.place)

    def particulars(self) -> dict[str, Any]:
        typed, old = self.cleaned_data, self.part
        table = typed["table"] and catalogue.find(self.played.owner_id, typed["table"])
        pages = books.pages_from_table(table) if table else books.pages_from_lines(typed["prompts"])
        if old and not table:
            visits = dict(enumerate(page.visited for page in old.pages))
            pages = tuple(changed(page, visited=visits.get(at, 0)) for at, page in enumerate(pages))
        credit = table.credit if table else old.credit if old else ""
        return {"dice": typed["formula"], "pages": pages, "place": typed["at"], "credit": credit}

    def refuse(self, error: IllegalMove) -> None:
        fields = {"dice": "formula", "pages": "prompts", "place": "at"}
        super().refuse(IllegalMove(str(error), fields.get(error.field, error.field)))


FORMS: dict[str, type[PartForm]] = {
    "text": TextForm,
    "list": ListForm,
    "number": NumberForm,
    "counter": CounterForm,
    "track": TrackForm,
    "roll": RollPartForm,
    "deck": DeckPartForm,
    "book": BookPartForm,
}
