"""A campaign's pictures, with a file for each size."""

from django.db import models
from django.utils import timezone

from campaigns.journal.markdown.parsing import KEY_LENGTH
from campaigns.journal.models.campaigns import MAX_TITLE, Campaign

MAX_PICTURE_WORDS = 400


class Picture(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures", db_index=False)
    # A hash of the uploaded file. Notes refer to the picture by it, in every copy of the campaign.
    key = models.CharField(max_length=KEY_LENGTH)
    # The uploaded file's name, shown only to the owner.
    name = models.CharField(max_length=MAX_TITLE, blank=True)
    # The default alternative text and caption, used where a note gives none.
    alt = models.CharField(max_length=MAX_PICTURE_WORDS, blank=True)
    caption = models.CharField(max_length=MAX_PICTURE_WORDS, blank=True)
    extension = models.CharField(max_length=3)
    # The dimensions and, as `length`, the bytes of the full-size file.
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
        """Return the smallest file of at least this size, or b"" if the picture has been deleted meanwhile."""
        fitting = self.files.filter(size__gte=size).order_by("size").values("pk")[:1]
        return bytes(self.files.filter(pk__in=fitting).values_list("content", flat=True).first() or b"")


class PictureFile(models.Model):
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="files", db_index=False)
    # One of `resizing.SIZES`.
    size = models.PositiveSmallIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["picture", "size"], name="one_file_per_size")]
