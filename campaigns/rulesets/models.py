from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.journal.models import Campaign
from campaigns.rulesets.rules.limits import MAX_KEY, MAX_NAME

# So much of a digest names a package in an address.
SHORT = 16


class StoredPackage(models.Model):
    """A Datasworn file as it was uploaded. Its content never changes."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packages", db_index=False)
    # The SHA-256 of the file.
    digest = models.CharField(max_length=64)
    # Its own id, and for an expansion that of its ruleset.
    key = models.CharField(max_length=MAX_KEY)
    ruleset_key = models.CharField(max_length=MAX_KEY, blank=True)
    title = models.CharField(max_length=MAX_NAME)
    credit = models.TextField(blank=True)
    # Such as “56 moves and 87 assets”.
    summary = models.CharField(max_length=200)
    # The bytes of its file, and the number of its entries.
    size = models.PositiveIntegerField()
    entries = models.PositiveIntegerField()
    # False once it is deleted or replaced. It is then kept only while a campaign uses it.
    is_listed = models.BooleanField(default=True)
    # The file, compressed with zlib. It comes last, since SQLite reads through a row to reach a later column.
    content = models.BinaryField()

    if TYPE_CHECKING:
        # Set by `shelf.listed`.
        expansions: list["StoredPackage"]

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "digest"], name="one_package_per_digest"),
            models.UniqueConstraint(fields=["owner", "key"], condition=Q(is_listed=True), name="one_listed_per_key"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        """An expansion's leads on to its ruleset's."""
        return reverse("ruleset", args=[self.short])

    @property
    def short(self) -> str:
        return self.digest[:SHORT]


class PackageUse(models.Model):
    """A campaign plays by a package, or did at a step that Undo or a branch can go back to."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="package_uses", db_index=False)
    digest = models.CharField(max_length=64)
    # Its place among the campaign's present packages. None for an earlier one.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_use_per_package")]
