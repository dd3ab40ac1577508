from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.common.folding import fold
from campaigns.journal.cast.roster import Member, portraits
from campaigns.journal.models import Campaign, Picture
from campaigns.journal.templatetags.journal import album_in
from campaigns.play import charts
from campaigns.play.desk import Desk
from campaigns.play.engine import games
from campaigns.play.engine.games import Game

register = template.Library()

NOTHING = "play/nothing.html"
TO_ITSELF = 'hx-target="this" hx-sync="this:replace"'


# The play screen's requests go out one after another, and each is answered with the desk.
TO_DESK = 'hx-target="#desk" hx-sync="play-screen:queue all"'
_LINK = f'href="{{0}}" hx-get="{{0}}" {TO_DESK}'


@register.simple_tag(takes_context=True)
def opens(context: template.Context, name: str = "", **about: Any) -> SafeString:
    """The attributes of a link that opens a move's card; with no name, of one that goes back to the dock."""
    return _pointing(_LINK, context["campaign"].code, name, tuple(about.items()))


@register.simple_tag
def opens_at(address: str) -> SafeString:
    """Return the attributes that `opens` does, for any URL that responds with a desk."""
    return format_html(_LINK, address)


@register.simple_tag(takes_context=True)
def makes(context: template.Context, name: str, **choices: Any) -> SafeString:
    """The attributes of a button that makes a move at once, wherever on the play screen it stands."""
    return _pointing('form="quick" formaction="{}"', context["campaign"].code, name, tuple(choices.items()))


@register.simple_tag(takes_context=True)
def redraws(context: template.Context, name: str = "") -> SafeString:
    """The attributes of a button that draws a card again as it is filled in: the named one, or its own."""
    return _pointing(
        'formaction="{}preview/" name="redraw"', context["campaign"].code, name or context["desk"].name, ()
    )


@register.simple_tag(takes_context=True)
def previews(context: template.Context) -> SafeString:
    """Return the attributes of a card's preview, which updates as the player types."""
    attributes = f'id="preview" hx-post="{{}}preview/" hx-trigger="input from:closest form delay:80ms" {TO_ITSELF}'
    return _pointing(attributes, context["campaign"].code, context["desk"].name, ())


@register.simple_tag
def live() -> SafeString:
    """Return the attributes that make a <live-part> the target of its own requests and those of its links."""
    return SafeString(TO_ITSELF)


# Cached, since a step renders dozens of these, nearly all the same as in the step before.
@lru_cache(8192)
def _pointing(attributes: str, code: UUID, name: str, query: tuple[tuple[str, Any], ...]) -> SafeString:
    return format_html(
        attributes, reverse("move" if name else "play", args=[code, name] if name else [code], query=query)
    )


@register.simple_tag
def steps_to(address: str) -> SafeString:
    """The attributes of one of the play screen's forms."""
    return format_html(f'method="post" action="{{0}}" hx-post="{{0}}" {TO_DESK} autocomplete="off"', address)


@register.filter
def part(game: Game[Any], name: str) -> str:
    """Return the path of one of a game's optional templates, or of its fallback."""
    stand_in = {"side": f"games/{game.key}/sheet.html", "rules": "oracle/rules.html"}.get(name, NOTHING)
    return _first_found(f"games/{game.key}/{name}.html", stand_in)


@register.filter
def own_moves(desk: Desk) -> str:
    """Return the template for what the dock's current move adds to the More menu."""
    return _first_found(f"{desk.template}#more") if desk.docked else NOTHING


@cache
def _first_found(*names: str) -> str:
    for name in names:
        with suppress(TemplateDoesNotExist):
            get_template(name)
            return name
    return NOTHING


@register.simple_tag(takes_context=True)
def game_styles(context: template.Context, every: bool = False) -> SafeString:
    """Link the stylesheets of the page's game, or of `every` game."""
    game, campaign = context.get("game"), context.get("campaign")
    shown = games.every() if every else [games.named(campaign.game)] if campaign else [game] if game else []
    paths = ((static(path),) for each in shown for path in each.styles)
    return format_html_join("", '<link rel="stylesheet" href="{}">', paths)


@register.simple_tag(takes_context=True)
def rule(context: template.Context, anchor: str, words: str = "The rule") -> SafeString:
    """A link into the rules page. It opens beside the game."""
    address = reverse("game-rules", args=[context["campaign"].game], fragment=anchor)
    return format_html('<a class="rule-link" href="{}" target="_blank">{}</a>', address, words)


@register.simple_tag(takes_context=True)
def entry_address(context: template.Context, number: int) -> str:
    """Return an entry's URL: the reader's on a shared page, and otherwise the owner's."""
    if visit := context.get("visit"):
        return str(visit.entry_address(number))
    return reverse("entry", args=[context["campaign"].code, number])


@register.simple_tag(takes_context=True)
def quotable(context: template.Context, follows: Any) -> bool:
    """Whether the question that another follows up may be repeated to whoever this page or book is for."""
    extent = context.get("extent")
    return bool(follows) and (not extent or extent.has_question(follows.question))


@register.simple_tag
def portraits_in(campaign: Campaign) -> dict[str, Picture]:
    return portraits(campaign, with_private=True)


@register.simple_tag(takes_context=True)
def face(context: template.Context, among: dict[str, Picture], name: str, width: int = 48) -> SafeString:
    """Someone's portrait, if they have one, to stand beside their name."""
    if not among or not (picture := among.get(fold(name))):
        return SafeString()
    return format_html('<span class="face">{}</span>', album_in(context).image(picture, width))


@register.filter
def page_in(member: Member, campaign: Campaign) -> str:
    if member.subject:
        return reverse("subject", args=[campaign.code, member.subject.number])
    return reverse("find-subject", args=[campaign.code], query={"name": member.name})


register.filter(charts.percent)


@register.filter
def points(chance: float) -> str:
    """A chance in hundredths, to one decimal: a length in a chart, or a difference between two percentages."""
    return f"{100 * chance:.1f}"


@register.filter
def transposed(drawn: list[charts.Columns]) -> list[list[charts.Datum]]:
    """The rows of a table with a column for each chart."""
    return [[each.datum for each in row] for row in zip(*(chart.columns for chart in drawn), strict=True)]
