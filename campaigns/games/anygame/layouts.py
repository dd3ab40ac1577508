"""An account's layouts."""

from collections.abc import Iterator, Sequence
from itertools import count

import msgspec
from django.db import transaction
from msgspec.structs import replace as changed

from campaigns.games.anygame.models import SavedLayout
from campaigns.games.anygame.rules.layouts import Layout, check_layout
from campaigns.journal import quota
from campaigns.library.catalogue import lock_library
from campaigns.play.engine.games import AccountData
from campaigns.play.rules.moves import MAX_NAME, IllegalMove

MAX_LAYOUTS = 100


def listed(owner: int) -> list[SavedLayout]:
    """Sorted here, since the two databases order text differently."""
    return sorted(SavedLayout.objects.filter(owner=owner).defer("layout"), key=lambda each: each.name.casefold())


def read(saved: SavedLayout) -> Layout:
    return msgspec.convert(saved.layout, Layout)


def of_owner(owner: int) -> Iterator[Layout]:
    return map(read, listed(owner))


@transaction.atomic
def add(owner: int, layouts: Sequence[Layout]) -> list[SavedLayout]:
    """None is replaced: another of one name gets a number, and one that is there word for word is kept once."""
    lock_library(owner)
    by_name, saved = {each.name.casefold(): each for each in listed(owner)}, []
    for layout in layouts:
        for number in count(1):
            ending = f" ({number})" if number > 1 else ""
            named = changed(layout, name=layout.name[: MAX_NAME - len(ending)] + ending)
            there = by_name.get(named.name.casefold())
            if there is None or read(there) == named:
                break
        if there is None:
            if len(by_name) >= MAX_LAYOUTS:
                raise IllegalMove(f"An account holds at most {MAX_LAYOUTS} layouts. Delete one first.")
            there = SavedLayout(
                owner_id=owner, name=named.name, size=len(named.parts), layout=msgspec.to_builtins(named)
            )
            quota.charge(owner, quota.weight([there]))
            there.save()
            by_name[named.name.casefold()] = there
        saved.append(there)
    return saved


ACCOUNT_DATA = AccountData(Layout, of_owner, check_layout, add)
