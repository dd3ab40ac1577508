"""A campaign as an archive. The same campaign always gives the same bytes."""

from collections import defaultdict
from typing import Any

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.archive import documents, format
from campaigns.journal import drafts
from campaigns.journal.facts import load_fact
from campaigns.journal.models import Campaign, Draft, Entry, NoteVersion
from campaigns.play import snapshots
from campaigns.play.games import Game
from campaigns.play.steps import lock_game


def export(campaign: Campaign) -> bytes:
    # Only reading happens under the lock. JSON is read as text, which takes a tenth of the memory.
    with lock_game(campaign) as locked:
        steps = campaign.steps.annotate(text=Cast("before", TextField())).order_by("number")
        step_rows = list(steps.values_list("pk", "number", "label", "move", "typed", "made_at", "text"))
        facts = campaign.entries.exclude(kind=Entry.NOTE).annotate(text=Cast("data", TextField())).order_by("number")
        fact_rows = list(facts.values_list("step", "number", "kind", "made_at", "private", "text"))
        cast, notes, waiting = _cast(campaign), _notes(campaign), list(drafts.waiting(campaign))
    entries = defaultdict(list)
    for step, number, kind, made_at, private, text in fact_rows:
        fact = _canonical(load_fact(kind, msgspec.json.decode(text)))
        entries[step].append(format.Entry(number, kind, made_at, private, fact))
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
        state=_canonical(locked.state),
        cast=cast,
        notes=notes,
        drafts=[_draft(each) for each in sorted(waiting, key=lambda each: (each.edited_at, each.key))],
        steps=[
            format.Step(number, label, move, typed, made_at, entries[key], _snapshot(text, locked.game))
            for key, number, label, move, typed, made_at, text in step_rows
        ],
    )
    return documents.write(archive)


def _canonical(thing: object) -> msgspec.Raw:
    """With its keys in the order of its fields, whatever order the database kept."""
    return msgspec.Raw(msgspec.json.encode(thing))


def _snapshot(text: str, game: Game[Any]) -> msgspec.Raw:
    stored = msgspec.json.decode(text)
    try:
        return _canonical(snapshots.load(stored, game.key, game.state_type))
    except snapshots.UnreadableSnapshot:
        # One damaged snapshot must not keep a player from their words. An import will name it.
        return msgspec.Raw(msgspec.json.encode(stored, order="sorted"))


def _cast(campaign: Campaign) -> list[format.Subject]:
    rows = campaign.subjects.order_by("number")
    columns = ("number", "kind", "name", "former_keys", "closed", "private", "version", "markdown")
    return [format.Subject(*row) for row in rows.values_list(*columns)]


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
