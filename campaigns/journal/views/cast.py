"""The pages of a campaign's characters, places and threads."""

from contextlib import suppress
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.journal import cast, entries, prose, quota
from campaigns.journal.access import own_campaign
from campaigns.journal.entries import START, Position
from campaigns.journal.fields import storable
from campaigns.journal.forms import SubjectForm
from campaigns.journal.models import Campaign, Subject
from campaigns.journal.views.drafting import end_drafts
from campaigns.journal.views.writing import remarks


@require_safe
def list_cast(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    listed = campaign.subjects.defer("markdown", "html", "folded").annotate(opening=Left("html", prose.ENDING))
    subjects = sorted(listed, key=lambda each: (each.closed, each.key))
    for each in subjects:
        each.html = each.opening
    groups = [(kind, [each for each in subjects if each.kind == kind]) for kind in Subject.Kind]
    return render(request, "cast/cast.html", {"campaign": campaign, "groups": groups})


@require_safe
def find_subject(request: HttpRequest, code: UUID) -> HttpResponse:
    """Where a [[Name]] leads: to its subject, or to adding one."""
    campaign, name = own_campaign(request, code), storable(request.GET.get("name", ""))
    if subject := cast.named(campaign, name):
        return redirect("subject", code, subject.number)
    return redirect(reverse("add-subject", args=[code], query={"name": name}))


@require_safe
def show_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    subject = get_object_or_404(campaign.subjects, number=number)
    page = entries.page_from(cast.mentioning(subject), Position.read(request.GET.get("from")) or START)
    return render(request, "cast/subject.html", {"campaign": campaign, "subject": subject, "page": page})


@require_http_methods(["GET", "POST"])
def add_subject(request: HttpRequest, code: UUID) -> HttpResponse:
    subject = Subject(name=request.GET.get("name", ""), kind=request.GET.get("kind", Subject.Kind.CHARACTER))
    return _edit(request, own_campaign(request, code), subject)


@require_http_methods(["GET", "POST"])
def edit_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "POST" and not campaign.subjects.filter(number=number).exists():
        # It was deleted in another tab, and what was typed meanwhile makes it anew.
        return _edit(request, campaign, Subject())
    return _edit(request, campaign, get_object_or_404(campaign.subjects, number=number))


def _edit(request: HttpRequest, campaign: Campaign, subject: Subject) -> HttpResponse:
    initial = {name: getattr(subject, name) for name in SubjectForm.base_fields}
    form = SubjectForm(request.POST.copy() if request.method == "POST" else None, initial=initial)
    context = {"campaign": campaign, "form": form, "name": subject.name, "number": subject.number, "theirs": None}
    # Names the form for the browser, which keeps what is typed for one of them apart from the others.
    context["slot"] = f"subject-{subject.number or slugify(f'{subject.kind} {subject.name}'[:80])}"
    status = 422 if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        for name, value in form.cleaned_data.items():
            setattr(subject, name, value)
        try:
            rendered = cast.save(campaign, subject, form.cleaned_data["version"])
        except quota.Full as full:
            form.add_error("markdown", str(full))
        except cast.Refused as refusal:
            form.add_error(refusal.field, str(refusal))
            if refusal.theirs:
                context["theirs"], status = refusal.theirs, HTTPStatus.CONFLICT
                form.data["version"] = str(refusal.theirs.version)  # type: ignore[index]
                if refusal.theirs.private:
                    form.data["private"] = "on"  # type: ignore[index]
        else:
            with suppress(quota.Full):
                end_drafts(request, campaign, subject.markdown)
            for remark in remarks(campaign, rendered, private=subject.private):
                messages.warning(request, remark)
            return redirect("subject", campaign.code, subject.number)
    return render(request, "cast/edit.html", context, status=status)


@require_http_methods(["GET", "POST"])
def delete_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    subject = get_object_or_404(campaign.subjects, number=number)
    if request.method == "GET":
        return render(request, "cast/delete.html", {"campaign": campaign, "subject": subject})
    cast.delete(campaign, subject)
    messages.success(request, f"“{subject.name}” is deleted. The journal’s words are as they were.")
    return redirect("cast", code)
