"""Campaigns, and the storage that each account has used."""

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
# The title until the party or the hero has a name.
UNTITLED = "An untitled story"
MAX_BLURB = 400
MAX_REMINDER = 500
MAX_CAMPAIGNS = 1000
# After this long without play, a campaign opens with the Previously recap.
AWAY = timedelta(hours=4)


class WholeCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(is_hidden=False)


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
    # Whether, with the dice hidden, an event that has no note gets a summary line instead of being left out.
    sums_up = models.BooleanField(default=False)
    # The total bytes of its full-size pictures, kept here so that a campaign without any needs no query for them.
    picture_bytes = models.PositiveBigIntegerField(default=0)
    # The player's reminder for next time. It is never shown to readers or put in a book.
    reminder = models.CharField(max_length=MAX_REMINDER, blank=True)
    # Incremented by every step, undo and redo, so that a form from an outdated page can be detected.
    revision = models.PositiveBigIntegerField(default=0)
    # The last number given out. It is not in snapshots, so a number is never reused after an undo.
    last_number = models.PositiveBigIntegerField(default=0)
    # How many undone steps can be redone, kept here to save each move a query.
    redoable = models.PositiveIntegerField(default=0)
    # The game's description of what comes next, kept here so that the list of campaigns need not load any game.
    waiting = models.TextField(blank=True)
    own_dice = models.BooleanField(default=False)
    # Whether the text box is in private mode, in which all that is written, asked or rolled is kept from readers.
    writes_privately = models.BooleanField(default=False)
    # A cache key for the cast's names, replaced whenever they change.
    names_stamp = models.UUIDField(default=uuid.uuid4, editable=False)
    shows_odds = models.BooleanField(default=True)
    # Exact to the microsecond and kept by an import, since it is the only identifier that every archive has.
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True, blank=True)
    # For a branch: its origin's `created_at`, and the chapter and the words at which it branched off.
    origin_created_at = models.DateTimeField(null=True, blank=True)
    left_in = models.TextField(blank=True)
    left_after = models.TextField(blank=True)
    played_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)
    binned_at = models.DateTimeField(null=True, blank=True)
    # True while it is being imported or deleted in batches. The default manager hides it meanwhile.
    is_hidden = models.BooleanField(default=False, db_column="importing")

    objects = WholeCampaigns()
    with_hidden = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return as_plain(self.title) or UNTITLED

    def save(self, *args: Any, **kwargs: Any) -> None:
        # A full save could write a stale stamp back, so make a new one.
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
        """Return every folded name, current or former, of the campaign's subjects."""
        return {each for key, former in self.subjects.values_list("key", "former_keys") for each in (key, *former)}

    @cached_property
    def picture_by_key(self) -> "dict[str, Picture]":
        return {each.key: each for each in self.pictures.all()} if self.picture_bytes else {}

    def names_changed(self) -> None:
        """Invalidate the cached names of the cast. Call it in the transaction that changes them."""
        self.names_stamp = uuid.uuid4()
        self.save(update_fields=["names_stamp"])

    def take_number(self) -> int:
        """Allocate the next number. The caller must hold the campaign's lock, and save the campaign."""
        self.last_number += 1
        return self.last_number

    def packer(self, before: int | None = None) -> Packer:
        """Return the Packer for a new step's snapshot, or for that of the step numbered `before`."""
        steps = self.steps.order_by("-number")
        return Packer.after(steps.filter(number__lt=before) if before else steps)


class Storage(models.Model):
    """How much of its quota an account has used. Only `quota.py` changes it."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    used = models.BigIntegerField()
