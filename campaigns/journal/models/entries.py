"""The journal: its entries, its notes with their earlier texts, and what is typed but not saved."""

from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.common.folding import fold
from campaigns.journal.facts import Fact, Gist, Remark, load_fact
from campaigns.journal.models.campaigns import MAX_TITLE, Campaign
from campaigns.journal.models.steps import Step


class Entry(models.Model):
    """One item of the journal: a step's fact, or the position of a note."""

    NOTE = "note"
    # Not a column: timeline/story.py sets it on a fact that gets a summary line when the dice are hidden.
    is_summed_up = False
    # Nor is this: what a reader of questions and outcomes gets of the fact, in the place where it stands.
    gist: Gist | None = None

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveBigIntegerField()
    # (place, rank) is the sort key. A note about a fact ("telling" it) has the same place and a higher rank.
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
    # The player's own title for a fact's heading. It is copied into `chapter` or `scene` too.
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    # The player hid this fact from readers, or made it in private mode. Notes use `Note.private` instead.
    hidden = models.BooleanField(default=False)
    # The keys of the pictures in its note.
    pictures = models.TextField(blank=True)
    unwritten = models.BooleanField(default=False)
    # Never shown to a reader, because of what it is or what it is about.
    private = models.BooleanField(default=False)
    words = models.PositiveIntegerField(default=0)
    # Its text, folded for search.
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
        """Return whether to mark this fact as private. Backstage facts never reach readers, so need no mark."""
        return self.hidden or (self.private and not self.fact.backstage)

    @property
    def is_bookkeeping(self) -> bool:
        """Return whether this is a one-line remark that the play screen collapses with others like it."""
        fact = None if self.is_note else self.fact
        return isinstance(fact, Remark) and fact.bookkeeping and fact.folds and not fact.told_as

    @property
    def level(self) -> str:
        """Return the level of its heading: "chapter", "scene", the smaller "section", or "" if it has none."""
        if self.chapter or self.scene:
            return "chapter" if self.chapter else "scene"
        return "section" if not self.is_note and self.fact.section else ""

    @property
    def heading(self) -> tuple[str, str]:
        """Return (label, title) for display. The label, such as “Scene 2”, is empty unless a title follows it."""
        if self.is_note:
            return "", self.chapter or self.scene
        title = self.title or self.given_title
        return (self.fact.numbered, title) if title else ("", self.fact.numbered)

    @property
    def given_title(self) -> str:
        """Return the title that the game gave the fact, without a prefix such as “Scene 2”."""
        fact = self.fact
        return (fact.chapter or fact.scene_title or fact.section).removeprefix(fact.numbered).removeprefix(": ")

    def retitle(self, title: str) -> None:
        """Set the player's title for a fact's heading. An empty title restores the game's."""
        self.title, fact = title, self.fact
        whole = ": ".join(filter(None, self.heading))
        self.chapter, self.scene = fact.chapter and whole, fact.scene_title and whole
        self.folded = fold(self.searchable)

    @property
    def searchable(self) -> str:
        """Return the text that search matches. Only for an entry that is a fact."""
        return f"{self.title}. {self.fact.searchable}" if self.title else self.fact.searchable

    @cached_property
    def fact(self) -> Fact:
        return load_fact(self.kind, self.data, self.format)

    @cached_property
    def absorbed(self) -> list[int]:
        """Return the numbers of the entries merged into this one for display, so that links to them still work."""
        return []


class Note(models.Model):
    """Prose, or a heading of the player's own. No step owns it, so no undo can take it away."""

    class Heading(models.TextChoices):
        CHAPTER = "chapter", "A chapter"
        SCENE = "scene", "A scene within one"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes", db_index=False)
    # None while the note is deleted. Restoring it recreates the entry with the same number and position.
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="note")
    number = models.PositiveBigIntegerField()
    former_place = models.PositiveBigIntegerField(default=0)
    former_rank = models.PositiveIntegerField(default=0)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # Generated by the form, so that posting it twice makes only one note.
    code = models.UUIDField()
    version = models.PositiveIntegerField(default=1)
    markdown = models.TextField()
    html = models.TextField()
    heading = models.CharField(max_length=10, choices=Heading, blank=True)
    tells = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="told_by")
    told_as = models.CharField(max_length=20, blank=True)
    caption = models.TextField(blank=True)
    # The event that it tells was undone. Readers don't see the note until the player keeps or moves it.
    undone = models.BooleanField(default=False)
    # The undone entry's number, kept until the note tells another, so that Redo can reattach the note.
    # While the roll that it told is reopened, the number of that roll's step.
    told_before = models.PositiveBigIntegerField(default=0)
    private = models.BooleanField(default=False)
    # The number of the note whose sentence it finishes, where a roll came between them.
    continues = models.PositiveBigIntegerField(default=0)
    # As plain text without secrets, the parts of its first and last sentence that other notes have. See sentences.py.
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
    """The unsaved content of one text box in one browser."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="drafts", db_index=False)
    key = models.UUIDField()
    # Incremented by every change in the box.
    count = models.PositiveBigIntegerField(default=0)
    markdown = models.TextField(blank=True)
    # An earlier, longer text. Once enough of that has been deleted, it is saved for the Recover page.
    fullest = models.TextField(blank=True)
    # The box's other fields, which say what the text is for.
    form = models.JSONField(default=dict, blank=True)
    # The parts of its text that were being saved or asked, as a list of `drafts.Part`.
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
