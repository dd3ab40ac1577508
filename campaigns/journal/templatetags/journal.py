from django import template

from campaigns.journal.models import Entry
from campaigns.journal.writers import Writer

register = template.Library()


@register.simple_tag
def new_writer(entry: Entry | None = None) -> Writer:
    return Writer.telling(entry) if entry else Writer()
