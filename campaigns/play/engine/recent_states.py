"""A per-process cache of committed game states, so that a step need not read a dozen tables again.

A committed revision never changes, and the campaign's locked row names the present one. Another process's
step therefore only makes an entry here useless, never wrong.
"""

import threading
from collections import OrderedDict
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns.journal.models import Campaign
from campaigns.journal.packing import Packer
from campaigns.play.models import CampaignOracle

MAX_REMEMBERED = 500

# The fields of a `LoadedGame` that come after `campaign` and `game`.
Known = tuple[CampaignOracle, Any, Packer | None, bool]

_states: OrderedDict[UUID, tuple[int, Known]] = OrderedDict()
_guard = threading.Lock()


def recall(campaign: Campaign) -> Known | None:
    known = _states.get(campaign.code)
    return known[1] if known and known[0] == campaign.revision else None


def remember(campaign: Campaign, known: Known) -> None:
    code, revision = campaign.code, campaign.revision

    def keep() -> None:
        with _guard:
            _states[code] = revision, known
            _states.move_to_end(code)
            if len(_states) > MAX_REMEMBERED:
                _states.popitem(last=False)

    # Wait for the commit, since the number of a revision that is rolled back is reused for another state.
    transaction.on_commit(keep)
