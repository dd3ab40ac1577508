from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.journal.models import Campaign
from campaigns.rulesets.rules.limits import MAX_ID
from oracle.models import RandomTable, TableCollection


class Pin(models.Model):
    """A table that a campaign keeps at hand: one of its owner's, a built-in one, or one of its ruleset's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins", db_index=False)
    table = models.ForeignKey(RandomTable, models.CASCADE, null=True, blank=True, related_name="pins")
    # A built-in table's key, or the id of a ruleset's.
    built_in = models.CharField(max_length=MAX_ID, blank=True)
    # The campaign's last number when it was pinned.
    since = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "table"], name="one_pin_per_table"),
            models.UniqueConstraint(
                fields=["campaign", "built_in"], condition=Q(table=None), name="one_pin_per_built_in"
            ),
            models.CheckConstraint(condition=Q(table=None) ^ Q(built_in=""), name="pin_names_one_table"),
        ]


class FormerPin(models.Model):
    """A pin that was removed, kept for branches from the time when it was in place."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_pins")
    table = models.ForeignKey(RandomTable, models.CASCADE, null=True, blank=True, related_name="+")
    built_in = models.CharField(max_length=MAX_ID, blank=True)
    since = models.PositiveBigIntegerField()
    until = models.PositiveBigIntegerField()


class CollectionChoice(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="collection_choices", db_index=False)
    collection = models.ForeignKey(TableCollection, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "collection"], name="one_choice_per_collection")]


class PreviewedFile(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)
    # Its text, compressed with zlib.
    content = models.BinaryField()
