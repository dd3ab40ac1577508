"""Changes to what readers get that are no move: the text box's mode, an event's privacy, and a name's."""

from django.db import transaction

from campaigns.journal import quota
from campaigns.journal.access import lock
from campaigns.journal.cast import subjects
from campaigns.journal.models import Campaign, Entry, GoneName, Standing, Subject
from campaigns.journal.signals import entry_changed

# Of one name. Past this, the oldest are the name again.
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
    """An event takes along those of its step that say the same. The caller holds the lock."""
    along = [each.pk for each in campaign.entries.filter(step=entry.step_id) if entry.kind in each.fact.repeats]
    campaign.entries.filter(pk__in=[entry.pk, *along] if is_hidden else [entry.pk]).update(hidden=is_hidden)
    entry_changed.send(Entry, campaign=campaign, entry=entry)


@transaction.atomic
def reveal(campaign: Campaign, number: int) -> None:
    """The story may name it from now on. Its page stays out of the readers' cast."""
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
    """Lets readers have some words that are not the member's name."""
    lock(campaign)
    if stored := type(member).objects.filter(pk=member.pk).first():
        had = quota.weight([stored])
        stored.other_uses = [*stored.other_uses, *sorted(uses - set(stored.other_uses))][-MAX_OTHER_USES:]
        quota.charge(campaign.owner_id, quota.weight([stored]) - had, prose=True)
        stored.save(update_fields=["other_uses"])
