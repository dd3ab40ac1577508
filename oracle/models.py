import uuid

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from oracle.rules.answers import Odds
from oracle.rules.state import MAX_QUESTION
from oracle.rules.surprises import MAX_FACTOR
from oracle.tables.table import MAX_DICE_TEXT, MAX_TITLE, Row, Table


class Oracle(models.Model):
    factor = models.PositiveSmallIntegerField(default=0)
    rolled = models.BooleanField(default=False)
    surprised = models.BooleanField(default=False)
    why = models.CharField(max_length=200)
    offering = models.PositiveBigIntegerField(default=0)

    must_exceed = models.BooleanField(default=False)
    follow_modifier = models.BooleanField(default=False)
    all_higher = models.BooleanField(default=False)
    single_roll = models.BooleanField(default=False)
    single_roll_raised = models.BooleanField(default=False)
    upper_higher = models.BooleanField(default=False)
    major_at_seven = models.BooleanField(default=False)
    factor_lingers = models.BooleanField(default=False)
    always_rises = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(factor__lte=MAX_FACTOR), name="factor_within_bounds"),
            models.CheckConstraint(condition=~Q(single_roll=True, single_roll_raised=True), name="hack_2_or_3"),
        ]


class OracleRoll(models.Model):
    oracle = models.ForeignKey(Oracle, models.CASCADE, related_name="rolls", db_index=False)
    number = models.PositiveBigIntegerField()
    question = models.CharField(max_length=MAX_QUESTION, blank=True)
    odds = models.CharField(max_length=10, choices=[(odds.value, odds.title()) for odds in Odds])
    # In order, as "+0-0".
    faces = models.CharField(max_length=4)
    by_hand = models.BooleanField(default=False)
    # As "Yes--". Empty while four blanks wait for the player's choice.
    answer = models.CharField(max_length=5, blank=True)
    # The number of the roll whose answer raised this question, or 0.
    follows = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["oracle", "number"], name="one_roll_per_number"),
            models.CheckConstraint(condition=Q(follows__lt=F("number")), name="follows_an_earlier_roll"),
        ]


class TableCollection(models.Model):
    """Tables that belong together. It lasts as long as it has any."""

    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=MAX_TITLE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_collection_per_name")]

    def __str__(self) -> str:
        return self.name


class WholeTables(models.Manager["RandomTable"]):
    def get_queryset(self) -> models.QuerySet["RandomTable"]:
        return super().get_queryset().filter(is_hidden=False)


class RandomTable(models.Model):
    """A table in an account's library. A roll copies what it says into the journal, and keeps no link to it."""

    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tables", db_index=False)
    name = models.CharField(max_length=MAX_TITLE)
    # Its name as rows call it: without letter case or accents.
    key = models.TextField()
    dice = models.CharField(max_length=MAX_DICE_TEXT)
    credit = models.TextField(blank=True)
    # Each as [low, high, text]. They are only ever read and written together.
    rows = models.JSONField()
    size = models.PositiveIntegerField()
    # All its text as search compares it.
    folded = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    collection = models.ForeignKey(TableCollection, models.CASCADE, null=True, blank=True, related_name="tables")
    # Hidden until all else that its import brings is stored too.
    is_hidden = models.BooleanField(default=False, db_column="importing")

    objects = WholeTables()
    with_hidden = models.Manager["RandomTable"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "key"], name="one_table_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def table(self) -> Table:
        return Table(self.name, self.dice, tuple(Row(*row) for row in self.rows), self.credit)
