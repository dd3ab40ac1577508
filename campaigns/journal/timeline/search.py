"""Searches entries and cast by substring, which also works for scripts that have no spaces."""

import re
from dataclasses import dataclass

from django.db.models import Q

from campaigns.common.folding import fold, fold_with_places, roughly_at, tidied
from campaigns.journal.markdown.prose import ENDING, line_with_names, plain_text, sentences, text_with_names
from campaigns.journal.models import Campaign, Entry, Mention, Subject
from oracle.storable import storable

MAX_QUERY = 200
MAX_TERMS = 8
PAGE = 20
# Characters of an excerpt before its first match, and in all.
LEAD, EXCERPT = 70, 240


@dataclass(frozen=True)
class Hit:
    row: Entry | Subject
    campaign: Campaign
    # Pieces of text, each with whether it is a match.
    excerpt: list[tuple[str, bool]]


@dataclass(frozen=True)
class Results:
    subjects: list[Hit]
    entries: list[Hit]
    # The keys of the next page of entries, and of the cast.
    more: int | None
    more_cast: int | None


def terms(query: str) -> list[str]:
    """Split a query into folded terms, all of which must match. A phrase in double quotes is one term."""
    found = re.findall(r'"([^"]+)"|([^\s"]+)', fold(storable(query[:MAX_QUERY])))
    return [term for phrase, word in found if (term := phrase.strip() or word)][:MAX_TERMS]


def search(
    campaigns: dict[int, Campaign], wanted: list[str], before: int | None = None, cast_before: int | None = None
) -> Results:
    """Search, newest first. The first page has both cast and entries, and each later page only one of the two."""
    matching, subjects = Entry.objects.filter(campaign__in=campaigns), Subject.objects.filter(campaign__in=campaigns)
    for term in wanted:
        # An entry's own text lacks the name behind [[Name|other words]].
        linking = Mention.objects.filter(campaign__in=campaigns, key__contains=term).values("entry")
        matching = matching.filter(Q(folded__contains=term) | Q(pk__in=linking))
        subjects = subjects.filter(folded__contains=term)
    if before is not None:
        matching, subjects = matching.filter(pk__lt=before), subjects.none()
    elif cast_before is not None:
        matching, subjects = matching.none(), subjects.filter(pk__lt=cast_before)
    cast = list(subjects.order_by("-pk").defer("markdown", "folded")[: PAGE + 1])
    keys = list(matching.order_by("-pk").values_list("pk", flat=True)[: PAGE + 1])
    # With an empty list Django would skip the query, and the number of queries would depend on the data.
    entries = (
        Entry.objects.filter(pk__in=keys[:PAGE] or [0])
        .select_related("note")
        .defer("folded", "note__markdown")
        .order_by("-pk")
    )
    return Results(
        [Hit(each, campaigns[each.campaign_id], excerpt(each.searchable, wanted)) for each in cast[:PAGE]],
        [Hit(each, campaigns[each.campaign_id], excerpt(text_of(each), wanted)) for each in _once(list(entries))],
        keys[PAGE - 1] if len(keys) > PAGE else None,
        cast[PAGE - 1].pk if len(cast) > PAGE else None,
    )


def _once(entries: list[Entry]) -> list[Entry]:
    """Drop a hit that is only the second half of a sentence split by a roll, if the first half is a hit too."""
    begun = {(each.campaign_id, each.number) for each in entries if each.is_note and each.note.rest}
    return [each for each in entries if not (each.is_note and _is_only_the_rest(each, begun))]


def _is_only_the_rest(entry: Entry, begun: set[tuple[int, int]]) -> bool:
    note = entry.note
    return (entry.campaign_id, note.continues) in begun and len(sentences(plain_text(note.html[:ENDING]))) == 1


def text_of(entry: Entry) -> str:
    """Return the entry's text, with a note's first and last sentences completed from its neighbours."""
    if not entry.is_note:
        return line_with_names(entry.searchable)
    return entry.note.lead + text_with_names(entry.note.html) + entry.note.rest


def excerpt(text: str, wanted: list[str]) -> list[tuple[str, bool]]:
    text = tidied(text)
    # Finding each letter's place is slow, so only the stretch around the first match is taken.
    near = roughly_at(text, wanted, EXCERPT)
    text = text[max(0, near - EXCERPT) : near + 4 * EXCERPT]
    folded, places = fold_with_places(text)
    pattern = "|".join(map(re.escape, sorted(wanted, key=len, reverse=True)))
    spans = [(places[each.start()], places[each.end() - 1] + 1) for each in re.finditer(pattern, folded)]
    first = spans[0][0] if spans else 0
    start = max(0, first - LEAD)
    if start and (space := text.find(" ", start, first)) >= 0:
        start = space + 1
    end, at = start + EXCERPT, start
    if (space := text.find(" ", end, end + 20)) >= 0:
        end = space
    pieces = [("…" if start else "", False)]
    for low, high in spans:
        if at <= low < end:
            pieces += [(text[at:low], False), (text[low:high], True)]
            at = high
    return [*pieces, (text[at:end] + ("…" if max(at, end) < len(text) else ""), False)]
