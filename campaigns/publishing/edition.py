"""The owner's page for what every link and book opens with."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.journal.access import own_campaign
from campaigns.journal.markdown.prose import as_plain
from campaigns.journal.models import Campaign
from campaigns.journal.privacy.veil import Veil
from campaigns.publishing.forms import EditionForm


def _show(request: HttpRequest, campaign: Campaign, form: EditionForm) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    covered, lines = Veil(campaign).over(campaign), ("title", "byline", "blurb", "dedication")
    differs = [getattr(campaign, name) for name in lines if as_plain(getattr(campaign, name)) != getattr(covered, name)]
    context = {"campaign": campaign, "form": form, "differs": differs}
    return render(request, "publishing/edition.html", context, status=status)


@require_http_methods(["GET", "POST"])
def edit_edition(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    form = EditionForm(request.POST if request.method == "POST" else None, initial=vars(campaign))
    if not form.is_valid():
        return _show(request, campaign, form)
    Campaign.objects.filter(pk=campaign.pk).update(**form.changes)
    messages.success(request, "The edition is saved. Links and books have it from now on.")
    return redirect("edition", code)
