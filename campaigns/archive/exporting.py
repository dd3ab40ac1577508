"""A campaign as an archive. The same campaign always gives the same bytes."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import IO, Any
from zipfile import ZIP_STORED

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.archive import documents, format
from campaigns.archive.zips import ZipWriter
from campaigns.common import patches
from campaigns.common.transactions import read_snapshot
from campaigns.jobs.work import Work
from campaigns.journal import formats
from campaigns.journal.access import refresh
from campaigns.journal.facts import load_fact
from campaigns.journal.models import Campaign, Entry, NoteVersion
from campaigns.journal.packing import Packer
from campaigns.journal.pictures import resizing
from campaigns.journal.writing import drafts
from campaigns.play.engine import games, redo_stack, snapshots, steps
from campaigns.play.engine.games import Game
from campaigns.rulesets import shelf

# Rows in memory at a time: of notes, of what may be many times as long, and of steps, which are nearly all short.
BATCH, SMALL_BATCH, LARGE_BATCH = 50, 5, 500
_PRIVACY, _COVER = ("private", "withheld"), ("stand_in", "other_uses")
_OF_A_MOVE = ("number", "label", "move", "typed", "made_at")


def write(campaign: Campaign, file: IO[bytes], work: Work) -> None:
    """It holds a few rows at a time, however long the campaign is."""
    with read_snapshot(), ZipWriter(file) as writer:
        refresh(campaign)
        head = _head(campaign)
        waiting = drafts.waiting(campaign).order_by("edited_at", "key")
        lists: dict[str, Iterable[format.Record]] = {
            "steps": _steps(campaign, work),
            "undone_steps": _undone_steps(campaign, msgspec.json.decode(head.state), work),
            "notes": _notes(campaign, work),
            "earlier_texts": _earlier_texts(campaign, work),
            "drafts": map(
                _draft, read_rows(waiting, "key", "count", "edited_at", "form", "markdown", "fullest", size=SMALL_BATCH)
            ),
            "cast": _cast(campaign.subjects.order_by("number"), format.Subject),
            "former_cast": _cast(campaign.former_subjects.order_by("number", "until"), format.FormerSubject, "until"),
            "gone_names": _gone_names(campaign),
            "pictures": _pictures(campaign),
        }
        with writer.add(format.HEAD) as member:
            documents.write(member, head)
        for name in format.LISTS:
            documents.write_lines(writer.add(f"{name}.jsonl"), lists[name])
        _add_picture_files(campaign, writer, work)
        add_package_files(campaign.owner_id, head.packages, writer, work)


def read_rows(rows: QuerySet[Any], *columns: Any, size: int = BATCH) -> Iterator[Any]:
    """Named tuples, fetched by key: a cursor that is left open would outlast a stopped export, and hold its moment."""
    keys = list(rows.values_list("pk", flat=True))
    every = rows.model._base_manager.order_by(*rows.query.order_by).values_list(*columns, named=True)
    for start in range(0, len(keys), size):
        yield from every.filter(pk__in=keys[start : start + size])


def _head(campaign: Campaign) -> format.Head:
    left = campaign.origin_created_at
    return format.Head(
        format="afterword-campaign",
        version=formats.FORMAT,
        game=campaign.game,
        title=campaign.title,
        blurb=campaign.blurb,
        created_at=campaign.created_at,
        played_at=campaign.played_at,
        archived_at=campaign.archived_at,
        binned_at=campaign.binned_at,
        settings=format.Settings(campaign.own_dice, campaign.shows_odds, campaign.writes_privately),
        last_number=campaign.last_number,
        state=msgspec.Raw(patches.encode(steps.read_state(campaign))),
        reminder=campaign.reminder,
        origin=format.Origin(left, campaign.left_in, campaign.left_after) if left else None,
        edition=format.Edition(*(getattr(campaign, name) for name in format.Edition.__struct_fields__)),
        packages=shelf.ever_used_by(campaign),
    )


def _steps(campaign: Campaign, work: Work) -> Iterator[format.Step]:
    game, total = games.named(campaign.game), campaign.steps.count()
    made, packer = campaign.steps.order_by("number"), Packer()
    rows = read_rows(made, "pk", *_OF_A_MOVE, "packed", "is_base", *_PRIVACY, size=LARGE_BATCH)
    facts = campaign.entries.exclude(kind=Entry.NOTE).order_by("number")
    # A step's entries are numbered between it and the next, so both come in one order.
    told = groupby(
        read_rows(
            facts,
            "step",
            "number",
            "kind",
            "made_at",
            "private",
            Cast("data", TextField()),
            "format",
            "title",
            "hidden",
        ),
        itemgetter(0),
    )
    step, theirs = next(told, (None, iter(())))
    last = None
    for done, (key, number, label, move, typed, made_at, packed, is_base, *privacy) in enumerate(rows):
        work.report(f"Packing “{campaign}”", done, total)
        entries = []
        if step == key:
            entries = [_entry(*row[1:]) for row in theirs]
            step, theirs = next(told, (None, iter(())))
        before = _state(packer.unpack(packed, is_base=is_base), game)
        yield format.Step(number, label, move, typed, made_at, entries, _change(last, before), *privacy)
        last = before


def _undone_steps(campaign: Campaign, present: Any, work: Work) -> Iterator[format.UndoneStep]:
    game, packer, undone = games.named(campaign.game), Packer(), campaign.undone_steps.order_by("number")
    # They unpack from the last to the first, and share most of their memory.
    packed = read_rows(undone.order_by("-number"), "packed", "is_base")
    states = [_state(packer.unpack(each.packed, is_base=each.is_base), game) for each in packed]
    for number, label, move, typed, made_at, kept, *privacy in read_rows(undone, *_OF_A_MOVE, "entries", *_PRIVACY):
        work.report(f"Packing “{campaign}”")
        entries = [
            format.Entry(
                each.number, each.kind, each.made_at, each.private, canonical(each.fact), each.title, each.hidden
            )
            for each in redo_stack.kept(kept)
        ]
        before, present = present, states.pop()
        yield format.UndoneStep(number, label, move, typed, made_at, entries, _change(before, present), *privacy)


def _entry(
    number: int, kind: str, made_at: datetime, private: bool, text: str, since: int, *choices: Any
) -> format.Entry:
    fact = load_fact(kind, msgspec.json.decode(text), since)
    return format.Entry(number, kind, made_at, private, canonical(fact), *choices)


def _pictures(campaign: Campaign) -> Iterator[format.Picture]:
    rows = read_rows(campaign.pictures.order_by("added_at", "key"), *format.Picture.__struct_fields__)
    return (format.Picture(*row) for row in rows)


def _add_picture_files(campaign: Campaign, writer: ZipWriter, work: Work) -> None:
    pictures = list(campaign.pictures.order_by("added_at", "key"))
    for done, each in enumerate(pictures):
        work.report(f"Packing the pictures of “{campaign}”", done, len(pictures))
        with writer.add(f"pictures/{each.key}.{each.extension}", ZIP_STORED) as member:
            member.write(each.content(resizing.FULL))


def add_package_files(owner: int, digests: list[str], writer: ZipWriter, work: Work) -> None:
    for digest in digests:
        work.report("Packing the rulesets")
        with writer.add(format.package_file(digest)) as member:
            member.write(shelf.content(shelf.packages(owner).get(digest=digest)))


def canonical(thing: object) -> msgspec.Raw:
    """With its keys in the order of its fields, whatever order the database kept."""
    return msgspec.Raw(msgspec.json.encode(thing))


def _state(snapshot: Any, game: Game[Any]) -> Any:
    """Return a snapshot's state as plain data in today's format, or None if it is damaged."""
    if isinstance(snapshot, dict) and snapshot.get("format") == formats.FORMAT:
        return snapshot.get("state")
    try:
        return msgspec.json.decode(canonical(snapshots.load(snapshot, game.key, game.state_type)))
    except snapshots.UnreadableSnapshot:
        # One damaged snapshot must not keep a player from their words. An import will name it.
        return None


def _change(old: Any, new: Any) -> msgspec.Raw:
    return msgspec.Raw(patches.encode(new if old is None else patches.between(old, new)))


def _cast(rows: QuerySet[Any], shape: type[format.Subject], *further: str) -> Iterator[format.Subject]:
    columns = ("number", "kind", "name", "former_keys", "closed", "private", "version", "markdown", "unlisted")
    for number, kind, name, former, *others in read_rows(rows, *columns, "picture", "pinned", *_COVER, *further):
        yield shape(number, kind, name, canonical(former), *others)


def _gone_names(campaign: Campaign) -> Iterator[format.GoneName]:
    rows = read_rows(campaign.gone_names.order_by("pk"), "number", "kind", "name", "former_keys", *_COVER)
    return (format.GoneName(number, kind, name, canonical(former), *rest) for number, kind, name, former, *rest in rows)


def _notes(campaign: Campaign, work: Work) -> Iterator[format.Note]:
    others = {"place": "entry__place", "rank": "entry__rank", "made_at": "entry__made_at", "tells": "tells__number"}
    columns = [others.get(name, name) for name in format.Note.__struct_fields__]
    for *fields, place, rank in read_rows(campaign.notes.order_by("number"), *columns, "former_place", "former_rank"):
        work.report(f"Packing the notes of “{campaign}”")
        note = format.Note(*fields)
        if note.deleted_at:
            note.place, note.rank = place, rank
        yield note


def _earlier_texts(campaign: Campaign, work: Work) -> Iterator[format.EarlierText]:
    versions = NoteVersion.objects.filter(note__campaign=campaign).order_by("note__number", "version")
    for row in read_rows(versions, "note__number", "version", "saved_at", "markdown"):
        work.report(f"Packing the notes of “{campaign}”")
        yield format.EarlierText(*row)


def _draft(draft: Any) -> format.Draft:
    box = msgspec.convert({"code": draft.key} | draft.form, format.Box)
    return format.Draft(draft.key, draft.count, draft.edited_at, box, draft.markdown, draft.fullest)
