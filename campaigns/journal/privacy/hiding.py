"""Privacy changes that are not moves: the text box's private mode, hiding an event, and revealing a name."""

from django.db import transaction

from campaigns.journal import quota
from campaigns.journal.access import lock
from campaigns.journal.cast import subjects
from campaigns.journal.models import Campaign, Entry, GoneName, Standing, Subject
from campaigns.journal.signals import entry_changed

# The limit for each name. Past it, the oldest exceptions are dropped, and count as the name again.
MAX_OTHER_USES = 500


def write_privately(campaign: Campaign, is_on: bool) -> None:
    if campaign.writes_privately != is_on:
        campaign.writes_privately = is_on
        campaign.save(update_fields=["writes_privately"])


@transaction.atomic
def show_step(campaign: Campaign, entry: Entry) -> None:
    lock(campaign)
    if campaign.entries.filter(step=entry.step_id).update(hidden=False):
        entry_changed.send(Entry, campaign=campaign, entry=entry)


def set_hidden(campaign: Campaign, entry: Entry, is_hidden: bool) -> None:
    """Hide or show an event. Hiding also hides the events of its step that repeat it. The caller holds the lock."""
    along = [each.pk for each in campaign.entries.filter(step=entry.step_id) if entry.kind in each.fact.repeats]
    campaign.entries.filter(pk__in=[entry.pk, *along] if is_hidden else [entry.pk]).update(hidden=is_hidden)
    entry_changed.send(Entry, campaign=campaign, entry=entry)


@transaction.atomic
def reveal(campaign: Campaign, number: int) -> None:
    """Let readers see a private name in the story. The subject stays out of the cast list that they see."""
    lock(campaign)
    if subject := campaign.subjects.filter(number=number, private=True).first():
        subject.standing = Standing.UNLISTED
        subjects.store(campaign, subject, subject.version)
    gone = campaign.gone_names.filter(number=number)
    quota.add(campaign.owner_id, -quota.stored_weight(gone))
    gone.delete()
    campaign.names_changed()


@transaction.atomic
def allow(campaign: Campaign, member: Subject | GoneName, uses: set[str]) -> None:
    """Record uses of the member's name that mean something else, so that readers see those words unchanged."""
    lock(campaign)
    if stored := type(member).objects.filter(pk=member.pk).first():
        had = quota.weight([stored])
        stored.other_uses = [*stored.other_uses, *sorted(uses - set(stored.other_uses))][-MAX_OTHER_USES:]
        quota.charge(campaign.owner_id, quota.weight([stored]) - had, prose=True)
        stored.save(update_fields=["other_uses"])
