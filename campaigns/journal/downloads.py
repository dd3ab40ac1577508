"""Files to save, under names that any system allows."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICES = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_MOST_BYTES = 150


def file_name(title: str, extension: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in _FORBIDDEN.sub(" ", title))
    stem = " ".join(printable.split()).encode()[:_MOST_BYTES].decode(errors="ignore").strip(" .") or "Untitled"
    return f"{'_' if _DEVICES.match(stem) else ''}{stem}.{extension}"


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file_name(title, extension))
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
