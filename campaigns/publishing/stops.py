"""Where a link that waits for the writer has stopped, and what it holds back there."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet

from campaigns.journal.models import Campaign, Entry
from campaigns.journal.timeline.entries import Position


@dataclass(frozen=True)
class Stop:
    # The campaign's last number when the player chose it. What is added later waits, wherever it stands.
    number: int
    # What Redo could bring back under its old number waits too: the steps from this number on.
    undone_from: int = 0
    # The number and the place of the first entry that readers do not get. Both are 0 if they got all.
    before: int = 0
    place: int = 0
    # Once a link has been moved here: its key, the time, and a number that was taken then.
    link: int = 0
    moved_at: datetime | None = None
    moved: int = 0

    @classmethod
    def now(cls, campaign: Campaign, before: Entry | None = None) -> "Stop":
        undone = campaign.undone_steps.order_by("number").values_list("number", flat=True).first() or 0
        return cls(campaign.last_number, undone, *((before.number, before.place) if before else ()))

    @property
    def last_step(self) -> int:
        """No step above this number has reached readers."""
        return min(self.number, self.undone_from - 1) if self.undone_from else self.number

    @property
    def holds(self) -> QuerySet[Any]:
        # By its name, since a link's model has a stop.
        return apps.get_model("publishing.Hold").objects.filter(link=self.link)  # type: ignore[no-any-return]

    @property
    def held(self) -> Q:
        """The entries, steps or members of the cast that were kept from readers when the link was moved here."""
        return Q(number__in=self.holds.values("number"))

    @property
    def had(self) -> Q:
        """The entries that were public then."""
        return (Q(number__lte=self.last_step) | Q(number__lte=self.number, kind=Entry.NOTE)) & ~self.held

    def end(self, campaign: Campaign) -> Position | None:
        """An entry's rank shifts as notes are added above it, so it is looked up."""
        if not self.before:
            return None
        found = campaign.entries.filter(number=self.before, place=self.place).values_list("place", "rank").first()
        return Position(*found) if found else Position(self.place)

    def kept_back(self, campaign: Campaign) -> dict[int, list[dict[str, Any]]]:
        """The number of all that readers lack at present, each with the private names that go by it."""
        rows: tuple[QuerySet[Any], ...] = (
            campaign.entries.filter(Q(private=True) | Q(hidden=True)),
            campaign.notes.filter(Q(undone=True) | Q(entry=None)),
            campaign.steps.filter(private=True),
            campaign.subjects.filter(unlisted=True),
        )
        numbers = (each.filter(number__lte=self.number).values_list("number", flat=True) for each in rows)
        kept: dict[int, list[dict[str, Any]]] = {number: [] for each in numbers for number in each}
        private = campaign.subjects.filter(private=True).defer("markdown", "html", "folded")
        for named in (*private, *campaign.gone_names.order_by("pk")):
            kept.setdefault(named.number, []).append(named.naming())
        return dict(sorted(kept.items()))
