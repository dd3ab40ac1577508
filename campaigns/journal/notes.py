"""Everything that changes a note."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from campaigns.journal.access import lock
from campaigns.journal.models import Campaign, Entry, Note, Step
from campaigns.journal.prose import to_html

# A form can claim any version, and the column holds 31 bits.
_MAX_VERSION = 10**9


class Conflict(Exception):
    """The note was changed elsewhere since this edit began."""

    def __init__(self, theirs: Note) -> None:
        self.theirs = theirs


@transaction.atomic
def write(
    campaign: Campaign, code: UUID, markdown: str, *, version: int = 0, tells: int = 0, caption: str = ""
) -> Note:
    """Saves a new note or an edit of `version`. The caption stands in for a fact that is gone by now."""
    lock(campaign)
    note = campaign.notes.select_related("entry").filter(code=code).first()
    if note is None:
        note = _begin(campaign, code, tells, caption)
        # An edit brings a deleted note back. Counting on makes any other open edit of it a conflict.
        note.version = min(version, _MAX_VERSION) + 1
    elif note.markdown == markdown:
        return note
    elif note.version != version:
        raise Conflict(note)
    else:
        note.version += 1
    note.markdown, note.html = markdown, to_html(markdown)
    note.edited_at = campaign.played_at = timezone.now()
    note.save()
    campaign.save(update_fields=["last_number", "played_at"])
    return note


def _begin(campaign: Campaign, code: UUID, tells: int, caption: str) -> Note:
    number = campaign.take_number()
    note = Note(campaign=campaign, code=code, caption=caption, undone=bool(tells))
    entry = Entry(campaign=campaign, number=number, place=number, kind=Entry.NOTE)
    if told := _tellable(campaign, tells):
        _attach(note, entry, told)
    entry.save()
    note.entry = entry
    return note


def _tellable(campaign: Campaign, number: int) -> Entry | None:
    entry = campaign.entries.exclude(kind=Entry.NOTE).filter(number=number).first() if number else None
    return entry if entry and entry.fact.told_as else None


def _attach(note: Note, entry: Entry, told: Entry) -> None:
    entry.place = told.place
    entry.rank = note.campaign.entries.filter(place=told.place).aggregate(last=Max("rank"))["last"] + 1
    note.tells, note.told_as, note.caption, note.undone = told, told.fact.told_as, told.caption, False
    told.unwritten = False
    told.save(update_fields=["unwritten"])


def set_adrift(step: Step) -> None:
    """Marks the notes that tell a step which is being undone."""
    Note.objects.filter(tells__step=step).update(tells=None, undone=True)


@transaction.atomic
def keep(note: Note) -> None:
    """Lets a note whose event was undone stand by itself."""
    lock(note.campaign)
    Note.objects.filter(pk=note.pk, undone=True).update(undone=False, caption="", told_as="")


@transaction.atomic
def move(note: Note, tells: int) -> Entry | None:
    """Gives a note whose event was undone another to tell, and returns that one if it is there."""
    lock(note.campaign)
    told = _tellable(note.campaign, tells)
    if told is None or not Note.objects.filter(pk=note.pk, undone=True).exists():
        return None
    _attach(note, note.entry, told)
    note.entry.save(update_fields=["place", "rank"])
    note.save(update_fields=["tells", "told_as", "caption", "undone"])
    return told


@transaction.atomic
def delete(note: Note) -> Entry | None:
    """Returns the entry that is unwritten again, if one is."""
    lock(note.campaign)
    told = Entry.objects.filter(told_by=note).first()
    note.entry.delete()
    if told is None or told.told_by.exists():
        return None
    told.unwritten = True
    told.save(update_fields=["unwritten"])
    return told
