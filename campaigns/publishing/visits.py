"""What a token opens. Every public response is made here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.common.requests import origin
from campaigns.journal.cast.portraits import Figure
from campaigns.journal.models import Entry, Picture
from campaigns.journal.pictures import resizing
from campaigns.journal.pictures.album import Album
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.detail import Detail
from campaigns.publishing.extent import Extent
from campaigns.publishing.models import ShareLink
from campaigns.publishing.stops import Stop


@dataclass(frozen=True)
class Terms:
    """What a reader's page may know of its link."""

    token: str
    # The most that it gives.
    detail: Detail
    is_one_chapter: bool

    @classmethod
    def of(cls, link: ShareLink) -> "Terms":
        return cls(link.token, Detail(link.detail), bool(link.chapter))

    @property
    def opens_with(self) -> Detail:
        """Dice wait until the reader asks for them."""
        return Detail.STORY if self.detail.has_dice else self.detail

    @property
    def has_numbers(self) -> bool:
        """Whether it gives the sheets' numbers and the chronicle's charts."""
        return self.detail is not Detail.OUTCOMES

    def figures(self, extent: Extent) -> list[tuple[Figure, Picture | None]]:
        if self.has_numbers:
            return extent.figures
        return [(replace(each, line="", traits=[]), face) for each, face in extent.figures]


@dataclass(frozen=True)
class Visit:
    """One request by a share link: what it may see, and the addresses that keep it within the link."""

    link: Terms
    extent: Extent
    # The heading of the one chapter that the link is for, if it is for one and readers see that.
    only: Entry | None
    detail: Detail
    origin: str

    @property
    def title(self) -> str:
        return self.extent.campaign.title

    @property
    def byline(self) -> str:
        return self.extent.campaign.byline

    @property
    def dedication(self) -> str:
        return self.extent.campaign.dedication

    @property
    def blurb(self) -> str:
        return blurb(self.extent)

    def address(self, name: str, *args: int, fragment: str | None = None, **query: object) -> str:
        """The reader's choice of detail lasts from page to page."""
        query = {"dice": None if self.detail is self.link.opens_with else self.detail.value} | query
        given: dict[str, Any] = {key: value for key, value in query.items() if value is not None}
        return reverse(name, args=[self.link.token, *args], query=given, fragment=fragment)

    @property
    def album(self) -> Album:
        return Album(self.extent.campaign, self.picture_address)

    def picture_address(self, key: str, size: int) -> str:
        return reverse("read-picture", args=[self.link.token, key, size])

    @property
    def preview(self) -> str:
        """The address of the picture that a chat shows of the link."""
        cover = self.album.cover
        return self.origin + (self.picture_address(cover.key, resizing.LARGE) if cover else static("img/icon-512.png"))

    def entry_address(self, number: int) -> str:
        return self.address("read-entry", number)


def blurb(extent: Extent) -> str:
    genre = extent.game.genre or f"A game of {extent.game.title}"
    usual = f"{genre}. The dice decided what happened, and the player told how."
    return extent.campaign.blurb or usual


def extent_of(link: ShareLink, stop: Stop | None) -> Extent:
    """Raises Http404 if it is for a chapter that is gone."""
    extent = Extent(link.campaign, stop=stop)
    if not link.chapter:
        return extent
    return extent.chapter(get_object_or_404(entries.chapters(link.campaign), number=link.chapter), strictly=True)


def _open(request: HttpRequest, token: str) -> Visit:
    links = ShareLink.objects.select_related("campaign").filter(
        campaign__binned_at=None, campaign__owner__is_active=True
    )
    link = get_object_or_404(links, token=token)
    if link.expired:
        raise Http404
    extent = extent_of(link, link.stop)
    only = extent.chapters.filter(number=link.chapter).first() if link.chapter else None
    # The link itself stays here, since it leads to the campaign uncovered.
    terms = Terms.of(link)
    asked = Detail.read(request.GET.get("dice", terms.opens_with))
    return Visit(terms, extent, only, asked if asked in terms.detail.and_less else terms.detail, origin(request))


def by_token(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view a Visit in place of the token. Whatever cannot be read is one and the same 404."""

    @login_not_required
    @require_safe
    @wraps(view)
    def opened(request: HttpRequest, token: str, **kwargs: int | str) -> HttpResponse:
        try:
            response = view(request, _open(request, token), **kwargs)
        except Http404:
            response = HttpResponse(render_to_string("publishing/gone.html"), status=HTTPStatus.NOT_FOUND)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return opened


def show(request: HttpRequest, visit: Visit, template: str, context: dict[str, Any]) -> HttpResponse:
    shared = {
        "visit": visit,
        "campaign": None,
        "extent": visit.extent,
        "album": visit.album,
        "game": visit.extent.game,
        "in_words": not visit.detail.has_dice,
        "query": request.GET,
        "has_cast": visit.extent.cast.exists(),
        "part": template,
    }
    # Rendered without the request or the campaign, so nothing of the visitor's or the owner's can reach the page.
    return HttpResponse(render_to_string(f"publishing/reader/{template}.html", shared | context))
