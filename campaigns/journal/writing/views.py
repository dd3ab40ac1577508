"""Writing notes, and moving or deleting them."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid5

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.common.forms import error_messages
from campaigns.common.requests import is_htmx, read_number
from campaigns.journal import quota
from campaigns.journal.access import lock, own_campaign
from campaigns.journal.cast import subjects
from campaigns.journal.markdown import prose, secret_html
from campaigns.journal.models import Campaign, Entry, Note
from campaigns.journal.privacy import hiding, open_secrets
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.views import address_of
from campaigns.journal.writing import drafts, notes, turns
from campaigns.journal.writing.draft_views import end_drafts
from campaigns.journal.writing.editors import NoteEditor
from campaigns.journal.writing.forms import NoteForm, PreviewForm
from campaigns.journal.writing.refusals import refuse_in_box

MOVE_CHOICES = 30


def own_note(campaign: Campaign, note_code: UUID, *, even_deleted: bool = False) -> Note:
    found = campaign.notes.select_related("entry", "tells")
    return get_object_or_404(found if even_deleted else found.filter(deleted_at=None), code=note_code)


def _changed(request: HttpRequest, campaign: Campaign, **context: Any) -> HttpResponse:
    # Only the play screen sends a Revision header.
    in_play, note = "Revision" in request.headers, context.get("note") or context.get("deleted")
    context |= {"campaign": campaign, "in_play": in_play, "cast": subjects.in_play(campaign) if in_play else None}
    context["is_after_edit"] = in_play and bool(note) and not context.get("writer")
    if context["is_after_edit"]:
        # An edit or a deletion can open or close the secret that the box is in.
        last_step = campaign.steps.order_by("number").values_list("number", flat=True).last() or 0
        context["writer"] = NoteEditor.at_end(campaign, entries.newest(campaign), last_step)
    context["also_changed"] = [[entry] for entry in note.also_changed] if note else []
    return render(request, "journal/changed.html", context)


def _back(request: HttpRequest) -> str:
    """The page that a post came from, and returns to once the note is saved."""
    return back if (back := request.POST.get("back", "")) in ("unwritten", "catch-up", "recover") else ""


def _dialogue(
    request: HttpRequest, campaign: Campaign, template: str, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    """Shows a question about a note in its place, or without JavaScript on a page of its own."""
    context |= {"campaign": campaign, "dialogue": template, "back": _back(request)}
    return render(request, template if is_htmx(request) else "journal/dialogue.html", context, status=status)


def _show(request: HttpRequest, campaign: Campaign, note: Note, **context: Any) -> HttpResponse:
    assert note.entry is not None
    if not is_htmx(request):
        return redirect(address_of(campaign, note.entry))
    return _changed(request, campaign, note=note, **context)


@require_http_methods(["GET", "POST"])
def write_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "GET":
        return _show(request, campaign, own_note(campaign, note_code))
    # Without JavaScript, switching the box's mode also saves it. The text is private if either mode is.
    given, switch = request.POST.copy(), request.POST.get("switch")
    if switch:
        given["private"] = "on"
    form, posted = NoteForm(given), NoteEditor.posted(given, note_code)
    at_end = posted.slot == NoteEditor.slot
    if at_end and (switch or posted.private):
        hiding.write_privately(campaign, switch != "off")
    if switch and not posted.markdown.strip():
        return redirect(campaign)
    if not form.is_valid():
        return _refuse(request, campaign, replace(posted, errors=tuple(error_messages(form))))
    typed = form.cleaned_data | {"at_end": at_end}
    enclosed: Sequence[Note] = ()
    if at_end:
        shown = given.get("secret", "")
        typed["markdown"], must_be_private = open_secrets.continued(campaign, note_code, typed["markdown"], shown)
        typed["private"] |= must_be_private
    elif typed["version"]:
        typed["markdown"], must_be_private, enclosed = open_secrets.edited(campaign, note_code, typed["markdown"])
        typed["private"] |= must_be_private
    if "keep_both" in request.POST:
        kept = own_note(campaign, note_code, even_deleted=True)
        note_code, typed = uuid5(note_code, posted.markdown), typed | {"version": 0, "tells": 0, "after": kept.number}
    rendered = prose.render(typed["markdown"])
    if at_end and _is_told_in_turn(request):
        # An open secret is read off the journal's end, so a note with a part in one must come after its other parts.
        is_in_secret = bool(given.get("secret") or secret_html.left_open(rendered.html))
        typed["at_end"] = is_in_secret and open_secrets.is_decided_after(campaign, typed["tells"])
    try:
        with transaction.atomic():
            note = notes.write(campaign, note_code, rendered=rendered, **typed)
            for other in enclosed:
                note.also_changed += notes.make_private(other)
            end_drafts(request, campaign, note.markdown)
            drafts.end_saved(campaign, note)
    except quota.Full as full:
        return _refuse(request, campaign, replace(posted, errors=(str(full),)))
    except notes.Conflict as conflict:
        theirs = conflict.theirs
        writer = replace(posted, theirs=theirs, version=theirs.version, private=posted.private or theirs.private)
        return _refuse(request, campaign, writer)
    if "keep_both" in request.POST and kept.entry:
        note.also_changed.append(kept.entry)
    return _after_saving(request, campaign, note, [rendered.remark] if rendered.remark else [])


def _is_told_in_turn(request: HttpRequest) -> bool:
    """Such a note goes under its event, though more has followed."""
    return "then" in request.POST or request.POST.get("told_as") == "epitaph"


def _next_writer(request: HttpRequest, campaign: Campaign, entry: Entry) -> NoteEditor:
    writer = NoteEditor()
    if then := read_number(request.POST.get("then")):
        waiting = turns.untold(turns.latest(campaign, entries.newest(campaign)), then)
        if "partly" not in request.POST:
            writer = NoteEditor.first_of(waiting)
        else:
            writer = (NoteEditor.first_of([told]) if (told := entry.note.tells) else writer).before(waiting)
    return writer.in_mode(campaign, open_secrets.at_end([entry], last_step=0))


def _refuse(request: HttpRequest, campaign: Campaign, writer: NoteEditor) -> HttpResponse:
    if writer.slot == NoteEditor.slot and is_htmx(request):
        return refuse_in_box(writer.errors or ["That note was changed elsewhere meanwhile, so this was not saved."])
    status = HTTPStatus.CONFLICT if writer.theirs else HTTPStatus.UNPROCESSABLE_ENTITY
    return _dialogue(request, campaign, "journal/writer.html", status, writer=writer)


def _after_saving(request: HttpRequest, campaign: Campaign, note: Note, said: list[str]) -> HttpResponse:
    assert note.entry is not None
    back = _back(request)
    if back == "catch-up" or not is_htmx(request):
        for remark in said:
            messages.warning(request, remark)
    onward = reverse(back, args=[campaign.code], query={"from": note.entry.place}) if back else ""
    if back and not is_htmx(request):
        return redirect(onward if back == "catch-up" else reverse(back, args=[campaign.code]))
    is_from_dock = request.POST.get("slot") == NoteEditor.slot
    writer = _next_writer(request, campaign, note.entry) if is_from_dock else None
    response = _show(request, campaign, note, writer=writer, remarks=said)
    saved = {"number": note.number, "version": note.version, "onward": onward if back == "catch-up" else ""}
    if is_from_dock and _is_told_in_turn(request):
        earlier = campaign.entries.filter(entries.Position.of(note.entry).earlier)
        saved["after"] = earlier.values_list("number", flat=True).last()
    return trigger_client_event(response, "saved", saved)


@require_POST
def preview_note(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign, form = own_campaign(request, code), PreviewForm(request.POST)
    context: dict[str, Any] = {"campaign": campaign, "errors": form.errors.get("markdown")}
    if form.is_valid():
        context["note"] = prose.render(form.cleaned_data["markdown"])
    return render(request, "journal/preview.html", context)


@require_safe
def add_note(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    writer = NoteEditor.following(get_object_or_404(campaign.entries, number=number))
    return _dialogue(request, campaign, "journal/writer.html", writer=writer)


@require_safe
def tell_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries.exclude(kind=Entry.NOTE), number=number)
    writer = NoteEditor.telling(entry) if entry.fact.told_as else NoteEditor.following(entry)
    return _dialogue(request, campaign, "journal/writer.html", writer=writer)


@require_safe
def edit_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    return _dialogue(request, campaign, "journal/writer.html", writer=NoteEditor.editing(own_note(campaign, note_code)))


@require_POST
def keep_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    notes.keep(own_note(campaign, note_code))
    return _show(request, campaign, own_note(campaign, note_code))


@require_http_methods(["GET", "POST"])
def move_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    note = own_note(campaign, note_code)
    tried = request.method == "POST"
    if tried and (told := notes.move(note, read_number(request.POST.get("tells")) or 0)):
        return (
            _changed(request, campaign, moved=note, told=told) if is_htmx(request) else _show(request, campaign, note)
        )
    choices = campaign.entries.filter(unwritten=True).order_by("-place").defer("data")[:MOVE_CHOICES]
    status = HTTPStatus.UNPROCESSABLE_ENTITY if tried else HTTPStatus.OK
    return _dialogue(request, campaign, "journal/move_note.html", status, note=note, choices=choices, refused=tried)


@require_http_methods(["GET", "POST"])
def delete_note(request: HttpRequest, code: UUID, note_code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "GET":
        note = own_note(campaign, note_code)
        return _dialogue(request, campaign, "journal/delete_note.html", note=note, changed=False)
    with transaction.atomic():
        lock(campaign)
        note = own_note(campaign, note_code)
        # The player confirms the text that they saw, not one that another tab has written since.
        changed = read_number(request.POST.get("version")) != note.version
        told = None if changed else notes.delete(note)
    if changed:
        return _dialogue(request, campaign, "journal/delete_note.html", HTTPStatus.CONFLICT, note=note, changed=True)
    if is_htmx(request):
        return _changed(request, campaign, deleted=note, told=told)
    return redirect(address_of(campaign, told) if told else campaign.get_absolute_url())
