"""Characters, places and threads, and the entries that link them."""

from typing import Any

from django.db import models

from campaigns.journal.markdown.parsing import KEY_LENGTH
from campaigns.journal.markdown.prose import Rendered, linked_in, plain_text, text_with_names
from campaigns.journal.models.campaigns import MAX_TITLE, Campaign
from campaigns.journal.models.entries import Entry


class Standing(models.TextChoices):
    """How much readers see of a cast member."""

    LISTED = "listed"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class Named(models.Model):
    """A cast member's name, and the stand-in that readers see while the name is private."""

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
    # Places where the same words do not mean this name: see `Name.other_uses` in privacy/names.py.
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
    """A cast member's description, picture and settings."""

    version = models.PositiveIntegerField(default=1)
    markdown = models.TextField(blank=True)
    closed = models.BooleanField(default=False)
    # Even its name is kept from readers.
    private = models.BooleanField(default=False)
    # The story may name it, but it is left out of the cast that readers are shown.
    unlisted = models.BooleanField(default=False)
    # The key of its portrait or map, and whether the play screen shows that picture.
    picture = models.CharField(max_length=KEY_LENGTH, blank=True)
    pinned = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def particulars(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in Described._meta.fields}


class Subject(Described):
    """A character, a place or a thread, which prose can mention as [[Name]]."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="subjects", db_index=False)
    # Its folded name, which mentions are matched against.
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
    """A subject as it was before an edit or a deletion, kept for branches from an earlier point."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_subjects", db_index=False)
    # The campaign's last number at that moment.
    until = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number", "until"], name="one_former_subject_per_moment")
        ]


class GoneName(Named):
    """The private name of a deleted or renamed subject, kept because the story's text still contains it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="gone_names")


class Mention(models.Model):
    """A [[link]] in an entry. It is stored by name, so that a subject which is added later finds earlier mentions."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="mentions", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions")
    key = models.TextField()
    # The name as it was typed. `key` is its folded form.
    name = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="mentions_by_name")]

    @classmethod
    def rows(cls, entry: Entry, rendered: Rendered) -> list["Mention"]:
        """Build unsaved mentions for the names that the entry's note links to."""
        return cls._rows(entry, rendered.mentions)

    @classmethod
    def of_fact(cls, entry: Entry) -> list["Mention"]:
        """Build unsaved mentions for the names that the entry's question or label links to."""
        return cls._rows(entry, linked_in(entry.fact.asked))

    @classmethod
    def _rows(cls, entry: Entry, names: dict[str, str]) -> list["Mention"]:
        return [cls(campaign_id=entry.campaign_id, entry=entry, key=key, name=name) for key, name in names.items()]
