"""Keeps an account's one uploaded journal between its preview and its import."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial

import msgspec
from django.db.models import F, QuerySet

from campaigns.archive.refusals import BadArchive
from campaigns.archive.staging import batches
from campaigns.common.transactions import let_others_write
from campaigns.importer.files import File
from campaigns.importer.models import Upload, UploadedFile
from campaigns.importer.plan import Plan
from campaigns.jobs.work import Work
from campaigns.journal import quota
from campaigns.journal.destroying import delete_in_parts

KEPT_FOR = timedelta(days=1)


def keep(owner: int, files: Sequence[File], plan: Plan, work: Work) -> None:
    wanted = {*plan.pictures, *(note.path for note in plan.notes)}
    kept = [file for file in files if file.path in wanted]
    quota.check_room(owner, sum(file.size for file in kept))
    discard(Upload.objects.filter(owner=owner))
    upload = Upload.objects.create(owner_id=owner)

    def rows() -> Iterator[UploadedFile]:
        for done, file in enumerate(kept):
            work.report("Reading the files", done, len(kept))
            try:
                yield UploadedFile(upload=upload, path=file.path, size=file.size, content=file.read())
            except BadArchive as error:
                plan.pictures.remove(file.path)
                plan.remarks.append((file.path, str(error)))

    try:
        for batch in batches(rows()):
            UploadedFile.objects.bulk_create(row for row, _ in batch)
            let_others_write()
        upload.plan = msgspec.to_builtins(plan)
        upload.save(update_fields=["plan"])
    except Exception:
        discard(Upload.objects.filter(pk=upload.pk))
        raise


def files_of(upload: Upload) -> list[File]:
    return [
        File(path, size, partial(_content, pk)) for pk, path, size in upload.files.values_list("pk", "path", "size")
    ]


def _content(key: int) -> bytes:
    content = UploadedFile.objects.filter(pk=key).values_list("content", flat=True).first()
    if content is None:
        raise BadArchive("It was discarded meanwhile.")
    return bytes(content)


def drop_files(uploads: QuerySet[Upload]) -> None:
    delete_in_parts(UploadedFile.objects.filter(upload__in=uploads), F("size"))


def discard(uploads: QuerySet[Upload]) -> None:
    uploads.update(plan=None)
    drop_files(uploads)
    uploads.delete()
