"""A new campaign that is another as it was at one point. Like an import, it is hidden until it is whole."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any
from uuid import UUID

from django.db.models import Model, QuerySet
from django.utils.text import Truncator

from campaigns.archive.exporting import BATCH, read_rows
from campaigns.archive.format import Edition
from campaigns.archive.staging import Stage, staged
from campaigns.common.folding import fold
from campaigns.common.transactions import read_snapshot
from campaigns.jobs.work import Work
from campaigns.journal.access import refresh
from campaigns.journal.cast import subjects
from campaigns.journal.models import Campaign, Entry, GoneName, Mention, NoteVersion, PictureFile, Step, Subject
from campaigns.journal.packing import Packer
from campaigns.journal.timeline.points import Point
from campaigns.library.models import Pin
from campaigns.play.engine import games, snapshots, steps
from campaigns.play.models import CampaignOracle
from oracle import store as oracle_store
from oracle.rules.state import Question

MAX_WORDS_SHOWN = 140


@dataclass(frozen=True)
class _Origin:
    """The origin at one moment. Its rows wait in a file, since they cannot be written while that moment is held."""

    branch: Campaign
    state: Any
    # How many rows of each table are in the file, in the order in which they point to each other.
    counts: dict[type[Model], int]
    # The numbers of the entries that only notes beyond the point tell.
    untold: set[int]


def branch(origin: Campaign, entry: int, title: str, code: UUID, work: Work) -> Campaign:
    with work.scratch_file() as file:
        with read_snapshot():
            refresh(origin)
            read = _read(Point.after(origin, origin.entries.get(number=entry)), file, work)
        read.branch.title, read.branch.code = title, code
        file.seek(0)
        with staged(origin.owner_id, work) as stage:
            stage.check_count(1)
            oracle = stage.begin_campaign(read.branch, read.state)
            _copy(stage, read, file)
            _restore_game(stage, read, oracle)
    read.branch.is_hidden = False
    return read.branch


def _read(point: Point, file: IO[bytes], work: Work) -> _Origin:
    origin, game = point.campaign, games.named(point.campaign.game)
    following = point.later_steps.first()
    state = snapshots.load(following.before, game.key, game.state_type) if following else steps.read_state(origin)
    state = game.secrecy.read(origin).kept(state)
    notes = origin.notes.filter(entry__in=point.entries.values("pk"))
    tables: list[QuerySet[Any]] = [
        point.steps,
        point.entries,
        notes,
        NoteVersion.objects.filter(note__in=notes.values("pk")),
        Mention.objects.filter(campaign=origin, entry__in=point.entries.values("pk")),
        origin.former_subjects.filter(until__lte=point.number),
        origin.former_pins.filter(until__lte=point.number),
        origin.collection_choices.all(),
        origin.package_uses.all(),
        origin.pictures.all(),
        PictureFile.objects.filter(picture__campaign=origin),
    ]
    members = list(_cast(point))
    made: dict[type[Model], Iterator[Any]] = {
        Subject: iter(members),
        GoneName: _gone_names(point, members),
        Pin: _pins(point),
    }
    made |= {rows.model: _values(rows) for rows in tables}
    counts = dict.fromkeys(made, 0)
    for model, rows in made.items():
        for values in rows:
            work.report(f"Reading “{origin}”")
            pickle.dump(values, file)
            counts[model] += 1
    told = origin.notes.filter(deleted_at=None, tells__isnull=False).values_list("tells__number", flat=True)
    untold = set(told) - set(notes.values_list("tells__number", flat=True))
    new = Campaign(
        game=origin.game,
        **{name: getattr(origin, name) for name in ("blurb", "picture_bytes", *Edition.__struct_fields__)},
        last_number=origin.last_number,
        own_dice=origin.own_dice,
        shows_odds=origin.shows_odds,
        writes_privately=origin.writes_privately,
        origin_created_at=origin.created_at,
        left_in=point.heading,
        left_after=Truncator(point.words).chars(MAX_WORDS_SHOWN),
    )
    return _Origin(new, state, counts, untold)


def _values(rows: QuerySet[Any]) -> Iterator[dict[str, Any]]:
    columns = [field.attname for field in rows.model._meta.fields]
    return (
        row._asdict()
        for row in read_rows(rows.order_by("pk"), *columns, size=1 if rows.model is PictureFile else BATCH)
    )


def _cast(point: Point) -> Iterator[dict[str, Any]]:
    """Each as it was then, but hidden if it has been hidden since, and with a picture that it has been given since."""
    origin = point.campaign
    then: dict[int, tuple[QuerySet[Any], int]] = {}
    flags: dict[int, dict[str, bool]] = defaultdict(dict)
    later: QuerySet[Any] = origin.former_subjects.filter(until__gt=point.number).order_by("-until")
    present: QuerySet[Any] = origin.subjects.all()
    for rows in (present, later):
        for row in rows.filter(number__lte=point.number).values("pk", "number", "private", "unlisted"):
            then[row["number"]] = rows, row["pk"]
            flags[row["number"]] |= {name: True for name in ("private", "unlisted") if row[name]}
    private = {each.number: each for each in origin.subjects.filter(private=True).defer("markdown", "html", "folded")}
    names, drawn_since = set(), dict(present.values_list("number", "picture"))
    for number, (rows, pk) in sorted(then.items()):
        values = rows.get(pk=pk).particulars()
        # Only an edited archive can have given two of them one name.
        if (name := fold(values["name"])) not in names:
            names.add(name)
            values |= flags[number] | {"picture": values["picture"] or drawn_since.get(number, "")}
            if now := private.get(number):
                later_names = {now.key, *now.former_keys, *values["former_keys"]} - {name}
                values |= {"former_keys": sorted(later_names), "stand_in": now.stand_in, "other_uses": now.other_uses}
            yield values


def _gone_names(point: Point, members: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """With the private names of those who had not joined the cast yet, since the story may have them already."""
    origin, kept = point.campaign, {each["number"] for each in members}
    named = (
        *origin.gone_names.order_by("pk"),
        *origin.subjects.filter(private=True).defer("markdown", "html", "folded"),
    )
    return (each.naming() for each in named if each.number not in kept)


def _pins(point: Point) -> Iterator[dict[str, Any]]:
    found: dict[object, Any] = {}
    for rows in (point.campaign.former_pins.filter(until__gt=point.number), point.campaign.pins.all()):
        for values in rows.filter(since__lte=point.number).order_by("pk").values("table_id", "built_in", "since"):
            found[values["table_id"], values["built_in"]] = values
    return iter(sorted(found.values(), key=lambda values: values["since"]))


def _copy(stage: Stage, read: _Origin, file: IO[bytes]) -> None:
    # For each table, the new key of each old one.
    keys: dict[Any, dict[Any, int]] = {}

    def rows(model: type[Model], old_keys: list[int | None]) -> Iterator[Model]:
        links = [field for field in model._meta.fields if field.related_model in keys]
        for _ in range(read.counts[model]):
            values = pickle.load(file)
            old_keys.append(values.pop("id", None))
            values |= {link.attname: keys[link.related_model].get(values[link.attname]) for link in links}
            row = model(**values | ({"campaign_id": read.branch.pk} if hasattr(model, "campaign") else {}))
            if isinstance(row, Subject):
                subjects.render(row)
            elif isinstance(row, Entry):
                row.unwritten |= row.number in read.untold
                subjects.follow_privacy(read.branch, [row])
            yield row

    for model, count in read.counts.items():
        old_keys: list[int | None] = []
        new_keys = stage.store("Copying the story", rows(model, old_keys), count)
        keys[model] = dict(zip(old_keys, new_keys, strict=True))


def _restore_game(stage: Stage, read: _Origin, oracle: CampaignOracle) -> None:
    """The game's own tables, with the rows that have left its state, from the branch's snapshots."""
    game, doing = games.named(read.branch.game), f"Setting up “{read.branch}”"
    questions: dict[int, Question] = {}

    def states() -> Iterator[Any]:
        packer = Packer()
        for packed, is_base in read_rows(read.branch.steps.order_by("number"), "packed", "is_base"):
            yield snapshots.load(packer.unpack(packed, is_base=is_base), game.key, game.state_type)
        yield read.state

    def noting_questions() -> Iterator[Any]:
        for state in stage.counted(doing, states(), read.counts[Step]):
            questions.update((each.number, each) for each in state.oracle.recent)
            yield state

    game.archiving.restore(read.branch, noting_questions(), partial(stage.store, doing))
    stage.store(doing, oracle_store.rolls(oracle, questions.values()))
