from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.common.body_limits import MAX_BODY, MAX_WHOLE_FILE, takes_body
from campaigns.common.fields import LineField
from campaigns.common.requests import read_number
from campaigns.common.wording import counted
from campaigns.importer import files, tasks, waiting
from campaigns.importer.models import Upload
from campaigns.importer.plan import Plan, Role
from campaigns.importer.summary import Summary, by_cause
from campaigns.jobs.files import PIECE
from campaigns.jobs.submitting import follow, new_job, submit
from campaigns.jobs.uploads import gather
from campaigns.jobs.work import Failed
from campaigns.journal.access import own_campaigns, signed_in
from campaigns.journal.models import MAX_TITLE


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    file = forms.Field(
        label="Markdown files, a zipped folder, or a file from Afterword",
        widget=SeveralFiles({"accept": ",".join([".json", ".zip", *files.NOTES, *files.PICTURES])}),
        required=False,
    )
    # The same form posted twice leads to one import.
    key = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


class JournalForm(forms.Form):
    title = LineField(MAX_TITLE, label="The campaign’s title")


@takes_body(MAX_BODY, stated=MAX_WHOLE_FILE)
@require_http_methods(["GET", "POST"])
def import_files(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            return _take(request, form.cleaned_data["key"] or uuid4())
        except Failed as error:
            form.add_error("file", str(error))
    context = {
        "form": form,
        "limit": settings.IMPORT_SIZE,
        "limit_mb": settings.IMPORT_SIZE // 2**20,
        "whole_mb": MAX_WHOLE_FILE // 2**20,
        "piece": PIECE,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "waiting": Upload.objects.filter(owner=signed_in(request), plan__isnull=False).exists(),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "importer/import.html", context, status=status)


def _take(request: HttpRequest, key: UUID) -> HttpResponse:
    sent_ahead = [read_number(each) or 0 for each in request.POST.getlist("uploaded")]
    if not (uploads := gather(signed_in(request).pk, sent_ahead, request.FILES.getlist("file"))):
        raise Failed("Choose a file first.")
    title = f"Importing {uploads[0].name if len(uploads) == 1 else counted(len(uploads), 'file')}"
    job = new_job(request, tasks.read_upload, title, request.path, key=str(key))
    return follow(request, submit(job, uploads))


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
    form = JournalForm(request.POST)
    if form.is_valid():
        plan.title = form.cleaned_data["title"]
        about = {"code": str(upload.code), "plan": msgspec.to_builtins(plan)}
        job = new_job(request, tasks.import_journal, f"Importing “{plan.title}”", request.path, **about)
        try:
            return follow(request, submit(job))
        except Failed as error:
            form.add_error(None, str(error))
    return _show_plan(request, upload, plan, form, HTTPStatus.UNPROCESSABLE_ENTITY)


def _show_plan(request: HttpRequest, upload: Upload, plan: Plan, form: JournalForm, status: int = 200) -> HttpResponse:
    groups: dict[str, list[Any]] = {"The story, in this order": [], "The cast": [], "The rest": []}
    story, cast, left_out = groups.values()
    for at, note in enumerate(plan.notes):
        (cast if note.is_cast else story if note.is_story else left_out).append((at, note))
    context = {"form": form, "upload": upload, "plan": plan, "groups": groups, "roles": Role.choices}
    return render(request, "importer/preview.html", context | {"remarks": by_cause(plan.remarks)}, status=status)
