"""Which campaigns are branches or copies of which. Both go by `created_at`, which an import keeps."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from campaigns.journal.models import Campaign


@dataclass(frozen=True)
class Lineage:
    # The same for a campaign, its branches, theirs, and the copies of any of them.
    family: datetime
    # Which copy this is: 1 for the account's first, 2 for one imported beside it, and so on.
    copy: int
    # The campaign that it branched from, if the account still has that.
    origin: Campaign | None


def lineages(campaigns: Iterable[Campaign]) -> dict[int, Lineage]:
    """Return each campaign's Lineage by its key. Pass binned campaigns too, so that binning one renames no other."""
    found: dict[int, Lineage] = {}
    first: dict[datetime | None, Campaign] = {}
    copies: Counter[datetime] = Counter()
    # An origin is older than its branches.
    for each in sorted(campaigns, key=lambda each: (each.created_at, each.pk)):
        origin = first.get(each.origin_created_at)
        copies[each.created_at] += 1
        family = found[origin.pk].family if origin else each.origin_created_at or each.created_at
        found[each.pk] = Lineage(family, copies[each.created_at], origin)
        first.setdefault(each.created_at, each)
    return found
