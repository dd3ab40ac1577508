"""The owner's page for moving a link on: what readers will newly get, as they will get it, and one press."""

from dataclasses import replace
from hashlib import sha256
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from campaigns.common import paging
from campaigns.common.folding import fold
from campaigns.common.requests import read_number
from campaigns.journal.access import lock, own_campaign
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.pictures.album import Album
from campaigns.journal.privacy.private_names import private_names
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.entries import START, Position
from campaigns.journal.timeline.story import in_detail
from campaigns.publishing.extent import Extent
from campaigns.publishing.models import ShareLink
from campaigns.publishing.reader import CAST_PAGE, CHAPTER_PAGE
from campaigns.publishing.stops import Stop
from campaigns.publishing.visits import Terms, extent_of

CHANGED = "The campaign has changed since this page was opened. This is what readers will get now."


@require_http_methods(["GET", "POST"])
def move_link(request: HttpRequest, code: UUID, link: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    moved = get_object_or_404(campaign.share_links, pk=link)
    if "follow" in request.POST:
        moved.stop_at(None)
        messages.success(request, "The link follows the story as it grows.")
        return redirect("share", code)
    before = read_number(request.GET.get("before"))
    entry = campaign.entries.filter(number=before).first() if before else None
    stop = Stop.now(campaign, entry)
    if request.method == "GET":
        return _show(request, campaign, moved, stop)
    # What has been written since the page was drawn was not on it, and so waits.
    stop = replace(stop, number=min(stop.number, read_number(request.POST.get("number")) or 0))
    with transaction.atomic():
        lock(campaign)
        if is_as_seen := request.POST.get("seen") == _fingerprint(campaign, stop):
            moved.stop_at(stop)
    if not is_as_seen:
        return _show(request, campaign, moved, Stop.now(campaign, entry), CHANGED)
    messages.success(request, "The link opens that far now, and waits there.")
    return redirect("share", code)


def _fingerprint(campaign: Campaign, stop: Stop) -> str:
    """It changes with anything that could give readers other words at this stop."""
    edits = campaign.notes.filter(number__lte=stop.number).aggregate(Sum("version"))
    # An event has no version, and a question can be reworded.
    events = campaign.entries.filter(number__lte=stop.number).exclude(kind=Entry.NOTE).values_list("folded")
    seen = (stop, edits, list(events), campaign.names_stamp, list(stop.kept_back(campaign)))
    return sha256(repr(seen).encode()).hexdigest()[:16]


def _show(request: HttpRequest, campaign: Campaign, link: ShareLink, stop: Stop, notice: str = "") -> HttpResponse:
    try:
        had, gets = (extent_of(link, each) for each in (link.stop, stop))
    except Http404:
        messages.error(request, "That link’s chapter is gone, so it opens nothing.")
        return redirect("share", campaign.code)
    seen = _fingerprint(campaign, stop)
    start = Position.read(request.GET.get("from")) or START
    page = entries.page_from(_new(had, gets), start, CHAPTER_PAGE)
    terms = Terms.of(link)
    context = {
        "campaign": campaign,
        "link": link,
        "stop": stop,
        "seen": seen,
        "revealed": _revealed(campaign, link),
        "notice": notice,
        "later": page.more and str(page.more),
        "is_first": start == START,
        "preview": _as_read(
            gets,
            had,
            entries=in_detail(page.entries, terms.detail, sums_up=campaign.sums_up),
            in_words=not terms.detail.has_dice,
            figures=[each for each in terms.figures(gets) if each not in terms.figures(had)],
            is_last=not page.more,
            address=request.path,
        ),
    }
    return render(request, "publishing/move.html", context, status=HTTPStatus.CONFLICT if notice else HTTPStatus.OK)


def _new(had: Extent, gets: Extent) -> QuerySet[Entry]:
    if had.stop is None:
        # It follows the story, so any of that is a place to stop.
        return gets.entries
    new = ~had.stop.had | (had.end.onward if had.end else Q())
    return gets.entries.filter(new | Q(note__edited_at__gt=had.stop.moved_at) if had.stop.moved_at else new)


def _revealed(campaign: Campaign, link: ShareLink) -> list[str]:
    """The names that readers have had stand-ins for, and will now get in the passages that they have already."""
    still_private = {(each.number, key) for each in private_names(campaign).every for key in each.spellings}
    held = (each for names in link.holds.exclude(names=[]).values_list("names", flat=True) for each in names)
    return sorted(each["name"] for each in held if (each["number"], fold(each["name"])) not in still_private)


def _as_read(gets: Extent, had: Extent, **context: Any) -> str:
    """Drawn as a reader's page is, without the request and the campaign."""
    changed = gets.campaign.former_subjects.filter(until__gte=had.stop.moved).values("number") if had.stop else []
    new_cast = gets.cast.filter(Q(number__in=changed) | ~Q(number__in=list(had.cast.values_list("number", flat=True))))
    cast = paging.first(new_cast, "html", CAST_PAGE)
    # Stopping before the last entry that readers have would take passages from them.
    reached = had.entries.values_list("place", "rank").last() if had.stop else None
    shown = [each.number for each in context["entries"]]
    context |= {
        "stops": [each.number for each in context["entries"] if not reached or Position.of(each) > reached],
        "edited": list(had.entries.filter(number__in=shown).values_list("number", flat=True)) if had.stop else [],
        "campaign": None,
        "extent": gets,
        "game": gets.game,
        "album": Album.of_owner(gets.campaign),
        "cast": cast,
        "more_cast": new_cast.count() - len(cast),
    }
    return render_to_string("publishing/reader/preview.html", context)
