from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.journal.access import own_campaign
from campaigns.play.engine import games
from campaigns.play.engine.steps import read_state


@require_safe
def show_chronicle(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    game, state = games.named(campaign.game), read_state(campaign)
    chronicle = game.chronicle(campaign.entries.all(), state, request.GET.get("page"))
    return render(request, "play/chronicle.html", {"campaign": campaign, "game": game, "chronicle": chronicle})
