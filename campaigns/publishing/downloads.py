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
from campaigns.publishing.books.manuscript import CannotPrint, Manuscript, volumes
from campaigns.publishing.extent import Extent
from campaigns.publishing.forms import BookForm

# The server's other threads stay free for play.
_AT_ONCE = threading.BoundedSemaphore(2)


@require_safe
def download_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    parts = volumes(campaign)
    form = BookForm(parts, request.GET or None)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    if form.is_valid():
        chosen, extent = (
            FORMATS[form.cleaned_data["format"]],
            Extent(campaign, with_private=form.cleaned_data["private"]),
        )
        volume = (form.cleaned_data["volume"] or parts[0]) if parts and chosen.in_volumes else None
        manuscript = Manuscript(extent, form.cleaned_data["dice"], volume)
        if not _AT_ONCE.acquire(timeout=1):
            form.add_error(None, "The press is busy with other books. Try again in a moment.")
            status = HTTPStatus.TOO_MANY_REQUESTS
        else:
            try:
                printed = chosen.write(manuscript)
            except CannotPrint as error:
                form.add_error(None, str(error))
                status = HTTPStatus.UNPROCESSABLE_ENTITY
            else:
                response = download(printed.content, chosen.content_type, manuscript.full_title, chosen.extension)
                if printed.remark:
                    response["Afterword-Remark"] = quote(printed.remark)
                return response
            finally:
                _AT_ONCE.release()
    context = {"campaign": campaign, "form": form, "formats": FORMATS, "in_volumes": bool(parts)}
    return render(request, "publishing/downloads.html", context, status=status)
