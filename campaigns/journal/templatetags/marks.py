"""The small drawings that every screen shares: dice, pips and icons. Their shapes are in sprite.html."""

from datetime import datetime, timedelta
from functools import lru_cache

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from campaigns.common import wording
from campaigns.journal.facts import Fact
from oracle.dice import FATE, Roll, Sides
from oracle.dice.results import Part, Result

register = template.Library()
register.filter(wording.listed)
register.filter(wording.counted)
register.filter(wording.signed)
register.filter(wording.term)

FATE_FACES = {1: "plus", 0: "blank", -1: "minus"}
# More pips than this cannot be counted at a glance, and the figure beside them says it all.
MAX_PIPS = 20
MAX_DIGITS = 3


@lru_cache(512)
def _die(sides: Sides, face: int | None, extra: str = "") -> SafeString:
    shape, figure = "blank", ""
    if sides == FATE:
        shape = FATE_FACES[face or 0]
    elif sides != 6:
        shape, figure = "many", str(face or "")
    elif face:
        shape = str(face)
    mark = "dropped-die" if extra == "dropped" else "die"
    if len(figure) > MAX_DIGITS:
        return format_html('<span class="die long {}" data-book="{}">{}</span>', extra, mark, figure)
    return format_html(
        '<svg class="die {}" data-book="{}" viewBox="0 0 32 32"><use href="#die-{}"/>{}{}</svg>',
        extra,
        mark,
        shape,
        SafeString('<path class="strike" d="M1 1 31 31"/>') if extra == "dropped" else "",
        format_html('<text x="16" y="21.5" class="digits-{}">{}</text>', len(figure), figure) if figure else "",
    )


def _joined(parts: list[SafeString]) -> SafeString:
    return format_html_join("", "{}", ((part,) for part in parts))


@register.simple_tag
def dice(roll: Roll, marked: int | None = None, quiet: bool = False) -> SafeString:
    """Render a roll. `marked` is the index of a die to circle, and `quiet` leaves out the “real dice” tag."""
    spoken = ", ".join(FATE_FACES[face] if roll.sides == FATE else str(face) for face in roll.faces)
    drawn = [_die(roll.sides, face, "marked" if index == marked else "") for index, face in enumerate(roll.faces)]
    return format_html(
        '<span class="dice" data-book="dice" role="img" aria-label="{}: {}">{}</span>{}',
        roll,
        spoken,
        _joined(drawn),
        by_hand(roll) if not quiet else "",
    )


@register.simple_tag
def fallen(part: Part) -> SafeString:
    """Render the dice of one term of a roll, marking those that were dropped or exploded."""
    if not part.roll:
        return SafeString()
    sides = part.roll.sides
    fates = dict.fromkeys(part.exploded, "exploded") | dict.fromkeys(part.dropped, "dropped")
    faces = [(face, fates.get(index, "")) for index, face in enumerate(part.roll.faces)]
    spoken = ", ".join(f"{FATE_FACES[face] if sides == FATE else face} {fate}".strip() for face, fate in faces)
    drawn = _joined([_die(sides, face, fate) for face, fate in faces])
    return format_html(
        '<span class="dice" data-book="dice" role="img" aria-label="{}: {}">{}</span>', part.term, spoken, drawn
    )


@register.simple_tag
def by_hand(roll: Roll | Result) -> str:
    return SafeString(' <span class="tag by-hand" data-book="tag">real dice</span>') if roll.by_hand else ""


@register.simple_tag
def unrolled(count: int, sides: Sides = 6) -> SafeString:
    """Dice that are about to be thrown."""
    drawn = _joined([_die(sides, None)] * count)
    return format_html('<span class="dice unrolled" aria-hidden="true">{}</span>', drawn)


@register.simple_tag
def pips(now: int, most: int, before: int | None = None) -> SafeString:
    """Render pips: full up to `now`, crossed up to `before`, empty up to `most`. Show the numbers beside them."""
    return _pips(now, max(0, (now if before is None else before) - now), most)


# A page draws the same few rows of pips hundreds of times.
@lru_cache(1024)
def _pips(now: int, lost: int, most: int) -> SafeString:
    kinds = ["full"] * now + ["lost"] * lost + ["spent"] * (most - now - lost) if most <= MAX_PIPS else []
    drawn = format_html_join("", '<i class="{}"></i>', ((kind,) for kind in kinds))
    return format_html('<span class="pips" aria-hidden="true">{}</span>', drawn)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.filter
def brief(fact: Fact) -> str:
    """The template of what the play screen shows of a fact before it is opened."""
    return f"{fact.template}#brief" if fact.has_brief else fact.template


@register.filter
def ago(moment: datetime) -> str:
    return "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"


@register.filter(expects_localtime=True)
def when(moment: datetime) -> str:
    """Format a time in the player's time zone, or else in UTC with a label that says so."""
    return date_format(moment, "j M Y, H:i") + (" UTC" if moment.tzname() == "UTC" else "")
