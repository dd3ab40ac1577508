"""Files for the browser to save, under names that any system allows."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from pathvalidate import sanitize_filename

_MAX_BYTES = 150


def file_name(title: str, extension: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in title)
    legal = sanitize_filename(printable, " ", max_len=_MAX_BYTES, fs_encoding="utf-8")
    return f"{' '.join(legal.split()).strip(' .') or 'Untitled'}.{extension}"


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file_name(title, extension))
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
