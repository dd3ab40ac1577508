from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.play.steps import lock_own_game


@require_safe
def show_chronicle(request: HttpRequest, code: UUID) -> HttpResponse:
    with lock_own_game(request, code) as locked:
        campaign, game, state = locked.campaign, locked.game, locked.state
    chronicle = game.chronicle(campaign.entries.all(), state, request.GET.get("page"))
    return render(request, "play/chronicle.html", {"campaign": campaign, "game": game, "chronicle": chronicle})
