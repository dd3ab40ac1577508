import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.models import Campaign

TOKEN_BYTES = 32


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


class ShareLink(models.Model):
    """Whoever has the token can read the campaign's log. Revoking a link deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="share_links")
    token = models.CharField(max_length=64, unique=True, default=new_token, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("read", args=[self.token])
