"""The writer's choices about an entry: its heading, one above it, and whether readers see it. None is a move."""

from http import HTTPStatus
from uuid import UUID, uuid4

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.journal import cast, notes, prose, quota
from campaigns.journal.access import lock, own_campaign
from campaigns.journal.entries import Position
from campaigns.journal.folding import fold
from campaigns.journal.forms import EntryForm, HeadingForm
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.views.reading import address_of


@require_http_methods(["GET", "POST"])
def edit_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries, number=number)
    form = EntryForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        try:
            (_change_note if entry.is_note else _change_fact)(campaign, entry, **form.cleaned_data)
        except quota.Full as full:
            form.add_error(None, str(full))
        except notes.Conflict:
            form.add_error(None, "This note was changed elsewhere just now. Save again.")
        else:
            return _saved(request, campaign, entry, "" if form.cleaned_data["hidden"] else form.cleaned_data["title"])
    return _show(request, campaign, entry, form=form)


@transaction.atomic
def _change_fact(campaign: Campaign, entry: Entry, title: str, level: str, hidden: bool) -> None:
    lock(campaign)
    entry = get_object_or_404(campaign.entries, number=entry.number)
    had, title = quota.weight([entry]), prose.as_title(title)
    entry.retitle(title if entry.level and title != entry.given_title else "")
    entry.hidden = hidden
    quota.add(campaign.owner_id, quota.weight([entry]) - had)
    entry.save(update_fields=["title", "chapter", "scene", "folded", "hidden"])


def _change_note(campaign: Campaign, entry: Entry, title: str, level: str, hidden: bool) -> None:
    note = entry.note
    markdown, heading = (title or note.markdown, level or note.heading) if note.heading else (note.markdown, "")
    notes.write(campaign, note.code, markdown, version=note.version, private=hidden, heading=heading)


@require_http_methods(["GET", "POST"])
def add_heading(request: HttpRequest, code: UUID, number: int = 0) -> HttpResponse:
    """Above an entry, or at the story's end."""
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries, number=number) if number else None
    form = HeadingForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        typed = form.cleaned_data
        try:
            if entry and not (before := _before(campaign, entry)):
                form.add_error("heading", "The campaign’s title stands above its first entry. Choose a later one.")
            else:
                after = before.number if entry and before else 0
                note = notes.write(
                    campaign, typed["code"] or uuid4(), typed["heading"], after=after, heading=typed["begins"]
                )
                assert note.entry is not None
                return _saved(request, campaign, note.entry, typed["heading"])
        except quota.Full as full:
            form.add_error("heading", str(full))
    return _show(request, campaign, entry, adding=form)


def _before(campaign: Campaign, entry: Entry) -> Entry | None:
    return campaign.entries.filter(Position.of(entry).earlier).last()


def _saved(request: HttpRequest, campaign: Campaign, entry: Entry, title: str) -> HttpResponse:
    for name in cast.given_away(campaign, fold(prose.as_title(title)))[:1]:
        messages.warning(request, f"Readers will see the private name “{name}” in this heading.")
    return redirect(address_of(campaign, entry))


def _show(
    request: HttpRequest,
    campaign: Campaign,
    entry: Entry | None,
    form: EntryForm | None = None,
    adding: HeadingForm | None = None,
) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form or adding else HTTPStatus.OK
    if entry and not form and entry.is_note:
        form = EntryForm(initial={"title": entry.note.markdown, "level": entry.note.heading, "hidden": entry.private})
    elif entry and not form:
        form = EntryForm(initial={"title": entry.title or entry.given_title, "hidden": entry.hidden})
    context = {
        "campaign": campaign,
        "entry": entry,
        "words": entry and (prose.plain_text(entry.note.html) if entry.is_note else entry.caption),
        "form": form,
        "adding": adding or (HeadingForm() if not entry or _before(campaign, entry) else None),
    }
    return render(request, "journal/for_readers.html", context, status=status)
