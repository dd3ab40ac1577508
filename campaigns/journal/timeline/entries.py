"""Adds facts to the journal, and reads it a page at a time."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast, Coalesce, Greatest, Length

from campaigns.common import paging
from campaigns.common.folding import fold
from campaigns.common.requests import read_number
from campaigns.journal import formats, quota
from campaigns.journal.facts import Fact, dump_fact
from campaigns.journal.models import Campaign, Entry, Step

PAGE = 40
# The play screen opens with fewer entries, to keep its first load within budget.
IN_PLAY = 20
# A page may take this many extra entries, to keep a fact together with the notes that tell it.
SPARE = 10
NEWEST, MAX_IN_A_SECRET = 12, 200
# Counting stops here, so that it costs no more in a journal of years.
MAX_COUNTED = 99


def entry_for(step: Step, fact: Fact, number: int) -> Entry:
    return Entry(
        campaign=step.campaign,
        number=number,
        place=number,
        step=step,
        kind=fact.kind,
        data=dump_fact(fact),
        format=formats.FORMAT,
        caption=fact.caption,
        chapter=fact.chapter,
        scene=fact.scene_title,
        unwritten=bool(fact.told_as),
        private=fact.private,
        folded=fold(fact.searchable),
    )


def replace_fact(entry: Entry, fact: Fact) -> None:
    """Replace the entry's fact with a reworded one for the same event. The caller saves the entry."""
    entry.fact, entry.data, entry.format, entry.caption = fact, dump_fact(fact), formats.FORMAT, fact.caption
    entry.folded = fold(entry.searchable)


def retitle(entry: Entry, title: str) -> None:
    """Save the player's title for a fact's heading."""
    had = quota.weight([entry])
    entry.retitle(title)
    quota.add(entry.campaign.owner_id, quota.weight([entry]) - had)
    entry.save(update_fields=["title", "chapter", "scene", "folded"])


class Position(NamedTuple):
    """An entry's position in the journal. In a URL it is `12`, or `12.3` for the third note under place 12."""

    place: int = 0
    rank: int = 0

    def __str__(self) -> str:
        return f"{self.place}.{self.rank}" if self.rank else str(self.place)

    @classmethod
    def of(cls, entry: Entry) -> "Position":
        return cls(entry.place, entry.rank)

    @classmethod
    def read(cls, text: str | None) -> "Position | None":
        place, _, rank = (text or "").partition(".")
        return None if (number := read_number(place)) is None else cls(number, read_number(rank) or 0)

    @property
    def onward(self) -> Q:
        """Return a filter for this position and all later ones. Its first half lets the databases use their index."""
        return Q(place__gte=self.place) & ~Q(place=self.place, rank__lt=self.rank)

    @property
    def earlier(self) -> Q:
        return Q(place__lte=self.place) & ~Q(place=self.place, rank__gte=self.rank)


START = Position()
# This must match the condition of the "headings" index.
HEADING = Q(chapter__gt="") | Q(scene__gt="")
# An entry's approximate length on a page. A fact's JSON is divided down, since most of it is field names.
LENGTH = Coalesce(Length("note__html"), Greatest(Length("folded"), Length(Cast("data", TextField())) / 8))


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    # The key of the next page in the direction of reading, if there is one.
    more: Position | None


def reach(ordered: QuerySet[Entry], size: int) -> tuple[Position | None, Position | None]:
    """Return the positions of the last entry that fits on a page, and of the one after it."""
    rows = list(ordered.values_list("place", "rank", LENGTH)[: size + SPARE + 1])
    fit = paging.fitting((length for *_, length in rows), size + SPARE)
    taken = next((at for at in range(size, fit) if rows[at][0] != rows[at - 1][0]), fit)
    last = Position(*rows[taken - 1][:2]) if rows else None
    return last, Position(*rows[taken][:2]) if taken < len(rows) else None


def opening(entries: QuerySet[Entry], entry: Entry, start: Position | None = None, size: int = PAGE) -> Position:
    """Return where a page must start to show the entry: `start` if near enough, else its place, else the entry."""
    for each in filter(None, (start, Position(entry.place))):
        _, beyond = reach(entries.filter(each.onward), size)
        if beyond is None or Position.of(entry) < beyond:
            return each
    return Position.of(entry)


def to_read(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.select_related("note").defer("folded", "note__markdown")


def _read_page(entries: QuerySet[Entry], size: int) -> list[Entry]:
    # The limit is never reached. Without it, PostgreSQL estimates from other campaigns' places, and reads every note.
    return list(to_read(entries)[: 2 * (size + SPARE)])


def page_before(entries: QuerySet[Entry], end: Position | None = None) -> Page:
    return _last_page(entries.filter(end.earlier) if end else entries, PAGE)


def _last_page(entries: QuerySet[Entry], size: int) -> Page:
    start, beyond = reach(entries.reverse(), size)
    return Page(_read_page(entries.filter(start.onward), size), beyond and start) if start else Page([], None)


def in_play(campaign: Campaign) -> Page:
    return _last_page(campaign.entries.all(), IN_PLAY)


def page_from(entries: QuerySet[Entry], start: Position = START, size: int = PAGE) -> Page:
    entries = entries.filter(start.onward)
    _, beyond = reach(entries, size)
    return Page(_read_page(entries.filter(beyond.earlier) if beyond else entries, size), beyond)


def chapters(campaign: Campaign) -> QuerySet[Entry]:
    return campaign.entries.filter(chapter__gt="").exclude(note__undone=True).defer("data")


def newest(campaign: Campaign) -> list[Entry]:
    """Return the last entries, newest first. If all are hidden, fetch more: an open secret may begin before them."""
    # Every step runs this query, so load only the columns that decide what the text box is about.
    of_entry = ("campaign", "step", "number", "place", "rank", "kind", "data", "format", "caption", "chapter", "scene")
    of_note = (f"note__{name}" for name in ("number", "html", "lead", "heading", "undone", "tells"))
    rows = campaign.entries.reverse().select_related("note").only(*of_entry, "hidden", "private", "unwritten", *of_note)
    found = list(rows[:NEWEST])
    return list(rows[:MAX_IN_A_SECRET]) if sum(each.hidden for each in found) == NEWEST else found


def count_to_most(entries: QuerySet[Entry]) -> str:
    count = entries[: MAX_COUNTED + 1].count()
    return f"{MAX_COUNTED}+" if count > MAX_COUNTED else str(count)
