"""An account's tables and the built-in ones together, and their pins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet

from campaigns.accounts.models import User
from campaigns.common.folding import fold
from campaigns.journal import quota
from campaigns.journal.models import Campaign
from campaigns.library import collections, renaming
from campaigns.library.models import FormerPin, Pin
from campaigns.rulesets import shelf
from campaigns.rulesets.rules import contents
from oracle.models import RandomTable
from oracle.tables.built_in import built_in
from oracle.tables.rolling import Lookup
from oracle.tables.table import MAX_LIBRARY, MAX_TITLE, Table

# The most pinned tables that the play screen shows.
PINS_AT_HAND = 200


@dataclass(frozen=True)
class Listing:
    """A table without its rows. Its key is a stored table's code, a built-in one's name, or the id of a ruleset's."""

    key: str
    name: str
    dice: str
    size: int

    @property
    def is_built_in(self) -> bool:
        return self.key in built_in()


class ChangedElsewhere(Exception):
    def __init__(self, present: RandomTable) -> None:
        self.present = present


class DeletedElsewhere(Exception):
    pass


class NameTaken(Exception):
    pass


class LibraryFull(Exception):
    """Its message is for the player."""


def own_tables(owner: int, words: str = "") -> QuerySet[RandomTable]:
    tables = RandomTable.objects.filter(owner=owner).defer("rows", "folded").order_by("key")
    return tables.filter(*(Q(folded__contains=word) for word in _words(words)))


def listing(stored: RandomTable) -> Listing:
    return Listing(str(stored.code), stored.name, stored.dice, stored.size)


def ruleset_listing(table: contents.Table) -> Listing:
    return Listing(table.id, table.full_name, table.dice, len(table.rows))


def built_in_listings(words: str = "") -> list[Listing]:
    return [
        Listing(key, table.name, table.dice, len(table.rows))
        for key, table in built_in().items()
        if all(word in _built_in_text(key) for word in _words(words))
    ]


def stored_table(owner: int, key: str) -> RandomTable | None:
    try:
        return RandomTable.objects.filter(owner=owner, code=UUID(key)).defer("folded").first()
    except ValueError:
        return None


def find(owner: int, key: str) -> Table | None:
    stored = stored_table(owner, key)
    return stored.table if stored else built_in().get(key)


def by_name(owner: int) -> Lookup:
    """Return a function that finds a table by name, preferring the account's own to a built-in one."""

    # Cache by the folded name, or each spelling would load the table again.
    @cache
    def load(key: str) -> Table | None:
        stored = RandomTable.objects.filter(owner=owner, key=key).defer("folded").first()
        return stored.table if stored else _built_in_by_name().get(key)

    return lambda name: load(fold(name))


def offered_by_name(campaign: Campaign, name: str) -> Table | None:
    """Return the account's table of this name, unless it lies in a collection that the campaign has not chosen."""
    offered = RandomTable.objects.filter(collections.offered_in(campaign), owner=campaign.owner_id)
    stored = offered.filter(key=fold(name)).defer("folded").first()
    return stored.table if stored else None


def built_in_by_name(name: str) -> Table | None:
    return _built_in_by_name().get(fold(name))


def known_names(owner: int) -> set[str]:
    return {*RandomTable.objects.filter(owner=owner).values_list("key", flat=True), *_built_in_by_name()}


@cache
def _built_in_by_name() -> dict[str, Table]:
    return {fold(table.name): table for table in built_in().values()}


def identical_table(owner: int, table: Table) -> RandomTable | None:
    """Return the account's table that is identical to this one, if there is one."""
    stored = RandomTable.objects.filter(owner=owner, key=fold(table.name)).defer("folded").first()
    return stored if stored and stored.table == table else None


def add(owner: int, tables: Sequence[Table], collection: str = "") -> list[RandomTable]:
    names = renaming.new_names(owner, lambda: tables, is_kept=lambda table: False)
    rows = [prepared(owner, renaming.renamed(table, names)) for table in tables]
    store(owner, rows, quota.weight(rows), [collection] * len(rows))
    return rows


def prepared(owner: int, table: Table, **columns: Any) -> RandomTable:
    """Build an unsaved RandomTable. This is slow, so call it outside a transaction."""
    return RandomTable(
        owner_id=owner,
        name=table.name,
        key=fold(table.name),
        dice=table.dice,
        credit=table.credit,
        rows=[[row.low, row.high, row.text] for row in table.rows],
        size=len(table.rows),
        folded=_text(table),
        **columns,
    )


@transaction.atomic
def store(owner: int, rows: list[RandomTable], weight: int, held_in: Sequence[str] = ()) -> None:
    """Save new tables, adding a number to any name that is taken, since table rows refer to other tables by name.

    `held_in` has the name of each one's collection, or an empty one.
    """
    lock_library(owner)
    taken = set(RandomTable.with_hidden.filter(owner=owner).values_list("key", flat=True))
    if len(taken) + len(rows) > MAX_LIBRARY:
        raise LibraryFull(f"A library holds at most {MAX_LIBRARY:,} tables. Delete some first.")
    copies: dict[str, int] = {}
    for row in rows:
        stem = row.name[: MAX_TITLE - 10]
        key = fold(stem)
        while row.key in taken:
            copies[key] = copies.get(key, 1) + 1
            row.name, row.key = f"{stem} ({copies[key]})", f"{key} ({copies[key]})".lstrip()
        taken.add(row.key)
    quota.charge(owner, weight)
    made = {name: collections.named(owner, name) for name in dict.fromkeys(held_in)}
    for row, name in zip(rows, held_in, strict=False):
        row.collection = made[name]
    RandomTable.objects.bulk_create(rows, batch_size=50)


def change(stored: RandomTable, table: Table, revision: int | None) -> None:
    owner = stored.owner_id
    changed = prepared(owner, table, pk=stored.pk, code=stored.code, revision=stored.revision + 1)
    growth = quota.weight([changed]) - quota.weight([prepared(owner, stored.table)])
    tables = RandomTable.with_hidden.filter(owner=owner)
    with transaction.atomic():
        lock_library(owner)
        present = tables.select_for_update().filter(pk=stored.pk).defer("folded").first()
        if not present:
            raise DeletedElsewhere
        # Already saved, for example by the first post of a double click.
        if present.table == table:
            return
        if not present.revision == stored.revision == revision:
            raise ChangedElsewhere(present)
        if tables.filter(key=changed.key).exclude(pk=stored.pk).exists():
            raise NameTaken
        quota.charge(owner, max(growth, 0))
        changed.collection_id = present.collection_id
        changed.save(force_update=True)
    if growth < 0:
        quota.recount(owner)


def delete(stored: RandomTable) -> None:
    with transaction.atomic():
        lock_library(stored.owner_id)
        stored.delete()
        collections.drop_empty(stored.owner_id)
    quota.recount(stored.owner_id)


def pinned(campaign: Campaign) -> list[Listing]:
    pins = campaign.pins.select_related("table").defer("table__rows", "table__folded").order_by("pk")[:PINS_AT_HAND]
    built = {each.key: each for each in built_in_listings()}
    ids = [pin.built_in for pin in pins if not pin.table and pin.built_in not in built]
    if ids and (ruleset := shelf.played_by(campaign)):
        built |= {id: ruleset_listing(table) for id in ids if (table := ruleset.get(id, contents.Table))}
    found = (listing(pin.table) if pin.table else built.get(pin.built_in) for pin in pins)
    return list(dict.fromkeys(filter(None, found)))


def pins_of(owner: int, key: str) -> QuerySet[Pin]:
    named = Q(built_in=key) if key in built_in() else Q(table__code=key)
    return Pin.objects.filter(named, campaign__owner=owner)


def set_pin(campaign: Campaign, key: str, *, on: bool) -> None:
    """Pin or unpin a table. Do nothing if the table has been deleted meanwhile."""
    stored = stored_table(campaign.owner_id, key)
    keys = [key] if stored or key in built_in() else _ids_of(campaign, key)
    if not keys:
        return
    if on:
        Pin.objects.get_or_create(
            campaign=campaign, table=stored, built_in="" if stored else key, defaults={"since": campaign.last_number}
        )
    else:
        _unpin(campaign.owner_id, campaign.pins.filter(Q(table=stored) if stored else Q(built_in__in=keys)))


def _ids_of(campaign: Campaign, id: str) -> list[str]:
    """Every id that leads to this table of the campaign's ruleset, since it may have replaced one that is pinned."""
    ruleset = shelf.played_by(campaign)
    table = ruleset.get(id, contents.Table) if ruleset else None
    return [each for each, entry in ruleset.entries.items() if entry is table] if ruleset else []


def _unpin(owner: int, pins: QuerySet[Pin]) -> None:
    seen_play = pins.filter(since__lt=F("campaign__last_number"))
    rows = seen_play.values("campaign_id", "table_id", "built_in", "since", until=F("campaign__last_number"))
    quota.add(owner, quota.weight(FormerPin.objects.bulk_create(FormerPin(**row) for row in rows)))
    pins.delete()


@transaction.atomic
def set_pins(owner: int, key: str, campaigns: Iterable[UUID]) -> None:
    """Pin the table to these campaigns, and unpin it from the owner's others, except those in the bin."""
    stored = own_tables(owner).select_for_update().filter(code=key).first() if key not in built_in() else None
    if not stored and key not in built_in():
        return
    playing = Campaign.objects.filter(owner=owner, binned_at=None)
    wanted = dict(playing.filter(code__in=campaigns).values_list("pk", "last_number"))
    _unpin(owner, pins_of(owner, key).filter(campaign__in=playing).exclude(campaign__in=wanted))
    pins = (Pin(campaign_id=pk, table=stored, built_in="" if stored else key, since=n) for pk, n in wanted.items())
    Pin.objects.bulk_create(pins, ignore_conflicts=True)


def lock_library(owner: int) -> None:
    """Makes the account's other writers of tables and imports wait for this transaction."""
    list(User.objects.select_for_update(no_key=True).filter(pk=owner).values_list("pk"))


def _words(typed: str) -> list[str]:
    return fold(typed[:200]).split()[:10]


def _text(table: Table) -> str:
    text = " ".join([table.name, table.credit, *(row.text for row in table.rows)])
    # Cap the length: one ligature can fold to 18 letters, though no real text grows that much.
    return fold(text)[: 3 * len(text) + 1000]


@cache
def _built_in_text(key: str) -> str:
    return _text(built_in()[key])
