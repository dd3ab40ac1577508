"""Adds facts to the journal, and reads it a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.journal.facts import Fact, dump_fact
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign, Entry, Step

PAGE = 40
NEWEST = 12
# Counting stops here, so that it costs no more in a journal of years.
MOST_COUNTED = 99


def record(step: Step, facts: Iterable[Fact]) -> list[Entry]:
    return Entry.objects.bulk_create([entry_for(step, fact, step.campaign.take_number()) for fact in facts])


def entry_for(step: Step, fact: Fact, number: int) -> Entry:
    return Entry(
        campaign=step.campaign,
        number=number,
        place=number,
        step=step,
        kind=fact.kind,
        data=dump_fact(fact),
        caption=fact.caption,
        chapter=fact.chapter,
        scene=fact.scene_title,
        unwritten=bool(fact.told_as),
        private=fact.private,
        folded=fold(fact.searchable),
    )


@dataclass(frozen=True)
class Page:
    """Whole places only, so a fact and the notes that tell it are never parted."""

    entries: list[Entry]
    # The key of the next page in the direction of reading, if there is one.
    more: int | None


def page_before(entries: QuerySet[Entry], place: int | None = None) -> Page:
    if place is not None:
        entries = entries.filter(place__lt=place)
    places = list(entries.order_by("-place").values_list("place", flat=True)[:PAGE])
    if not places:
        return Page([], None)
    start = places[-1]
    shown = list(entries.filter(place__gte=start).select_related("note"))
    return Page(shown, start if entries.filter(place__lt=start).exists() else None)


def page_from(entries: QuerySet[Entry], place: int = 0, size: int = PAGE) -> Page:
    entries = entries.filter(place__gte=place)
    places = list(entries.values_list("place", flat=True)[:size])
    if not places:
        return Page([], None)
    shown = list(entries.filter(place__lte=places[-1]).select_related("note"))
    return Page(shown, entries.filter(place__gt=places[-1]).values_list("place", flat=True).first())


def chapters(campaign: Campaign) -> QuerySet[Entry]:
    return campaign.entries.filter(chapter__gt="").defer("data")


def newest(campaign: Campaign) -> list[Entry]:
    """The end of the journal, from its last entry back."""
    return list(campaign.entries.reverse().select_related("note")[:NEWEST])


def count_to_most(entries: QuerySet[Entry]) -> str:
    count = entries[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count)
