from django.db import models
from django.db.models import Q

from campaigns.journal.models import Campaign
from oracle.models import RandomTable


class Pin(models.Model):
    """A table that a campaign keeps at hand: one of its owner's, or a built-in one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins", db_index=False)
    table = models.ForeignKey(RandomTable, models.CASCADE, null=True, blank=True, related_name="pins")
    built_in = models.CharField(max_length=30, blank=True)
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
    built_in = models.CharField(max_length=30, blank=True)
    since = models.PositiveBigIntegerField()
    until = models.PositiveBigIntegerField()
