"""Keeps events as private as whatever they are about: one of the cast, or something in the game's own state."""

from collections.abc import Iterable
from typing import Any

from campaigns.journal.cast import subjects
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.privacy.private_names import CORRECTED
from campaigns.play.engine import games

BATCH = 500


def reach_back(campaign: Campaign) -> None:
    """Update the privacy of past entries after what is private has changed. The caller holds the campaign's lock."""
    secrecy = games.named(campaign.game).secrecy
    if secrecy.kinds:
        tied = campaign.entries.filter(kind__in=secrecy.kinds).only("campaign", "kind", "data", "format", "private")
        _follow(secrecy.read(campaign), tied.order_by().iterator(BATCH))


def follow_step(campaign: Campaign, before: Any, after: Any, written: list[Entry]) -> None:
    """Update entries' privacy after a move, an undo or a redo. Call it once the game's own tables are up to date."""
    secrecy = games.named(campaign.game).secrecy
    now, tied = secrecy.marked(after), [entry for entry in written if entry.kind in secrecy.kinds]
    if tied and now:
        _follow(secrecy.read(campaign), tied)
    if secrecy.marked(before) != now:
        reach_back(campaign)


def follow_names(campaign: Campaign, changed: list[Entry]) -> None:
    """Invalidate the cached names if a correction was made or undone, since it can respell a private name."""
    if any(entry.kind == CORRECTED for entry in changed):
        campaign.names_changed()


def _follow(concealed: games.Concealment, tied: Iterable[Entry]) -> None:
    changed: dict[bool, list[int]] = {True: [], False: []}
    for entry in tied:
        if (is_private := entry.fact.private or concealed.covers(entry.fact)) != entry.private:
            entry.private = is_private
            changed[is_private].append(entry.pk)
    for is_private, keys in changed.items():
        for start in range(0, len(keys), BATCH):
            Entry.objects.filter(pk__in=keys[start : start + BATCH]).update(private=is_private)


def follow_cast(campaign: Campaign, **_: object) -> None:
    subjects.follow_draws(campaign)
    reach_back(campaign)
