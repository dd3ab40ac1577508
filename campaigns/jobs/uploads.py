"""Takes a file a piece at a time, so that it may be larger than any request, and outlast a dropped connection."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from campaigns.jobs import files
from campaigns.jobs.models import StoredFile
from campaigns.jobs.work import Failed
from oracle.storable import storable

# An upload that has had no piece for so long gives way to a new one.
IDLE = timedelta(minutes=1)
MAX_NAME = 255
# An account's uploads may hold so many of the largest import.
IMPORTS_AT_ONCE = 2


class PieceForm(forms.Form):
    key = forms.CharField(max_length=400)
    name = forms.CharField(max_length=MAX_NAME, strip=False)
    size = forms.IntegerField(min_value=0)
    start = forms.IntegerField(min_value=0)
    piece = forms.FileField(allow_empty_file=True)

    def clean(self) -> None:
        if self.errors:
            return
        size, start, length = self.cleaned_data["size"], self.cleaned_data["start"], self.cleaned_data["piece"].size
        if size > settings.IMPORT_SIZE:
            self.add_error("size", f"It is larger than {settings.IMPORT_SIZE // 2**20:,} MB, the limit of this server.")
        elif length != min(files.PIECE, size - start):
            self.add_error("piece", f"Every piece but the last is {files.PIECE:,} bytes long.")


def _untaken(owner: int) -> QuerySet[StoredFile]:
    return StoredFile.objects.filter(owner=owner, is_result=False, job=None)


def receive(owner: int, key: str, name: str, size: int, start: int, piece: Any) -> StoredFile:
    """Keep the piece if it is the next. The file that is returned says where the next one starts."""
    file = _untaken(owner).filter(key=key, size=size).order_by("pk").first()
    if not file:
        _make_room(owner, size)
        file = StoredFile.objects.create(owner_id=owner, key=key, name=storable(name), size=size)
    if start == file.received < size:
        files.append(file, piece.read())
    return file


def gather(owner: int, sent_ahead: Sequence[int], sent_whole: Sequence[UploadedFile]) -> list[StoredFile]:
    """Return the files of a form: those that a script has sent in pieces, and those that came with it."""
    found = _untaken(owner).filter(received=F("size")).in_bulk(sent_ahead)
    if len(found) < len(set(sent_ahead)):
        raise Failed("The files are no longer here. Choose them again.")
    gathered = [found[key] for key in dict.fromkeys(sent_ahead)]
    if sum(each.size for each in gathered) + sum(each.size or 0 for each in sent_whole) > settings.IMPORT_SIZE:
        raise Failed(f"That is more than {settings.IMPORT_SIZE // 2**20:,} MB, the limit of this server.")
    for each in sent_whole:
        _make_room(owner, each.size or 0)
        gathered.append(files.store(each, owner_id=owner, name=storable(each.name or "")))
    return gathered


def _make_room(owner: int, size: int) -> None:
    def is_too_much() -> bool:
        held = StoredFile.objects.filter(owner=owner, is_result=False)
        return bool(
            held.count() >= IMPORTS_AT_ONCE * settings.DATA_UPLOAD_MAX_NUMBER_FILES
            or held.aggregate(all=Sum("size", default=0))["all"] + size > IMPORTS_AT_ONCE * settings.IMPORT_SIZE
        )

    while is_too_much():
        oldest = _untaken(owner).filter(written_at__lt=timezone.now() - IDLE).order_by("written_at").first()
        if not oldest:
            raise Failed("Your other uploads fill the room for them. Try again when they are imported.")
        files.delete(StoredFile.objects.filter(pk=oldest.pk))
