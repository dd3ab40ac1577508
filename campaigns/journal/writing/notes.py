"""Everything that changes a note. Nothing here ever discards a text that was saved."""

from collections.abc import Sequence
from itertools import count, takewhile
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns.common.fields import MAX_PROSE
from campaigns.journal import quota
from campaigns.journal.access import lock
from campaigns.journal.markdown import parsing, prose, secret_html, secrets
from campaigns.journal.models import MAX_TITLE, Campaign, Entry, Mention, Note, NoteVersion, Step
from campaigns.journal.privacy import asked_from
from campaigns.journal.signals import entry_changed
from campaigns.journal.writing import sentences, turns

# How many events may come between a reopened roll and the entry that settles it.
_REACH = 60


class Conflict(Exception):
    """The note was changed elsewhere since this edit began."""

    def __init__(self, theirs: Note) -> None:
        self.theirs = theirs


def write(
    campaign: Campaign,
    code: UUID,
    markdown: str,
    *,
    version: int = 0,
    tells: int = 0,
    after: int = 0,
    caption: str = "",
    private: bool = False,
    at_end: bool = False,
    continues: int = 0,
    heading: str | None = None,
    rendered: prose.Rendered | None = None,
) -> Note:
    """Save a new note, or an edit based on `version`.

    A new one goes under the entry that it `tells` unless it is `at_end`, or follows the entry `after`, or else
    goes to the end. `caption` describes the told fact in case it has been undone. A caller that is already in a
    transaction passes `rendered`, since rendering is slow.
    """
    rendered = rendered or prose.render(markdown)
    with transaction.atomic():
        lock(campaign)
        notes = campaign.notes.select_related("entry")
        note = notes.filter(code=code).first()
        if note and not version and note.markdown != markdown:
            if note.version == 1 and markdown.startswith(note.markdown):
                # The response to its first save was lost, and the player kept writing.
                version = 1
            else:
                # A different new text under the same code is another note. Derive its code, so that a repost finds it.
                code = uuid5(code, markdown)
                note = notes.filter(code=code).first()
        if note is None:
            note = _begin(campaign, code, tells, after, caption, at_end)
            note.continues = continues if continues and _goes_on(campaign, continues, markdown, rendered) else 0
        elif note.markdown != markdown:
            if note.version != version:
                raise Conflict(note)
            _supersede(note)
        elif note.version != version:
            # A repeat of an earlier post, which must not publish a note that has been made private since.
            private = private or note.private
        elif private and not note.private:
            # Make a new version, so that a tab which was opened earlier cannot publish the note by accident.
            _supersede(note)
        note.private, note.heading = private, note.heading if heading is None else heading
        _store(campaign, note, markdown, rendered)
        return note


def make_private(note: Note) -> list[Entry]:
    """Hide a note and the rolls that came from it, and return the entries that look different."""
    _afresh(note)
    if note.private or not note.entry:
        return []
    # A new version, so that a tab which was opened earlier cannot publish the note by accident.
    _supersede(note)
    note.private = note.entry.private = True
    note.save(update_fields=["private", "version"])
    note.entry.save(update_fields=["private"])
    note.entry.note = note
    return [note.entry, *_hide_rolls(note.campaign, note.entry)]


def _goes_on(campaign: Campaign, number: int, markdown: str, rendered: prose.Rendered) -> bool:
    """Return whether the text continues the last sentence of note `number`.

    It starts a new paragraph if its first line is empty, or if that note ended with a full sentence and a line break.
    """
    begun, html = campaign.notes.filter(number=number).values_list("markdown", "html").first() or ("", "")
    is_in_line = not begun.endswith("\n") or prose.breaks_off(html) or prose.surely_goes_on(html, rendered.html)
    return not markdown.startswith("\n") and is_in_line and prose.goes_on(html, rendered.html)


def _begin(campaign: Campaign, code: UUID, tells: int, after: int, caption: str, at_end: bool) -> Note:
    number = campaign.take_number()
    note = Note(campaign=campaign, code=code, number=number, caption=caption, undone=bool(tells), told_before=tells)
    note.entry = Entry(campaign=campaign, number=number, place=number, kind=Entry.NOTE)
    told = _tellable(campaign, tells)
    if tells and not told and (reopened := _cut_short(campaign, tells)):
        later = campaign.entries.exclude(kind=Entry.NOTE).filter(place__gt=tells)[:_REACH]
        told = next((each for each in later if each.fact.told_as and not turns.is_beside_the_story(each)), None)
        note.undone, note.told_before, note.told_as, at_end = False, reopened.number, "story", False
    if told and at_end and campaign.entries.filter(place__gt=told.place).exists():
        _tell(note, told)
    elif told:
        _attach(note, note.entry, told)
    elif after and (before := campaign.entries.filter(number=after).first()):
        _make_room(note.entry, before)
    return note


def _cut_short(campaign: Campaign, number: int) -> Step | None:
    """Return the step that lost the entry with this number by being reopened, if one did.

    A step and its entries are numbered in a row, and an undo would have taken the number before it away too.
    """
    if campaign.entries.filter(number=number).exists():
        return None
    its_entry = campaign.entries.filter(number=number - 1).values("step")
    return campaign.steps.filter(Q(number=number - 1) | Q(pk__in=its_entry)).only("campaign", "number").first()


def _supersede(note: Note) -> None:
    earlier = NoteVersion(note=note, version=note.version, markdown=note.markdown, saved_at=note.edited_at)
    quota.charge(note.campaign.owner_id, quota.weight([earlier]), prose=True)
    earlier.save()
    note.version += 1


def _store(campaign: Campaign, note: Note, markdown: str, rendered: prose.Rendered) -> None:
    """Save the note with its entry and mentions, restoring it if it was deleted."""
    is_new, had = not note.pk, quota.weight([note, *_placing(note)]) if note.pk else 0
    entry = note.entry or _return(note)
    campaign.played_at = timezone.now()
    if markdown != note.markdown:
        note.markdown, note.edited_at = markdown, campaign.played_at
    note.lead = note.rest = ""
    was_public = _ends_in_public(note, entry)
    fill(note, entry, rendered)
    if had and was_public and not (note.heading or _ends_in_public(note, entry)):
        note.also_changed += _hide_rolls(campaign, entry)
    mentions = Mention.rows(entry, rendered)
    quota.charge(campaign.owner_id, quota.weight([note, entry, *mentions]) - had, prose=True)
    entry.save()
    note.entry, note.deleted_at = entry, None
    note.save()
    if had:
        entry.mentions.all().delete()
    Mention.objects.bulk_create(mentions)
    if note.continues or not is_new:
        _mend_sentences(note, entry)
    campaign.save(update_fields=["last_number", "played_at"])


def _ends_in_public(note: Note, entry: Entry) -> bool:
    return not (entry.private or secrets.closer(secret_html.left_open(note.html)))


def _hide_rolls(campaign: Campaign, entry: Entry) -> list[Entry]:
    """Hide the rolls that were made from a note which has become private. Return those newly hidden."""
    rolls = [each for each in asked_from.rolls(campaign.entries.all(), entry) if not each.hidden]
    for roll in rolls:
        roll.hidden = True
        campaign.entries.filter(step=roll.step_id).update(hidden=True)
        entry_changed.send(Entry, campaign=campaign, entry=roll)
    return rolls


def _mend_sentences(note: Note, entry: Entry) -> None:
    for changed, html, grown in sentences.mend_around(note.campaign.entries.all(), entry):
        quota.add(note.campaign.owner_id, grown)
        if changed.number == note.number:
            note.html, note.lead, note.rest = changed.note.html, changed.note.lead, changed.note.rest
        elif changed.note.html != html:
            note.also_changed.append(changed)


def fill(note: Note, entry: Entry, rendered: prose.Rendered) -> None:
    """Set the fields of the note and its entry that are derived from the note's text."""
    note.html, entry.folded, entry.words = rendered.html, rendered.folded, rendered.words
    entry.private = note.private or rendered.is_all_secret
    title = prose.as_title(note.markdown)[:MAX_TITLE] if note.heading else ""
    entry.chapter, entry.scene = ((title if note.heading == level else "") for level in Note.Heading)
    entry.pictures = "" if title else rendered.pictures


def _placing(note: Note) -> list[Entry | Mention]:
    """Return the note's entry and mentions, which exist only while it is not deleted."""
    return [note.entry, *note.entry.mentions.all()] if note.entry else []


def _return(note: Note) -> Entry:
    """Build the entry for a restored note, with its old number, date and position."""
    place = note.former_place
    taken = set(note.campaign.entries.filter(place=place).values_list("rank", flat=True))
    rank = next(each for each in count(note.former_rank) if each not in taken)
    made_at = note.versions.order_by("version").values_list("saved_at", flat=True).first() or note.edited_at
    if note.tells:
        _tell(note, note.tells)
    return Entry(campaign=note.campaign, number=note.number, place=place, rank=rank, kind=Entry.NOTE, made_at=made_at)


def _tellable(campaign: Campaign, number: int) -> Entry | None:
    entry = campaign.entries.exclude(kind=Entry.NOTE).filter(number=number).first() if number else None
    return entry if entry and entry.fact.told_as else None


def _make_room(entry: Entry, before: Entry) -> None:
    later = entry.campaign.entries.filter(place=before.place, rank__gt=before.rank)
    # Shift the ranks in two updates, since no two entries may share a rank even for a moment.
    if last := later.values_list("rank", flat=True).last():
        later.update(rank=F("rank") + last + 1)
        later.update(rank=F("rank") - last)
    entry.place, entry.rank = before.place, before.rank + 1


def _attach(note: Note, entry: Entry, told: Entry) -> None:
    """Place the note under the entry that it tells, after the other notes there and before any heading."""
    under = entry.campaign.entries.filter(place=told.place).exclude(pk=entry.pk)
    heading = under.filter(note__heading__gt="").values_list("rank", flat=True).first()
    _make_room(entry, (under.filter(rank__lt=heading) if heading else under).latest("rank"))
    _tell(note, told)


def _tell(note: Note, told: Entry) -> None:
    note.tells, note.told_as, note.caption, note.undone = told, told.fact.told_as, told.caption, False
    note.told_before = 0
    told.unwritten = False
    told.save(update_fields=["unwritten"])


def follow_roll(added: Sequence[Entry], newest_first: Sequence[Entry], *, has_waited: bool = False) -> bool:
    """Move the notes written while a roll was pending under its new entries. Return whether there were any.

    A pending roll is a step without an entry, unless the game says that it `has_waited`. The caller holds the lock.
    """
    earlier = newest_first[len(added) :]
    written = [entry for entry in takewhile(_is_loose, earlier) if not entry.note.told_as]
    if not written:
        return False
    last_event = next((entry.number for entry in earlier if not entry.is_note), written[-1].number)
    steps = added[0].campaign.steps.filter(number__gt=last_event).order_by("number")
    key, rolled = steps.values_list("pk", "number")[0]
    if has_waited and key == added[0].step_id:
        rolled = last_event
    written = [entry for entry in reversed(written) if entry.number > rolled]
    told = next((entry for entry in added if entry.fact.told_as), None)
    for rank, entry in enumerate(written, 1):
        entry.place, entry.rank = (told or added[-1]).place, rank
        entry.save(update_fields=["place", "rank"])
        if told:
            _tell(entry.note, told)
            entry.note.save(update_fields=["tells", "told_as", "caption", "told_before"])
    return bool(written)


def follow_reopened(added: Sequence[Entry]) -> bool:
    """Put the notes that told a reopened roll first under the entry that settles it. Return whether there were any."""
    if not (told := next((entry for entry in added if entry.fact.told_as), None)):
        return False
    waiting = list(_of_reopened(told.campaign_id).filter(undone=False).select_related("entry").order_by("-number"))
    for note in waiting:
        if note.entry:
            _make_room(note.entry, told)
            note.entry.save(update_fields=["place", "rank"])
            _tell(note, told)
        else:
            note.tells, note.told_before, note.former_place, note.former_rank = told, 0, told.place, 1
        note.save(update_fields=["tells", "told_as", "caption", "told_before", "former_place", "former_rank"])
    return bool(waiting)


def _of_reopened(campaign_id: int) -> QuerySet[Note]:
    """Notes that are set loose keep their `told_as`, unlike those that only followed a step, or were kept."""
    return Note.objects.filter(campaign=campaign_id, told_before__gt=0).exclude(told_as="")


def _is_loose(entry: Entry) -> bool:
    return entry.is_note and not (entry.note.tells_id or entry.note.undone or entry.note.heading)


def set_aside(campaign: Campaign, markdown: str, caption: str, *, private: bool) -> int:
    """Store a text as one or more deleted notes, so that it can be recovered. Return the bytes added.

    The caller holds the lock, so they are not formatted until they are restored.
    """
    parts = []
    for start in range(0, len(markdown), MAX_PROSE):
        text, number = markdown[start : start + MAX_PROSE], campaign.take_number()
        note = Note(campaign=campaign, code=uuid4(), number=number, former_place=number, deleted_at=timezone.now())
        note.markdown, note.html, note.caption, note.private = text, parsing.as_typed(text), caption, private
        parts.append(note)
    campaign.save(update_fields=["last_number"])
    return quota.weight(Note.objects.bulk_create(parts))


def mark_undone(undone: Sequence[Entry]) -> None:
    """Mark as undone the notes that tell these entries, which are about to be deleted."""
    for entry in undone:
        if entry.fact.told_as:
            Note.objects.filter(tells=entry).update(tells=None, undone=True, told_before=entry.number)


def set_loose(entry: Entry, step: Step) -> None:
    """Let the notes that tell this entry wait with its reopened step. The entry is about to be deleted."""
    Note.objects.filter(tells=entry).update(tells=None, told_before=step.number)


def mark_loose(step: Step, *, undone: bool) -> None:
    """Mark the notes that wait with a reopened step, which is being undone or redone."""
    _of_reopened(step.campaign_id).filter(told_before=step.number).update(undone=undone)


def mark_following(step: Step, before: int | None) -> None:
    """Mark as undone the free-standing notes between an undone step and the step numbered `before`."""
    placed = Entry.objects.filter(campaign=step.campaign_id, place__gt=step.number, kind=Entry.NOTE)
    placed = placed.filter(place__lt=before) if before else placed
    free = Note.objects.filter(entry__in=placed.values("pk"), tells=None, told_as="", undone=False)
    free.update(undone=True, told_before=step.number, caption=f"What followed {step.label}")


def tell_again(step: Step, redone: Sequence[Entry]) -> None:
    """Reattach notes to a redone step and its entries, unless the player has moved them to other entries."""
    following = Note.objects.filter(campaign=step.campaign_id, told_before=step.number, told_before__gt=0)
    following.filter(told_as="").update(undone=False, caption="", told_before=0)
    for entry in redone:
        if entry.fact.told_as:
            # The second condition repeats that of the partial index, or SQLite would not use the index.
            notes = Note.objects.filter(campaign=entry.campaign_id, told_before=entry.number, told_before__gt=0)
            if notes.filter(deleted_at=None).exists():
                entry.unwritten = False
                entry.save(update_fields=["unwritten"])
            notes.update(tells=entry, told_as=entry.fact.told_as, caption=entry.caption, undone=False, told_before=0)


def _afresh(note: Note) -> None:
    lock(note.campaign)
    note.refresh_from_db(from_queryset=Note.objects.select_related("entry", "campaign"))


def restore(note: Note, version: int | None = None) -> None:
    """Brings back a deleted note, or an earlier text as the newest version."""
    earlier = note.versions.filter(version=version).first() if version else None
    markdown = (earlier or note).markdown
    rendered = prose.render(markdown)
    with transaction.atomic():
        _afresh(note)
        if earlier is None and note.entry:
            return
        if markdown != note.markdown:
            _supersede(note)
        _store(note.campaign, note, markdown, rendered)


@transaction.atomic
def keep(note: Note) -> None:
    """Lets a note whose event was undone stand by itself."""
    lock(note.campaign)
    Note.objects.filter(pk=note.pk, undone=True).update(undone=False, caption="", told_as="")


@transaction.atomic
def move(note: Note, tells: int) -> Entry | None:
    """Attach a note whose event was undone to another entry. Return that entry, or None if it cannot be done."""
    _afresh(note)
    told = _tellable(note.campaign, tells)
    if told is None or note.entry is None or not note.undone:
        return None
    _attach(note, note.entry, told)
    note.entry.save(update_fields=["place", "rank"])
    note.save(update_fields=["tells", "told_as", "caption", "undone", "told_before"])
    return told


@transaction.atomic
def delete(note: Note) -> Entry | None:
    """Takes the note out of the journal and keeps its text. Returns the entry that is unwritten again, if one is."""
    _afresh(note)
    entry, told = note.entry, note.tells
    if entry is None:
        return None
    quota.add(note.campaign.owner_id, -quota.weight(_placing(note)))
    note.entry, note.deleted_at = None, timezone.now()
    note.former_place, note.former_rank = entry.place, entry.rank
    note.save(update_fields=["entry", "former_place", "former_rank", "deleted_at"])
    entry.delete()
    if note.lead or note.rest:
        _mend_sentences(note, entry)
    if told is None or told.told_by.filter(deleted_at=None).exists():
        return None
    told.unwritten = True
    told.save(update_fields=["unwritten"])
    return told
