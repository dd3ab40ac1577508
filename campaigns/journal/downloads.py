"""Files to save: names that any system allows, and where a long one waits."""

import shutil
import tempfile
from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from pathvalidate import sanitize_filename

from campaigns.journal import quota

IN_MEMORY = 8 * 2**20
_MAX_BYTES = 150


def file_name(title: str, extension: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in title)
    legal = sanitize_filename(printable, " ", max_len=_MAX_BYTES, fs_encoding="utf-8")
    return f"{' '.join(legal.split()).strip(' .') or 'Untitled'}.{extension}"


def download(content: bytes | IO[bytes], content_type: str, title: str, extension: str) -> HttpResponseBase:
    name = file_name(title, extension)
    if not isinstance(content, bytes):
        content.seek(0)
        return FileResponse(content, as_attachment=True, filename=name, content_type=content_type)
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def spool(owner: int) -> IO[bytes]:
    """Much that was read waits on the disk. If that has no room, it waits in memory, up to the size of an import."""
    try:
        has_room = shutil.disk_usage(tempfile.gettempdir()).free > 2 * quota.use(owner).used + IN_MEMORY
    except OSError:
        has_room = False
    return tempfile.SpooledTemporaryFile(IN_MEMORY if has_room else settings.IMPORT_TEXT_SIZE)
