import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.facts import Fact, load_fact

MAX_TITLE = 120


class Campaign(models.Model):
    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    game = models.CharField(max_length=30)
    title = models.CharField(max_length=MAX_TITLE)
    # Rises with every step and every undo, so a form from an older board can be told apart.
    revision = models.PositiveBigIntegerField(default=0)
    # Outside every snapshot, so a number that an undo frees never names anything else.
    last_number = models.PositiveBigIntegerField(default=0)
    # The game's own words for what comes next, kept here so that the shelf loads no game.
    waiting = models.TextField(blank=True)
    own_dice = models.BooleanField(default=False)
    shows_odds = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)
    binned_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.code])

    def take_number(self) -> int:
        """The caller holds the campaign's lock, and saves it."""
        self.last_number += 1
        return self.last_number


class Step(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps", db_index=False)
    # Taken before the move runs, so all that the step made has a higher number.
    number = models.PositiveBigIntegerField()
    label = models.TextField()
    before = models.JSONField()
    # The form that made the step and what was typed into it, to hand back after an undo.
    move = models.CharField(max_length=40, blank=True)
    typed = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_step_per_number")]


class Entry(models.Model):
    """One item of the journal: a step's fact, or the position of a note."""

    NOTE = "note"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveBigIntegerField()
    # The sort key. A note that tells a fact shares its place and follows it by rank.
    place = models.PositiveBigIntegerField()
    rank = models.PositiveIntegerField(default=0)
    step = models.ForeignKey(Step, models.CASCADE, null=True, blank=True, related_name="entries")
    kind = models.CharField(max_length=60)
    data = models.JSONField(default=dict, blank=True)
    caption = models.TextField(blank=True)
    chapter = models.TextField(blank=True)
    unwritten = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["place", "rank"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(fields=["campaign", "place", "rank"], name="one_entry_per_position"),
            models.CheckConstraint(
                condition=Q(kind="note", step=None) | ~Q(kind="note") & Q(step__isnull=False),
                name="only_facts_belong_to_steps",
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "kind"], name="entries_by_kind"),
            models.Index(fields=["campaign", "place"], condition=Q(unwritten=True), name="unwritten_entries"),
            models.Index(fields=["campaign", "place"], condition=Q(chapter__gt=""), name="chapter_entries"),
        ]

    @property
    def is_note(self) -> bool:
        return self.kind == self.NOTE

    @cached_property
    def fact(self) -> Fact:
        return load_fact(self.kind, self.data)


class Note(models.Model):
    """Prose. No step owns it, so no undo can take it away."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes", db_index=False)
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="note")
    # Minted by the form, which makes posting it twice harmless.
    code = models.UUIDField()
    version = models.PositiveIntegerField(default=1)
    markdown = models.TextField()
    html = models.TextField()
    tells = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="told_by")
    told_as = models.CharField(max_length=20, blank=True)
    caption = models.TextField(blank=True)
    # What it told was undone. Readers don't see it until the player has decided.
    undone = models.BooleanField(default=False)
    edited_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "code"], name="one_note_per_code")]
