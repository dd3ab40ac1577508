"""The only ways to get a campaign from a request. Another account's campaign gives the same 404 as a missing one."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.accounts.models import User
from campaigns.journal.models import Campaign


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def own_campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.filter(owner=signed_in(request))


def own_campaign(request: HttpRequest, code: UUID, *, binned: bool = False, locked: bool = False) -> Campaign:
    campaigns = own_campaigns(request)
    return get_object_or_404(
        campaigns.select_for_update() if locked else campaigns, code=code, binned_at__isnull=not binned
    )


def lock(campaign: Campaign) -> None:
    """Lock the campaign's row until this transaction ends, and refresh the instance."""
    refresh(campaign, Campaign.objects.select_for_update())


def refresh(campaign: Campaign, among: QuerySet[Campaign] | None = None) -> None:
    try:
        campaign.refresh_from_db(from_queryset=Campaign.objects.all() if among is None else among)
    except Campaign.DoesNotExist:
        raise Http404 from None
