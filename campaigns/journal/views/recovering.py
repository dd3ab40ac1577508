"""Bringing back earlier versions, deleted notes and drafts."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.journal import drafts, notes
from campaigns.journal.access import own_campaign
from campaigns.journal.forms import read_number
from campaigns.journal.views.reading import address_of
from campaigns.journal.views.writing import own_note

RECOVERED_PAGE = 20


@require_http_methods(["GET", "POST"])
def restore_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    """Lists a note's versions, and restores one of them."""
    campaign = own_campaign(request, code)
    note = own_note(campaign, note_code, even_deleted=True)
    if request.method == "POST":
        notes.restore(note, read_number(request.POST.get("version")))
        assert note.entry is not None
        return redirect(address_of(campaign, note.entry))
    before = read_number(request.GET.get("before")) or note.version
    versions = list(note.versions.filter(version__lt=before).order_by("-version")[:RECOVERED_PAGE])
    return render(request, "journal/versions.html", {"campaign": campaign, "note": note, "versions": versions})


@require_safe
def list_recoverable(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    deleted = Paginator(campaign.notes.exclude(deleted_at=None).order_by("-deleted_at"), RECOVERED_PAGE)
    context = {
        "campaign": campaign,
        "page": deleted.get_page(request.GET.get("page")),
        "drafts": drafts.waiting(campaign),
        "set_aside": drafts.SET_ASIDE,
    }
    return render(request, "journal/recover.html", context)
