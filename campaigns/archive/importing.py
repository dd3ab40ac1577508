"""Writes a checked archive as a new campaign. All that can be derived is made afresh."""

from collections.abc import Iterator
from itertools import islice

import msgspec
from django.db import transaction

from campaigns.accounts.models import User
from campaigns.archive import format
from campaigns.archive.reading import Checked
from campaigns.journal import entries, prose
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign, Draft, Entry, Mention, Note, NoteVersion, Step, Subject
from campaigns.play import snapshots, steps
from campaigns.play.models import CampaignOracle
from oracle import store as oracle_store

BATCH = 200


@transaction.atomic
def create(owner: User, checked: Checked) -> Campaign:
    archive, game, history = checked.archive, checked.game, checked.history
    state = history.last_seen[-1]
    campaign = Campaign.objects.create(
        owner=owner,
        game=game.key,
        title=archive.title,
        blurb=archive.blurb,
        revision=1,
        last_number=archive.last_number,
        waiting=steps.waiting(game, state),
        own_dice=archive.settings.own_dice,
        shows_odds=archive.settings.shows_odds,
        created_at=archive.created_at,
        played_at=archive.played_at,
        archived_at=archive.archived_at,
        binned_at=archive.binned_at,
    )
    oracle = CampaignOracle.objects.create(campaign=campaign, **oracle_store.columns(state.oracle))
    oracle_store.restore(oracle, history.questions.values())
    game.archiving.restore(campaign, history.last_seen)
    _create_notes(campaign, checked, _create_steps(campaign, checked))
    Subject.objects.bulk_create((_subject(campaign, each, checked) for each in archive.cast), BATCH)
    Draft.objects.bulk_create((_draft(campaign, each) for each in archive.drafts), BATCH)
    return campaign


def _create_steps(campaign: Campaign, checked: Checked) -> dict[int, int]:
    """Returns the keys of their entries, by number."""
    told = {note.tells for note in checked.archive.notes if not note.deleted_at}
    waiting = zip(checked.archive.steps, checked.history.snapshots, strict=True)
    keys: dict[int, int] = {}
    # A few at a time: as plain data, all the snapshots of a long campaign would take gigabytes.
    while batch := list(islice(waiting, BATCH)):
        rows = Step.objects.bulk_create(_step(campaign, step, before) for step, before in batch)
        made = (
            entry
            for row, (step, _) in zip(rows, batch, strict=True)
            for entry in _fact_entries(row, step, checked, told)
        )
        keys.update((entry.number, entry.pk) for entry in Entry.objects.bulk_create(made, BATCH))
    return keys


def _step(campaign: Campaign, step: format.Step, before: bytes) -> Step:
    return Step(
        campaign=campaign,
        number=step.number,
        label=step.label,
        before={"format": snapshots.FORMAT, "state": msgspec.json.decode(before)},
        move=step.move,
        typed=step.typed,
        made_at=step.made_at,
    )


def _fact_entries(row: Step, step: format.Step, checked: Checked, told: set[int | None]) -> Iterator[Entry]:
    for each in step.entries:
        entry = entries.entry_for(row, checked.history.facts[each.number], each.number)
        entry.made_at, entry.private = each.made_at, each.private
        entry.unwritten = entry.unwritten and each.number not in told
        yield entry


def _create_notes(campaign: Campaign, checked: Checked, keys: dict[int, int]) -> None:
    notes, html = checked.archive.notes, checked.html
    placed = Entry.objects.bulk_create(_note_entries(campaign, checked), BATCH)
    keys = keys | {entry.number: entry.pk for entry in placed}
    mentions = (
        Mention(campaign=campaign, entry=entry, key=key)
        for entry in placed
        for key in prose.mentioned(html[entry.number])
    )
    Mention.objects.bulk_create(mentions, BATCH)
    rows = Note.objects.bulk_create((_note(campaign, each, html[each.number], keys) for each in notes), BATCH)
    versions = (
        NoteVersion(note=row, version=each.version, markdown=each.markdown, saved_at=each.saved_at)
        for row, note in zip(rows, notes, strict=True)
        for each in note.earlier
    )
    NoteVersion.objects.bulk_create(versions, BATCH)


def _note_entries(campaign: Campaign, checked: Checked) -> Iterator[Entry]:
    for note in checked.archive.notes:
        if note.made_at:
            text = prose.plain_text(checked.html[note.number])
            yield Entry(
                campaign=campaign,
                number=note.number,
                place=note.place,
                rank=note.rank,
                kind=Entry.NOTE,
                private=note.private,
                words=prose.count_words(text),
                folded=fold(text),
                made_at=note.made_at,
            )


def _note(campaign: Campaign, note: format.Note, html: str, keys: dict[int, int]) -> Note:
    return Note(
        campaign=campaign,
        entry_id=keys.get(note.number),
        number=note.number,
        former_place=note.place if note.deleted_at else 0,
        former_rank=note.rank if note.deleted_at else 0,
        deleted_at=note.deleted_at,
        code=note.code,
        version=note.version,
        markdown=note.markdown,
        html=html,
        tells_id=keys[note.tells] if note.tells else None,
        told_as=note.told_as,
        caption=note.caption,
        undone=note.undone,
        private=note.private,
        continues=note.continues,
        edited_at=note.edited_at,
    )


def _subject(campaign: Campaign, subject: format.Subject, checked: Checked) -> Subject:
    row = Subject(
        campaign=campaign,
        number=subject.number,
        kind=subject.kind,
        name=subject.name,
        key=fold(subject.name),
        former_keys=subject.former_names,
        version=subject.version,
        markdown=subject.markdown,
        html=checked.html[subject.number],
        closed=subject.closed,
        private=subject.private,
    )
    row.folded = fold(row.searchable)
    return row


def _draft(campaign: Campaign, draft: format.Draft) -> Draft:
    return Draft(
        campaign=campaign,
        key=draft.key,
        count=draft.count,
        markdown=draft.markdown,
        fullest=draft.fullest,
        form=msgspec.to_builtins(draft.box),
        edited_at=draft.edited_at,
    )
