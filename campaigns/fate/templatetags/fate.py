from django import template

from campaigns.fate import models, sheet
from campaigns.fate.rules import foes, ladder
from campaigns.journal.models import Campaign

register = template.Library()
register.filter(ladder.rung)
register.filter("foe_summary", foes.summary)
register.simple_tag(sheet.table, name="fate_table")


@register.simple_tag
def past_goals(campaign: Campaign) -> list[models.Aspect]:
    """History, which is no part of the live state."""
    return list(models.Aspect.objects.filter(campaign=campaign, ended__isnull=False).order_by("-number"))
