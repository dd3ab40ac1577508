"""Editing an entry: its heading, a new heading above it, and whether readers see it. None of these is a move."""

import re
from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import escape
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.forms import error_messages
from campaigns.common.requests import is_htmx
from campaigns.journal import quota
from campaigns.journal.access import lock, own_campaign
from campaigns.journal.markdown import prose, secrets
from campaigns.journal.models import MAX_TITLE, Campaign, Entry, Mention, Note
from campaigns.journal.privacy import hiding, open_secrets
from campaigns.journal.signals import question_reworded
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.entries import Position
from campaigns.journal.timeline.forms import EntryForm, HeadingForm, TitleForm
from campaigns.journal.timeline.views import address_of
from campaigns.journal.writing import notes


@require_http_methods(["GET", "POST"])
def edit_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries, number=number)
    return _edit(request, campaign, entry, request.POST if request.method == "POST" else None)


def _edit(request: HttpRequest, campaign: Campaign, entry: Entry, posted: QueryDict | None) -> HttpResponse:
    before = campaign.entries.filter(Position.of(entry).earlier).last()
    form = EntryForm(posted, initial=_choices(entry), max_question=0 if entry.is_note else entry.fact.max_question)
    if form.is_valid() and entry.is_note and form.changes.get("title") == "":
        form.add_error("title", "Give the heading some words, or delete it.")
    if form.is_valid():
        try:
            if form.changes:
                (_change_note if entry.is_note else _change_fact)(campaign, entry, form.changes)
            if before and form.cleaned_data["heading"]:
                _add(campaign, form, after=before.number)
        except quota.Full as full:
            form.add_error(None, str(full))
        except notes.Conflict:
            form.add_error(None, "This note was changed elsewhere just now. Save again.")
        else:
            return redirect(address_of(campaign, entry))
    words = prose.plain_text(entry.note.html) if entry.is_note else entry.caption
    return _show(request, campaign, form, entry=entry, slot=entry.number, words=words, takes_heading=bool(before))


@require_POST
def title_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    """Set the title of an event's heading from the play screen. The answer is what went wrong, if anything did."""
    campaign, posted = own_campaign(request, code), request.POST.copy()
    entry = get_object_or_404(campaign.entries.exclude(kind=Entry.NOTE), number=number)
    if posted.get("privately") == "on" or _is_in_private(campaign):
        posted["title"] = _as_secret(prose.as_title(posted.get("title", "")))
    form = TitleForm(posted)
    if form.is_valid():
        _change_fact(campaign, entry, form.cleaned_data)
    if is_htmx(request):
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        return HttpResponse(escape(" ".join(error_messages(form))), status=status)
    return _edit(request, campaign, entry, posted) if form.errors else redirect(campaign)


def _is_in_private(campaign: Campaign) -> bool:
    return campaign.writes_privately or bool(open_secrets.at_end(entries.newest(campaign)))


def _as_secret(title: str) -> str:
    if len(title) > MAX_TITLE or not secrets.removed(title).strip():
        return title
    # A mark of its own would close the secret, and a per cent sign at either end would run into one.
    words = re.sub("%{2,}", "", title)
    return f"%%{' ' * words.startswith('%')}{words}{' ' * words.endswith('%')}%%"


def _choices(entry: Entry) -> dict[str, Any]:
    if entry.is_note:
        return {"title": entry.note.markdown if entry.level else "", "level": entry.level, "hidden": entry.note.private}
    return {"title": entry.title or entry.given_title, "hidden": entry.hidden, "question": entry.fact.asked}


@transaction.atomic
def _change_fact(campaign: Campaign, entry: Entry, changes: dict[str, Any]) -> None:
    lock(campaign)
    entry = get_object_or_404(campaign.entries, number=entry.number)
    title = prose.as_title(changes.get("title", entry.title))
    entries.retitle(entry, title if entry.level and title != entry.given_title else "")
    if "question" in changes:
        _reword(campaign, entry, changes["question"])
    if "hidden" in changes:
        hiding.set_hidden(campaign, entry, changes["hidden"])


def _reword(campaign: Campaign, entry: Entry, question: str) -> None:
    """Reword the entry's question, and keep the old wording as a deleted note."""
    former, had = entry.fact.asked, quota.weight([entry, *entry.mentions.all()])
    kept = (
        notes.set_aside(campaign, former, "A question’s earlier wording", private=True) if former not in question else 0
    )
    entries.replace_fact(entry, entry.fact.reworded(question))
    entry.save()
    entry.mentions.all().delete()
    mentions = Mention.objects.bulk_create(Mention.of_fact(entry))
    quota.charge(campaign.owner_id, kept + quota.weight([entry, *mentions]) - had, prose=True)
    question_reworded.send(Entry, campaign=campaign, entry=entry)
    if open_secrets.is_secret(question):
        hiding.set_hidden(campaign, entry, True)


def _change_note(campaign: Campaign, entry: Entry, changes: dict[str, Any]) -> None:
    note = entry.note
    markdown = changes.get("title", note.markdown) if note.heading else note.markdown
    heading = note.heading and (changes.get("level") or note.heading)
    private = changes.get("hidden", note.private)
    notes.write(campaign, note.code, markdown, version=note.version, private=private, heading=heading)


@require_http_methods(["GET", "POST"])
def add_heading(request: HttpRequest, code: UUID) -> HttpResponse:
    """Add a heading at the end of the journal."""
    campaign, form = own_campaign(request, code), HeadingForm(request.POST if request.method == "POST" else None)
    private = _is_in_private(campaign)
    if form.is_valid():
        try:
            return redirect(address_of(campaign, _add(campaign, form, private=private)))
        except quota.Full as full:
            form.add_error("heading", str(full))
    return _show(request, campaign, form, entry=None, slot=0, takes_heading=True, is_private=private)


def _add(campaign: Campaign, form: HeadingForm, after: int = 0, private: bool = False) -> Entry:
    typed = form.cleaned_data
    level = typed["begins"] or Note.Heading.SCENE
    code = typed["code"] or uuid4()
    entry = notes.write(campaign, code, typed["heading"], after=after, heading=level, private=private).entry
    assert entry is not None
    return entry


def _show(request: HttpRequest, campaign: Campaign, form: HeadingForm, **context: Any) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "journal/for_readers.html", context | {"campaign": campaign, "form": form}, status=status)
