from itertools import groupby

from django import template
from django.urls import reverse
from django.utils.html import json_script
from django.utils.safestring import SafeString

from campaigns.journal import drafts
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.prose import with_links, without_links
from campaigns.journal.writers import Writer

register = template.Library()

MANY_UNDONE = 3


@register.simple_tag
def telling(entry: Entry) -> Writer:
    return Writer.telling(entry)


@register.simple_tag
def prose(html: str, campaign: Campaign | None = None) -> SafeString:
    """Stored HTML, which was cleaned when it was made. For the campaign's owner its mentions become links."""
    return SafeString(
        with_links(html, reverse("find-subject", args=[campaign.code])) if campaign else without_links(html)
    )


@register.simple_tag
def writing_aids(campaign: Campaign) -> SafeString:
    aids = {"campaign": campaign.get_absolute_url(), "drafts": drafts.offered(campaign)}
    return json_script(aids, "writing-aids")


@register.filter
def is_kept_in(name: str, campaign: Campaign) -> bool:
    return fold(name) in campaign.cast_keys


@register.filter
def runs(entries: list[Entry]) -> list[list[Entry]]:
    """Each entry by itself, but for a run of bookkeeping, and many notes about what was undone."""
    found = []
    for kind, group in groupby(
        entries, lambda each: "undone" if each.is_note and each.note.undone else each.is_bookkeeping
    ):
        run = list(group)
        found += [run] if kind and (kind != "undone" or len(run) >= MANY_UNDONE) else [[each] for each in run]
    return found
