"""The owner's page of share links."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.journal.access import own_campaign


@require_http_methods(["GET", "POST"])
def share_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    if request.method == "POST":
        campaign.share_links.create()
        return redirect("share", code)
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    context = {
        "campaign": campaign,
        "links": campaign.share_links.order_by("-pk"),
        "origin": origin,
        "local": origin.startswith(("http://127.0.0.1", "http://localhost", "http://[::1]")),
    }
    return render(request, "publishing/links.html", context)


@require_POST
def revoke_link(request: HttpRequest, code: UUID, link: int) -> HttpResponse:
    get_object_or_404(own_campaign(request, code).share_links, pk=link).delete()
    messages.success(request, "The link is revoked. It opens nothing now.")
    return redirect("share", code)
