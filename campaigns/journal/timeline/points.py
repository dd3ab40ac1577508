"""A point in the story, to go back to or to branch from."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.journal.markdown.prose import last_sentence
from campaigns.journal.models import Campaign, Entry, Step
from campaigns.journal.timeline.entries import HEADING, Position


@dataclass(frozen=True)
class Point:
    """The point just after an entry. It never splits a step, or separates an event from the notes under it."""

    campaign: Campaign
    entry: Entry
    # The first position that lies beyond it.
    beyond: Position
    # The campaign's last number, just before the story went on.
    number: int

    @classmethod
    def after(cls, campaign: Campaign, entry: Entry) -> "Point":
        step = campaign.steps.filter(number__lt=entry.place).order_by("number").only("campaign").last()
        place = max([entry.place, *(step.entries.values_list("place", flat=True) if step else ())])
        following = (
            campaign.steps.filter(number__gt=place).order_by("number").values_list("number", flat=True).first(),
            campaign.entries.filter(place__gt=place).values_list("place", flat=True).first(),
        )
        beyond = Position(place, entry.rank + 1) if entry.is_note and entry.place == place else Position(place + 1)
        return cls(campaign, entry, beyond, min(filter(None, following), default=campaign.last_number + 1) - 1)

    @property
    def entries(self) -> QuerySet[Entry]:
        return self.campaign.entries.filter(self.beyond.earlier)

    @property
    def steps(self) -> QuerySet[Step]:
        return self.campaign.steps.filter(number__lte=self.number).order_by("number")

    @property
    def later_steps(self) -> QuerySet[Step]:
        return self.campaign.steps.filter(number__gt=self.number).order_by("number")

    @property
    def heading(self) -> str:
        """Return the title of the scene or chapter that the point is in, or "" if the entry is that heading."""
        if self.entry.chapter or self.entry.scene:
            return ""
        headings = self.entries.filter(HEADING)
        chapter, scene = headings.values_list("chapter", "scene").last() or ("", "")
        return scene or chapter

    @property
    def words(self) -> str:
        return last_sentence(self.entry.note.html, self.entry.note.lead) if self.entry.is_note else self.entry.caption
