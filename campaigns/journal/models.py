import uuid
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.facts import Fact, Remark, load_fact
from campaigns.journal.folding import fold
from campaigns.journal.markup import KEY_LENGTH
from campaigns.journal.packing import Packer
from campaigns.journal.prose import plain_text, text_with_names

MAX_TITLE = 120
# Stands in until the party or the hero has a name.
UNTITLED = "An untitled story"
MAX_BLURB = 400
MAX_REMINDER = 500
MAX_PICTURE_WORDS = 400
MOST_CAMPAIGNS = 1000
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
        return self.title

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

    def take_number(self) -> int:
        """The caller holds the campaign's lock, and saves it."""
        self.last_number += 1
        return self.last_number

    def packer(self, before: int | None = None) -> Packer:
        """For the snapshot of a new step, or of the one with this number."""
        bases = self.steps.filter(is_base=True).order_by("-number").values_list("packed", flat=True)
        return Packer(bytes((bases.filter(number__lt=before) if before else bases).first() or b""))


class MadeMove(models.Model):
    # Taken before the move runs, so all that the step made has a higher number.
    number = models.PositiveBigIntegerField()
    label = models.TextField()
    # The form that made the step and what was typed into it, to hand back after an undo.
    move = models.CharField(max_length=40, blank=True)
    typed = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def particulars(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in MadeMove._meta.fields}


class Step(MadeMove):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps", db_index=False)
    # The state before it: see packing.py.
    packed = models.BinaryField(default=b"")
    is_base = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_step_per_number")]
        indexes = [models.Index(fields=["campaign", "number"], condition=Q(is_base=True), name="base_steps")]

    @cached_property
    def before(self) -> Any:
        packer = Packer() if self.is_base else self.campaign.packer(self.number)
        return packer.unpack(bytes(self.packed), is_base=self.is_base)


class UndoneStep(MadeMove):
    """A step that Redo can bring back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="undone_steps", db_index=False)
    # The state after it, packed as a base.
    packed = models.BinaryField()
    # As `trail.Kept`, each.
    entries = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_undone_step_per_number")]

    @property
    def after(self) -> Any:
        return Packer().unpack(bytes(self.packed), is_base=True)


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
    # The player keeps this fact from readers. A note is made private instead.
    hidden = models.BooleanField(default=False)
    # The keys of the pictures in its note.
    pictures = models.TextField(blank=True)
    unwritten = models.BooleanField(default=False)
    # Never shown to a reader.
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
    # It has been saved as a note, emptied, or taken over by another box.
    spent = models.BooleanField(default=False)
    edited_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_draft_per_key")]
        indexes = [
            models.Index(fields=["campaign", "edited_at"], condition=Q(spent=False), name="waiting_drafts"),
            models.Index(fields=["campaign", "edited_at"], condition=Q(spent=True), name="spent_drafts"),
        ]


class Described(models.Model):
    """What the player has said of one of the cast."""

    class Kind(models.TextChoices):
        CHARACTER = "character"
        PLACE = "place"
        THREAD = "thread"

    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_TITLE)
    # The names that it has had, folded.
    former_keys = models.JSONField(default=list, blank=True)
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


class FormerSubject(Described):
    """A subject as it was until it was changed or deleted, for a branch from before then."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_subjects", db_index=False)
    # The campaign's last number at that moment.
    until = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number", "until"], name="one_former_subject_per_moment")
        ]


class Mention(models.Model):
    """By name, so that a subject which is added later finds the entries that spoke of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="mentions", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions")
    key = models.TextField()
    # As it was typed.
    name = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="mentions_by_name")]


class Picture(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures", db_index=False)
    # From the file that was uploaded. Notes name it by this, in every copy of the campaign.
    key = models.CharField(max_length=KEY_LENGTH)
    # That file's name, for the owner alone.
    name = models.CharField(max_length=MAX_TITLE, blank=True)
    # For wherever a note gives it none of its own.
    alt = models.CharField(max_length=MAX_PICTURE_WORDS, blank=True)
    caption = models.CharField(max_length=MAX_PICTURE_WORDS, blank=True)
    extension = models.CharField(max_length=3)
    # Of its full size, in pixels and in bytes.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    length = models.PositiveIntegerField()
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_per_key")]

    @property
    def content_type(self) -> str:
        return "image/png" if self.extension == "png" else "image/jpeg"

    @property
    def file_name(self) -> str:
        return f"{self.key}.{self.extension}"

    def content(self, size: int) -> bytes:
        """Empty if it has been deleted meanwhile."""
        fitting = self.files.filter(size__gte=size).order_by("size").values("pk")[:1]
        return bytes(self.files.filter(pk__in=fitting).values_list("content", flat=True).first() or b"")


class PictureFile(models.Model):
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="files", db_index=False)
    # One of `imaging.SIZES`.
    size = models.PositiveSmallIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_file_per_size")]


class Storage(models.Model):
    """How much of its quota an account has used. Only `quota.py` changes it."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    used = models.BigIntegerField()
