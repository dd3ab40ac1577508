"""The owner's page of files to keep and print."""

import threading
from http import HTTPStatus
from urllib.parse import quote
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.journal.access import own_campaign
from campaigns.journal.downloads import download
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.manuscript import CannotPrint, Manuscript
from campaigns.publishing.forms import BookForm

# The server's other threads stay free for play.
_AT_ONCE = threading.BoundedSemaphore(2)


class _Busy(CannotPrint):
    pass


@require_safe
def download_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    form = BookForm(campaign, request.GET or None)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    if form.is_valid():
        try:
            return _book(form.cleaned_data["format"], form.manuscript())
        except CannotPrint as error:
            form.add_error(None, str(error))
            status = HTTPStatus.TOO_MANY_REQUESTS if isinstance(error, _Busy) else HTTPStatus.UNPROCESSABLE_ENTITY
    context = {"campaign": campaign, "form": form, "formats": FORMATS}
    return render(request, "publishing/downloads.html", context, status=status)


def _book(key: str, manuscript: Manuscript) -> HttpResponse:
    chosen = FORMATS[key]
    if not _AT_ONCE.acquire(timeout=1):
        raise _Busy("The press is busy with other books. Try again in a moment.")
    try:
        printed = chosen.write(manuscript)
    finally:
        _AT_ONCE.release()
    response = download(printed.content, chosen.content_type, manuscript.full_title, chosen.extension)
    if printed.remark:
        response["Afterword-Remark"] = quote(printed.remark)
    return response
