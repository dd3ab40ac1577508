"""Typst needs memory in step with a book's length, so a long journal is cut into volumes."""

from dataclasses import dataclass, replace

import numpy as np
from django.conf import settings
from django.db.models import Expression, Value
from django.db.models.functions import Coalesce, Length, Replace
from numpy.typing import NDArray

from campaigns.journal.markdown.prose import as_plain
from campaigns.journal.models import Campaign
from campaigns.journal.timeline.entries import LENGTH, START, Position

# Length is counted in words of this many characters, since some scripts have no spaces.
WORD = 6
# A paragraph, a table's cell or a stress costs typst as much as some words. Each has two tags.
WORDS_PER_TAG = 5
# A name, with its heading and its line.
WORDS_PER_SUBJECT = 40
# A PDF's pictures share a number of pixels, and more than these would be blurred.
MAX_PICTURES = 60


@dataclass(frozen=True)
class Volume:
    number: int
    opens_with: str
    start: Position = START
    end: Position | None = None
    # The numbers of the cast that it prints. They follow the story, which the last volumes may have none of.
    cast: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"Volume {self.number}, from {as_plain(self.opens_with)}"


def _tags(html: str) -> Expression:
    return Coalesce(Length(html) - Length(Replace(html, Value("<"))), 0)


def _share(length: int, tags: int, pictures: int, entries: int = 0) -> NDArray[np.float64]:
    """Of a volume's room for text, and of its room for pictures."""
    words = length / WORD + tags * WORDS_PER_TAG
    return np.array([entries / settings.PDF_ENTRIES + words / settings.PDF_WORDS, pictures / MAX_PICTURES])


def volumes(campaign: Campaign) -> list[Volume]:
    """None for a journal that fits one PDF. A volume ends before a heading where it can."""
    found, empty = [Volume(1, "the beginning")], _share(0, 0, 0)
    full = empty
    # The volume's last heading, and how full it was there.
    heading: tuple[Position, str, NDArray[np.float64]] | None = None

    def begin(start: Position, words: str) -> None:
        found[-1] = replace(found[-1], end=start)
        found.append(Volume(len(found) + 1, words, start))

    def overflows(share: NDArray[np.float64]) -> bool:
        return bool(full[0] and max(full + share) > 1)

    rows = campaign.entries.values_list("place", "rank", "chapter", "scene", LENGTH, _tags("note__html"), "pictures")
    for place, rank, chapter, scene, length, tags, pictures in list(rows):
        here, share = Position(place, rank), _share(length, tags, len(pictures.split()), entries=1)
        if full[0] and (chapter or scene):
            heading = here, chapter or scene, full
        if overflows(share) and heading:
            begin(*heading[:2])
            full, heading = full - heading[2], None
        if overflows(share) and found[-1].start < here:
            begin(here, "the midst of a chapter")
            full = empty
        full = full + share
    cast = campaign.subjects.order_by("kind", "key").values_list("number", Length("html"), _tags("html"), "picture")
    for number, length, tags, picture in cast:
        share = _share(length + WORDS_PER_SUBJECT * WORD, tags, bool(picture))
        if overflows(share):
            begin(Position(campaign.last_number + 1), "the cast")
            full = empty
        found[-1], full = replace(found[-1], cast=(*found[-1].cast, number)), full + share
    return found if len(found) > 1 else []
