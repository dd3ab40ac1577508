"""Collections of tables. A campaign is offered those that it has chosen, and all tables that lie in none."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from campaigns.journal import quota
from campaigns.journal.destroying import delete_in_parts
from campaigns.journal.models import Campaign
from campaigns.library.models import CollectionChoice
from oracle.models import RandomTable, TableCollection


def own(owner: int) -> QuerySet[TableCollection]:
    """Those with tables, each with their number as `size`."""
    size = Count("tables", filter=Q(tables__is_hidden=False))
    return TableCollection.objects.filter(owner=owner).annotate(size=size).filter(size__gt=0).order_by("name")


def named(owner: int, name: str) -> TableCollection | None:
    """Makes it if there is none. Call it under the library's lock, in the transaction that stores its tables."""
    return TableCollection.objects.get_or_create(owner_id=owner, name=name)[0] if name else None


def offered_in(campaign: Campaign) -> Q:
    """A filter for tables."""
    return Q(collection=None) | Q(collection__in=campaign.collection_choices.values("collection"))


@transaction.atomic
def choose_for(campaign: Campaign, codes: Iterable[UUID]) -> None:
    wanted = TableCollection.objects.filter(owner=campaign.owner_id, code__in=codes)
    campaign.collection_choices.exclude(collection__in=wanted).delete()
    choices = (CollectionChoice(campaign=campaign, collection=each) for each in wanted)
    CollectionChoice.objects.bulk_create(choices, ignore_conflicts=True)


@transaction.atomic
def offer_in(collection: TableCollection, codes: Iterable[UUID]) -> None:
    """In these campaigns, and no longer in the owner's others, except those in the bin."""
    playing = Campaign.objects.filter(owner=collection.owner_id, binned_at=None)
    wanted = playing.filter(code__in=codes).values_list("pk", flat=True)
    CollectionChoice.objects.filter(collection=collection, campaign__in=playing).exclude(campaign__in=wanted).delete()
    choices = (CollectionChoice(campaign_id=pk, collection=collection) for pk in wanted)
    CollectionChoice.objects.bulk_create(choices, ignore_conflicts=True)


def delete(collection: TableCollection) -> None:
    delete_in_parts(RandomTable.objects.filter(collection=collection), Length("folded"))
    drop_empty(collection.owner_id)
    quota.recount(collection.owner_id)


def drop_empty(owner: int) -> None:
    tables = RandomTable.with_hidden.filter(collection=OuterRef("pk"))
    TableCollection.objects.filter(~Exists(tables), owner=owner).delete()
