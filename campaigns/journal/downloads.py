"""Files to save: names that any system allows, and where a long one waits."""

import re
import shutil
import tempfile
from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from campaigns.journal import quota

IN_MEMORY = 8 * 2**20
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICES = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_MOST_BYTES = 150


def file_name(title: str, extension: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in _FORBIDDEN.sub(" ", title))
    stem = " ".join(printable.split()).encode()[:_MOST_BYTES].decode(errors="ignore").strip(" .") or "Untitled"
    return f"{'_' if _DEVICES.match(stem) else ''}{stem}.{extension}"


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
