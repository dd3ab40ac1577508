"""The present of a Post Factum campaign, and the rows that have left it: the dead, the retired, past routes."""

from typing import Self

from django.db import models, transaction
from django.db.models import F, Q

from campaigns.games.postfactum.rules.forecast.odds import Prospect
from campaigns.games.postfactum.rules.state import MAX_PARTY, MAX_RISK
from campaigns.journal.access import lock
from campaigns.journal.models import Campaign, Entry
from campaigns.play.models import Kept, Numbered
from campaigns.play.rules.moves import MAX_NAME


class Setup(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    danger_set = models.CharField(max_length=MAX_NAME, blank=True)
    expeditions = models.PositiveIntegerField(default=0)
    lore = models.JSONField(default=dict)
    round_up = models.BooleanField(default=False)
    hidden_route = models.BooleanField(default=False)
    own_resources = models.BooleanField(default=False)
    locked_order = models.BooleanField(default=False)
    xp_expires = models.BooleanField(default=False)
    no_recruits = models.BooleanField(default=False)


class Danger(Numbered):
    name = models.CharField(max_length=MAX_NAME)
    expertise = models.CharField(max_length=MAX_NAME)
    on_table = models.BooleanField(default=False)


class Party(Numbered):
    name = models.CharField(max_length=MAX_NAME, blank=True)
    safe_place = models.CharField(max_length=MAX_NAME, blank=True)
    formed = models.BooleanField(default=False)
    xp = models.PositiveIntegerField(default=0)
    has_chapter = models.BooleanField(default=False)

    class Meta(Numbered.Meta):
        verbose_name_plural = "parties"
        constraints = [
            *Numbered.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=Q(live=True), name="one_live_party"),
        ]


class Adventurer(Numbered):
    party = models.ForeignKey(Party, models.CASCADE, related_name="members")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    level = models.PositiveIntegerField()
    max_sp = models.PositiveIntegerField()
    sp = models.PositiveIntegerField()
    resources = models.PositiveIntegerField()

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.CheckConstraint(condition=Q(max_sp__gte=1, sp__lte=F("max_sp")), name="sp_within_maximum"),
            models.CheckConstraint(condition=Q(position__lt=MAX_PARTY), name="position_within_party"),
        ]


class Expertise(models.Model):
    """One row for each danger that an expertise names: one if it is narrow, four under one name if broad."""

    adventurer = models.ForeignKey(Adventurer, models.CASCADE, related_name="expertise", db_index=False)
    danger = models.ForeignKey(Danger, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    level = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "expertise"
        constraints = [
            models.UniqueConstraint(fields=["adventurer", "name", "danger"], name="one_level_per_expertise"),
            models.CheckConstraint(condition=Q(level__gte=1), name="expertise_has_a_level"),
        ]


class Expedition(Numbered):
    party = models.ForeignKey(Party, models.CASCADE, related_name="expeditions")
    reason = models.PositiveSmallIntegerField()
    risk = models.PositiveSmallIntegerField()
    encounters = models.PositiveSmallIntegerField()
    hidden = models.BooleanField()
    party_size = models.PositiveSmallIntegerField()
    uncovered_rows = models.PositiveSmallIntegerField()
    faced = models.PositiveSmallIntegerField()
    roll = models.JSONField(null=True, blank=True)
    seeker = models.PositiveBigIntegerField(default=0)
    arrived = models.BooleanField(default=False)

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=Q(live=True), name="one_live_expedition"),
            models.CheckConstraint(
                condition=Q(reason__range=(1, 6), risk__lte=MAX_RISK, faced__lte=F("encounters")),
                name="expedition_within_bounds",
            ),
        ]


class Encounter(models.Model):
    """A stop on a route. What happened there is in the journal."""

    expedition = models.ForeignKey(Expedition, models.CASCADE, related_name="route", db_index=False)
    position = models.PositiveSmallIntegerField()
    danger = models.ForeignKey(Danger, models.CASCADE, related_name="+")
    dice = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["expedition", "position"], name="one_encounter_per_position"),
            models.CheckConstraint(condition=Q(dice__range=(1, MAX_PARTY + 1)), name="encounter_dice_in_range"),
        ]


class SavedSetting(Kept):
    pass


class DepartureForecast(models.Model):
    """Worked out once, from the inputs in a departure's fact."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    everyone_home = models.FloatField()
    some_die = models.FloatField()
    wiped_out = models.FloatField()
    margin = models.FloatField()

    @property
    def someone_home(self) -> float:
        return 1 - self.wiped_out

    @classmethod
    @transaction.atomic
    def keep(cls, campaign: Campaign, entry: Entry, prospect: Prospect) -> Self:
        odds = prospect.odds
        kept = cls(entry.pk, odds.everyone_home, odds.some_die, odds.wiped_out, prospect.margin)
        lock(campaign)
        # The departure may have been undone while this was worked out.
        if campaign.entries.filter(number=entry.number).exists():
            kept.save()
        return kept
