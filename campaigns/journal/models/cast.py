"""Characters, places and threads, and the entries that link them."""

from typing import Any

from django.db import models

from campaigns.journal.markdown.parsing import KEY_LENGTH
from campaigns.journal.markdown.prose import Rendered, linked_in, plain_text, text_with_names
from campaigns.journal.models.campaigns import MAX_TITLE, Campaign
from campaigns.journal.models.entries import Entry


class Standing(models.TextChoices):
    """What readers get of one of the cast."""

    LISTED = "listed"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class Named(models.Model):
    """What one of the cast is called, and what readers get instead while that is private."""

    class Kind(models.TextChoices):
        CHARACTER = "character"
        PLACE = "place"
        THREAD = "thread"

    campaign: "models.ForeignKey[Campaign, Campaign]"
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_TITLE)
    # The names that it has had, folded.
    former_keys = models.JSONField(default=list, blank=True)
    stand_in = models.CharField(max_length=MAX_TITLE, blank=True)
    # Where the same words are not the name: see `names.Name`.
    other_uses = models.JSONField(default=list, blank=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.campaign.names_changed()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **kwargs)
        self.campaign.names_changed()
        return deleted

    def naming(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in Named._meta.fields}


class Described(Named):
    """What the player has said of one of the cast."""

    version = models.PositiveIntegerField(default=1)
    markdown = models.TextField(blank=True)
    closed = models.BooleanField(default=False)
    # Its very name is a secret.
    private = models.BooleanField(default=False)
    # The story may name it, but it is left out of the cast that readers are shown.
    unlisted = models.BooleanField(default=False)
    # The key of its portrait or map, and whether that stands beside play.
    picture = models.CharField(max_length=KEY_LENGTH, blank=True)
    pinned = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def particulars(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in Described._meta.fields}


class Subject(Described):
    """A character, a place or a thread, which prose can mention as [[Name]]."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="subjects", db_index=False)
    # Its name folded, which is what a mention goes by.
    key = models.TextField()
    html = models.TextField(blank=True)
    folded = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_subject_per_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_subject_per_name"),
        ]

    @property
    def summary(self) -> str:
        return plain_text(self.html)

    @property
    def searchable(self) -> str:
        return f"{self.name}. {text_with_names(self.html)}" if self.html else self.name

    @property
    def is_hidden(self) -> bool:
        return self.private or self.unlisted

    @property
    def standing(self) -> Standing:
        return Standing.PRIVATE if self.private else Standing.UNLISTED if self.unlisted else Standing.LISTED

    @standing.setter
    def standing(self, standing: str) -> None:
        self.private, self.unlisted = standing == Standing.PRIVATE, standing == Standing.UNLISTED


class FormerSubject(Described):
    """A subject as it was until it was changed or deleted, for a branch from before then."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_subjects", db_index=False)
    # The campaign's last number at that moment.
    until = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number", "until"], name="one_former_subject_per_moment")
        ]


class GoneName(Named):
    """A private name that has outlasted its member, since the story's words still have it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="gone_names")


class Mention(models.Model):
    """By name, so that a subject which is added later finds the entries that spoke of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="mentions", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions")
    key = models.TextField()
    # As it was typed.
    name = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="mentions_by_name")]

    @classmethod
    def rows(cls, entry: Entry, rendered: Rendered) -> list["Mention"]:
        """For the names that its note links. Not saved yet."""
        return cls._rows(entry, rendered.mentions)

    @classmethod
    def of_fact(cls, entry: Entry) -> list["Mention"]:
        """For the names that its question or its label links. Not saved yet."""
        return cls._rows(entry, linked_in(entry.fact.asked))

    @classmethod
    def _rows(cls, entry: Entry, names: dict[str, str]) -> list["Mention"]:
        return [cls(campaign_id=entry.campaign_id, entry=entry, key=key, name=name) for key, name in names.items()]
