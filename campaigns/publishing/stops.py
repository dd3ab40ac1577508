"""Where a link that waits for the writer has stopped."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.journal.entries import Position
from campaigns.journal.models import Campaign, Entry


@dataclass(frozen=True)
class Stop:
    # The campaign's last number when the link was moved here. What is added later waits, wherever it stands.
    number: int
    # The version that each of the readers' cast had then, by number. One that has changed since waits too.
    cast: Mapping[str, int]
    # The number and the place of the first entry that readers do not get. Both are 0 if they got all.
    before: int = 0
    place: int = 0

    @classmethod
    def now(cls, campaign: Campaign, before: Entry | None = None) -> "Stop":
        listed = campaign.subjects.filter(private=False, unlisted=False).order_by("number")
        cast = {str(number): version for number, version in listed.values_list("number", "version")}
        return cls(campaign.last_number, cast, *(before.number, before.place) if before else ())

    def end(self, campaign: Campaign) -> Position | None:
        """An entry's rank shifts as notes are added above it, so it is looked up."""
        if not self.before:
            return None
        found = campaign.entries.filter(number=self.before, place=self.place).values_list("place", "rank").first()
        return Position(*found) if found else Position(self.place)

    def unchanged_cast(self, campaign: Campaign) -> list[int]:
        versions = campaign.subjects.values_list("number", "version")
        return [number for number, version in versions if self.cast.get(str(number)) == version]
