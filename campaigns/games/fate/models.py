"""The present of a Fate Solo campaign, and what has left it: ended Goals, past scenes, beaten foes."""

from django.db import models
from django.db.models import Q

from campaigns.games.fate.rules.state import MAX_LINE, MAX_MOB, MAX_RATING, MAX_STUNT_TEXT
from campaigns.journal.models import Campaign
from campaigns.play.models import Numbered
from campaigns.play.rules.moves import MAX_NAME


def _choice() -> "models.CharField[str | None, str | None]":
    """One of an enum's values, or NULL where the state has None."""
    return models.CharField(max_length=20, null=True, blank=True)


class Hero(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    refresh = models.PositiveIntegerField()
    fate_points = models.PositiveIntegerField()
    stress = models.JSONField()
    cap = models.PositiveIntegerField()
    skill_points = models.PositiveIntegerField()
    pyramid_full = models.BooleanField()
    extreme_taken = models.BooleanField()


class Adventure(models.Model):
    """The house rules, the calendar, and whatever is waiting for the player."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    no_compels = models.BooleanField()
    more_stress = models.BooleanField()
    scenes = models.PositiveIntegerField()
    sessions = models.PositiveIntegerField()
    scenarios = models.PositiveIntegerField()
    in_session = models.BooleanField()
    in_scenario = models.BooleanField()
    roll = models.JSONField(null=True, blank=True)
    hit = models.JSONField(null=True, blank=True)
    conflict = models.JSONField(null=True, blank=True)
    contest = models.JSONField(null=True, blank=True)
    milestone = models.JSONField(null=True, blank=True)
    compel_settled = models.PositiveBigIntegerField()
    aspect_made = models.PositiveBigIntegerField()
    compels_answered = models.JSONField(default=list)
    foe_points_due = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(roll__isnull=True) | Q(hit__isnull=True), name="a_roll_or_a_hit"),
        ]


class Aspect(Numbered):
    kind = models.CharField(max_length=20)
    text = models.CharField(max_length=MAX_LINE)
    slot = models.PositiveSmallIntegerField()
    foe = models.PositiveBigIntegerField()
    free = models.PositiveIntegerField()
    foe_free = models.PositiveIntegerField()
    severity = _choice()
    clears_after = models.PositiveIntegerField()
    ended = _choice()

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.CheckConstraint(condition=Q(slot__lte=7), name="seven_aspects"),
            models.UniqueConstraint(
                fields=["campaign", "slot"], condition=Q(live=True, slot__gt=0), name="one_aspect_per_slot"
            ),
        ]


class Skill(Numbered):
    name = models.CharField(max_length=MAX_NAME)
    rating = models.PositiveSmallIntegerField()
    hardens = _choice()

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.CheckConstraint(condition=Q(rating__lte=MAX_RATING), name="rating_within_bounds"),
        ]


class Stunt(Numbered):
    name = models.CharField(max_length=MAX_NAME)
    text = models.CharField(max_length=MAX_STUNT_TEXT, blank=True)
    bonus = models.PositiveSmallIntegerField()


class Scene(Numbered):
    ordinal = models.PositiveIntegerField()
    title = models.CharField(max_length=MAX_LINE, blank=True)
    foe_fate_points = models.PositiveIntegerField()
    owed = models.PositiveIntegerField()

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=Q(live=True), name="one_live_scene"),
        ]


class Foe(Numbered):
    name = models.CharField(max_length=MAX_NAME)
    named = models.BooleanField()
    rating = models.SmallIntegerField()
    count = models.PositiveSmallIntegerField()
    skills = models.JSONField()
    boxes = models.PositiveSmallIntegerField()
    stress = models.JSONField()
    slots = models.JSONField()
    shed = models.JSONField(default=list)

    class Meta(Numbered.Meta):
        constraints = [
            *Numbered.Meta.constraints,
            models.CheckConstraint(condition=Q(count__range=(1, MAX_MOB)), name="mob_within_bounds"),
        ]
