"""Adding to the cast, and changing it."""

from contextlib import suppress
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.folding import fold
from campaigns.common.forms import error_messages
from campaigns.common.requests import is_htmx, read_number
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.journal.cast import subjects
from campaigns.journal.cast.forms import SubjectForm
from campaigns.journal.models import MAX_TITLE, Campaign, Standing, Subject
from campaigns.journal.writing.draft_views import end_drafts
from oracle.storable import storable


@require_http_methods(["GET", "POST"])
def add_subject(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    name, kind = storable(request.GET.get("name", "")), request.GET.get("kind", Subject.Kind.CHARACTER)
    is_named = fold(name) and len(name) <= MAX_TITLE
    return _edit(
        request, campaign, subjects.newcomer(campaign, name, kind) if is_named else Subject(name=name, kind=kind)
    )


@require_POST
def keep_subject(request: HttpRequest, code: UUID) -> HttpResponse:
    """Add a linked or rolled name to the cast in one click."""
    campaign, form = own_campaign(request, code), SubjectForm(request.POST)
    subject, refusal = None, " ".join(error_messages(form))
    if not refusal:
        try:
            subject = subjects.keep(campaign, *(form.cleaned_data[name] for name in ("name", "kind", "markdown")))
        except (quota.Full, subjects.NotSaved) as error:
            refusal = str(error)
    if is_htmx(request):
        context = {"campaign": campaign, "subject": subject, "refusal": refusal}
        return render(
            request, "cast/kept.html", context, status=HTTPStatus.OK if subject else HTTPStatus.UNPROCESSABLE_ENTITY
        )
    if subject:
        return redirect("subject", code, subject.number)
    messages.error(request, refusal)
    return redirect("cast", code)


@require_POST
def list_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    """Show an unlisted subject to readers, unless it has changed since the player loaded its page."""
    campaign = own_campaign(request, code)
    subject = get_object_or_404(campaign.subjects, number=number)
    if subject.unlisted and not subject.private:
        subject.unlisted = False
        try:
            subjects.save(campaign, subject, read_number(request.POST.get("version")) or 0)
        except quota.Full as full:
            messages.error(request, f"Nothing was changed. {full}")
        except subjects.NotSaved:
            messages.error(request, "This was changed elsewhere. Read it again before you show it.")
    return redirect("subject", code, number)


@require_http_methods(["GET", "POST"])
def edit_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "POST" and not campaign.subjects.filter(number=number).exists():
        # The subject was deleted in another tab, so create it again from what was typed.
        return _edit(request, campaign, Subject())
    return _edit(request, campaign, get_object_or_404(campaign.subjects, number=number))


def _edit(request: HttpRequest, campaign: Campaign, subject: Subject) -> HttpResponse:
    initial = {name: getattr(subject, name) for name in SubjectForm.base_fields}
    form = SubjectForm(request.POST.copy() if request.method == "POST" else None, initial=initial)
    context = {"campaign": campaign, "form": form, "name": subject.name, "number": subject.number, "theirs": None}
    # The key under which the browser keeps unsaved input, so that each subject has its own.
    context["slot"] = f"subject-{subject.number or slugify(f'{subject.kind} {subject.name}'[:80])}"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        for name, value in form.cleaned_data.items():
            # If the form gives no standing, keep the current one.
            setattr(subject, name, value or subject.standing if name == "standing" else value)
        try:
            rendered = subjects.save(campaign, subject, form.cleaned_data["version"])
        except quota.Full as full:
            form.add_error("markdown", str(full))
        except subjects.NotSaved as refusal:
            form.add_error(refusal.field, str(refusal))
            if refusal.theirs:
                context["theirs"], status = refusal.theirs, HTTPStatus.CONFLICT
                form.data["version"] = str(refusal.theirs.version)  # type: ignore[index]
                form.data["standing"] = max(subject.standing, refusal.theirs.standing, key=Standing.values.index)  # type: ignore[index]
        else:
            with suppress(quota.Full):
                end_drafts(request, campaign, subject.markdown)
            if rendered.remark:
                messages.warning(request, rendered.remark)
            return redirect("subject", campaign.code, subject.number)
    return render(request, "cast/edit.html", context, status=status)


@require_http_methods(["GET", "POST"])
def delete_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    subject = get_object_or_404(campaign.subjects, number=number)
    if request.method == "GET":
        return render(request, "cast/delete.html", {"campaign": campaign, "subject": subject})
    subjects.delete(campaign, subject)
    kept = ", and readers still don’t get the name" if subject.private else ""
    messages.success(request, f"“{subject.name}” is deleted. The journal’s words are as they were{kept}.")
    return redirect("cast", code)
