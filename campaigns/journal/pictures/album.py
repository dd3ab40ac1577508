"""Renders a campaign's pictures as HTML, for its owner or for a reader."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.journal.markdown import prose
from campaigns.journal.models import Campaign, Picture
from campaigns.journal.pictures import resizing

# The greatest width and height of a picture in the text, in pixels.
TEXT_WIDTH, TEXT_HEIGHT = 624, 560


@dataclass
class Album:
    campaign: Campaign
    # Returns the URL for a picture's key and size.
    address: Callable[[str, int], str]
    is_owners: bool = False

    @classmethod
    def of_owner(cls, campaign: Campaign) -> "Album":
        return cls(campaign, partial(_owners_address, campaign), is_owners=True)

    def get(self, key: str) -> Picture | None:
        return self.campaign.picture_by_key.get(key) if key else None

    @cached_property
    def cover(self) -> Picture | None:
        return self.get(self.campaign.cover)

    def image(self, picture: Picture, width: int, alt: str | None = None, *, eager: bool = False) -> SafeString:
        """Return an <img> tag. `width` is the greatest width at which the page shows it."""
        # Leave the full size out of srcset: it is only for the enlarged view.
        sizes = {resizing.fitted(picture.width, picture.height, size)[0]: size for size in resizing.SIZES[-2::-1]}
        return format_html(
            '<img src="{}" srcset="{}" sizes="(min-width: {}px) {}px, 100vw" width="{}" height="{}" alt="{}"{}>',
            self.address(picture.key, resizing.MEDIUM),
            ", ".join(f"{self.address(picture.key, size)} {each}w" for each, size in sizes.items()),
            width,
            width,
            width,
            max(1, round(width * picture.height / picture.width)),
            picture.alt if alt is None else alt,
            "" if eager else SafeString(' loading="lazy"'),
        )

    def figure(self, picture: Picture, alt: str = "", caption: str = "", width: int = TEXT_WIDTH) -> SafeString:
        """Return a captioned picture that links to its full size. It uses spans, since it may be in a paragraph."""
        caption = caption or picture.caption
        width = max(1, min(width, picture.width, TEXT_HEIGHT * picture.width // picture.height))
        return format_html(
            '<span class="picture"><a href="{}" target="_blank" data-large>{}</a>{}</span>',
            self.address(picture.key, resizing.FULL),
            self.image(picture, width, alt or picture.alt or caption or "A picture"),
            format_html('<small dir="auto">{}</small>', caption) if caption else "",
        )

    def drawn_in(self, html: str) -> str:
        def draw(key: str, alt: str, caption: str) -> str:
            if picture := self.get(key):
                return self.figure(picture, alt, caption)
            gone = format_html(
                '<span class="picture gone">This campaign has no such picture. {}</span>', caption or alt
            )
            return gone if self.is_owners else ""

        return prose.with_pictures(html, draw)


def _owners_address(campaign: Campaign, key: str, size: int) -> str:
    return reverse("picture-file", args=[campaign.code, key, size])


def send(request: HttpRequest, picture: Picture, size: int) -> HttpResponse:
    """Serve a picture's file. Browsers must revalidate it, so that revoking a link or hiding a note takes effect."""
    if size not in resizing.SIZES:
        raise Http404
    tag = f'"{picture.key}-{picture.length}-{size}"'
    response = get_conditional_response(request, tag) or HttpResponse(picture.content(size), picture.content_type)
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response
