"""Tracks and cards, drawn. Words always stand beside them, so they are hidden from screen readers and books."""

from functools import lru_cache
from math import cos, sin, tau

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.games.anygame.rules import facts
from campaigns.games.anygame.rules.cards import JOKER, MAJOR, ROW, Face
from campaigns.games.anygame.rules.parts import TICKS_IN_A_BOX, Shape

register = template.Library()
register.filter("figured", facts.figure)

# Each fills a square of 20.
_SUITS = {
    "hearts": "M10 19C3 13 1 10 1 6.5a4.6 4.6 0 0 1 9-1.3 4.6 4.6 0 0 1 9 1.3C19 10 17 13 10 19z",
    "diamonds": "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z",
    "clubs": "M7 8.3a4.3 4.3 0 1 1 6 0 4.3 4.3 0 1 1-2.2 5.7q.2 4 2.7 6h-7q2.5-2 2.7-6A4.3 4.3 0 1 1 7 8.3z",
    "spades": (
        "M10 0c6 6 9 8 9 11.5a4.3 4.3 0 0 1-8.2 1.8q.2 4.7 2.7 6.7h-7q2.5-2 2.7-6.7A4.3 4.3 0 0 1 1 11.5C1 8 4 6 10 0z"
    ),
    "wands": "M9 0h2v20H9zM11 8q0-4 5-5-.5 5-5 5zM9 13q0-4-5-5 .5 5 5 5z",
    "cups": "M3 1h14q0 9-6 10.5V17l4 2v1H5v-1l4-2v-5.5Q3 10 3 1z",
    "swords": "m10 0 2 3v10h4v2h-5v5H9v-5H4v-2h4V3z",
    "pentacles": "M10 .5a9.5 9.5 0 1 0 .01 0zm0 2.5 1.7 4.8h5l-4 3.1 1.5 4.9L10 13l-4.2 2.8 1.5-4.9-4-3.1h5z",
    MAJOR: (
        "m10 0 1.6 6.1 5.5-3.2-3.2 5.5L20 10l-6.1 1.6 3.2 5.5-5.5-3.2L10 20l-1.6-6.1-5.5 3.2 "
        "3.2-5.5L0 10l6.1-1.6-3.2-5.5 5.5 3.2z"
    ),
    JOKER: "M3 17 0 5l6 5 4-9 4 9 6-5-3 12zm0 1h14v2H3z",
    ROW: "M2 4h16v2H2zm0 5h16v2H2zm0 5h10v2H2z",
}
_RED = ("hearts", "diamonds", "cups", "wands", MAJOR)
# The strokes that four ticks make in a box of 10.
_TICKS = ("m2 8 6-6", "m2 2 6 6", "m5 1.5v7", "m1.5 5h7")


@register.simple_tag
def playing_card(face: Face) -> SafeString:
    is_red = face.suit in _RED or face.name == "Red Joker"
    return format_html(
        '<svg class="playing-card{}" viewBox="0 0 36 50" aria-hidden="true"><rect x="1" y="1" width="34" height="48" '
        'rx="4"/><text x="18" y="{}" class="letters-{}">{}</text><path transform="{}" d="{}"/></svg>',
        " red" if is_red else "",
        # Its numeral stays upright, since XIII would read as IIIX.
        43 if face.is_reversed else 17,
        min(len(face.mark), 4),
        face.mark,
        ("rotate(180 18 25) " if face.is_reversed else "") + "translate(8 23)",
        _SUITS.get(face.suit, _SUITS[ROW]),
    )


@register.simple_tag
@lru_cache(512)
def track(value: int, high: int, shape: Shape) -> SafeString:
    if shape is Shape.CLOCK:
        rim = [f"{12 + 11 * sin(tau * at / high):.2f} {12 - 11 * cos(tau * at / high):.2f}" for at in range(high + 1)]
        wedges = (("on" if at < value else "", rim[at], rim[at + 1]) for at in range(high))
        drawn = format_html_join("", '<path class="{}" d="M12 12 {}A11 11 0 0 1 {}z"/>', wedges)
        return format_html('<svg class="clock" viewBox="0 0 24 24" aria-hidden="true">{}</svg>', drawn)
    each = TICKS_IN_A_BOX if shape is Shape.PROGRESS else 1
    filled = (max(0, min(each, value - at)) for at in range(0, high, each))
    boxes = (
        ("on" if ticks == each else "", " ".join(f"M0 0{tick}" for tick in _TICKS[: ticks % each])) for ticks in filled
    )
    box = '<svg class="{}" viewBox="0 0 10 10"><path d="{}"/></svg>'
    return format_html('<span class="track-boxes" aria-hidden="true">{}</span>', format_html_join("", box, boxes))
