"""A campaign as an archive. The same campaign always gives the same bytes."""

import io
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.archive import documents, format
from campaigns.journal import drafts
from campaigns.journal.access import refresh
from campaigns.journal.facts import load_fact
from campaigns.journal.long_work import Work
from campaigns.journal.models import Campaign, Draft, Entry, NoteVersion
from campaigns.journal.transactions import one_moment
from campaigns.play import games, snapshots, steps
from campaigns.play.games import Game


@dataclass(frozen=True)
class Copy:
    """A campaign at one moment. Its steps are still rows, with their JSON as text, in a tenth of the memory."""

    archive: format.Archive
    steps: deque[tuple[Any, ...]]
    # By the key of their step.
    facts: dict[int, list[tuple[Any, ...]]]


def export(campaign: Campaign) -> bytes:
    file = io.BytesIO()
    write(read(campaign), file, Work())
    return file.getvalue()


def read(campaign: Campaign) -> Copy:
    """It takes no lock and writes nothing. All that is slow is left to write()."""
    facts = defaultdict(list)
    with one_moment():
        refresh(campaign)
        state = steps.read_state(campaign)
        made = campaign.steps.annotate(text=Cast("before", TextField())).order_by("number")
        step_rows = deque(made.values_list("pk", "number", "label", "move", "typed", "made_at", "text").iterator(200))
        told = campaign.entries.exclude(kind=Entry.NOTE).annotate(text=Cast("data", TextField())).order_by("number")
        for step, *row in told.values_list("step", "number", "kind", "made_at", "private", "text").iterator(500):
            facts[step].append(tuple(row))
        cast, notes, waiting = _cast(campaign), _notes(campaign), list(drafts.waiting(campaign))
    archive = format.Archive(
        format="afterword-campaign",
        version=snapshots.FORMAT,
        game=campaign.game,
        title=campaign.title,
        blurb=campaign.blurb,
        created_at=campaign.created_at,
        played_at=campaign.played_at,
        archived_at=campaign.archived_at,
        binned_at=campaign.binned_at,
        settings=format.Settings(campaign.own_dice, campaign.shows_odds),
        last_number=campaign.last_number,
        state=canonical(state),
        cast=cast,
        notes=notes,
        drafts=[_draft(each) for each in sorted(waiting, key=lambda each: (each.edited_at, each.key))],
        steps=[],
    )
    return Copy(archive, step_rows, facts)


def write(copy: Copy, file: IO[bytes], work: Work) -> None:
    """It uses the copy up, so that the campaign is not in memory twice."""
    documents.write(file, copy.archive, steps=_steps(copy, work))


def _steps(copy: Copy, work: Work) -> Iterator[format.Step]:
    game, total = games.named(copy.archive.game), len(copy.steps)
    for done in range(total):
        work.report(f"Packing “{copy.archive.title}”", done, total)
        key, number, label, move, typed, made_at, text = copy.steps.popleft()
        entries = [
            format.Entry(entry, kind, told_at, private, canonical(load_fact(kind, msgspec.json.decode(data))))
            for entry, kind, told_at, private, data in copy.facts.pop(key, [])
        ]
        yield format.Step(number, label, move, typed, made_at, entries, _snapshot(text, game))


def canonical(thing: object) -> msgspec.Raw:
    """With its keys in the order of its fields, whatever order the database kept."""
    return msgspec.Raw(msgspec.json.encode(thing))


def _snapshot(text: str, game: Game[Any]) -> msgspec.Raw:
    stored = msgspec.json.decode(text)
    try:
        return canonical(snapshots.load(stored, game.key, game.state_type))
    except snapshots.UnreadableSnapshot:
        # One damaged snapshot must not keep a player from their words. An import will name it.
        return msgspec.Raw(msgspec.json.encode(stored, order="sorted"))


def _cast(campaign: Campaign) -> list[format.Subject]:
    rows = campaign.subjects.order_by("number")
    columns = ("number", "kind", "name", "former_keys", "closed", "private", "version", "markdown")
    return [
        format.Subject(number, kind, name, canonical(former), *others)
        for number, kind, name, former, *others in rows.values_list(*columns)
    ]


def _notes(campaign: Campaign) -> list[format.Note]:
    earlier = defaultdict(list)
    versions = NoteVersion.objects.filter(note__campaign=campaign).order_by("version")
    for note, version, saved_at, markdown in versions.values_list("note", "version", "saved_at", "markdown"):
        earlier[note].append(format.EarlierText(version, saved_at, markdown))
    alike = ("number", "code", "edited_at", "deleted_at", "told_as", "caption", "undone", "private", "version")
    others = ("pk", "former_place", "former_rank", "entry__place", "entry__rank", "entry__made_at", "tells__number")
    rows: Any = campaign.notes.order_by("number").values("markdown", "continues", *alike, *others)
    return [
        format.Note(
            place=row["former_place" if row["deleted_at"] else "entry__place"],
            rank=row["former_rank" if row["deleted_at"] else "entry__rank"],
            made_at=row["entry__made_at"],
            tells=row["tells__number"],
            markdown=row["markdown"],
            continues=row["continues"],
            earlier=earlier[row["pk"]],
            **{name: row[name] for name in alike},
        )
        for row in rows
    ]


def _draft(draft: Draft) -> format.Draft:
    box = msgspec.convert({"code": draft.key} | draft.form, format.Box)
    return format.Draft(draft.key, draft.count, draft.edited_at, box, draft.markdown, draft.fullest)
