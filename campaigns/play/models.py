from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import fields
from typing import Any, ClassVar, Self, TypeVar
from uuid import UUID, uuid4

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q

from campaigns.journal import quota
from campaigns.journal.models import Campaign
from campaigns.play.rules.moves import MAX_NAME
from oracle.models import Oracle

# The columns of each row, by the row's number.
Rows = Mapping[int, dict[str, Any]]
# Saves new rows for an import, a few in each transaction.
Store = Callable[[Iterable[models.Model]], object]
T = TypeVar("T")


def columns(thing: Any, *elsewhere: str) -> dict[str, Any]:
    """A dataclass's fields as column values, less its number and those that are stored `elsewhere`."""
    names = (each.name for each in fields(thing) if each.name not in ("number", *elsewhere))
    return {name: msgspec.to_builtins(getattr(thing, name)) for name in names}


def rebuilt(kind: type[T], row: models.Model, **elsewhere: Any) -> T:
    """The dataclass whose fields are the row's columns of the same names."""
    names = (each.name for each in fields(kind) if each.name not in elsewhere)  # type: ignore[arg-type]
    return kind(**{name: getattr(row, name) for name in names}, **elsewhere)


class CampaignOracle(Oracle):
    """A campaign's oracle, deleted with it. The link is defined here, since an oracle knows nothing of campaigns."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")


class Receipt(models.Model):
    """Records that a request with this key has arrived, so that sending it again does nothing. It survives an undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="receipts", db_index=False)
    key = models.UUIDField()
    # The first campaign number that the request used.
    number = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_receipt_per_key")]

    @classmethod
    def number_of(cls, campaign: Campaign, key: UUID | None) -> int:
        """Return the number of the receipt with this key, or 0 if there is none."""
        return (key and campaign.receipts.filter(key=key).values_list("number", flat=True).first()) or 0

    @classmethod
    def give(cls, campaign: Campaign, key: UUID, number: int) -> None:
        """Record a receipt, unless the key has one already. The caller holds the campaign's lock."""
        receipts = campaign.receipts.bulk_create(
            [cls(campaign=campaign, key=key, number=number)], ignore_conflicts=True
        )
        quota.add(campaign.owner_id, quota.weight(receipts))


class Kept(models.Model):
    """Something that a game keeps in an account, for use in any campaign."""

    code = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    # How many parts it has, kept here so that a list reads no content.
    size = models.PositiveSmallIntegerField()
    content = models.JSONField()

    class Meta:
        abstract = True


class Numbered(models.Model):
    """A thing that a game's state names by number. When it leaves the state, its row stays as history."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveBigIntegerField()
    live = models.BooleanField(default=True)

    class Meta:
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.UniqueConstraint(fields=["campaign", "number"], name="%(app_label)s_%(class)s_number")
        ]
        indexes = [
            models.Index(fields=["campaign", "number"], condition=Q(live=True), name="%(app_label)s_%(class)s_live")
        ]

    @classmethod
    def present(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls._default_manager.filter(campaign=campaign, live=True)

    @classmethod
    def keys(cls, campaign: Campaign) -> dict[int, int]:
        """The primary key of each live row, by its number."""
        return dict(cls.present(campaign).values_list("number", "pk"))

    @classmethod
    def sync(cls, campaign: Campaign, before: Rows, after: Rows, **on_entering: Any) -> None:
        """Write the differences between two states' rows. A thing that an undo brings back reuses its old row.

        `on_entering` maps extra columns to functions, which are called only if a row enters the state.
        """
        rows = cls._default_manager.filter(campaign=campaign)
        if gone := before.keys() - after.keys():
            rows.filter(number__in=gone).update(live=False)
        for number in before.keys() & after.keys():
            if changed := {name: value for name, value in after[number].items() if before[number][name] != value}:
                rows.filter(number=number).update(**changed)
        if entering := sorted(after.keys() - before.keys()):
            further = {name: value() for name, value in on_entering.items()}
            rows.bulk_create(
                [cls(campaign=campaign, number=number, **after[number], **further) for number in entering],
                update_conflicts=True,
                unique_fields=["campaign", "number"],
                update_fields=["live", *after[entering[0]]],
            )

    @classmethod
    def restore(cls, campaign: Campaign, latest: Rows, live: Container[int], store: Store) -> dict[int, int]:
        """Create each row with its latest values, and return the primary keys by number."""
        store(cls(campaign=campaign, number=n, live=n in live, **latest[n]) for n in sorted(latest))
        return dict(cls._default_manager.filter(campaign=campaign).values_list("number", "pk"))

    @classmethod
    def forget(cls, campaign: Campaign, step: int) -> None:
        cls._default_manager.filter(campaign=campaign, number__gt=step).delete()
