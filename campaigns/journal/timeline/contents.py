"""The journal's chapters and scenes, with the words written in each."""

from dataclasses import dataclass, field

from django.db.models import Q

from campaigns.journal.models import Campaign
from campaigns.journal.timeline.entries import HEADING, START, Position


@dataclass
class ContentsLine:
    title: str
    start: Position
    words: int = 0
    scenes: list["ContentsLine"] = field(default_factory=list)


def contents(campaign: Campaign) -> list[ContentsLine]:
    chapters = [ContentsLine("The beginning", START)]
    rows = campaign.entries.filter(Q(words__gt=0) | HEADING)
    for place, rank, chapter, scene, words in rows.values_list("place", "rank", "chapter", "scene", "words"):
        if chapter:
            chapters.append(ContentsLine(chapter, Position(place, rank)))
        if scene:
            chapters[-1].scenes.append(ContentsLine(scene, Position(place, rank)))
        for line in (chapters[-1], *chapters[-1].scenes[-1:]):
            line.words += words
    return chapters
