"""The owner's page of share links."""

from http import HTTPStatus
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.requests import origin
from campaigns.journal.access import own_campaign
from campaigns.journal.models import Campaign
from campaigns.publishing.forms import LinkForm


def _show(request: HttpRequest, campaign: Campaign, form: LinkForm) -> HttpResponse:
    context = {
        "campaign": campaign,
        "links": [(link, form.chapters.get(link.chapter, "")) for link in campaign.share_links.order_by("-pk")],
        "form": form,
        "origin": origin(request),
        "local": urlsplit(origin(request)).hostname in ("127.0.0.1", "localhost", "::1"),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "publishing/links.html", context, status=status)


@require_http_methods(["GET", "POST"])
def share_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    form = LinkForm(campaign, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _show(request, campaign, form)
    link = form.save()
    return redirect("move-link", code, link.pk) if link.stop else redirect("share", code)


@require_POST
def revoke_link(request: HttpRequest, code: UUID, link: int) -> HttpResponse:
    own_campaign(request, code).share_links.filter(pk=link).delete()
    messages.success(request, "The link is revoked. It opens nothing now.")
    return redirect("share", code)
