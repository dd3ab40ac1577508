import random

from django import template

from campaigns.fate import sheet
from campaigns.fate.rules import foes, ladder
from campaigns.fate.rules.facts.hero import GoalEnded
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign
from oracle.tables.inspiration import words

# The chronicle has them all.
LATEST_GOALS = 5

register = template.Library()
register.filter(ladder.rung)
register.filter("foe_summary", foes.summary)
register.simple_tag(sheet.table, name="fate_table")


@register.simple_tag
def past_goals(campaign: Campaign) -> list[Fact]:
    """History, which is no part of the live state."""
    return [entry.fact for entry in campaign.entries.filter(kind=GoalEnded.kind).order_by("-pk")[:LATEST_GOALS]]


@register.simple_tag
def some_names() -> list[str]:
    """Only suggestions for a field, so they are no roll and no step."""
    return random.sample(words("name"), 4)
