from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.archive.refusals import BadArchive
from campaigns.archive.staging import staged
from campaigns.common.body_limits import USUAL_BODY, takes_body
from campaigns.common.fields import LineField
from campaigns.common.wording import counted
from campaigns.importer import files, waiting
from campaigns.importer.archives import import_archives
from campaigns.importer.models import Upload
from campaigns.importer.plan import Plan, Role, survey
from campaigns.importer.storing import stage_journal
from campaigns.importer.summary import Summary, by_cause
from campaigns.journal.access import own_campaigns, signed_in
from campaigns.journal.long_work import Refused, Work, turn
from campaigns.journal.models import MAX_TITLE
from campaigns.journal.quota import Full
from campaigns.library.catalogue import LibraryFull


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    file = forms.Field(
        label="Markdown files, a zipped folder, or a file from Afterword",
        widget=SeveralFiles({"accept": ",".join([".json", ".zip", *files.NOTES, *files.PICTURES])}),
        error_messages={"required": "Choose a file first."},
    )


class JournalForm(forms.Form):
    title = LineField(MAX_TITLE, label="The campaign’s title")


@takes_body(settings.IMPORT_SIZE + USUAL_BODY, stated=settings.IMPORT_SIZE)
@require_http_methods(["GET", "POST"])
def import_files(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        given = [(each.name, each.file) for each in form.cleaned_data["file"]]
        try:
            with turn(request, "Reading the file") as work:
                is_journal = any(files.is_journal(*each) for each in given)
                return (_take_journal if is_journal else _import_archives)(request, given, work)
        except (BadArchive, Full, LibraryFull, Refused) as error:
            form.add_error("file", f"Nothing was imported. {error}")
            status = error.status if isinstance(error, Refused) else status
    context = {
        "form": form,
        "limit": settings.IMPORT_SIZE // 2**20,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "waiting": Upload.objects.filter(owner=signed_in(request), plan__isnull=False).exists(),
    }
    return render(request, "importer/import.html", context, status=status)


def _import_archives(request: HttpRequest, given: list[files.Given], work: Work) -> HttpResponse:
    owner = signed_in(request)
    campaigns, tables = import_archives(owner, given, work)
    if tables is not None or len(campaigns) > 1:
        more = "" if tables is None else f" and {counted(tables, 'table')}"
        messages.success(request, f"Imported {counted(len(campaigns), 'campaign')}{more}.")
        return redirect("shelf")
    (campaign,) = campaigns
    is_copy = owner.campaigns.filter(created_at=campaign.created_at).count() > 1
    remark = " You had it already, so this one is marked as a copy." if is_copy else ""
    messages.success(request, f"“{campaign}” is imported.{remark}")
    return redirect("bin" if campaign.binned_at else "archive" if campaign.archived_at else "shelf")


def _take_journal(request: HttpRequest, given: list[files.Given], work: Work) -> HttpResponse:
    found, called = files.from_given(given), PurePosixPath(given[0][0]).stem * (len(given) == 1)
    waiting.keep(signed_in(request).pk, found, survey(found, called, work), work)
    return redirect("import-journal")


@require_http_methods(["GET", "POST"])
def import_journal(request: HttpRequest) -> HttpResponse:
    """The preview of the account's uploaded journal, and after its import the summary."""
    uploads = Upload.objects.filter(owner=signed_in(request))
    upload = uploads.first()
    if upload and request.method == "POST" and request.POST.get("upload") != str(upload.code):
        messages.info(request, "Nothing was imported from that page: you have chosen other files since.")
        return redirect("import-journal")
    if upload and (campaign := own_campaigns(request).filter(code__in=uploads.values("campaign_code")).first()):
        summary = msgspec.convert(upload.summary, Summary)
        context = {"imported": campaign, "summary": summary, "remarks": by_cause(summary.remarks)}
        return render(request, "importer/summary.html", context)
    if not upload or not upload.plan:
        messages.info(request, "No journal is waiting. Choose its files.")
        return redirect("import")
    plan = msgspec.convert(upload.plan, Plan)
    if request.method == "GET":
        return _show_plan(request, upload, plan, JournalForm(initial={"title": plan.title}))
    if "discard" in request.POST:
        waiting.discard(uploads)
        return redirect("shelf")
    for at, note in enumerate(plan.notes):
        if (chosen := request.POST.get(f"note-{at}")) in Role.values and chosen != note.role:
            note.role, note.is_chosen = Role(chosen), True
    form, status = JournalForm(request.POST), HTTPStatus.UNPROCESSABLE_ENTITY
    if form.is_valid():
        plan.title = form.cleaned_data["title"]
        try:
            _store(request, upload, plan)
            return redirect("import-journal")
        except (BadArchive, Full, Refused) as error:
            form.add_error(None, f"Nothing was imported. {error}")
            status = error.status if isinstance(error, Refused) else status
    return _show_plan(request, upload, plan, form, status)


def _store(request: HttpRequest, upload: Upload, plan: Plan) -> None:
    still_waiting = Upload.objects.filter(pk=upload.pk, plan__isnull=False)
    with turn(request, "Importing the journal") as work:
        # The same form may have been posted twice.
        if still_waiting.exists():
            with staged(upload.owner_id, work) as stage:
                campaign, summary = stage_journal(stage, waiting.files_of(upload), plan)
            still_waiting.update(plan=None, campaign_code=campaign.code, summary=msgspec.to_builtins(summary))
            waiting.drop_files(Upload.objects.filter(pk=upload.pk))


def _show_plan(request: HttpRequest, upload: Upload, plan: Plan, form: JournalForm, status: int = 200) -> HttpResponse:
    groups: dict[str, list[Any]] = {"The story, in this order": [], "The cast": [], "The rest": []}
    story, cast, left_out = groups.values()
    for at, note in enumerate(plan.notes):
        (cast if note.is_cast else story if note.is_story else left_out).append((at, note))
    context = {"form": form, "upload": upload, "plan": plan, "groups": groups, "roles": Role.choices}
    return render(request, "importer/preview.html", context | {"remarks": by_cause(plan.remarks)}, status=status)
