import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    # Its file found no room, and can only be made within a request.
    UNSTORED = "unstored"


UNENDED = (State.WAITING, State.RUNNING)


class Job(models.Model):
    """The only record of a piece of long work. The queue may lose its message, and this row is still found."""

    code = models.UUIDField(default=uuid.uuid4, unique=True)
    # None for what no player waits for: mail, and the deletion of an account.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="jobs")
    kind = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    # The same for two presses that ask for the same thing.
    fingerprint = models.CharField(max_length=64, default="")
    title = models.TextField()
    # The time zone of the browser that asked, for the dates in a book.
    zone = models.CharField(max_length=100)
    # Where the player goes on from its page: the form that asked for it, and once it is done, what it made.
    leads_to = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)

    # New for each run, so that a run which was taken for dead can store nothing more.
    claim = models.UUIDField(null=True)
    started_at = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(null=True)
    deaths = models.PositiveIntegerField(default=0)
    doing = models.TextField(default="")
    done = models.PositiveBigIntegerField(default=0)
    # 0 where nobody can tell.
    total = models.PositiveBigIntegerField(default=0)
    is_stopping = models.BooleanField(default=False)
    # What it makes is committed, so it must not run again.
    is_made = models.BooleanField(default=False)

    ended_at = models.DateTimeField(null=True)
    message = models.TextField(default="")
    # Its owner has been told how it ended.
    is_told = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(state=State.RUNNING), name="one_running_job_for_an_account"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.code])

    @property
    def has_ended(self) -> bool:
        return self.state not in UNENDED


class StoredFile(models.Model):
    """An upload that a job will read, or a job's result. It is in the database, since any server may be asked next."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # None for an upload that no job has taken yet.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="files")
    is_result = models.BooleanField(default=False)
    # The browser's name for an upload, by which it goes on after a dropped connection.
    key = models.CharField(max_length=400, default="")
    name = models.TextField()
    content_type = models.CharField(max_length=100, default="")
    size = models.PositiveBigIntegerField()
    received = models.PositiveBigIntegerField(default=0)
    written_at = models.DateTimeField(default=timezone.now)


class Piece(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="pieces")
    start = models.PositiveBigIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "start"], name="one_piece_for_a_place")]
