"""Storage quotas. A write adds its size in bytes ("weight") to a running total, and a large deletion recounts it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models import BigIntegerField, BinaryField, F, Func, JSONField, Model, QuerySet, Sum, TextField, Value
from django.db.models.functions import Cast

from campaigns.accounts.models import User
from campaigns.journal.models import Storage

# Each model whose rows a player can add without limit, with the lookup that leads to its owner.
WEIGHED = {
    "journal.Campaign": "owner",
    "journal.Step": "campaign__owner",
    "journal.UndoneStep": "campaign__owner",
    "journal.Entry": "campaign__owner",
    "journal.Note": "campaign__owner",
    "journal.NoteVersion": "note__campaign__owner",
    "journal.Draft": "campaign__owner",
    "journal.Subject": "campaign__owner",
    "journal.FormerSubject": "campaign__owner",
    "journal.GoneName": "campaign__owner",
    "journal.Mention": "campaign__owner",
    "journal.Picture": "campaign__owner",
    "journal.PictureFile": "picture__campaign__owner",
    "library.FormerPin": "campaign__owner",
    "play.Receipt": "campaign__owner",
    "oracle.RandomTable": "owner",
    "rulesets.StoredPackage": "owner",
}
# The bytes allowed for a row's short columns and its indexes.
ROW = 200
# Prose may go this far past the quota, so that a note is the last thing refused.
PROSE_SHARE, LEAST_FOR_PROSE = 0.05, 2**20


class Full(Exception):
    def __init__(self) -> None:
        super().__init__(
            f"Your account has used its {settings.QUOTA // 2**20:,} MB. "
            "To make room, delete some pictures, or download a campaign and then delete it for good from the bin."
        )


@dataclass(frozen=True)
class Use:
    used: int
    quota: int

    @property
    def is_full(self) -> bool:
        return self.used >= self.quota


@cache
def _long_columns(meta: Any) -> list[Any]:
    return [each for each in meta.fields if isinstance(each, TextField | JSONField | BinaryField)]


def weight(rows: Iterable[Model]) -> int:
    """Return the size of these rows in bytes, as `recount` would measure it."""
    return sum(ROW + sum(_size(each, getattr(row, each.name)) for each in _long_columns(row._meta)) for row in rows)


def _size(column: object, value: Any) -> int:
    if isinstance(column, BinaryField):
        return len(value)
    return len((json.dumps(value) if isinstance(column, JSONField) else value).encode())


def charge(owner: int, size: int, *, prose: bool = False) -> None:
    """Add bytes to the total, or raise `Full` to roll back the caller's transaction. Freeing bytes never fails."""
    most = settings.QUOTA + (max(LEAST_FOR_PROSE, int(settings.QUOTA * PROSE_SHARE)) if prose else 0)
    stored = Storage.objects.filter(owner=owner)
    if size <= 0:
        add(owner, size)
    elif not stored.filter(used__lte=most - size).update(used=F("used") + size):
        if stored.exists():
            raise Full
        recount(owner)
        charge(owner, size, prose=prose)


def add(owner: int, size: int) -> None:
    """Change the total without checking the quota, for what must work in a full account too, such as deleting."""
    Storage.objects.filter(owner=owner).update(used=F("used") + size)


def use(owner: int) -> Use:
    used = Storage.objects.filter(owner=owner).values_list("used", flat=True).first()
    return Use(_measure(owner) if used is None else used, settings.QUOTA)


def check_room(owner: int, size: int) -> None:
    """Raise `Full` before long work starts, which would otherwise be refused only part of the way through."""
    if use(owner).used + size > settings.QUOTA:
        raise Full


def recount(owner: int) -> None:
    """Measure the account's use afresh. This reads all its rows, so call it outside a transaction."""
    Storage.objects.update_or_create(owner_id=owner, defaults={"used": _measure(owner)})


def count_uncounted() -> None:
    for owner in list(User.objects.exclude(pk__in=Storage.objects.values("owner")).values_list("pk", flat=True)):
        recount(owner)


def _measure(owner: int) -> int:
    return sum(
        stored_weight(apps.get_model(label)._base_manager.filter(**{way: owner})) for label, way in WEIGHED.items()
    )


def stored_weight(rows: QuerySet[Any]) -> int:
    template = (
        "length(cast(%(expressions)s as blob))" if connection.vendor == "sqlite" else "octet_length(%(expressions)s)"
    )
    columns = _long_columns(rows.model._meta)
    texts = (Cast(each.name, TextField()) if isinstance(each, JSONField) else F(each.name) for each in columns)
    size = sum((Func(text, template=template, output_field=BigIntegerField()) for text in texts), Value(ROW))
    return int(rows.aggregate(size=Sum(size, default=0))["size"])
