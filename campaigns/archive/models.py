from django.conf import settings
from django.db import models
from django.utils import timezone


class RunningImport(models.Model):
    """An import's right to write for an account. Without a recent one, whatever the account has hidden is left over."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField(default=timezone.now)
