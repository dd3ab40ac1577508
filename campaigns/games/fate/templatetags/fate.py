import random

from django import template
from django.utils.safestring import SafeString

from campaigns.games.fate.forms.rolls import USUAL_ROLL, Invoke, invoke_row
from campaigns.games.fate.forms.shared import rated
from campaigns.games.fate.rules import foes, ladder, rolls
from campaigns.games.fate.rules.facts.hero import GoalEnded
from campaigns.games.fate.rules.state import Aspect, Skill, State
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign
from campaigns.play.templatetags.cards import makes
from oracle.tables.inspiration import NAMES, words

# The chronicle has them all.
LATEST_GOALS = 5

register = template.Library()
register.filter(ladder.rung)
register.filter("foe_summary", foes.summary)
register.filter(ladder.result)
register.filter(rated)


@register.filter
def invokes(state: State, aspect: Aspect) -> list[Invoke]:
    """The hero's own, while a roll is open."""
    if not state.roll or aspect not in rolls.invokable(state, hostile=False):
        return []
    can_pay = state.hero.fate_points and aspect.number not in state.roll.hero.spent_on
    return [each for each in invoke_row(state, aspect, hostile=False).invokes if can_pay or not each.paid]


@register.simple_tag(takes_context=True)
def rolls_skill(context: template.Context, skill: Skill) -> SafeString:
    """The attributes of a button that overcomes the usual opposition with it."""
    return makes(context, "roll", skill=skill.number, **USUAL_ROLL)


@register.simple_tag
def past_goals(campaign: Campaign) -> list[Fact]:
    """History, which is no part of the live state."""
    return [entry.fact for entry in campaign.entries.filter(kind=GoalEnded.kind).order_by("-pk")[:LATEST_GOALS]]


@register.simple_tag
def some_names() -> list[str]:
    """Only suggestions for a field, so they are no roll and no step."""
    return [random.choice(words(table)) for table in NAMES]
