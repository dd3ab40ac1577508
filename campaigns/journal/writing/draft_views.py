"""Receives the drafts that the page's script sends from its text boxes."""

from http import HTTPStatus
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.common.requests import read_key, read_number
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.journal.models import Campaign
from campaigns.journal.writing import drafts
from campaigns.journal.writing.editors import NoteEditor


def _count(request: HttpRequest, field: str) -> int:
    return read_number(request.POST.get(f"{field}_count")) or 0


def _end_parent(request: HttpRequest, campaign: Campaign, successor: str) -> None:
    if key := read_key(request.POST.get("parent")):
        drafts.take_over(campaign, key, _count(request, "parent"), successor)


def end_drafts(request: HttpRequest, campaign: Campaign, saved: str) -> None:
    """End the box's `draft`, and the `parent` draft that it was filled from, unless the text was saved `partly`."""
    if "partly" in request.POST:
        return
    # A question may have left the box since its draft was last sent.
    saved = f"{request.POST.get('used', '')} {saved}"
    if key := read_key(request.POST.get("draft")):
        drafts.keep(campaign, key, _count(request, "draft"), used=saved)
    _end_parent(request, campaign, saved)


@require_POST
def keep_draft(request: HttpRequest, code: UUID, key: UUID) -> HttpResponse:
    """Store a draft. Accept any text, since text that a note would refuse is the likeliest to be lost."""
    campaign = own_campaign(request, code)
    writer = NoteEditor.posted(request.POST, read_key(request.POST.get("code")) or key)
    count, used = _count(request, "draft"), request.POST.get("used", "")
    answer = {}
    try:
        with transaction.atomic():
            parts = drafts.read_parts(request.POST.get("under_way", ""))
            live = drafts.keep(campaign, key, count, writer.markdown, writer.hidden, used=used, under_way=parts)
            _end_parent(request, campaign, f"{used} {writer.markdown}")
            if "set_aside" in request.POST:
                live = drafts.keep(campaign, key, count)
            if parts and live:
                answer = {"rest": drafts.settle(campaign, key)}
                live = bool(answer["rest"])
    except quota.Full as full:
        return JsonResponse({"refusal": str(full)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return (
        redirect("recover", code) if request.POST.get("back") == "recover" else JsonResponse({"live": live, **answer})
    )
