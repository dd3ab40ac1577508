"""A campaign as an archive. The same campaign always gives the same bytes."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.archive import documents, format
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

# Rows in memory at a time: of notes and steps, and of what may be many times as long.
BATCH, SMALL_BATCH = 50, 5
_PRIVACY, _COVER = ("private", "withheld"), ("stand_in", "other_uses")


def write(campaign: Campaign, file: IO[bytes], work: Work) -> None:
    """It holds a few rows at a time, however long the campaign is."""
    with read_snapshot():
        refresh(campaign)
        waiting = drafts.waiting(campaign).order_by("edited_at", "key")
        documents.write(
            file,
            _without_lists(campaign),
            cast=_cast(campaign.subjects.order_by("number"), format.Subject),
            notes=_notes(campaign, work),
            drafts=map(
                _draft, read_rows(waiting, "key", "count", "edited_at", "form", "markdown", "fullest", size=SMALL_BATCH)
            ),
            steps=_steps(campaign, work),
            former_cast=_cast(campaign.former_subjects.order_by("number", "until"), format.FormerSubject, "until"),
            undone_steps=_undone_steps(campaign, work),
            pictures=_pictures(campaign, work),
            gone_names=_gone_names(campaign),
        )


def read_rows(rows: QuerySet[Any], *columns: Any, size: int = BATCH) -> Iterator[Any]:
    """Named tuples, fetched by key: a cursor that is left open would outlast a stopped export, and hold its moment."""
    keys = list(rows.values_list("pk", flat=True))
    every = rows.model._base_manager.order_by(*rows.query.order_by).values_list(*columns, named=True)
    for start in range(0, len(keys), size):
        yield from every.filter(pk__in=keys[start : start + size])


def _without_lists(campaign: Campaign) -> format.Archive:
    left = campaign.origin_created_at
    return format.Archive(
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
        state=canonical(steps.read_state(campaign)),
        cast=[],
        notes=[],
        drafts=[],
        steps=[],
        reminder=campaign.reminder,
        origin=format.Origin(left, campaign.left_in, campaign.left_after) if left else None,
        edition=format.Edition(*(getattr(campaign, name) for name in format.Edition.__struct_fields__)),
    )


def _steps(campaign: Campaign, work: Work) -> Iterator[format.Step]:
    game, total = games.named(campaign.game), campaign.steps.count()
    made, packer = campaign.steps.order_by("number"), Packer()
    rows = read_rows(made, "pk", "number", "label", "move", "typed", "made_at", "packed", "is_base", *_PRIVACY)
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
    for done, (key, number, label, move, typed, made_at, packed, is_base, *privacy) in enumerate(rows):
        work.report(f"Packing “{campaign}”", done, total)
        entries = []
        if step == key:
            entries = [_entry(*row[1:]) for row in theirs]
            step, theirs = next(told, (None, iter(())))
        before = _snapshot(packer.unpack(packed, is_base=is_base), game)
        yield format.Step(number, label, move, typed, made_at, entries, before, *privacy)


def _undone_steps(campaign: Campaign, work: Work) -> Iterator[format.UndoneStep]:
    game, undone = games.named(campaign.game), campaign.undone_steps.order_by("number")
    for number, label, move, typed, made_at, kept, packed, *privacy in read_rows(
        undone, "number", "label", "move", "typed", "made_at", "entries", "packed", *_PRIVACY
    ):
        work.report(f"Packing “{campaign}”")
        entries = [
            format.Entry(
                each.number, each.kind, each.made_at, each.private, canonical(each.fact), each.title, each.hidden
            )
            for each in redo_stack.kept(kept)
        ]
        after = _snapshot(Packer().unpack(packed, is_base=True), game)
        yield format.UndoneStep(number, label, move, typed, made_at, entries, after, *privacy)


def _entry(
    number: int, kind: str, made_at: datetime, private: bool, text: str, since: int, *choices: Any
) -> format.Entry:
    fact = load_fact(kind, msgspec.json.decode(text), since)
    return format.Entry(number, kind, made_at, private, canonical(fact), *choices)


def _pictures(campaign: Campaign, work: Work) -> Iterator[format.Picture]:
    pictures = list(campaign.pictures.order_by("added_at", "key"))
    for done, each in enumerate(pictures):
        work.report(f"Packing the pictures of “{campaign}”", done, len(pictures))
        content = b64encode(each.content(resizing.FULL)).decode()
        yield format.Picture(each.key, each.name, each.alt, each.caption, each.added_at, content)


def canonical(thing: object) -> msgspec.Raw:
    """With its keys in the order of its fields, whatever order the database kept."""
    return msgspec.Raw(msgspec.json.encode(thing))


def _snapshot(stored: Any, game: Game[Any]) -> msgspec.Raw:
    try:
        return canonical(snapshots.load(stored, game.key, game.state_type))
    except snapshots.UnreadableSnapshot:
        # One damaged snapshot must not keep a player from their words. An import will name it.
        return msgspec.Raw(msgspec.json.encode(stored, order="sorted"))


def _cast(rows: QuerySet[Any], shape: type[format.Subject], *further: str) -> Iterator[format.Subject]:
    columns = ("number", "kind", "name", "former_keys", "closed", "private", "version", "markdown", "unlisted")
    for number, kind, name, former, *others in read_rows(rows, *columns, "picture", "pinned", *_COVER, *further):
        yield shape(number, kind, name, canonical(former), *others)


def _gone_names(campaign: Campaign) -> Iterator[format.GoneName]:
    rows = read_rows(campaign.gone_names.order_by("pk"), "number", "kind", "name", "former_keys", *_COVER)
    return (format.GoneName(number, kind, name, canonical(former), *rest) for number, kind, name, former, *rest in rows)


def _notes(campaign: Campaign, work: Work) -> Iterator[Iterator[bytes]]:
    alike = (
        "number",
        "code",
        "edited_at",
        "deleted_at",
        "told_as",
        "caption",
        "undone",
        "private",
        "version",
        "heading",
    )
    others = ("pk", "former_place", "former_rank", "entry__place", "entry__rank", "entry__made_at", "tells__number")
    for found in read_rows(campaign.notes.order_by("number"), "markdown", "continues", "told_before", *alike, *others):
        row = found._asdict()
        note = format.Note(
            place=row["former_place" if row["deleted_at"] else "entry__place"],
            rank=row["former_rank" if row["deleted_at"] else "entry__rank"],
            made_at=row["entry__made_at"],
            tells=row["tells__number"],
            markdown=row["markdown"],
            continues=row["continues"],
            told_before=row["told_before"],
            earlier=[],
            **{name: row[name] for name in alike},
        )
        yield _with_earlier(note, row["pk"], partial(work.report, f"Packing the notes of “{campaign}”"))


def _with_earlier(note: format.Note, key: int, report: Callable[[], None]) -> Iterator[bytes]:
    """In pieces, since one note may have any number of earlier texts."""
    start, opening, end = msgspec.json.encode(note).rpartition(b'"earlier":[')
    report()
    yield start + opening
    if note.version > 1:
        versions = NoteVersion.objects.filter(note=key).order_by("version")
        for position, row in enumerate(read_rows(versions, "version", "saved_at", "markdown")):
            report()
            yield (b"," if position else b"") + msgspec.json.encode(format.EarlierText(*row))
    yield end


def _draft(draft: Any) -> format.Draft:
    box = msgspec.convert({"code": draft.key} | draft.form, format.Box)
    return format.Draft(draft.key, draft.count, draft.edited_at, box, draft.markdown, draft.fullest)
