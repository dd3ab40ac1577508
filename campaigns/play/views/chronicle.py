from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.play.steps import own_seat


@require_safe
def show_chronicle(request: HttpRequest, code: UUID) -> HttpResponse:
    with own_seat(request, code) as seat:
        campaign, game, state = seat.campaign, seat.game, seat.state
    chronicle = game.chronicle(campaign.entries.all(), state, request.GET.get("page"))
    return render(request, "play/chronicle.html", {"campaign": campaign, "game": game, "chronicle": chronicle})
