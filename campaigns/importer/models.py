import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class Upload(models.Model):
    """A journal that waits to be looked over. It is in the database, since any server may be asked next."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    code = models.UUIDField(default=uuid.uuid4)
    made_at = models.DateTimeField(default=timezone.now)
    # None until all its files are stored.
    plan = models.JSONField(null=True)
    # Once it is imported, only these two are left of it.
    campaign_code = models.UUIDField(null=True)
    summary = models.JSONField(null=True)


class UploadedFile(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    path = models.TextField()
    size = models.PositiveIntegerField()
    content = models.BinaryField()
