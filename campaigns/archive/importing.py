"""Stores an archive as a new campaign, as it is read and checked. All that can be derived is made afresh."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

import msgspec
from django.apps import apps
from django.db.models import Model
from django.utils import timezone

from campaigns.archive import format
from campaigns.archive.history import History, Made
from campaigns.archive.packages import stage_packages
from campaigns.archive.reading import Reading
from campaigns.archive.refusals import BadArchive
from campaigns.archive.sources import Source
from campaigns.archive.staging import Stage
from campaigns.common.folding import fold, told_apart
from campaigns.journal import quota
from campaigns.journal.cast import subjects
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
from campaigns.play.engine.games import Game
from campaigns.rulesets import shelf
from oracle import store as oracle_store


def stage_campaign(stage: Stage, source: Source, *, lists_packages: bool = True) -> Campaign:
    checked = Reading(source, stage)
    told = _survey_notes(stage, source)
    archive, game, history = source.head, checked.game, checked.history
    state = history.present()
    campaign = Campaign(
        game=game.key,
        title=archive.title,
        blurb=archive.blurb,
        reminder=archive.reminder,
        last_number=archive.last_number,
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
    if archive.packages:
        with stage.transaction():
            shelf.keep_for(campaign, archive.packages)
        stage_packages(stage, archive.packages, source.package, lists=lists_packages)
    doing = f"Saving “{campaign}”"
    with stage.scratch_file() as states:
        stage.store(doing, _steps(campaign, history, told, states))
        states.seek(0)
        game.archiving.restore(campaign, chain(_states(states, game), [state]), partial(stage.store, doing))
    stage.store(doing, oracle_store.rolls(oracle, history.questions.values()))
    # In a long campaign they take megabytes, which the notes can use.
    history.questions.clear()
    keys = dict(campaign.entries.filter(step__isnull=False).values_list("number", "pk"))
    doing = f"Saving the notes of “{campaign}”"
    stage.store(doing, _notes(campaign, checked, keys))
    stage.store(doing, _earlier_texts(checked, dict(campaign.notes.values_list("number", "pk"))))
    stage.store(doing, _cast(campaign, checked))
    stage.store(doing, (_draft(campaign, each) for each in checked.drafts()))
    stage.store(f"Saving the pictures of “{campaign}”", _pictures(campaign, checked))
    campaign.save(update_fields=["picture_bytes", "redoable"])
    if archive.version < old_leaks.CLOSED_IN_FORMAT:
        stage.report(doing)
        old_leaks.close(apps, campaign)
        privacy.reach_back(campaign)
    quota.add(stage.owner, sentences.mend_all(campaign.entries.all()))
    return campaign


def _survey_notes(stage: Stage, source: Source) -> set[int | None]:
    """Return the numbers of the entries that notes tell. If the prose alone cannot fit, refuse before storing any."""
    told, size = set(), 0
    for note in source.records("notes"):
        stage.report(f"Checking “{source.head.title}”")
        told.add(None if note.deleted_at else note.tells)
        size += quota.ROW + len(note.markdown)
    quota.check_room(stage.owner, size)
    return told


def _pictures(campaign: Campaign, checked: Reading) -> Iterator[Model]:
    for position, (each, prepared) in enumerate(checked.pictures()):
        picture = Picture(campaign=campaign, **{name: getattr(each, name) for name in format.Picture.__struct_fields__})
        yield from gallery.rows(picture, prepared)
        campaign.picture_bytes += picture.length
        if campaign.picture_bytes > gallery.MAX_BYTES:
            raise BadArchive(f"At pictures[{position}]: {gallery.FULL}")


def _steps(campaign: Campaign, history: History, told: set[int | None], states: IO[bytes]) -> Iterator[Model]:
    """Each state that is the last to hold something is written to `states`, for the game's own tables."""
    packer, undone = Packer(), []
    for made in history.follow():
        row, written = _step(campaign, made)
        if isinstance(made.step, format.UndoneStep):
            undone.append((row, written, made.after))
            continue
        row.packed, row.is_base = packer.pack(snapshots.of_plain(made.before))
        if made.ends_something:
            states.write(msgspec.json.encode(made.before) + b"\n")
        yield row
        for entry in written:
            entry.unwritten = entry.unwritten and entry.number not in told
            yield from (entry, *Mention.of_fact(entry))
    # They are packed from the last to the first. As plain data, their states share most of their memory meanwhile.
    campaign.redoable, packer = len(undone), Packer()
    for row, written, after in reversed(undone):
        yield redo_stack.undone(row, written, msgspec.convert(after, history.game.state_type), packer)


def _states(file: IO[bytes], game: Game[Any]) -> Iterator[Any]:
    return map(msgspec.json.Decoder(game.state_type).decode, file)


def _step(campaign: Campaign, made: Made) -> tuple[Step, list[Entry]]:
    columns = ("number", "label", "move", "typed", "made_at", "private", "withheld")
    row = Step(campaign=campaign, **{name: getattr(made.step, name) for name in columns})
    written = []
    for each, fact in zip(made.step.entries, made.facts, strict=True):
        entry = entries.entry_for(row, fact, each.number)
        entry.fact, entry.made_at, entry.private, entry.hidden = fact, each.made_at, each.private, each.hidden
        if each.title and entry.level:
            entry.retitle(each.title)
        written.append(entry)
        row.private |= entry.hidden
    return row, written


def _notes(campaign: Campaign, checked: Reading, keys: dict[int, int]) -> Iterator[Model]:
    """`keys` are those of the steps' entries, by number."""
    for note in checked.notes():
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


def _earlier_texts(checked: Reading, keys: dict[int, int]) -> Iterator[NoteVersion]:
    for each in checked.earlier_texts():
        yield NoteVersion(note_id=keys[each.note], version=each.version, markdown=each.markdown, saved_at=each.saved_at)


def _cast(campaign: Campaign, checked: Reading) -> Iterator[Model]:
    taken: set[str] = set()
    for known in checked.cast():
        subject = Subject(campaign=campaign, **_particulars(known) | {"name": told_apart(known.name, taken)})
        subjects.render(subject)
        taken.add(subject.key)
        yield subject
    yield from (FormerSubject(campaign=campaign, **_particulars(each)) for each in checked.former_cast())
    yield from (GoneName(campaign=campaign, **_particulars(each)) for each in checked.gone_names())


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
