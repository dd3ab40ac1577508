"""Bringing back earlier versions, deleted notes and drafts."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.common import paging
from campaigns.common.requests import read_number
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.journal.timeline.views import address_of
from campaigns.journal.writing import drafts, notes
from campaigns.journal.writing.views import own_note

RECOVERED_PAGE = 20


@require_http_methods(["GET", "POST"])
def restore_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    """Lists a note's versions, and restores one of them."""
    campaign = own_campaign(request, code)
    note = own_note(campaign, note_code, even_deleted=True)
    if request.method == "POST":
        try:
            notes.restore(note, read_number(request.POST.get("version")))
        except quota.Full as full:
            messages.error(request, f"Nothing was restored. {full}")
            return redirect("versions", code, note_code)
        assert note.entry is not None
        return redirect(address_of(campaign, note.entry))
    before = read_number(request.GET.get("before")) or note.version
    versions = paging.first(note.versions.filter(version__lt=before).order_by("-version"), "markdown", RECOVERED_PAGE)
    return render(request, "journal/versions.html", {"campaign": campaign, "note": note, "versions": versions})


@require_safe
def list_recoverable(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    deleted = campaign.notes.exclude(deleted_at=None).defer("markdown").order_by("-deleted_at", "-number")
    drafts.settle_all(campaign)
    waiting = drafts.waiting(campaign).defer("fullest").reverse()
    context = {
        "campaign": campaign,
        "page": paging.numbered(deleted, "html", RECOVERED_PAGE, read_number(request.GET.get("page"))),
        "drafts": paging.numbered(waiting, "markdown", RECOVERED_PAGE, read_number(request.GET.get("drafts"))),
        "set_aside": drafts.SET_ASIDE,
    }
    return render(request, "journal/recover.html", context)
