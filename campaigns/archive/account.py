"""A whole account as one zip: a manifest with the library, and an archive for each campaign."""

import shutil
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import msgspec
from django.db.models import QuerySet

from campaigns.accounts.models import User
from campaigns.archive import documents, exporting, format, importing, parts, sources
from campaigns.archive.packages import stage_packages
from campaigns.archive.refusals import BadArchive, at, in_file
from campaigns.archive.staging import Stage, batches, staged
from campaigns.archive.zips import MANIFEST, AccountZip, ZipWriter
from campaigns.common.downloads import file_name
from campaigns.common.folding import fold_as_released
from campaigns.common.transactions import read_snapshot
from campaigns.jobs.work import Work
from campaigns.journal import formats
from campaigns.journal.models import Campaign
from campaigns.library import catalogue, renaming
from campaigns.library.models import CollectionChoice, FormerPin, Pin
from campaigns.play.account_data import AccountData
from campaigns.play.engine import games
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.rules.soundness import Unsound, require
from campaigns.rulesets import shelf
from campaigns.rulesets.rules.ids import ID
from campaigns.rulesets.rules.limits import MAX_FILE as MAX_PACKAGE
from campaigns.rulesets.rules.limits import MAX_ID
from oracle.dice.terms import BadNotation
from oracle.models import RandomTable, TableCollection
from oracle.tables.built_in import built_in
from oracle.tables.table import MAX_FILE, Row, Table, table_dice

# In bytes: the largest file of a table, if every letter has grown on its way to UTF-8.
MAX_ROWS_SIZE = 4 * MAX_FILE


def pack(owner: User, file: IO[bytes], work: Work) -> None:
    with read_snapshot(), ZipWriter(file) as writer:
        stored = RandomTable.objects.filter(owner=owner)
        # Sorted here, since the two databases order text differently.
        names = {pk: name for _, pk, name in sorted(stored.values_list("key", "pk", "name"))}
        listed: list[format.Listed] = []
        for campaign in list(owner.campaigns.order_by("created_at", "pk")):
            name = "campaigns/" + file_name(f"{len(listed) + 1:03} {campaign.title}", "zip")
            # Through a file that can seek, so that it has the same bytes as the campaign's own download.
            with work.scratch_file() as archive, writer.add(name) as packed:
                exporting.write(campaign, archive, work)
                archive.seek(0)
                shutil.copyfileobj(archive, packed)
            pins, former = _pins(campaign.pins.all(), names), _pins(campaign.former_pins.all(), names, "until")
            chosen = sorted(campaign.collection_choices.values_list("collection__name", flat=True))
            listed.append(format.Listed(name, pins, former, chosen))
        digests = list(shelf.packages(owner.pk).filter(is_listed=True).values_list("digest", flat=True))
        exporting.add_package_files(owner.pk, digests, writer, work)
        with writer.add(MANIFEST) as packed:
            manifest = format.Manifest("afterword-account", formats.FORMAT, listed, [], _kept(owner.pk), digests)
            documents.write(packed, manifest, tables=_stored_tables(list(names), work))


def _account_data_by_game() -> dict[str, AccountData[Any]]:
    return {game.key: game.account_data for game in games.every() if game.account_data}


def _kept(owner: int) -> dict[str, list[msgspec.Raw]]:
    kept = {
        key: [*map(exporting.canonical, account_data.contents(owner))]
        for key, account_data in _account_data_by_game().items()
    }
    return {key: things for key, things in kept.items() if things}


def _pins(rows: QuerySet[Any], names: dict[int, str], *further: str) -> list[format.Pin]:
    found = rows.order_by("pk").values_list("table", "built_in", "since", *further)
    return [format.Pin(key or names[table], bool(key), *numbers) for table, key, *numbers in found]


def _stored_tables(keys: list[int], work: Work) -> Iterator[format.Table]:
    for done, key in enumerate(keys):
        work.report("Packing the tables", done, len(keys))
        each = RandomTable.objects.defer("folded").select_related("collection").get(pk=key)
        collection = each.collection.name if each.collection else ""
        yield format.Table(each.name, each.dice, each.credit, exporting.canonical(each.rows), collection)


def import_account(owner: User, file: IO[bytes], work: Work) -> tuple[int, int]:
    """Returns how many campaigns and tables the zip holds."""
    zipped = AccountZip(file)
    with staged(owner.pk, work) as stage:
        listed, digests, tables, kept = _stage_library(stage, zipped)
        collections = dict(TableCollection.objects.filter(owner=owner).values_list("name", "pk"))
        for each in listed:
            with in_file(each.file), zipped.take(each.file) as packed, stage.scratch_file() as archive:
                # A zip is read from its end, and to seek in a packed file means to unpack it again.
                shutil.copyfileobj(packed, archive)
                archive.seek(0)
                source = sources.opened(archive, zipped.unpacked)
                zipped.unpacked = source.unpacked
                campaign = importing.stage_campaign(stage, source, lists_packages=False)
            stage.store(f"Saving “{campaign}”", _pin_rows(campaign, each, tables))
            chosen = (collections[name] for name in dict.fromkeys(each.collections) if name in collections)
            stage.store(
                f"Saving “{campaign}”", (CollectionChoice(campaign=campaign, collection_id=pk) for pk in chosen)
            )
        stage_packages(stage, digests, partial(_package, zipped), lists=True)
        zipped.check_all_taken()
        try:
            with stage.transaction():
                for key, things in kept.items():
                    _account_data_by_game()[key].add(owner.pk, things)
        except IllegalMove as error:
            raise BadArchive(str(error)) from error
    return len(listed), len(tables)


def _package(zipped: AccountZip, digest: str) -> bytes:
    with in_file(name := format.package_file(digest)), zipped.take(name) as file:
        return file.read(MAX_PACKAGE + 1)


def _stage_library(
    stage: Stage, zipped: AccountZip
) -> tuple[list[format.Listed], list[str], dict[str, int], dict[str, list[Any]]]:
    """Returns the manifest's campaigns and packages, the keys of its tables by name, and what the games keep."""
    keys: dict[str, int] = {}

    # The manifest's name for each table that is on its way to the database.
    waiting: deque[str] = deque()

    def given() -> Iterator[Table]:
        return stage.counted("Saving the tables", _tables(manifest), len(manifest.tables))

    def new_tables() -> Iterator[RandomTable]:
        names = renaming.new_names(stage.owner, given, partial(catalogue.identical_table, stage.owner))
        for listed in given():
            if same := catalogue.identical_table(stage.owner, table := renaming.renamed(listed, names)):
                keys[listed.name] = same.pk
            else:
                waiting.append(listed.name)
                yield catalogue.prepared(stage.owner, table, is_hidden=True)

    with in_file(MANIFEST):
        with zipped.take(MANIFEST) as file:
            manifest = documents.read(file, format.ACCOUNT, format.Manifest)
        _check_pins(manifest)
        kept = {key: list(_read_kept(key, things)) for key, things in manifest.kept.items()}
        stage.check_count(len(manifest.campaigns))
        held_in = {each.name: each.collection for each in manifest.tables}
        for batch in batches(new_tables()):
            rows = [row for row, _ in batch]
            names = [waiting.popleft() for _ in rows]
            with stage.transaction():
                catalogue.store(stage.owner, rows, sum(size for _, size in batch), [held_in[each] for each in names])
            keys.update((name, row.pk) for name, row in zip(names, rows, strict=True))
            stage.tables += [row.pk for row in rows]
    return manifest.campaigns, manifest.packages, keys, kept


def _read_kept(key: str, things: list[msgspec.Raw]) -> Iterator[Any]:
    keepings = _account_data_by_game()
    with at("kept"):
        require(key in keepings, "", f"This Afterword has no game called {key} that keeps anything.")
    for position, raw in enumerate(things):
        with at(f"kept.{key}[{position}]"):
            thing = parts.plain(raw, keepings[key].file.shape)
            keepings[key].file.check(thing)
        yield thing


def _tables(manifest: format.Manifest) -> Iterator[Table]:
    names: set[str] = set()
    for position, each in enumerate(manifest.tables):
        with at(f"tables[{position}].rows"):
            rows = parts.plain(each.rows, format.TableRows, MAX_ROWS_SIZE)
            for index, row in enumerate(rows):
                require(row.low <= row.high, f"[{index}]", "Its range runs backwards.")
        with at(f"tables[{position}]"):
            require(fold_as_released(each.name) not in names, ".name", "Another table has this name.")
            try:
                dice = table_dice(each.dice)
            except BadNotation as error:
                raise Unsound(".dice", str(error)) from error
        names.add(fold_as_released(each.name))
        yield Table(each.name, dice, tuple(Row(row.low, row.high, row.text) for row in rows), each.credit)


def _check_pins(manifest: format.Manifest) -> None:
    names = {each.name for each in manifest.tables}
    for position, listed in enumerate(manifest.campaigns):
        with at(f"campaigns[{position}]"):
            for name in ("pins", "former_pins"):
                for index, pin in enumerate(getattr(listed, name)):
                    is_id = pin.built_in and len(pin.table) <= MAX_ID and ID.fullmatch(pin.table)
                    is_known = is_id or pin.table in (built_in() if pin.built_in else names)
                    require(is_known, f".{name}[{index}]", "There is no table of this name.")


def _pin_rows(campaign: Campaign, listed: format.Listed, tables: dict[str, int]) -> Iterator[Pin | FormerPin]:
    def columns(pin: format.Pin) -> dict[str, Any]:
        table: dict[str, Any] = {"built_in": pin.table} if pin.built_in else {"table_id": tables[pin.table]}
        return {"campaign": campaign, "since": min(pin.since, campaign.last_number), **table}

    yield from (Pin(**columns(pin)) for pin in {(pin.table, pin.built_in): pin for pin in listed.pins}.values())
    yield from (FormerPin(until=min(pin.until, campaign.last_number), **columns(pin)) for pin in listed.former_pins)
