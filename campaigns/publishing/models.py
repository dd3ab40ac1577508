import secrets
from dataclasses import asdict

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.models import MAX_TITLE, Campaign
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
    with_dice = models.BooleanField(default=True)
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
        return Stop(**self.stopped) if self.stopped else None

    def stop_at(self, stop: Stop | None) -> None:
        self.stopped = asdict(stop) if stop else None
        ShareLink.objects.filter(pk=self.pk).update(stopped=self.stopped)
