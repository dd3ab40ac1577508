"""Typst needs memory in step with a book's length, so a long journal is cut into volumes."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.db.models import Expression, Value
from django.db.models.functions import Coalesce, Length, Replace

from campaigns.journal.entries import LENGTH, START, Position
from campaigns.journal.models import Campaign

# Length is counted in words of this many characters, since some scripts have no spaces.
WORD = 6
# A paragraph, a table's cell or a stress costs typst as much as some words. Each has two tags.
WORDS_PER_TAG = 5
# A name, with its heading and its line.
WORDS_PER_SUBJECT = 40


@dataclass(frozen=True)
class Volume:
    number: int
    opens_with: str
    start: Position = START
    end: Position | None = None
    # The numbers of the cast that it prints. They follow the story, which the last volumes may have none of.
    cast: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"Volume {self.number}, from {self.opens_with}"


def _tags(html: str) -> Expression:
    return Coalesce(Length(html) - Length(Replace(html, Value("<"))), 0)


def _share(length: int, tags: int) -> float:
    return (length / WORD + tags * WORDS_PER_TAG) / int(settings.PDF_WORDS)


def volumes(campaign: Campaign) -> list[Volume]:
    """None for a journal that fits one PDF. A volume ends before a heading where it can."""
    found, full = [Volume(1, "the beginning")], 0.0
    # The volume's last heading, and how full it was there.
    heading: tuple[Position, str, float] | None = None

    def begin(start: Position, words: str) -> None:
        found[-1] = replace(found[-1], end=start)
        found.append(Volume(len(found) + 1, words, start))

    rows = campaign.entries.values_list("place", "rank", "chapter", "scene", LENGTH, _tags("note__html"))
    for place, rank, chapter, scene, length, tags in list(rows):
        here, share = Position(place, rank), 1 / settings.PDF_ENTRIES + _share(length, tags)
        if full and (chapter or scene):
            heading = here, chapter or scene, full
        if full + share > 1 and heading:
            begin(*heading[:2])
            full, heading = full - heading[2], None
        if full + share > 1 and found[-1].start < here and full:
            begin(here, "the midst of a chapter")
            full = 0
        full += share
    cast = campaign.subjects.order_by("kind", "key").values_list("number", Length("html"), _tags("html"))
    for number, length, tags in cast:
        share = _share(length + WORDS_PER_SUBJECT * WORD, tags)
        if full and full + share > 1:
            begin(Position(campaign.last_number + 1), "the cast")
            full = 0
        found[-1], full = replace(found[-1], cast=(*found[-1].cast, number)), full + share
    return found if len(found) > 1 else []
