"""The owner's page of files to keep and print."""

from http import HTTPStatus
from urllib.parse import quote
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.journal.access import own_campaign
from campaigns.journal.downloads import download
from campaigns.journal.long_work import Refused, turn
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.manuscript import CannotPrint
from campaigns.publishing.forms import BookForm


@require_safe
def download_campaign(request: HttpRequest, code: UUID) -> HttpResponseBase:
    campaign = own_campaign(request, code)
    form = BookForm(campaign, request.GET or None)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    if form.is_valid():
        try:
            return _book(request, form)
        except (CannotPrint, Refused) as error:
            form.add_error(None, str(error))
            status = error.status if isinstance(error, Refused) else HTTPStatus.UNPROCESSABLE_ENTITY
    context = {"campaign": campaign, "form": form, "formats": FORMATS}
    return render(request, "publishing/downloads.html", context, status=status)


def _book(request: HttpRequest, form: BookForm) -> HttpResponseBase:
    chosen = FORMATS[form.cleaned_data["format"]]
    with turn(request, "Reading the journal") as work:
        manuscript = form.manuscript(work)
        printed = chosen.write(manuscript)
    content_type, extension = chosen.content_type, chosen.extension
    if printed.is_zip:
        content_type, extension = "application/zip", extension.removesuffix("md") + "zip"
    response = download(printed.content, content_type, manuscript.full_title, extension)
    if printed.remark:
        response["Afterword-Remark"] = quote(printed.remark)
    return response
