"""The named foes who have left the scene. Their rows stay as they last stood, so they can come back."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet

from campaigns.common.folding import fold
from campaigns.games.fate import models
from campaigns.games.fate.rules import foes
from campaigns.games.fate.rules.facts.actions import FoeMoved
from campaigns.games.fate.rules.foes import FoeSheet
from campaigns.games.fate.rules.state import Aspect, Foe, State
from campaigns.journal.models import Campaign
from campaigns.journal.privacy.private_names import Renaming, renamings


class Met(NamedTuple):
    number: int
    name: str


def _named(campaign: Campaign) -> QuerySet[models.Foe]:
    return models.Foe.objects.filter(campaign=campaign, named=True).order_by("number")


def meetings(campaign: Campaign) -> list[Met]:
    """Each under the name that the foe has now, which a correction at a later meeting may have changed."""
    every = list(_named(campaign).values_list("number", "name", "live"))
    spelt = {fold(name): name for _, name, _ in every}
    gone = [Met(number, name) for number, name, live in every if not live]
    renamed = renamings(campaign) if gone and len(spelt) > 1 else []
    return [Met(each.number, spelt.get(_key_now(each, renamed), each.name)) for each in gone]


def _key_now(met: Met, renamed: Sequence[Renaming]) -> str:
    key = fold(met.name)
    for each in renamed:
        if each.entry > met.number and each.before == key:
            key = each.after
    return key


def readers_have_met(campaign: Campaign, name: str) -> bool:
    arrivals = campaign.entries.filter(kind=FoeMoved.kind).order_by("number").values_list("hidden", flat=True)
    renamed = [each.entry for each in renamings(campaign) if each.after == fold(name)]
    # Readers know nothing by this name of the meetings before it was given in private.
    since = max(campaign.entries.filter(number__in=renamed, hidden=True).values_list("number", flat=True), default=0)
    theirs = (each for each in meetings(campaign) if fold(each.name) == fold(name) and each.number > since)
    return any(not arrivals.filter(number__gt=each.number).first() for each in theirs)


def absent(campaign: Campaign, state: State) -> dict[str, Met]:
    """The last meeting with each who is not in the scene, by folded name, the latest last."""
    here = {fold(foe.name) for foe in state.foes}
    last = {fold(each.name): each for each in meetings(campaign)}
    return {key: each for key, each in sorted(last.items(), key=lambda pair: pair[1]) if key not in here}


def sheets(campaign: Campaign, numbers: Collection[int]) -> dict[int, FoeSheet]:
    borne = defaultdict(list)
    for row in models.Aspect.objects.filter(campaign=campaign, foe__in=numbers).order_by("number").values():
        borne[row["foe"]].append(msgspec.convert(row, Aspect))
    found = (msgspec.convert(row, Foe) for row in _named(campaign).filter(live=False, number__in=numbers).values())
    return {foe.number: foes.as_they_left(foe, borne[foe.number]) for foe in found}


def traits(foe: Foe, borne: Sequence[Aspect]) -> tuple[tuple[str, str], ...]:
    """A foe's sheet as labels and their words."""
    aspects = ((each.label, each.text) for each in sorted(borne, key=lambda each: bool(each.severity)))
    return (("Skills", foes.summary(foe)), *aspects)
