"""The journal: its entries, its notes with their earlier texts, and what is typed but not saved."""

from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.common.folding import fold
from campaigns.journal.facts import Fact, Remark, load_fact
from campaigns.journal.models.campaigns import MAX_TITLE, Campaign
from campaigns.journal.models.steps import Step


class Entry(models.Model):
    """One item of the journal: a step's fact, or the position of a note."""

    NOTE = "note"
    # Where the dice are hidden, it stands as a line. See story.py.
    is_summed_up = False

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveBigIntegerField()
    # The sort key. A note that tells a fact shares its place and follows it by rank.
    place = models.PositiveBigIntegerField()
    rank = models.PositiveIntegerField(default=0)
    step = models.ForeignKey(Step, models.CASCADE, null=True, blank=True, related_name="entries")
    kind = models.CharField(max_length=60)
    data = models.JSONField(default=dict, blank=True)
    # The format that `data` was written in. It is upgraded as it is read.
    format = models.PositiveSmallIntegerField(default=1)
    caption = models.TextField(blank=True)
    chapter = models.TextField(blank=True)
    scene = models.TextField(blank=True)
    # The player's own words for a fact's heading. The two above have them too.
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    # The player keeps this fact from readers, or made it from a private box. A note is made private instead.
    hidden = models.BooleanField(default=False)
    # The keys of the pictures in its note.
    pictures = models.TextField(blank=True)
    unwritten = models.BooleanField(default=False)
    # Never shown to a reader, because of what it is or what it is about.
    private = models.BooleanField(default=False)
    words = models.PositiveIntegerField(default=0)
    # Its text as search compares it.
    folded = models.TextField(blank=True)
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
            models.Index(fields=["campaign", "kind", "number"], name="entries_by_kind"),
            models.Index(fields=["campaign", "place"], condition=Q(unwritten=True), name="unwritten_entries"),
            models.Index(fields=["campaign", "place"], condition=Q(chapter__gt=""), name="chapter_entries"),
            models.Index(fields=["campaign", "place"], condition=Q(chapter__gt="") | Q(scene__gt=""), name="headings"),
            models.Index(fields=["campaign", "place"], condition=Q(pictures__gt=""), name="illustrated_entries"),
            models.Index(fields=["campaign", "place"], condition=Q(hidden=True), name="hidden_entries"),
        ]

    @property
    def is_note(self) -> bool:
        return self.kind == self.NOTE

    @property
    def looks_private(self) -> bool:
        """Of a fact. Those that are never for readers have no need to say so."""
        return self.hidden or (self.private and not self.fact.backstage)

    @property
    def is_bookkeeping(self) -> bool:
        """A plain line, which the play screen folds together with its like."""
        fact = None if self.is_note else self.fact
        return isinstance(fact, Remark) and fact.bookkeeping and fact.folds and not fact.told_as

    @property
    def level(self) -> str:
        """Of its heading: "chapter", "scene" or the smaller "section". Empty if it has none."""
        if self.chapter or self.scene:
            return "chapter" if self.chapter else "scene"
        return "section" if not self.is_note and self.fact.section else ""

    @property
    def heading(self) -> tuple[str, str]:
        """As a page sets it: “Scene 2”, if that stands over a title, and the title."""
        if self.is_note:
            return "", self.chapter or self.scene
        title = self.title or self.given_title
        return (self.fact.numbered, title) if title else ("", self.fact.numbered)

    @property
    def given_title(self) -> str:
        """The one that its fact has."""
        fact = self.fact
        return (fact.chapter or fact.scene_title or fact.section).removeprefix(fact.numbered).removeprefix(": ")

    def retitle(self, title: str) -> None:
        """Of a fact. Without a title, it has the game's again."""
        self.title, fact = title, self.fact
        whole = ": ".join(filter(None, self.heading))
        self.chapter, self.scene = fact.chapter and whole, fact.scene_title and whole
        self.folded = fold(self.searchable)

    @property
    def searchable(self) -> str:
        """Of a fact."""
        return f"{self.title}. {self.fact.searchable}" if self.title else self.fact.searchable

    @cached_property
    def fact(self) -> Fact:
        return load_fact(self.kind, self.data, self.format)

    @cached_property
    def absorbed(self) -> list[int]:
        """The numbers of the entries that are read as part of this one, so that links to them still arrive."""
        return []


class Note(models.Model):
    """Prose, or a heading of the player's own. No step owns it, so no undo can take it away."""

    class Heading(models.TextChoices):
        CHAPTER = "chapter", "A chapter"
        SCENE = "scene", "A scene within one"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes", db_index=False)
    # None while it is deleted. It comes back under the same number, in its former place.
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="note")
    number = models.PositiveBigIntegerField()
    former_place = models.PositiveBigIntegerField(default=0)
    former_rank = models.PositiveIntegerField(default=0)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # Minted by the form, which makes posting it twice harmless.
    code = models.UUIDField()
    version = models.PositiveIntegerField(default=1)
    markdown = models.TextField()
    html = models.TextField()
    heading = models.CharField(max_length=10, choices=Heading, blank=True)
    tells = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="told_by")
    told_as = models.CharField(max_length=20, blank=True)
    caption = models.TextField(blank=True)
    # What it told was undone. Readers don't see it until the player has decided.
    undone = models.BooleanField(default=False)
    # The number of that entry, until it tells another, so that Redo can find it.
    told_before = models.PositiveBigIntegerField(default=0)
    private = models.BooleanField(default=False)
    # The number of the note whose sentence it finishes, where a roll came between them.
    continues = models.PositiveBigIntegerField(default=0)
    # As plain text, the parts of its first and its last sentence that other notes have. See sentences.py.
    lead = models.TextField(blank=True)
    rest = models.TextField(blank=True)
    edited_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "code"], name="one_note_per_code"),
            models.CheckConstraint(
                condition=Q(entry=None, deleted_at__isnull=False) | Q(entry__isnull=False, deleted_at=None),
                name="placed_unless_deleted",
            ),
        ]
        indexes = [
            models.Index(fields=["campaign"], condition=Q(deleted_at__isnull=False), name="deleted_notes"),
            models.Index(
                fields=["campaign", "told_before"], condition=Q(told_before__gt=0), name="notes_to_tell_again"
            ),
        ]

    @cached_property
    def also_changed(self) -> list[Entry]:
        """The other entries that look different since it was saved or deleted in this request."""
        return []


class NoteVersion(models.Model):
    """A text that a note used to have."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="versions", db_index=False)
    version = models.PositiveIntegerField()
    markdown = models.TextField()
    saved_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "version"], name="one_text_per_version")]


class Draft(models.Model):
    """What is in one text box of one browser."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="drafts", db_index=False)
    key = models.UUIDField()
    # Rises with every change in the box.
    count = models.PositiveBigIntegerField(default=0)
    markdown = models.TextField(blank=True)
    # A longer text that it had, until so much of that is gone that it goes to Recover.
    fullest = models.TextField(blank=True)
    # The box's other fields, which say what the text is for.
    form = models.JSONField(default=dict, blank=True)
    # The parts of its text that were being saved or asked, as `drafts.Part` each.
    under_way = models.JSONField(default=list, blank=True)
    # It has been saved as a note, emptied, or taken over by another box.
    spent = models.BooleanField(default=False)
    edited_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_draft_per_key")]
        indexes = [
            models.Index(fields=["campaign", "edited_at"], condition=Q(spent=False), name="waiting_drafts"),
            models.Index(fields=["campaign", "edited_at"], condition=Q(spent=True), name="spent_drafts"),
        ]
