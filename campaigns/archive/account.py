"""A whole account as one zip: a manifest with the library, and an archive for each campaign."""

from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from django.db import transaction
from django.http import Http404

from campaigns.accounts.models import User
from campaigns.archive import documents, format, importing, reading
from campaigns.archive.exporting import export
from campaigns.archive.refusals import at, in_file
from campaigns.archive.zips import MANIFEST, Packer, Unpacker
from campaigns.journal.downloads import file_name
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign
from campaigns.library import catalogue
from campaigns.play import snapshots
from campaigns.play.rules.soundness import Unsound, require
from oracle.dice.notation import BadNotation
from oracle.models import RandomTable
from oracle.tables.built_in import built_in
from oracle.tables.table import Row, Table, table_dice


@dataclass(frozen=True)
class Account:
    campaigns: list[tuple[reading.Checked, list[format.Pin]]]
    tables: list[Table]


def pack(owner: User, file: IO[bytes]) -> None:
    # Sorted here, since the two databases order text differently.
    stored = sorted(RandomTable.objects.filter(owner=owner).defer("folded"), key=lambda each: each.key)
    names = {str(each.code): each.name for each in stored}
    listed: list[format.Listed] = []
    with Packer(file) as packer:
        for campaign in list(owner.campaigns.order_by("created_at", "pk")):
            # It may be deleted for good in the meantime.
            with suppress(Http404):
                archive = export(campaign)
                name = "campaigns/" + file_name(f"{len(listed) + 1:03} {campaign.title}", "json")
                packer.add(name, archive)
                listed.append(format.Listed(name, _pins(campaign, names)))
        tables = [
            format.Table(each.name, each.dice, each.credit, [format.TableRow(*row) for row in each.rows])
            for each in stored
        ]
        packer.add(MANIFEST, documents.write(format.Manifest("afterword-account", snapshots.FORMAT, listed, tables)))


def _pins(campaign: Campaign, names: dict[str, str]) -> list[format.Pin]:
    pinned = (each for each in catalogue.pinned(campaign) if each.is_built_in or each.key in names)
    return [format.Pin(names.get(each.key, each.key), each.is_built_in) for each in pinned]


def read(data: bytes) -> Account:
    unpacker = Unpacker(data)
    with in_file(MANIFEST):
        manifest, _ = documents.read(unpacker.take(MANIFEST), format.ACCOUNT, format.Manifest)
        tables = _tables(manifest)
        _check_pins(manifest)
    campaigns = []
    for listed in manifest.campaigns:
        with in_file(listed.file):
            campaigns.append((reading.read(unpacker.take(listed.file)), listed.pins))
    unpacker.check_all_taken()
    return Account(campaigns, tables)


def _tables(manifest: format.Manifest) -> list[Table]:
    tables: dict[str, Table] = {}
    for position, each in enumerate(manifest.tables):
        with at(f"tables[{position}]"):
            require(fold(each.name) not in tables, ".name", "Another table has this name.")
            try:
                dice = table_dice(each.dice)
            except BadNotation as error:
                raise Unsound(".dice", str(error)) from error
            for index, row in enumerate(each.rows):
                require(row.low <= row.high, f".rows[{index}]", "Its range runs backwards.")
        rows = tuple(Row(row.low, row.high, row.text) for row in each.rows)
        tables[fold(each.name)] = Table(each.name, dice, rows, each.credit)
    return list(tables.values())


def _check_pins(manifest: format.Manifest) -> None:
    names = {each.name for each in manifest.tables}
    for position, listed in enumerate(manifest.campaigns):
        with at(f"campaigns[{position}]"):
            for index, pin in enumerate(listed.pins):
                known = built_in() if pin.built_in else names
                require(pin.table in known, f".pins[{index}]", "There is no table of this name.")


@transaction.atomic
def create(owner: User, account: Account) -> list[Campaign]:
    codes = _add_tables(owner, account.tables)
    campaigns = []
    for checked, pins in account.campaigns:
        campaigns.append(importing.create(owner, checked))
        for pin in pins:
            catalogue.set_pin(campaigns[-1], pin.table if pin.built_in else codes[pin.table], on=True)
    return campaigns


def _add_tables(owner: User, tables: list[Table]) -> dict[str, str]:
    """Their codes by name. One that the library has already, word for word, is not added again."""
    held = {each.table: each for each in RandomTable.objects.filter(owner=owner).defer("folded")}
    new = [table for table in tables if table not in held]
    held.update(zip(new, catalogue.add(owner.pk, new), strict=True))
    return {table.name: str(held[table].code) for table in tables}
