"""A question's wording can be corrected, and then the rolls that follow it up quote the new words.

The new words are stored in the question's entry. The game's state keeps the original ones.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from campaigns.journal import quota
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.timeline import entries
from campaigns.play.rules.asking import Answered, Inspired


def wording(campaign: Campaign, question: int) -> str | None:
    """Return the question's current wording, or None if it has no answer in the journal."""
    answers = campaign.entries.filter(kind=Answered.kind, number__gt=question, data__question=question)
    return answers.order_by("number").values_list("data__text", flat=True).first()


def quote_afresh(campaign: Campaign, unsaved: Iterable[Entry]) -> None:
    for entry in unsaved:
        fact: Any = entry.fact
        if isinstance(fact, Answered | Inspired) and fact.follows:
            text = wording(campaign, fact.follows.question)
            if text is not None:
                entries.replace_fact(entry, replace(fact, follows=replace(fact.follows, text=text)))


def follow_question(campaign: Campaign, entry: Entry, **_: object) -> None:
    step = campaign.steps.get(pk=entry.step_id or 0)
    had, typed = quota.weight([step]), QueryDict(step.typed, mutable=True)
    # Update the typed input too, since an undo hands it back to the player.
    for name in typed.keys() & {"question", "from_text"}:
        typed[name] = entry.fact.asked
    step.typed = typed.urlencode()
    step.save(update_fields=["typed"])
    quota.add(campaign.owner_id, quota.weight([step]) - had)
    # Only Fate Solo's oracle has follow-ups.
    if entry.kind != Answered.kind:
        return
    later = campaign.entries.filter(kind__in=(Answered.kind, Inspired.kind), number__gt=entry.number)
    for each in later.filter(data__follows__question=entry.data["question"]):
        had = quota.weight([each])
        quote_afresh(campaign, [each])
        quota.add(campaign.owner_id, quota.weight([each]) - had)
        each.save()
