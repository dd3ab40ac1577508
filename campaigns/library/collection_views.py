"""The pages of collections of tables."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.requests import read_key
from campaigns.common.wording import counted
from campaigns.journal.access import own_campaign, own_campaigns, signed_in
from campaigns.journal.quota import Full
from campaigns.library import catalogue, collections
from campaigns.library.models import CollectionChoice
from campaigns.library.views import PER_PAGE
from campaigns.rulesets import shelf
from campaigns.rulesets.rules.copying import library_tables
from campaigns.rulesets.views import packages_meant
from oracle.models import TableCollection


def _own(request: HttpRequest, key: UUID) -> TableCollection:
    return get_object_or_404(TableCollection, owner=signed_in(request), code=key)


def _ticked(request: HttpRequest, name: str) -> list[UUID]:
    return list(filter(None, map(read_key, request.POST.getlist(name))))


@require_http_methods(["GET", "POST"])
def show_collection(request: HttpRequest, key: UUID) -> HttpResponse:
    collection = _own(request, key)
    if request.method == "POST":
        collections.offer_in(collection, _ticked(request, "campaign"))
        messages.success(request, "Saved. Its tables are offered in the campaigns that you ticked.")
        return redirect("table-collection", key)
    tables = catalogue.own_tables(collection.owner_id).filter(collection=collection)
    page = Paginator(tables, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "collection": collection,
        "page": page,
        "own": [catalogue.listing(each) for each in page],
        "campaigns": own_campaigns(request).filter(binned_at=None).order_by("-played_at").only("code", "title"),
        "chosen": set(CollectionChoice.objects.filter(collection=collection).values_list("campaign", flat=True)),
    }
    return render(request, "library/collection.html", context)


@require_http_methods(["GET", "POST"])
def delete_collection(request: HttpRequest, key: UUID) -> HttpResponse:
    collection = _own(request, key)
    if request.method == "GET":
        return render(request, "library/delete_collection.html", {"collection": collection})
    collections.delete(collection)
    messages.success(request, f"Deleted “{collection}”.")
    return redirect("tables")


@require_http_methods(["GET", "POST"])
def choose_collections(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "POST":
        collections.choose_for(campaign, _ticked(request, "collection"))
        return redirect("move", code, "table")
    context = {
        "campaign": campaign,
        "collections": collections.own(campaign.owner_id),
        "chosen": set(campaign.collection_choices.values_list("collection", flat=True)),
    }
    return render(request, "library/choose.html", context)


@require_POST
def copy_tables(request: HttpRequest, short: str) -> HttpResponse:
    """Make a collection of a ruleset's tables, which any game can roll and the player can edit."""
    stored = packages_meant(request, short)
    owner, name = stored[0].owner_id, stored[0].title
    if present := collections.own(owner).filter(name=name).first():
        messages.info(request, "You have this collection already. To copy the tables afresh, delete it first.")
        return redirect("table-collection", present.code)
    if not (tables := library_tables(shelf.load(owner, tuple(each.digest for each in stored)))):
        raise Http404
    try:
        added = catalogue.add(owner, tables, name)
    except (Full, catalogue.LibraryFull) as error:
        messages.error(request, f"Nothing was copied. {error}")
        return redirect(stored[0])
    messages.success(request, f"Copied {counted(len(added), 'table')}. Choose the campaigns that use them.")
    return redirect("table-collection", collections.own(owner).get(name=name).code)
