"""A campaign's ruleset, for the templates of its play screen."""

from django import template
from django.utils.safestring import SafeString

from campaigns.games.anygame.rulebook import Rulebook
from campaigns.games.anygame.rules.state import State
from campaigns.journal.models import Campaign
from campaigns.rulesets.rules.text import plain

register = template.Library()
register.filter("bare", plain)


@register.simple_tag
def rulebook(campaign: Campaign, state: State) -> Rulebook:
    return Rulebook(campaign, state)


@register.filter
def rule_text(markdown: str, book: Rulebook) -> SafeString:
    return book.html(markdown)


@register.filter
def page_of(id: str, book: Rulebook) -> str:
    return book.page(id)


@register.filter
def outcome_text(markdown: str, book: Rulebook) -> SafeString:
    return book.html(markdown, "outcome-table")
