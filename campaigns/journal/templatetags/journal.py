from collections import Counter

from django import template
from django.urls import reverse
from django.utils.html import json_script
from django.utils.safestring import SafeString

from campaigns.journal import drafts
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.prose import with_links, without_links
from campaigns.journal.writers import Writer

register = template.Library()


@register.simple_tag
def new_writer(entry: Entry | None = None) -> Writer:
    return Writer.telling(entry) if entry else Writer()


@register.simple_tag
def prose(html: str, campaign: Campaign | None = None) -> SafeString:
    """Stored HTML, which was cleaned when it was made. For the campaign's owner its mentions become links."""
    return SafeString(
        with_links(html, reverse("find-subject", args=[campaign.code])) if campaign else without_links(html)
    )


@register.simple_tag
def writing_aids(campaign: Campaign) -> SafeString:
    """What the page's scripts need: the drafts that wait, and the names to complete."""
    aids = {
        "campaign": campaign.get_absolute_url(),
        "drafts": list(drafts.waiting(campaign).values("key", "count", "markdown", "form")),
        "names": list(campaign.subjects.order_by("closed", "key").values("name", "kind")),
    }
    return json_script(aids, "writing-aids")


@register.filter
def invites_first(entry: Entry, entries: list[Entry]) -> bool:
    """A step opens one box, or its boxes would bury what follows: that of its last event with no other of its kind."""
    unwritten = [each for each in entries if each.step_id == entry.step_id and each.unwritten]
    kinds = Counter(each.kind for each in unwritten)
    return [each for each in unwritten if kinds[each.kind] == 1][-1:] == [entry]
