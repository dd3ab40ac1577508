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
def stands_alone(entry: Entry, entries: list[Entry]) -> bool:
    """Whether its step has no other of its kind. A dozen deaths would open a dozen boxes, and bury what follows."""
    return sum(each.step_id == entry.step_id and each.kind == entry.kind for each in entries) == 1
