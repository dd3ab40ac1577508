"""The log as someone with a link reads it: no account and no cookie. No page reads the whole journal."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.common import paging
from campaigns.common.requests import read_number
from campaigns.journal.markdown import prose
from campaigns.journal.models import Entry
from campaigns.journal.pictures import album
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.timeline.entries import START, Position
from campaigns.journal.timeline.story import in_detail, with_outcomes
from campaigns.play.rules.asking import Answered
from campaigns.publishing.extent import Extent
from campaigns.publishing.visits import Visit, by_token, show

CONTENTS_PAGE = 50
CHAPTER_PAGE = 150
CAST_PAGE = NEWS_PAGE = 50


def _asked(request: HttpRequest, name: str) -> int:
    return read_number(request.GET.get(name)) or 0


def _position(request: HttpRequest, name: str) -> Position:
    return Position.read(request.GET.get(name)) or START


def _opening(extent: Extent) -> Extent:
    """Whatever comes before the first chapter, and that chapter."""
    second = extent.chapters.values_list("place", "rank")[1:2].first()
    return extent.between(START, second and Position(*second))


@by_token
def read_opening(request: HttpRequest, visit: Visit) -> HttpResponse:
    headings, start = visit.extent.headings, _position(request, "contents")
    listed = list(headings.filter(start.onward)[: CONTENTS_PAGE + 1])
    earlier = list(headings.filter(start.earlier).reverse()[:CONTENTS_PAGE]) if start != START else []
    context = {
        "contents": listed[:CONTENTS_PAGE] if len(listed) > 1 or earlier else [],
        "later_contents": [str(Position.of(each)) for each in listed[CONTENTS_PAGE:]],
        "earlier_contents": [str(Position.of(each)) for each in earlier[-1:]],
        "newest": headings.last(),
        "opening": _position(request, "from") == START,
    }
    return _story(request, visit, _opening(visit.extent), context)


def _chapter_of(extent: Extent, entry: Entry) -> Entry | None:
    return extent.chapters.filter(Position(entry.place, entry.rank + 1).earlier).last()


@by_token
def read_chapter(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    extent = visit.extent
    heading = get_object_or_404(extent.headings, number=number)
    # A scene's page is its chapter's, from that scene on.
    chapter = _chapter_of(extent, heading) or heading
    context = {"chapter": chapter, "previous": extent.chapters.filter(Position.of(chapter).earlier).last()}
    return _story(request, visit, extent.chapter(chapter), context, Position.of(heading))


def _story(
    request: HttpRequest, visit: Visit, part: Extent, context: dict[str, Any], start: Position = START
) -> HttpResponse:
    start = max(start, _position(request, "from"))
    chapter = context.get("chapter")

    def address(position: Position | None) -> str:
        query: dict[str, Any] = {"from": position and str(position)}
        return visit.address("read-chapter", chapter.number, **query) if chapter else visit.address("read", **query)

    earlier = part.entries.filter(start.earlier).reverse()
    back, further = entries.reach(earlier, CHAPTER_PAGE) if start > part.start else (None, None)
    page = entries.page_from(part.entries, start, CHAPTER_PAGE)
    context |= {
        "entries": in_detail(page.entries, visit.detail, sums_up=visit.extent.campaign.sums_up),
        "page": page,
        "back": back and address(further and back),
        "onward": page.more and address(page.more),
        "following": part.end and visit.extent.chapters.filter(part.end.onward).first(),
        "newest_note": visit.extent.notes.values_list("number", flat=True).last() or 0,
    }
    return show(request, visit, "story", context)


@by_token
def read_news(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The notes since the one that was the newest when a reader last came."""
    notes = visit.extent.notes.filter(number__gt=_asked(request, "since"), note__heading="")
    page = paging.first(entries.to_read(notes), "note__html", NEWS_PAGE)
    news = [(each.number, each.made_at, prose.plain_text(each.note.html[: prose.ENDING])) for each in page]
    has_more = page and notes.filter(number__gt=page[-1].number).exists()
    return show(request, visit, "news", {"news": news, "more": has_more and page[-1].number})


def _least_detail(extent: Extent, entry: Entry) -> Detail:
    """The least that shows the entry."""
    if entry.is_note or entry.chapter or entry.scene or entry.title:
        return Detail.STORY
    if entry.level and extent.entries.filter(note__tells=entry).exists():
        return Detail.STORY
    return Detail.OUTCOMES if entry.level or entry.fact.gist else Detail.DICE


@by_token
def read_entry(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    """Leads to the page that the entry is on."""
    entry: Entry = get_object_or_404(visit.extent.entries, number=number)
    least, offered = _least_detail(visit.extent, entry), visit.link.detail.and_less
    if least not in offered and entry.fact.bookkeeping:
        raise Http404
    chapter = _chapter_of(visit.extent, entry)
    first = Position.of(chapter) if chapter else START
    start = max(first, entries.opening(visit.extent.entries, entry, first, CHAPTER_PAGE))
    query: dict[str, Any] = {"from": None if start == first else str(start)}
    if least in offered and least not in visit.detail.and_less:
        query["dice"] = visit.link.detail.value
    if chapter:
        return redirect(visit.address("read-chapter", chapter.number, fragment=f"entry-{number}", **query))
    return redirect(visit.address("read", fragment=f"entry-{number}", **query))


@by_token
def read_picture(request: HttpRequest, visit: Visit, key: str, size: int) -> HttpResponse:
    picture = visit.album.get(key)
    if not (picture and visit.extent.has_picture(key)):
        raise Http404
    return album.send(request, picture, size)


@by_token
def read_portrait(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {"portrait": visit.extent.portrait, "figures": visit.link.figures(visit.extent)}
    return show(request, visit, "portrait", context)


@by_token
def read_cast(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = paging.numbered(visit.extent.cast.defer("markdown", "folded"), "html", CAST_PAGE, _asked(request, "page"))
    return show(request, visit, "cast", {"page": page})


@by_token
def read_chronicle(request: HttpRequest, visit: Visit) -> HttpResponse:
    stretch = _charts if visit.link.has_numbers else _outcomes
    context = {"chronicle": None, "outcomes": []} | stretch(visit, _position(request, "before"))
    return show(request, visit, "chronicle", context)


def _outcomes(visit: Visit, before: Position) -> dict[str, Any]:
    """The newest events and headings that fill a page, or those before a given place."""
    events = visit.extent.entries.filter(~Q(kind=Entry.NOTE) | entries.HEADING)
    page = entries.page_before(events, None if before == START else before)
    earlier = page.more and str(page.more)
    return {"outcomes": with_outcomes(page.entries), "earlier": earlier, "is_latest": before == START}


def _charts(visit: Visit, before: Position) -> dict[str, Any]:
    """The newest chapters and scenes that fill a page, or those before a given place."""
    whole, game = visit.extent, visit.extent.game
    part = whole.between(
        START, before if whole.headings.filter(place=before.place, rank=before.rank).exists() else None
    )
    starts = list(part.headings.reverse().values_list("place", "rank")[: game.chronicle_page + 1])
    earlier = Position(*starts[-2]) if len(starts) > game.chronicle_page else START
    part = part.between(earlier, None)
    # The oracle is a part of the dice.
    told = part.entries if visit.link.detail.has_dice else part.entries.exclude(kind=Answered.kind)
    chronicle = game.chronicle(told, part.state(), None)
    return {"chronicle": chronicle, "earlier": earlier != START and str(earlier), "is_latest": part.end == whole.end}
