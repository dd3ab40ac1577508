"""A campaign, and the room that its owner has used."""

import uuid
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.markdown.parsing import KEY_LENGTH
from campaigns.journal.markdown.prose import as_plain
from campaigns.journal.packing import Packer

if TYPE_CHECKING:
    from campaigns.journal.models.pictures import Picture

MAX_TITLE = 120
# Stands in until the party or the hero has a name.
UNTITLED = "An untitled story"
MAX_BLURB = 400
MAX_REMINDER = 500
MAX_CAMPAIGNS = 1000
# After so long without play, a campaign opens with where things stand.
AWAY = timedelta(hours=4)


class WholeCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(importing=False)


class Campaign(models.Model):
    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    game = models.CharField(max_length=30)
    title = models.CharField(max_length=MAX_TITLE)
    blurb = models.CharField(max_length=MAX_BLURB, blank=True)
    byline = models.CharField(max_length=MAX_TITLE, blank=True)
    dedication = models.CharField(max_length=MAX_BLURB, blank=True)
    # A picture's key.
    cover = models.CharField(max_length=KEY_LENGTH, blank=True)
    # With the dice hidden, an event that nobody told gets a line, where it would be left out.
    sums_up = models.BooleanField(default=False)
    # Of its pictures at their full size, kept here so that a campaign without any looks for none.
    picture_bytes = models.PositiveBigIntegerField(default=0)
    # The player's own line for next time, which no reader or book is given.
    reminder = models.CharField(max_length=MAX_REMINDER, blank=True)
    # Rises with every step, undo and redo, so a form from an older board can be told apart.
    revision = models.PositiveBigIntegerField(default=0)
    # Outside every snapshot, so a number that an undo frees never names anything else.
    last_number = models.PositiveBigIntegerField(default=0)
    # How many undone steps wait for Redo, kept here so that a move need not look.
    redoable = models.PositiveIntegerField(default=0)
    # The game's own words for what comes next, kept here so that the shelf loads no game.
    waiting = models.TextField(blank=True)
    own_dice = models.BooleanField(default=False)
    # The mode of its text box. Whatever is written, asked or rolled meanwhile is kept from readers.
    writes_privately = models.BooleanField(default=False)
    # New after every change to the names of its cast, so that they can be cached under it.
    names_stamp = models.UUIDField(default=uuid.uuid4, editable=False)
    shows_odds = models.BooleanField(default=True)
    # To the microsecond, and kept by an import: the one thing by which every archive names its campaign.
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True, blank=True)
    # Of a branch: when its origin was created, and the chapter and the words after which it left.
    origin_created_at = models.DateTimeField(null=True, blank=True)
    left_in = models.TextField(blank=True)
    left_after = models.TextField(blank=True)
    played_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)
    binned_at = models.DateTimeField(null=True, blank=True)
    # It is being written or deleted a part at a time, and nobody sees it meanwhile.
    importing = models.BooleanField(default=False)

    objects = WholeCampaigns()
    with_unfinished = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return as_plain(self.title) or UNTITLED

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Saving every column would bring an older stamp back.
        if not kwargs.get("update_fields"):
            self.names_stamp = uuid.uuid4()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.code])

    @property
    def was_left(self) -> bool:
        return timezone.now() - self.played_at > AWAY

    @cached_property
    def cast_keys(self) -> set[str]:
        """Every folded name that one of its cast has, or has had."""
        return {each for key, former in self.subjects.values_list("key", "former_keys") for each in (key, *former)}

    @cached_property
    def picture_by_key(self) -> "dict[str, Picture]":
        return {each.key: each for each in self.pictures.all()} if self.picture_bytes else {}

    def names_changed(self) -> None:
        """Called in the transaction that changes them."""
        self.names_stamp = uuid.uuid4()
        self.save(update_fields=["names_stamp"])

    def take_number(self) -> int:
        """The caller holds the campaign's lock, and saves it."""
        self.last_number += 1
        return self.last_number

    def packer(self, before: int | None = None) -> Packer:
        """For the snapshot of a new step, or of the one with this number."""
        bases = self.steps.filter(is_base=True).order_by("-number").values_list("packed", flat=True)
        return Packer(bytes((bases.filter(number__lt=before) if before else bases).first() or b""))


class Storage(models.Model):
    """How much of its quota an account has used. Only `quota.py` changes it."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    used = models.BigIntegerField()
