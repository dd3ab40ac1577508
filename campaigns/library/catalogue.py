"""An account's tables and the built-in ones, as one collection."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.accounts.models import User
from campaigns.journal.folding import fold
from campaigns.journal.models import Campaign
from campaigns.library.models import Pin
from oracle.models import RandomTable
from oracle.tables.built_in import built_in
from oracle.tables.rolling import Lookup
from oracle.tables.table import MAX_TITLE, Table


@dataclass(frozen=True)
class Listing:
    """A table without its rows. Its key is a stored table's code, or a built-in one's name."""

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


def own_tables(owner: int, words: str = "") -> QuerySet[RandomTable]:
    tables = RandomTable.objects.filter(owner=owner).defer("rows", "folded").order_by("key")
    return tables.filter(*(Q(folded__contains=word) for word in _words(words)))


def listing(stored: RandomTable) -> Listing:
    return Listing(str(stored.code), stored.name, stored.dice, stored.size)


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
    """The account's own table of a name comes before a built-in one."""

    @cache
    def lookup(name: str) -> Table | None:
        stored = RandomTable.objects.filter(owner=owner, key=fold(name)).defer("folded").first()
        return stored.table if stored else built_in().get(fold(name))

    return lookup


def known_names(owner: int) -> set[str]:
    return {*RandomTable.objects.filter(owner=owner).values_list("key", flat=True), *built_in()}


@transaction.atomic
def add(owner: int, tables: Iterable[Table]) -> list[RandomTable]:
    """Rows name tables, so no two have one name: a later one gets a number."""
    _lock(owner)
    taken = set(RandomTable.objects.filter(owner=owner).values_list("key", flat=True))
    added = []
    for table in tables:
        name, copies = table.name, 1
        while fold(name) in taken:
            copies += 1
            name = f"{table.name[: MAX_TITLE - 10]} ({copies})"
        taken.add(fold(name))
        added.append(_filled(RandomTable(owner_id=owner), replace(table, name=name)))
    return RandomTable.objects.bulk_create(added, batch_size=50)


@transaction.atomic
def change(stored: RandomTable, table: Table, revision: int | None) -> None:
    _lock(stored.owner_id)
    tables = RandomTable.objects.filter(owner=stored.owner_id)
    present = tables.select_for_update().filter(pk=stored.pk).defer("folded").first()
    if not present:
        raise DeletedElsewhere
    # As after a double click, whose first post has saved it.
    if present.table == table:
        return
    if present.revision != revision:
        raise ChangedElsewhere(present)
    if tables.filter(key=fold(table.name)).exclude(pk=stored.pk).exists():
        raise NameTaken
    present.revision += 1
    _filled(present, table).save()


def pinned(campaign: Campaign) -> list[Listing]:
    pins = campaign.pins.select_related("table").defer("table__rows", "table__folded").order_by("pk")
    built = {each.key: each for each in built_in_listings()}
    return [listing(pin.table) if pin.table else built[pin.built_in] for pin in pins]


def pins_of(owner: int, key: str) -> QuerySet[Pin]:
    named = Q(built_in=key) if key in built_in() else Q(table__code=key)
    return Pin.objects.filter(named, campaign__owner=owner)


def set_pin(campaign: Campaign, key: str, *, on: bool) -> None:
    """A table that has gone in the meantime is left unpinned."""
    stored = stored_table(campaign.owner_id, key)
    if not stored and key not in built_in():
        return
    if on:
        Pin.objects.get_or_create(campaign=campaign, table=stored, built_in="" if stored else key)
    else:
        pins_of(campaign.owner_id, key).filter(campaign=campaign).delete()


def _lock(owner: int) -> None:
    User.objects.select_for_update(no_key=True).only("pk").get(pk=owner)


def _words(typed: str) -> list[str]:
    return fold(typed[:200]).split()[:10]


def _text(table: Table) -> str:
    return fold(" ".join([table.name, table.credit, *(row.text for row in table.rows)]))


@cache
def _built_in_text(key: str) -> str:
    return _text(built_in()[key])


def _filled(stored: RandomTable, table: Table) -> RandomTable:
    stored.name, stored.key, stored.dice, stored.credit = table.name, fold(table.name), table.dice, table.credit
    stored.rows = [[row.low, row.high, row.text] for row in table.rows]
    stored.size, stored.folded = len(table.rows), _text(table)
    return stored
