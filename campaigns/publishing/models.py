import secrets
from dataclasses import replace

import msgspec
from django.db import models, transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.access import lock
from campaigns.journal.models import MAX_TITLE, Campaign, Entry
from campaigns.journal.signals import question_reworded
from campaigns.journal.timeline.detail import Detail
from campaigns.publishing.stops import Stop

TOKEN_BYTES = 32


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


class ShareLink(models.Model):
    """Whoever has the token can read the campaign's log. Revoking a link deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="share_links")
    token = models.CharField(max_length=64, unique=True, default=new_token, editable=False)
    # For the owner alone.
    name = models.CharField(max_length=MAX_TITLE, blank=True)
    # The number of the entry that begins its one chapter, or 0 for them all. No later entry gets an undone number.
    chapter = models.PositiveBigIntegerField(default=0)
    # The most that its readers can get.
    detail = models.CharField(max_length=10, choices=Detail, default=Detail.DICE)
    # Of a link that waits for the writer: its `Stop`. Without one, it follows the story.
    stopped = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        # An operator sees this, so it has neither the name nor the token.
        return f"A link to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("read", args=[self.token])

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def stop(self) -> Stop | None:
        return msgspec.convert(self.stopped, Stop) if self.stopped else None

    @transaction.atomic
    def stop_at(self, stop: Stop | None) -> None:
        """Without a stop, it follows the story."""
        campaign = self.campaign
        lock(campaign)
        self.holds.all().delete()
        if stop:
            kept_back = stop.kept_back(campaign).items()
            Hold.objects.bulk_create(Hold(link=self, number=number, names=names) for number, names in kept_back)
            stop = replace(stop, link=self.pk, moved_at=timezone.now(), moved=campaign.take_number())
            campaign.save(update_fields=["last_number"])
        self.stopped = msgspec.to_builtins(stop)
        ShareLink.objects.filter(pk=self.pk).update(stopped=self.stopped)


class Hold(models.Model):
    """Something that readers lacked when a link was last moved. If it is shown later, it waits like anything new."""

    link = models.ForeignKey(ShareLink, models.CASCADE, related_name="holds", db_index=False)
    # Of an entry, a step or one of the cast.
    number = models.PositiveBigIntegerField()
    # For one whose name was private: its `Named.naming()`, and that of each name that it has left behind.
    names = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "number"], name="one_hold_per_number")]


@receiver(question_reworded)
def hold_reworded(campaign: Campaign, entry: Entry, **_: object) -> None:
    """New words wait like anything new, and the old ones have been taken back."""
    waiting = (link for link in campaign.share_links.all() if link.stopped)
    Hold.objects.bulk_create((Hold(link=link, number=entry.number) for link in waiting), ignore_conflicts=True)
