"""The log as someone with a link reads it: no account, no cookie, no script."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.journal import entries
from campaigns.journal.forms import read_number
from campaigns.journal.models import Campaign, Entry
from campaigns.play import games
from campaigns.publishing.models import ShareLink

CONTENTS_PAGE = 50
CHAPTER_PAGE = 150
HEADING = Q(chapter__gt="") | Q(scene__gt="")


def readable(campaign: Campaign) -> QuerySet[Entry]:
    return campaign.entries.filter(private=False).exclude(note__undone=True)


def _link(token: str) -> ShareLink:
    return get_object_or_404(ShareLink.objects.select_related("campaign"), token=token, campaign__binned_at=None)


@login_not_required
@require_safe
def read_opening(request: HttpRequest, token: str) -> HttpResponse:
    """The title, the contents, and the story up to the end of its first chapter."""
    link = _link(token)
    chapters = entries.chapters(link.campaign)
    headings = link.campaign.entries.filter(HEADING).defer("data")
    listed = list(headings.filter(place__gte=read_number(request.GET.get("contents")) or 0)[: CONTENTS_PAGE + 1])
    following = chapters[1:2].first()
    context = {"contents": listed[:CONTENTS_PAGE], "more_contents": listed[CONTENTS_PAGE:], "opening": True}
    return _page(request, link, 0, following, context)


@login_not_required
@require_safe
def read_chapter(request: HttpRequest, token: str, number: int) -> HttpResponse:
    link = _link(token)
    chapters = entries.chapters(link.campaign)
    heading = get_object_or_404(link.campaign.entries.filter(HEADING), number=number)
    # A scene's page is its chapter's, from that scene on.
    chapter = chapters.filter(place__lte=heading.place).latest("place")
    context = {"chapter": chapter, "previous": chapters.filter(place__lt=chapter.place).last()}
    return _page(request, link, heading.place, chapters.filter(place__gt=chapter.place).first(), context)


def _page(
    request: HttpRequest, link: ShareLink, start: int, following: Entry | None, context: dict[str, Any]
) -> HttpResponse:
    shown = readable(link.campaign)
    if following:
        shown = shown.filter(place__lt=following.place)
    start = max(start, read_number(request.GET.get("from")) or 0)
    context |= {
        "title": link.campaign.title,
        "game": games.named(link.campaign.game),
        "token": link.token,
        "page": entries.page_from(shown, start, CHAPTER_PAGE),
        "following": following,
        "with_dice": "dice" in request.GET,
        "story_only": "dice" not in request.GET,
        "query": request.GET,
    }
    # Rendered without the request, so nothing of a signed-in visitor's can reach the page.
    response = HttpResponse(render_to_string("publishing/reader.html", context))
    response["Referrer-Policy"] = "no-referrer"
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
