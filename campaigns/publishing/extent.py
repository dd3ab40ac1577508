"""The part of a journal that leaves its owner's screen. Every reader's page and every book starts from one."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.journal.models import Campaign, Entry, Subject
from campaigns.play import games, snapshots
from campaigns.play.steps import read_state

HEADING = Q(chapter__gt="") | Q(scene__gt="")


@dataclass(frozen=True)
class Extent:
    campaign: Campaign
    # Places: from `start`, and up to but not including `end`.
    start: int = 0
    end: int | None = None
    with_private: bool = False

    @property
    def game(self) -> games.Game[Any]:
        return games.named(self.campaign.game)

    @property
    def entries(self) -> QuerySet[Entry]:
        entries = self._within.exclude(note__undone=True)
        return entries if self.with_private else entries.filter(private=False)

    @property
    def chapters(self) -> QuerySet[Entry]:
        return self._within.filter(chapter__gt="").defer("data")

    @property
    def headings(self) -> QuerySet[Entry]:
        return self._within.filter(HEADING).defer("data")

    @property
    def cast(self) -> QuerySet[Subject]:
        """A part of the story has none: what is known of them may tell of the rest."""
        subjects = self.campaign.subjects.order_by("kind", "key")
        if self.start or self.end is not None:
            return subjects.none()
        return subjects if self.with_private else subjects.filter(private=False, unlisted=False)

    @property
    def _within(self) -> QuerySet[Entry]:
        entries = self.campaign.entries.filter(place__gte=self.start)
        return entries if self.end is None else entries.filter(place__lt=self.end)

    def between(self, start: int, end: int | None) -> "Extent":
        ends = [each for each in (self.end, end) if each is not None]
        return replace(self, start=max(self.start, start), end=min(ends, default=None))

    def chapter(self, first: Entry) -> "Extent":
        following = self.chapters.filter(place__gt=first.place).values_list("place", flat=True).first()
        return self.between(first.place, following)

    def state(self) -> Any:
        """The game as it stood at the end."""
        later = self.campaign.entries.filter(place__gte=self.end or 0, step__isnull=False)
        if self.end is not None and (entry := later.select_related("step").first()) and entry.step:
            return snapshots.load(entry.step.before, self.game.key, self.game.state_type)
        return read_state(self.campaign)
