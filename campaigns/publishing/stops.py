"""Where a link that waits for the writer has stopped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaigns.journal.entries import Position
from campaigns.journal.models import Campaign, Entry

MOST_UNDONE_NOTES = 5000


@dataclass(frozen=True)
class Stop:
    # The campaign's last number when the link was moved here. What is added later waits, wherever it stands.
    number: int
    # The version that each of the readers' cast had then, by number. One that has changed since waits too.
    cast: Mapping[str, int]
    # What Redo could bring back under its old number waits too: the steps from this number on, and these notes.
    undone_from: int = 0
    undone_notes: Sequence[int] = ()
    # The number and the place of the first entry that readers do not get. Both are 0 if they got all.
    before: int = 0
    place: int = 0

    @classmethod
    def now(cls, campaign: Campaign, before: Entry | None = None) -> "Stop":
        listed = campaign.subjects.filter(private=False, unlisted=False).order_by("number")
        cast = {str(number): version for number, version in listed.values_list("number", "version")}
        undone = campaign.undone_steps.order_by("number").values_list("number", flat=True).first() or 0
        notes = campaign.notes.filter(undone=True, deleted_at=None).order_by("-number").values_list("number", flat=True)
        where = (before.number, before.place) if before else (0, 0)
        return cls(campaign.last_number, cast, undone, list(notes[:MOST_UNDONE_NOTES]), *where)

    @property
    def last_step(self) -> int:
        """No step above this number has reached readers."""
        return min(self.number, self.undone_from - 1) if self.undone_from else self.number

    @property
    def had(self) -> Q:
        """The entries that were in the journal when the link was moved here."""
        is_old = Q(number__lte=self.last_step) | Q(number__lte=self.number, kind=Entry.NOTE)
        return is_old & ~Q(number__in=self.undone_notes)

    def end(self, campaign: Campaign) -> Position | None:
        """An entry's rank shifts as notes are added above it, so it is looked up."""
        if not self.before:
            return None
        found = campaign.entries.filter(number=self.before, place=self.place).values_list("place", "rank").first()
        return Position(*found) if found else Position(self.place)

    def unchanged_cast(self, campaign: Campaign) -> list[int]:
        versions = campaign.subjects.values_list("number", "version")
        return [number for number, version in versions if self.cast.get(str(number)) == version]
