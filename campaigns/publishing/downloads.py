"""The owner's page of files to keep and print."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.jobs.submitting import fetch, new_job
from campaigns.jobs.work import Failed
from campaigns.journal.access import own_campaign
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.forms import BookForm
from campaigns.publishing.tasks import make_book


@require_GET
def download_campaign(request: HttpRequest, code: UUID) -> HttpResponseBase:
    campaign = own_campaign(request, code)
    form = BookForm(campaign, request.GET or None)
    if form.is_valid():
        chosen = {name: form[name].data for name in form.fields}
        title = f"“{campaign}” as {FORMATS[chosen['format']].name}"
        try:
            return fetch(request, new_job(request, make_book, title, request.path, campaign=campaign.pk, chosen=chosen))
        except Failed as error:
            form.add_error(None, str(error))
    context = {"campaign": campaign, "form": form, "formats": FORMATS}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "publishing/downloads.html", context, status=status)
