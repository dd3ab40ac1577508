"""The moves that were made, each with a snapshot to undo or redo it by."""

from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.journal.models.campaigns import Campaign
from campaigns.journal.packing import Packer


class MadeMove(models.Model):
    # Allocated before the move runs, so everything that the step creates has a higher number.
    number = models.PositiveBigIntegerField()
    label = models.TextField()
    # The form that made the step and what was typed into it, to hand back after an undo.
    move = models.CharField(max_length=40, blank=True)
    typed = models.TextField(blank=True)
    # Kept from readers: it has a hidden entry, or will lead to one, as a pending roll does.
    private = models.BooleanField(default=False)
    # If it has ever been private: the typed words that it brought into the game, a line each.
    withheld = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def particulars(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in MadeMove._meta.fields}


class Step(MadeMove):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps", db_index=False)
    # The game's state before this step, compressed: see packing.py.
    packed = models.BinaryField(default=b"")
    is_base = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_step_per_number")]
        indexes = [
            models.Index(fields=["campaign", "number"], condition=Q(is_base=True), name="base_steps"),
            models.Index(fields=["campaign", "number"], condition=Q(private=True), name="private_steps"),
        ]

    @cached_property
    def before(self) -> Any:
        return self.campaign.packer(self.number).unpack(bytes(self.packed), is_base=self.is_base)


class UndoneStep(MadeMove):
    """A step that Redo can bring back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="undone_steps", db_index=False)
    # The state after it. These are packed in the order of undoing, from the highest number down.
    packed = models.BinaryField()
    is_base = models.BooleanField(default=False)
    # The step's entries, as a list of `redo_stack.Kept`.
    entries = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_undone_step_per_number")]

    @property
    def after(self) -> Any:
        packer = Packer.after(self.campaign.undone_steps.filter(number__gt=self.number).order_by("number"))
        return packer.unpack(bytes(self.packed), is_base=self.is_base)
