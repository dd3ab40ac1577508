from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from typing import IO
from uuid import UUID, uuid4, uuid5

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.models import User
from campaigns.archive import account, branching, exporting, importing
from campaigns.archive.refusals import BadArchive
from campaigns.archive.zips import is_zip
from campaigns.journal.access import own_campaign, own_campaigns, signed_in
from campaigns.journal.bodies import USUAL_BODY, takes_body
from campaigns.journal.downloads import file_name, spool
from campaigns.journal.long_work import Refused, Work, turn
from campaigns.journal.quota import Full
from campaigns.journal.wording import counted
from campaigns.library.catalogue import LibraryFull
from campaigns.play.snapshots import UnreadableSnapshot
from campaigns.play.views.history import BranchForm, show_choices


class ImportForm(forms.Form):
    file = forms.FileField(
        label="A campaign’s .json file, or an account’s .zip",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,.zip,application/json,application/zip"}),
        error_messages={"required": "Choose a file first."},
    )


def _download(request: HttpRequest, doing: str, name: str, pack: Callable[[IO[bytes], Work], None]) -> HttpResponseBase:
    try:
        with turn(request, doing) as work, ExitStack() as unfinished:
            file = unfinished.enter_context(spool(signed_in(request).pk))
            pack(file, work)
            # The response closes it.
            unfinished.pop_all()
    except Refused as error:
        return render(request, "archive/busy.html", {"error": error}, status=error.status)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/" + name.rpartition(".")[2])


@require_safe
def download_archive(request: HttpRequest, code: UUID) -> HttpResponseBase:
    campaign = own_campaign(request, code)
    pack = partial(exporting.write, campaign)
    return _download(request, "Packing the campaign", file_name(campaign.title, "json"), pack)


@require_safe
def download_account(request: HttpRequest) -> HttpResponseBase:
    owner = signed_in(request)
    return _download(
        request, "Packing your account", file_name(f"Afterword {owner}", "zip"), partial(account.pack, owner)
    )


@takes_body(settings.IMPORT_SIZE + USUAL_BODY, stated=settings.IMPORT_SIZE)
@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        try:
            with turn(request, "Reading the file") as work:
                file = form.cleaned_data["file"].file
                return (_import_account if is_zip(file) else _import_campaign)(request, signed_in(request), file, work)
        except (BadArchive, Full, LibraryFull, Refused) as error:
            form.add_error("file", f"Nothing was imported. {error}")
            status = error.status if isinstance(error, Refused) else status
    return render(request, "archive/import.html", {"form": form, "limit": settings.IMPORT_SIZE // 2**20}, status=status)


def _import_campaign(request: HttpRequest, owner: User, file: IO[bytes], work: Work) -> HttpResponse:
    campaign = importing.import_campaign(owner, file, work)
    is_copy = owner.campaigns.filter(created_at=campaign.created_at).count() > 1
    remark = " You had it already, so this one is marked as a copy." * is_copy
    messages.success(request, f"“{campaign}” is imported.{remark}")
    return redirect("bin" if campaign.binned_at else "archive" if campaign.archived_at else "shelf")


def _import_account(request: HttpRequest, owner: User, file: IO[bytes], work: Work) -> HttpResponse:
    campaigns, tables = account.import_account(owner, file, work)
    messages.success(request, f"Imported {counted(campaigns, 'campaign')} and {counted(tables, 'table')}.")
    return redirect("shelf")


@require_http_methods(["GET", "POST"])
def branch_campaign(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    origin = own_campaign(request, code)
    entry = get_object_or_404(origin.entries, number=number)
    if request.method == "GET":
        return show_choices(request, origin, entry)
    form, status = BranchForm(origin, request.POST), HTTPStatus.UNPROCESSABLE_ENTITY
    if form.is_valid():
        # The same form posted twice leads to one branch.
        new_code = uuid5(code, f"{number} {form.cleaned_data['key'] or uuid4()} {request.POST.get('title')}")
        if made := own_campaigns(request).filter(code=new_code).first():
            return redirect("bin" if made.binned_at else made)
        try:
            with turn(request, "Branching") as work:
                made = branching.branch(origin, number, form.cleaned_data["title"], new_code, work)
        except (BadArchive, Full, Refused, UnreadableSnapshot) as error:
            cause = (
                f"A state in its history cannot be read. {error}" if isinstance(error, UnreadableSnapshot) else error
            )
            form.add_error(None, f"No branch was made. {cause}")
            status = error.status if isinstance(error, Refused) else status
        else:
            messages.success(request, f"This is a new branch. “{origin}” is as you left it.")
            return redirect(made)
    return show_choices(request, origin, entry, form=form, status=status)
