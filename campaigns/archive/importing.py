"""Writes a checked archive as a new campaign. All that can be derived is made afresh."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import msgspec
from django.apps import apps
from django.db.models import Model
from django.utils import timezone

from campaigns.archive import format, reading
from campaigns.archive.reading import Checked
from campaigns.archive.refusals import BadArchive
from campaigns.archive.staging import Stage
from campaigns.common.folding import fold, told_apart
from campaigns.journal import quota
from campaigns.journal.cast import subjects
from campaigns.journal.facts import load_fact
from campaigns.journal.markdown import prose
from campaigns.journal.models import (
    Campaign,
    Draft,
    Entry,
    FormerSubject,
    GoneName,
    Mention,
    Note,
    NoteVersion,
    Picture,
    Step,
    Subject,
)
from campaigns.journal.packing import Packer
from campaigns.journal.pictures import gallery
from campaigns.journal.privacy import old_leaks
from campaigns.journal.timeline import entries
from campaigns.journal.writing import notes, sentences
from campaigns.play.engine import privacy, redo_stack, snapshots
from oracle import store as oracle_store


def stage_campaign(stage: Stage, file: IO[bytes]) -> Campaign:
    with stage.scratch_file() as picture_file:
        return _store(stage, reading.read(file, stage, picture_file))


def _store(stage: Stage, checked: Checked) -> Campaign:
    quota.check_room(stage.owner, checked.least_size)
    archive, game, history = checked.archive, checked.game, checked.history
    state = checked.state(len(archive.steps))
    campaign = Campaign(
        game=game.key,
        title=archive.title,
        blurb=archive.blurb,
        reminder=archive.reminder,
        last_number=archive.last_number,
        redoable=len(archive.undone_steps),
        own_dice=archive.settings.own_dice,
        shows_odds=archive.settings.shows_odds,
        writes_privately=archive.settings.writes_privately,
        created_at=archive.created_at,
        imported_at=timezone.now(),
        played_at=archive.played_at,
        archived_at=archive.archived_at,
        binned_at=archive.binned_at,
        **msgspec.structs.asdict(archive.edition),
    )
    if origin := archive.origin:
        campaign.origin_created_at, campaign.left_in, campaign.left_after = msgspec.structs.astuple(origin)
    oracle = stage.begin_campaign(campaign, state)
    doing = f"Saving “{campaign}”"
    stage.store(doing, oracle_store.rolls(oracle, history.questions.values()))
    states = map(checked.state, stage.counted(doing, history.last_seen, 0))
    game.archiving.restore(campaign, states, partial(stage.store, doing))
    stage.store(doing, _steps(campaign, checked), len(archive.steps) + len(history.entries))
    keys = dict(campaign.entries.values_list("number", "pk"))
    stage.store(f"Saving the notes of “{campaign}”", _prose(campaign, archive, keys))
    if archive.pictures:
        stage.store(f"Saving the pictures of “{campaign}”", _pictures(campaign, checked))
        campaign.save(update_fields=["picture_bytes"])
    if checked.version < old_leaks.CLOSED_IN_FORMAT:
        stage.report(doing)
        old_leaks.close(apps, campaign)
        privacy.reach_back(campaign)
    quota.add(stage.owner, sentences.mend_all(campaign.entries.all()))
    return campaign


def _pictures(campaign: Campaign, checked: Checked) -> Iterator[Model]:
    for position, each in enumerate(checked.archive.pictures):
        particulars = {name: getattr(each, name) for name in ("key", "name", "alt", "caption", "added_at")}
        picture = Picture(campaign=campaign, **particulars)
        yield from gallery.rows(picture, checked.embedded.prepared(position))
        campaign.picture_bytes += picture.length
        if campaign.picture_bytes > gallery.MAX_BYTES:
            raise BadArchive(f"At pictures[{position}]: {gallery.FULL}")


def _steps(campaign: Campaign, checked: Checked) -> Iterator[Model]:
    told = {note.tells for note in checked.archive.notes if not note.deleted_at}
    packer, archive = Packer(), checked.archive
    for position, step in enumerate(archive.steps):
        row, written = _step(campaign, step, checked.version)
        row.packed, row.is_base = packer.pack(snapshots.dump(checked.state(position)))
        yield row
        for entry in written:
            entry.unwritten = entry.unwritten and entry.number not in told
            yield from (entry, *Mention.of_fact(entry))
    for position, undone in enumerate(archive.undone_steps, len(archive.steps) + 1):
        yield redo_stack.undone(*_step(campaign, undone, checked.version), checked.state(position))


def _step(campaign: Campaign, step: format.Step | format.UndoneStep, version: int) -> tuple[Step, list[Entry]]:
    columns = ("number", "label", "move", "typed", "made_at", "private", "withheld")
    row = Step(campaign=campaign, **{name: getattr(step, name) for name in columns})
    written = []
    for each in step.entries:
        entry = entries.entry_for(row, load_fact(each.kind, msgspec.json.decode(each.fact), version), each.number)
        entry.made_at, entry.private, entry.hidden = each.made_at, each.private, each.hidden
        if each.title and entry.level:
            entry.retitle(each.title)
        written.append(entry)
        row.private |= entry.hidden
    return row, written


def _prose(campaign: Campaign, archive: format.Archive, keys: dict[int, int]) -> Iterator[Model]:
    """`keys` are those of the steps' entries, by number."""
    for note in archive.notes:
        rendered = prose.render(note.markdown)
        row = _note(campaign, note, rendered.html, keys)
        if note.made_at:
            row.entry = Entry(
                campaign=campaign,
                number=note.number,
                place=note.place,
                rank=note.rank,
                kind=Entry.NOTE,
                made_at=note.made_at,
            )
            notes.fill(row, row.entry, rendered)
            yield from (row.entry, *Mention.rows(row.entry, rendered))
        yield row
        for each in note.earlier:
            yield NoteVersion(note=row, version=each.version, markdown=each.markdown, saved_at=each.saved_at)
    taken: set[str] = set()
    for known in archive.cast:
        subject = Subject(campaign=campaign, **_particulars(known) | {"name": told_apart(known.name, taken)})
        subjects.render(subject)
        taken.add(subject.key)
        yield subject
    yield from (FormerSubject(campaign=campaign, **_particulars(each)) for each in archive.former_cast)
    yield from (GoneName(campaign=campaign, **_particulars(each)) for each in archive.gone_names)
    yield from (_draft(campaign, each) for each in archive.drafts)


def _note(campaign: Campaign, note: format.Note, html: str, keys: dict[int, int]) -> Note:
    return Note(
        campaign=campaign,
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
        told_before=note.told_before,
        heading=note.heading,
        edited_at=note.edited_at,
    )


def _particulars(subject: format.Subject | format.GoneName) -> dict[str, Any]:
    fields = msgspec.structs.asdict(subject)
    return {"former_keys": [*map(fold, msgspec.json.decode(fields.pop("former_names")))], **fields}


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
