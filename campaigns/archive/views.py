from http import HTTPStatus
from tempfile import TemporaryFile
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.models import User
from campaigns.archive import account, importing, reading
from campaigns.archive.exporting import export
from campaigns.archive.refusals import BadArchive
from campaigns.archive.zips import is_zip
from campaigns.journal.access import own_campaign, signed_in
from campaigns.journal.bodies import USUAL_BODY, takes_body
from campaigns.journal.downloads import download, file_name
from campaigns.journal.long_work import Refused, turn
from campaigns.journal.wording import counted


class ImportForm(forms.Form):
    file = forms.FileField(
        label="A campaign’s .json file, or an account’s .zip",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,.zip,application/json,application/zip"}),
        error_messages={"required": "Choose a file first."},
    )


def _busy(request: HttpRequest, error: Refused) -> HttpResponse:
    return render(request, "archive/busy.html", {"error": error}, status=error.status)


@require_safe
def download_archive(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    try:
        with turn(request, "Packing the campaign"):
            return download(export(campaign), "application/json", campaign.title, "json")
    except Refused as error:
        return _busy(request, error)


@require_safe
def download_account(request: HttpRequest) -> HttpResponseBase:
    owner = signed_in(request)
    try:
        with turn(request, "Packing your account"):
            file = TemporaryFile()  # noqa: SIM115 (the response closes it)
            account.pack(owner, file)
    except Refused as error:
        return _busy(request, error)
    file.seek(0)
    name = file_name(f"Afterword {owner}", "zip")
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@takes_body(settings.IMPORT_SIZE + USUAL_BODY, stated=settings.IMPORT_SIZE)
@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        try:
            with turn(request, "Reading the file"):
                data = form.cleaned_data["file"].read()
                return (_import_account if is_zip(data) else _import_campaign)(request, signed_in(request), data)
        except (BadArchive, Refused) as error:
            form.add_error("file", f"Nothing was imported. {error}")
            status = error.status if isinstance(error, Refused) else status
    return render(request, "archive/import.html", {"form": form, "limit": settings.IMPORT_SIZE // 2**20}, status=status)


def _import_campaign(request: HttpRequest, owner: User, data: bytes) -> HttpResponse:
    campaign = importing.create(owner, reading.read(data))
    messages.success(request, f"“{campaign}” is imported.")
    return redirect("bin" if campaign.binned_at else "archive" if campaign.archived_at else "shelf")


def _import_account(request: HttpRequest, owner: User, data: bytes) -> HttpResponse:
    read = account.read(data)
    campaigns = account.create(owner, read)
    messages.success(
        request, f"Imported {counted(len(campaigns), 'campaign')} and {counted(len(read.tables), 'table')}."
    )
    return redirect("shelf")
