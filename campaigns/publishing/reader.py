"""The log as someone with a link reads it: no account, no cookie, no script. No page reads the whole journal."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.journal import entries, paging
from campaigns.journal.entries import START, Position
from campaigns.journal.forms import read_number
from campaigns.journal.models import Entry
from campaigns.journal.story import without_dice
from campaigns.publishing.extent import Extent
from campaigns.publishing.reading import Reading, by_token, show

CONTENTS_PAGE = 50
CHAPTER_PAGE = 150
CAST_PAGE = 50


def _asked(request: HttpRequest, name: str) -> int:
    return read_number(request.GET.get(name)) or 0


def _from(request: HttpRequest) -> Position:
    return Position.read(request.GET.get("from")) or START


def _opening(extent: Extent) -> Extent:
    """Whatever comes before the first chapter, and that chapter."""
    return extent.between(0, extent.chapters.values_list("place", flat=True)[1:2].first())


@by_token
def read_opening(request: HttpRequest, reading: Reading) -> HttpResponse:
    headings, start = reading.extent.headings, _asked(request, "contents")
    listed = list(headings.filter(place__gte=start)[: CONTENTS_PAGE + 1])
    earlier = list(headings.filter(place__lt=start).reverse()[:CONTENTS_PAGE]) if start else []
    context = {
        "contents": listed[:CONTENTS_PAGE] if len(listed) > 1 or earlier else [],
        "later_contents": listed[CONTENTS_PAGE:],
        "earlier_contents": earlier[-1:],
        "newest": headings.last(),
        "opening": not _from(request).place,
    }
    return _story(request, reading, _opening(reading.extent), context)


@by_token
def read_chapter(request: HttpRequest, reading: Reading, number: int) -> HttpResponse:
    extent = reading.extent
    heading = get_object_or_404(extent.headings, number=number)
    # A scene's page is its chapter's, from that scene on.
    chapter = extent.chapters.filter(place__lte=heading.place).last() or heading
    context = {"chapter": chapter, "previous": extent.chapters.filter(place__lt=chapter.place).last()}
    return _story(request, reading, extent.chapter(chapter), context, heading.place)


def _story(
    request: HttpRequest, reading: Reading, part: Extent, context: dict[str, Any], place: int = 0
) -> HttpResponse:
    start = max(Position(place), _from(request))
    chapter = context.get("chapter")

    def address(position: Position | None) -> str:
        query: dict[str, Any] = {"from": position and str(position)}
        return reading.address("read-chapter", chapter.number, **query) if chapter else reading.address("read", **query)

    earlier = part.entries.filter(start.earlier).reverse()
    back, further = entries.reach(earlier, CHAPTER_PAGE) if start > Position(part.start) else (None, None)
    page = entries.page_from(part.entries, start, CHAPTER_PAGE)
    context |= {
        "entries": page.entries if reading.with_dice else without_dice(page.entries),
        "page": page,
        "back": back and address(further and back),
        "onward": page.more and address(page.more),
        "following": part.end and reading.extent.chapters.filter(place=part.end).first(),
    }
    return show(request, reading, "story", context)


@by_token
def read_entry(request: HttpRequest, reading: Reading, number: int) -> HttpResponse:
    """Leads to the page that the entry is on."""
    entry: Entry = get_object_or_404(reading.extent.entries, number=number)
    needs_dice = not entry.is_note and entry.fact.bookkeeping
    if needs_dice and not reading.link.with_dice:
        raise Http404
    chapter = reading.extent.chapters.filter(place__lte=entry.place).last()
    first = Position(chapter.place if chapter else 0)
    start = entries.opening(reading.extent.entries, entry, first, CHAPTER_PAGE)
    query: dict[str, Any] = {"from": None if start == first else str(start)}
    query |= {"dice": "on"} if needs_dice else {}
    if chapter:
        return redirect(reading.address("read-chapter", chapter.number, fragment=f"entry-{number}", **query))
    return redirect(reading.address("read", fragment=f"entry-{number}", **query))


@by_token
def read_portrait(request: HttpRequest, reading: Reading) -> HttpResponse:
    return show(request, reading, "portrait", {"portrait": reading.extent.game.portrait(reading.extent.state())})


@by_token
def read_cast(request: HttpRequest, reading: Reading) -> HttpResponse:
    page = paging.numbered(reading.extent.cast.defer("markdown", "folded"), "html", CAST_PAGE, _asked(request, "page"))
    return show(request, reading, "cast", {"page": page})


@by_token
def read_chronicle(request: HttpRequest, reading: Reading) -> HttpResponse:
    """The newest chapters and scenes that fill a page, or those before a given place."""
    whole, game = reading.extent, reading.extent.game
    part = whole.between(
        0, whole.headings.filter(place=_asked(request, "before")).values_list("place", flat=True).first()
    )
    places = list(part.headings.reverse().values_list("place", flat=True)[: game.chronicle_page + 1])
    earlier = places[-2] if len(places) > game.chronicle_page else 0
    part = part.between(earlier, None)
    chronicle = game.chronicle(part.entries, part.state(), None)
    context = {"chronicle": chronicle, "earlier": earlier, "is_latest": part.end == whole.end}
    return show(request, reading, "chronicle", context)
