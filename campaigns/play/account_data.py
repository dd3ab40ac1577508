"""What a game keeps in an account, outside its campaigns: the layouts of sheets, or settings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, TypeVar

import msgspec
from django.db import transaction

from campaigns.journal import quota
from campaigns.library.catalogue import lock_library
from campaigns.play.models import Kept
from campaigns.play.rules.files import FileKind
from campaigns.play.rules.moves import MAX_NAME, IllegalMove

# Each has a `name`.
T = TypeVar("T", bound=msgspec.Struct)

MAX_KEPT = 100


@dataclass(frozen=True)
class AccountData(Generic[T]):
    """One kind of such things. An account's zip carries them, and each can be downloaded and brought in as a file."""

    model: type[Kept]
    file: FileKind[T]
    # What one is called, such as "layout". The names of its URLs are made from this.
    noun: str
    # What its size is counted in, such as "part".
    unit: str
    size: Callable[[T], int]
    # The template of its page, which extends play/kept/list.html.
    page: str

    def of_owner(self, owner: int) -> list[Any]:
        """Return the rows, sorted here since the two databases order text differently."""
        rows = self.model._default_manager.filter(owner=owner).defer("content")
        return sorted(rows, key=lambda each: each.name.casefold())

    def read(self, row: Kept) -> T:
        return msgspec.convert(row.content, self.file.shape)

    def contents(self, owner: int) -> Iterator[T]:
        return map(self.read, self.of_owner(owner))

    @transaction.atomic
    def add(self, owner: int, things: Sequence[Any]) -> list[Kept]:
        """None is replaced: another of one name gets a number, and one that is there word for word is kept once."""
        lock_library(owner)
        by_name, rows = {each.name.casefold(): each for each in self.of_owner(owner)}, []
        for thing in things:
            for number in count(1):
                ending = f" ({number})" if number > 1 else ""
                named = msgspec.structs.replace(thing, name=thing.name[: MAX_NAME - len(ending)] + ending)
                there = by_name.get(named.name.casefold())
                if there is None or self.read(there) == named:
                    break
            if there is None:
                if len(by_name) >= MAX_KEPT:
                    raise IllegalMove(f"An account holds at most {MAX_KEPT} {self.noun}s. Delete one first.")
                content = msgspec.to_builtins(named)
                there = self.model(owner_id=owner, name=named.name, size=self.size(named), content=content)
                quota.charge(owner, quota.weight([there]))
                there.save()
                by_name[named.name.casefold()] = there
            rows.append(there)
        return rows
