from functools import lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.play import charts

register = template.Library()


@register.simple_tag(takes_context=True)
def opens(context: template.Context, name: str = "", **about: Any) -> SafeString:
    """The attributes of a link that lays a move's card on the desk; with no name, the game's next card."""
    return _opens(context["campaign"].code, name, tuple(about.items()))


# A step draws dozens of these, nearly all as the step before it did.
@lru_cache(8192)
def _opens(code: UUID, name: str, about: tuple[tuple[str, Any], ...]) -> SafeString:
    address = reverse("move", args=[code, name], query=dict(about)) if name else reverse("play", args=[code])
    return format_html('href="{0}#desk" hx-get="{0}" hx-target="#desk" hx-sync="#desk:drop"', address)


@register.simple_tag
def steps_to(address: str) -> SafeString:
    """The attributes of a form that makes a step, and whose answer is laid on the desk."""
    return format_html(
        'method="post" action="{0}#desk" hx-post="{0}" hx-target="#desk" hx-sync="#desk:drop" data-step', address
    )


@register.simple_tag(takes_context=True)
def rule(context: template.Context, anchor: str, words: str = "The rule") -> SafeString:
    """A link into the rules page. It opens beside the game, so that nothing typed is lost."""
    address = reverse("game-rules", args=[context["campaign"].game], fragment=anchor)
    return format_html('<a class="rule-link" href="{}" target="_blank">{}</a>', address, words)


@register.simple_tag(takes_context=True)
def entry_address(context: template.Context, number: int) -> str:
    """For the owner, or on a shared page for its reader."""
    if reading := context.get("reading"):
        return str(reading.entry_address(number))
    return reverse("entry", args=[context["campaign"].code, number])


register.filter(charts.percent)


@register.filter
def points(chance: float) -> str:
    """A chance in hundredths, to one decimal: a length in a chart, or a difference between two percentages."""
    return f"{100 * chance:.1f}"


@register.filter
def transposed(drawn: list[charts.Columns]) -> list[list[charts.Datum]]:
    """The rows of a table with a column for each chart."""
    return [[each.datum for each in row] for row in zip(*(chart.columns for chart in drawn), strict=True)]
