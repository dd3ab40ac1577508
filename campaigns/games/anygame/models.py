"""The present of an Any game campaign, with the sheets and parts that have left it; and an account's layouts."""

from django.db import models

from campaigns.journal.models import Campaign
from campaigns.play.models import Kept, Numbered
from campaigns.play.rules.moves import MAX_NAME
from campaigns.play.rules.scenes import MAX_TITLE


class Story(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    used = models.PositiveBigIntegerField()
    chapters = models.PositiveIntegerField()
    scenes = models.PositiveIntegerField()
    scene_title = models.CharField(max_length=MAX_TITLE, blank=True)
    packages = models.JSONField(default=list)
    stage = models.CharField(max_length=10, blank=True)
    latest = models.JSONField(null=True)
    consulting = models.JSONField(default=dict)


class Sheet(Numbered):
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    is_world = models.BooleanField()
    private = models.BooleanField()


class Part(Numbered):
    # By its number.
    sheet = models.PositiveBigIntegerField()
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=MAX_NAME)
    group = models.CharField(max_length=MAX_NAME, blank=True)
    beside = models.BooleanField()
    private = models.BooleanField()
    # The fields of its kind.
    details = models.JSONField()


class SavedLayout(Kept):
    pass
