from functools import lru_cache
from itertools import groupby
from typing import Any
from uuid import UUID

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape, format_html, json_script
from django.utils.safestring import SafeString

from campaigns.common.folding import fold
from campaigns.journal.markdown.prose import ABBREVIATION, with_links, without_links
from campaigns.journal.models import Campaign, Entry, Subject
from campaigns.journal.pictures.album import TEXT_WIDTH, Album
from campaigns.journal.privacy import marking
from campaigns.journal.privacy.private_names import usual_stand_in
from campaigns.journal.timeline.story import with_dice
from campaigns.journal.writing import drafts
from campaigns.journal.writing.editors import NoteEditor

register = template.Library()
register.filter(with_dice)

MANY_UNDONE = 3


@register.simple_tag
def telling(entry: Entry) -> NoteEditor:
    return NoteEditor.telling(entry)


@register.simple_tag(takes_context=True)
def at(context: template.Context, name: str, number: int) -> str:
    """Return the URL of a page about one entry. It is faster than `url`, since each step renders several."""
    before, after = _around_number(name, context["campaign"].code)
    return f"{before}{number}{after}"


@lru_cache(4096)
def _around_number(name: str, code: UUID) -> tuple[str, str]:
    before, _, after = reverse(name, args=[code, 0]).rpartition("0")
    return before, after


@register.simple_tag(takes_context=True)
def opens_box(context: template.Context, purpose: str, number: int, note: UUID | None = None) -> SafeString:
    """The attributes of a link that opens a text box under its entry: to "edit" the note, to "tell", or "after"."""
    if note:
        address = reverse("edit-note", args=[context["campaign"].code, note])
    else:
        address = at(context, "tell" if purpose == "tell" else "add-note", number)
    swap = 'hx-target="closest .entry" hx-swap="afterend" hx-sync="this:drop"'
    return format_html(f'href="{{0}}" hx-get="{{0}}" {swap} data-box="{{1}}-{{2}}"', address, purpose, number)


def album_in(context: template.Context) -> Album:
    """Return the context's album, or else the owner's. A reader's page supplies an album and has no campaign."""
    return context.get("album") or Album.of_owner(context["campaign"])


@register.simple_tag(takes_context=True)
def prose(
    context: template.Context, html: str, campaign: Campaign | None = None, lead: str = "", rest: str = ""
) -> SafeString:
    """Output stored HTML, which was sanitised when rendered. Given `campaign`, turn mentions into the owner's links.

    `lead` and `rest` are a note's, for a private name that a roll has split.
    """
    if campaign:
        html = _marker(context, campaign).with_names(html, lead, rest)
        html = with_links(html, reverse("find-subject", args=[campaign.code]))
    html = marking.already_read(without_links(html))
    return SafeString(album_in(context).drawn_in(html) if "<img" in html else html)


@register.filter
def as_characters(text: str) -> SafeString:
    """Escape the app's own text about secret marks, so that the marks in it are not taken for a secret."""
    return SafeString(marking.already_read(escape(text)))


def _marker(context: template.Context, campaign: Campaign) -> marking.Marker:
    """Return one Marker for the whole page, so that the private names are loaded once."""
    page: dict[Any, Any] = context.render_context.dicts[0]
    marker: marking.Marker = page.setdefault((marking.Marker, campaign.pk), marking.Marker(campaign))
    return marker


@register.simple_block_tag
def out_of_band(content: str) -> SafeString:
    """Mark the enclosed element for an htmx out-of-band swap, which replaces the element with the same id."""
    return SafeString(content.replace(' id="', ' hx-swap-oob="true" id="', 1))


@register.simple_block_tag
def as_read(content: str, is_wanted: object = True) -> SafeString:
    """Show the [[links]] in the enclosed content as their words, and mark its secrets."""
    return SafeString(marking.as_read(content) if is_wanted else content)


@register.simple_block_tag(takes_context=True)
def shared(context: template.Context, content: str) -> SafeString:
    """Do what `as_read` does and mark private names too, for a part of the owner's page that readers also see."""
    return SafeString(_marker(context, context["campaign"]).with_names(marking.as_read(content)))


@register.simple_tag(takes_context=True)
def image(context: template.Context, key: str, width: int, *, eager: bool = False) -> SafeString:
    """Render the picture with this key, or nothing if the campaign has no such picture."""
    picture = album_in(context).get(key) if key else None
    return album_in(context).image(picture, width, eager=eager) if picture else SafeString()


@register.simple_tag(takes_context=True)
def figure(context: template.Context, key: str, width: int = TEXT_WIDTH) -> SafeString:
    """Render a picture as `image` does, with its caption and a link to its full size."""
    picture = album_in(context).get(key) if key else None
    return album_in(context).figure(picture, width=width) if picture else SafeString()


@register.simple_tag
def writing_aids(campaign: Campaign, is_copy: bool) -> SafeString:
    """Embed the text boxes' data as JSON. An offline copy gets no drafts, which would be stale when it is opened."""
    aids = {"campaign": campaign.get_absolute_url(), "drafts": [] if is_copy else drafts.offered(campaign)}
    aids |= {"pictureStyles": static("css/pictures.css"), "abbreviation": ABBREVIATION}
    return json_script(aids, "writing-aids")


@register.filter
def chapter_links(campaign: Campaign) -> int:
    return campaign.share_links.filter(chapter__gt=0).count()


@register.filter
def stand_in(subject: Subject) -> str:
    return subject.stand_in or usual_stand_in(subject.kind)


@register.filter
def is_kept_in(name: str, campaign: Campaign) -> bool:
    return fold(name) in campaign.cast_keys


@register.filter
def runs(entries: list[Entry]) -> list[list[Entry]]:
    """Group consecutive bookkeeping, and long runs of notes about undone events. Any other entry is a group of one."""
    found = []
    for kind, group in groupby(with_dice(entries), _kind_of_run):
        run = list(group)
        found += [run] if kind and (kind != "undone" or len(run) >= MANY_UNDONE) else [[each] for each in run]
    return found


def _kind_of_run(entry: Entry) -> str:
    if entry.is_note:
        return "undone" if entry.note.undone else ""
    return ("private" if entry.looks_private else "public") if entry.is_bookkeeping else ""
