"""Uploads and results, stored in pieces so that no transaction and no request holds a whole one."""

import os
from collections.abc import Iterator
from typing import IO, Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.common.transactions import let_others_write
from campaigns.jobs.models import Piece, StoredFile

PIECE = 4 * 2**20


def store(content: IO[bytes], **columns: Any) -> StoredFile:
    file = StoredFile.objects.create(size=content.seek(0, os.SEEK_END), **columns)
    content.seek(0)
    while piece := content.read(PIECE):
        if file.received:
            let_others_write()
        if not append(file, piece):
            raise StoredFile.DoesNotExist
    return file


def append(file: StoredFile, content: bytes) -> bool:
    """Return False, and store nothing, if the file has grown or gone since it was read."""
    with transaction.atomic():
        unchanged = StoredFile.objects.filter(pk=file.pk, received=file.received)
        if not unchanged.update(received=F("received") + len(content), written_at=timezone.now()):
            return False
        Piece.objects.create(file=file, start=file.received, content=content)
    file.received += len(content)
    return True


def pieces(file: StoredFile) -> Iterator[bytes]:
    start = 0
    while start < file.size:
        content = bytes(file.pieces.values_list("content", flat=True).get(start=start))
        yield content
        start += len(content)


def delete(files: QuerySet[StoredFile]) -> None:
    keys = list(files.values_list("pk", flat=True))
    if not keys:
        return
    doomed = StoredFile.objects.filter(pk__in=keys)
    # First, so that nobody takes what is left of one for the whole. After a kill, the sweep finds it.
    doomed.update(job=None, key="", received=0)
    # Whole pieces go one at a time, and the short ends of the files together.
    whole = Piece.objects.filter(file__in=keys, start__lt=F("file__size") - PIECE)
    for piece in list(whole.values_list("pk", flat=True)):
        Piece.objects.filter(pk=piece).delete()
        let_others_write()
    doomed.delete()
