"""A campaign's characters, places and threads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import or_

from django.db import transaction
from django.db.models import Count, Max, Q

from campaigns.common.folding import fold
from campaigns.journal import quota
from campaigns.journal.access import lock
from campaigns.journal.markdown import prose, secret_html, secrets
from campaigns.journal.models import Campaign, Entry, FormerSubject, GoneName, Subject
from campaigns.journal.signals import cast_changed
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.entries import Position
from campaigns.journal.writing import notes

MAX_SUBJECTS = 1000
MAX_FORMER_NAMES = 1000
# Two kinds of fact: a subject picked by the dice, and an answered question.
DRAWN = "play.drawn"
ANSWERED = "oracle.answered"
MAX_BESIDE_PLAY = 5
RECENT_NOTES = 12
MAX_LINKED = 2000
# How many of a subject's names are searched for in text that does not link them.
MAX_SPELLINGS = 20


class NotSaved(Exception):
    def __init__(self, field: str, message: str, theirs: Subject | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.theirs = theirs


def named(campaign: Campaign, name: str) -> Subject | None:
    """Find a subject by its name, or else by a former name, so that renaming breaks no link."""
    key, subjects = fold(name), list(campaign.subjects.defer("markdown", "html", "folded"))
    present = (each for each in subjects if each.key == key)
    return next(present, None) or next((each for each in subjects if key in each.former_keys), None)


def open_names(campaign: Campaign, kind: str) -> list[str]:
    return list(campaign.subjects.filter(kind=kind, closed=False).order_by("key").values_list("name", flat=True))


@dataclass(frozen=True)
class Linked:
    key: str
    name: str
    notes: int


def linked(campaign: Campaign) -> list[Linked]:
    """Return the names that notes link to, most recently linked first."""
    grouped = campaign.mentions.values("key").annotate(newest=Max("pk"), notes=Count("pk")).order_by("-newest")
    counts = {row["newest"]: row["notes"] for row in grouped[:MAX_LINKED]}
    spelt = campaign.mentions.filter(pk__in=counts).order_by("-pk").values_list("pk", "key", "name")
    return [Linked(key, name, counts[pk]) for pk, key, name in spelt]


def naming(campaign: Campaign, keys: Collection[str], start: Position, telling: Collection[Entry] = ()) -> entries.Page:
    """Return a page of entries that link one of these folded names, and notes that contain one or tell `telling`."""
    links = Q(pk__in=campaign.mentions.filter(key__in=keys).values("entry"))
    if telling:
        links |= Q(pk__in=campaign.notes.filter(tells__in=telling, deleted_at=None).values("entry"))
    perhaps = reduce(or_, (Q(folded__contains=key) for key in sorted(keys)[:MAX_SPELLINGS]), links)
    rows = campaign.entries.filter(perhaps, start.onward, Q(kind=Entry.NOTE) | links).annotate(is_linked=links)
    found = (
        pk
        for pk, is_linked, folded in rows.values_list("pk", "is_linked", "folded").iterator(entries.PAGE)
        if is_linked or any(prose.spells(folded, key) for key in keys)
    )
    enough = list(islice(found, entries.PAGE + entries.SPARE + 1))
    return entries.page_from(campaign.entries.filter(pk__in=enough), start)


def newcomer(campaign: Campaign, name: str, kind: str) -> Subject:
    """Build an unsaved subject for a name that came up in play.

    It is unlisted, so it reveals nothing to readers. It is private if the name has only been used out of their sight.
    """
    key = fold(name)
    public = campaign.entries.filter(private=False, hidden=False, folded__contains=key).exclude(note__undone=True)
    texts = (
        prose.with_links_as_words(secrets.removed(folded))
        if html is None
        else fold(prose.plain_text(secret_html.removed(html)))
        for folded, html in public.values_list("folded", "note__html").iterator(entries.PAGE)
    )
    is_met = (
        campaign.mentions.filter(key=key).exists()
        or campaign.entries.filter(hidden=True, folded__contains=key).exists()
    )
    is_secret = is_met and not any(prose.spells(text, key) for text in texts)
    gone = _gone_by(campaign, key)
    stand_in = next((each.stand_in for each in gone), "")
    return Subject(name=name, kind=kind, unlisted=True, private=is_secret or bool(gone), stand_in=stand_in)


def _gone_by(campaign: Campaign, key: str) -> list[GoneName]:
    return [each for each in campaign.gone_names.all() if key == fold(each.name) or key in each.former_keys]


def keep(campaign: Campaign, name: str, kind: str, description: str = "") -> Subject:
    """Return the subject with this name, adding it to the cast if there is none."""
    subject = named(campaign, name) or newcomer(campaign, name, kind)
    if not subject.pk:
        subject.markdown = description
        try:
            save(campaign, subject)
        except NotSaved:
            # Another request may have added it in the meantime.
            if not (kept := named(campaign, name)):
                raise
            return kept
    return subject


@dataclass(frozen=True)
class InPlay:
    """What the play screen shows of the cast."""

    threads: list[Subject]
    mentioned: list[str]
    pinned: list[Subject]


def in_play(campaign: Campaign) -> InPlay:
    open_threads = campaign.subjects.filter(kind=Subject.Kind.THREAD, closed=False).order_by("-number")
    threads = list(open_threads.only("campaign", "number", "name", "key", "private")[:MAX_BESIDE_PLAY])
    recent = campaign.entries.filter(kind__in=(Entry.NOTE, ANSWERED)).order_by("-number")
    texts = recent.values_list("note__html", "caption")[:RECENT_NOTES]
    linked = (prose.names(html) if html else prose.names_in(caption) for html, caption in texts)
    mentioned: dict[str, str] = {}
    for name in (name for names in linked for name in reversed(names)):
        mentioned.setdefault(fold(name), name)
        if len(mentioned) == 2 * MAX_BESIDE_PLAY:
            break
    shown = {thread.key for thread in threads}
    lately = [name for key, name in mentioned.items() if key not in shown][:MAX_BESIDE_PLAY]
    pinned = campaign.subjects.filter(pinned=True).only("campaign", "number", "name", "picture").order_by("key")
    shown_too = [each for each in pinned if each.picture in campaign.picture_by_key] if campaign.picture_bytes else []
    return InPlay(threads, lately, shown_too)


def illustrate(campaign: Campaign, subject: Subject, **changes: str | bool) -> None:
    """Update only the subject's `picture` or `pinned`, so that concurrent edits to other fields survive."""
    with transaction.atomic():
        lock(campaign)
        if stored := campaign.subjects.filter(pk=subject.pk).first():
            quota.add(campaign.owner_id, _keep_former(campaign, stored))
            campaign.subjects.filter(pk=stored.pk).update(**changes)


def save(campaign: Campaign, subject: Subject, version: int = 0) -> prose.Rendered:
    """Save a new subject, or an edit based on `version`."""
    rendered = render(subject)
    store(campaign, subject, version)
    return rendered


def render(subject: Subject) -> prose.Rendered:
    """Set the fields that are derived from the subject's name and Markdown."""
    rendered = prose.render(subject.markdown)
    subject.key, subject.html = fold(subject.name), rendered.html
    subject.folded = fold(subject.searchable)
    return rendered


@transaction.atomic
def store(campaign: Campaign, subject: Subject, version: int) -> None:
    """Save a subject that render() has already prepared."""
    lock(campaign)
    stored, grown = campaign.subjects.filter(pk=subject.pk).first(), 0
    if stored and stored.version != version:
        raise NotSaved("markdown", "This was changed elsewhere while you wrote. Save again to replace it.", stored)
    if campaign.subjects.filter(key=subject.key).exclude(pk=subject.pk).exists():
        raise NotSaved("name", f"{subject.name} is in this campaign already. Choose a name that tells them apart.")
    if stored:
        grown = _keep_former(campaign, stored) + _keep_text(campaign, stored, subject.markdown) - quota.weight([stored])
        subject.version, subject.picture, subject.pinned = stored.version + 1, stored.picture, stored.pinned
        subject.former_keys = sorted({*stored.former_keys, stored.key} - {subject.key})
        if len(subject.former_keys) > max(MAX_FORMER_NAMES, len(stored.former_keys)):
            raise NotSaved("name", f"It has had {MAX_FORMER_NAMES:,} other names, which is all that a page keeps.")
        subject.other_uses = stored.other_uses
        if stored.private and not subject.private and stored.key != subject.key:
            # Only the new name becomes public. The old names stay private, and readers see the new one in their place.
            grown += _keep_name(campaign, stored, subject.name)
    elif campaign.subjects.count() >= MAX_SUBJECTS:
        raise NotSaved("name", f"A campaign holds at most {MAX_SUBJECTS:,} of these. Delete one first.")
    else:
        subject.campaign, subject.number = campaign, campaign.take_number()
        campaign.save(update_fields=["last_number"])
    quota.charge(campaign.owner_id, grown + quota.weight([subject]), prose=True)
    subject.save()
    if _privacy(subject) != (_privacy(stored) if stored else None) and (stored or subject.private):
        cast_changed.send(Subject, campaign=campaign)


def _privacy(subject: Subject) -> tuple[str, str]:
    return subject.standing, subject.key if subject.private else ""


def _keep_name(campaign: Campaign, private: Subject, stand_in: str) -> int:
    """Keep a private subject's name private as a GoneName, and return the bytes that this adds to the quota."""
    return quota.weight([GoneName.objects.create(campaign=campaign, **private.naming() | {"stand_in": stand_in})])


@transaction.atomic
def delete(campaign: Campaign, subject: Subject) -> None:
    lock(campaign)
    if stored := campaign.subjects.filter(pk=subject.pk).first():
        kept = _keep_former(campaign, stored) + _keep_text(campaign, stored, "")
        kept += _keep_name(campaign, stored, stored.stand_in) if stored.private else 0
        quota.add(campaign.owner_id, kept - quota.weight([stored]))
        stored.delete()


def _keep_text(campaign: Campaign, stored: Subject, replacement: str) -> int:
    """Keep the old description as a deleted note, unless the new one contains it. Return the bytes added."""
    if stored.markdown.strip() in replacement:
        return 0
    return notes.set_aside(campaign, stored.markdown, f"What was known of {stored.name}", private=True)


def _keep_former(campaign: Campaign, stored: Subject) -> int:
    """Record the subject as it was, at most once per campaign number. Return the bytes added."""
    former, is_new = FormerSubject.objects.get_or_create(
        campaign=campaign, number=stored.number, until=campaign.last_number, defaults=stored.particulars()
    )
    return quota.weight([former] if is_new else [])


def follow_privacy(campaign: Campaign, unsaved: Iterable[Entry]) -> None:
    """Give each unsaved entry for a randomly picked subject that subject's current privacy."""
    subjects = campaign.subjects.only("campaign", "private", "unlisted")
    for entry in unsaved:
        if entry.kind == DRAWN and (subject := subjects.filter(number=entry.data["subject"]).first()):
            entry.private = subject.is_hidden


def follow_draws(campaign: Campaign) -> None:
    """Give each stored entry for a randomly picked subject that subject's current privacy."""
    hidden = {
        each.number: each.is_hidden for each in campaign.subjects.only("campaign", "number", "private", "unlisted")
    }
    draws = campaign.entries.filter(kind=DRAWN).values_list("pk", "data", "private")
    for pk, data, private in list(draws):
        if hidden.get(data["subject"], private) != private:
            Entry.objects.filter(pk=pk).update(private=not private)
