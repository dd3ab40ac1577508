"""Reading back through the journal, and writing in it."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.journal import entries, notes
from campaigns.journal.access import lock, own_campaign
from campaigns.journal.fields import storable
from campaigns.journal.forms import NoteForm, read_number
from campaigns.journal.models import Campaign, Entry, Note
from campaigns.journal.writers import Writer

MOVE_CHOICES = 30


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


@require_safe
def show_journal(request: HttpRequest, code: UUID) -> HttpResponse:
    """Pages back with `before`, or on with `from`."""
    campaign = own_campaign(request, code)
    if (before := read_number(request.GET.get("before"))) is not None:
        page = entries.page_before(campaign.entries.all(), before)
        if is_htmx(request):
            return render(request, "journal/earlier.html", {"campaign": campaign, "page": page})
        earlier, later = page.more, before
    else:
        start = read_number(request.GET.get("from")) or 0
        page = entries.page_from(campaign.entries.all(), start)
        earlier = start if campaign.entries.filter(place__lt=start).exists() else None
        later = page.more or 0
    context = {"campaign": campaign, "page": page, "earlier": earlier, "later": later}
    return render(request, "journal/journal.html", context | {"chapters": entries.chapters(campaign)})


@require_safe
def find_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    return _go_to(campaign, get_object_or_404(campaign.entries, number=number))


def _go_to(campaign: Campaign, entry: Entry) -> HttpResponse:
    far_back = campaign.entries.filter(place__gte=entry.place)[entries.PAGE :].exists()
    page = reverse("journal", args=[campaign.code], query={"from": entry.place})
    return redirect(f"{page if far_back else campaign.get_absolute_url()}#entry-{entry.number}")


@require_safe
def list_unwritten(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    start = read_number(request.GET.get("from")) or 0
    page = entries.page_from(campaign.entries.filter(unwritten=True), start)
    return render(request, "journal/unwritten.html", {"campaign": campaign, "page": page})


def _own_note(campaign: Campaign, note_code: UUID) -> Note:
    return get_object_or_404(campaign.notes.select_related("entry", "tells"), code=note_code)


def _changed(request: HttpRequest, campaign: Campaign, **context: Any) -> HttpResponse:
    context |= {"campaign": campaign, "margin": entries.margin(campaign)}
    return render(request, "journal/changed.html", context)


def _back(request: HttpRequest) -> str:
    """The list that a plain post came from, and returns to once the note is saved."""
    return "unwritten" if request.POST.get("back") == "unwritten" else ""


def _dialogue(
    request: HttpRequest, campaign: Campaign, template: str, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    """Shows a question about a note in its place, or without JavaScript on a page of its own."""
    context |= {"campaign": campaign, "dialogue": template, "open": True, "back": _back(request)}
    return render(request, template if is_htmx(request) else "journal/dialogue.html", context, status=status)


@require_http_methods(["GET", "POST"])
def write_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "GET":
        note = _own_note(campaign, note_code)
        return _show(request, campaign, note.entry)
    form = NoteForm(request.POST)
    if not form.is_valid():
        errors = tuple(str(error) for errors in form.errors.values() for error in errors)
        writer = replace(_as_posted(request, note_code), errors=errors)
        return _dialogue(request, campaign, "journal/writer.html", 422, writer=writer)
    try:
        note = notes.write(campaign, note_code, **form.cleaned_data)
    except notes.Conflict as conflict:
        writer = replace(_as_posted(request, note_code), theirs=conflict.theirs, version=conflict.theirs.version)
        return _dialogue(request, campaign, "journal/writer.html", HTTPStatus.CONFLICT, writer=writer)
    if not is_htmx(request) and (back := _back(request)):
        return redirect(back, code)
    response = _show(request, campaign, note.entry, composed=request.POST.get("slot") == Writer.slot)
    response["Note-Version"] = note.version
    return response


def _as_posted(request: HttpRequest, note_code: UUID) -> Writer:
    texts: dict[str, Any] = {
        name: storable(request.POST.get(name, "")) for name in ("slot", "markdown", "told_as", "caption", "prompt")
    }
    numbers: dict[str, Any] = {name: read_number(request.POST.get(name)) or 0 for name in ("version", "tells")}
    return Writer(code=note_code, **texts, **numbers)


def _show(request: HttpRequest, campaign: Campaign, entry: Entry, *, composed: bool = False) -> HttpResponse:
    if not is_htmx(request):
        return _go_to(campaign, entry)
    return _changed(request, campaign, entry=entry, writer=Writer() if composed else None)


@require_safe
def edit_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    return _dialogue(request, campaign, "journal/writer.html", writer=Writer.editing(_own_note(campaign, note_code)))


@require_POST
def keep_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    notes.keep(_own_note(campaign, note_code))
    return _show(request, campaign, _own_note(campaign, note_code).entry)


@require_http_methods(["GET", "POST"])
def move_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    note = _own_note(campaign, note_code)
    tried = request.method == "POST"
    if tried and (told := notes.move(note, read_number(request.POST.get("tells")) or 0)):
        if is_htmx(request):
            return _changed(request, campaign, moved=note.entry, told=told)
        return _go_to(campaign, note.entry)
    choices = campaign.entries.filter(unwritten=True).order_by("-place").defer("data")[:MOVE_CHOICES]
    status = 422 if tried else HTTPStatus.OK
    return _dialogue(request, campaign, "journal/move_note.html", status, note=note, choices=choices, refused=tried)


@require_http_methods(["GET", "POST"])
@transaction.atomic
def delete_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    lock(campaign)
    note = _own_note(campaign, note_code)
    # The player confirms the text that they saw, not one that another tab has written since.
    if request.method == "GET" or read_number(request.POST.get("version")) != note.version:
        changed = request.method == "POST"
        status = HTTPStatus.CONFLICT if changed else HTTPStatus.OK
        return _dialogue(request, campaign, "journal/delete_note.html", status, note=note, changed=changed)
    told = notes.delete(note)
    if is_htmx(request):
        return _changed(request, campaign, writer=Writer.telling(told) if told else None)
    return _go_to(campaign, told) if told else redirect(campaign.get_absolute_url() + "#desk")
