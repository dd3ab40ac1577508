"""Keeps a step as private as its events, when the player hides or shows one later."""

from campaigns.journal import quota
from campaigns.journal.models import Campaign, Entry
from campaigns.play.engine import past_states
from campaigns.play.engine.withholding import brought_in
from campaigns.play.forms.shared_moves import SHARED_MOVES


def follow_entry(campaign: Campaign, entry: Entry, **_: object) -> None:
    """Update the privacy of a hidden or shown event's step, and of the entryless steps of the same pending roll."""
    step = campaign.steps.get(pk=entry.step_id or 0)
    # Shared moves, such as questions, can come between the steps of a game's roll, so follow the two kinds apart.
    is_aside = step.move in SHARED_MOVES
    alike = (campaign.steps.filter if is_aside else campaign.steps.exclude)(move__in=SHARED_MOVES).order_by("number")
    since = alike.filter(number__lt=step.number, entries__isnull=False).values_list("number", flat=True).last() or 0
    is_hidden = step.entries.filter(hidden=True).exists()
    for each in alike.filter(number__gt=since, number__lte=step.number):
        had, each.private = quota.weight([each]), is_hidden
        if is_hidden and each.typed:
            around = (past_states.before(campaign, each.number + by) for by in (0, 1))
            each.withheld = brought_in(next(around), next(around), each.typed)
        quota.add(campaign.owner_id, quota.weight([each]) - had)
        each.save(update_fields=["private", "withheld"])
