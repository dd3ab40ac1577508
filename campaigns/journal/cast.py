"""A campaign's characters, places and threads."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from campaigns.journal import notes, prose, quota
from campaigns.journal.access import lock
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign, Entry, Subject

MOST_SUBJECTS = 1000
# The kind of the fact that names a subject which the dice picked.
DRAWN = "play.drawn"
MOST_BESIDE_PLAY = 5
RECENT_NOTES = 12


class Refused(Exception):
    def __init__(self, field: str, message: str, theirs: Subject | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.theirs = theirs


def named(campaign: Campaign, name: str) -> Subject | None:
    """By its name, or else by a name that it has had, so that renaming breaks no link."""
    key, subjects = fold(name), list(campaign.subjects.defer("markdown", "html", "folded"))
    present = (each for each in subjects if each.key == key)
    return next(present, None) or next((each for each in subjects if key in each.former_keys), None)


def mentioning(subject: Subject) -> QuerySet[Entry]:
    taken_over = subject.campaign.subjects.filter(key__in=subject.former_keys or [""]).values_list("key", flat=True)
    keys = {subject.key, *subject.former_keys} - (set(taken_over) - {subject.key})
    return subject.campaign.entries.filter(pk__in=subject.campaign.mentions.filter(key__in=keys).values("entry"))


@dataclass(frozen=True)
class InPlay:
    """What the play screen shows of the cast."""

    threads: list[Subject]
    mentioned: list[str]


def in_play(campaign: Campaign) -> InPlay:
    open_threads = campaign.subjects.filter(kind=Subject.Kind.THREAD, closed=False).order_by("-number")
    threads = list(open_threads.only("campaign", "number", "name", "key")[:MOST_BESIDE_PLAY])
    recent = campaign.entries.filter(kind=Entry.NOTE).order_by("-number").values_list("note__html", flat=True)
    mentioned: dict[str, str] = {}
    for name in (name for html in recent[:RECENT_NOTES] for name in reversed(prose.names(html))):
        mentioned.setdefault(fold(name), name)
        if len(mentioned) == 2 * MOST_BESIDE_PLAY:
            break
    shown = {thread.key for thread in threads}
    return InPlay(threads, [name for key, name in mentioned.items() if key not in shown][:MOST_BESIDE_PLAY])


def given_away(campaign: Campaign, folded: str) -> list[str]:
    """The private names that a text shows."""
    private = campaign.subjects.filter(private=True).order_by("key").values_list("name", "key")
    return [name for name, key in private if prose.spells(folded, key)]


def save(campaign: Campaign, subject: Subject, version: int = 0) -> prose.Rendered:
    """Saves a new subject, or an edit of `version`."""
    rendered = prose.render(subject.markdown)
    subject.key, subject.html = fold(subject.name), rendered.html
    subject.folded = fold(subject.searchable)
    _store(campaign, subject, version)
    return rendered


@transaction.atomic
def _store(campaign: Campaign, subject: Subject, version: int) -> None:
    lock(campaign)
    stored, grown = campaign.subjects.filter(pk=subject.pk).first(), 0
    if stored and stored.version != version:
        raise Refused("markdown", "This was changed elsewhere while you wrote. Save again to replace it.", stored)
    if campaign.subjects.filter(key=subject.key).exclude(pk=subject.pk).exists():
        raise Refused("name", f"{subject.name} is in this campaign already. Choose a name that tells them apart.")
    if stored:
        grown = _keep_text(campaign, stored, subject.markdown) - quota.weight([stored])
        subject.version = stored.version + 1
        subject.former_keys = sorted({*stored.former_keys, stored.key} - {subject.key})
        campaign.entries.filter(kind=DRAWN, data__subject=subject.number).update(private=subject.private)
    elif campaign.subjects.count() >= MOST_SUBJECTS:
        raise Refused("name", f"A campaign holds at most {MOST_SUBJECTS:,} of these. Delete one first.")
    else:
        subject.campaign, subject.number = campaign, campaign.take_number()
        campaign.save(update_fields=["last_number"])
    quota.charge(campaign.owner_id, grown + quota.weight([subject]), prose=True)
    subject.save()


@transaction.atomic
def delete(campaign: Campaign, subject: Subject) -> None:
    lock(campaign)
    if stored := campaign.subjects.filter(pk=subject.pk).first():
        quota.add(campaign.owner_id, _keep_text(campaign, stored, "") - quota.weight([stored]))
        stored.delete()


def _keep_text(campaign: Campaign, stored: Subject, replacement: str) -> int:
    """Returns the weight that this adds. A text that was only added to has lost nothing."""
    if stored.markdown.strip() in replacement:
        return 0
    return notes.set_aside(campaign, stored.markdown, f"What was known of {stored.name}", private=True)
