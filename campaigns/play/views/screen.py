"""The play screen, and those of its requests that are no move."""

from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.common.requests import is_htmx
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.journal.forms import ReminderForm
from campaigns.journal.models import AWAY, Campaign
from campaigns.library import catalogue
from campaigns.play import previously
from campaigns.play.desk import card, dock
from campaigns.play.engine import steps
from campaigns.play.engine.steps import lock_own_game
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.views.render import draw

RESUMED = "resumed"


@require_safe
def show_play(request: HttpRequest, code: UUID) -> HttpResponse:
    loaded = steps.read_game(own_campaign(request, code))
    try:
        desk = dock(loaded, request.GET)
    except IllegalMove:
        desk = dock(loaded)
    # While the journal is empty a card hides nothing, so open the next move's card straight away.
    if not desk.form.dock and "docked" not in request.GET:
        desk.docked = loaded.campaign.entries.exists()
    campaign = loaded.campaign
    if not campaign.was_left or RESUMED in request.COOKIES:
        return draw(request, loaded, desk)
    if request.GET or is_htmx(request) or not campaign.entries.exists():
        return _resumed(campaign, draw(request, loaded, desk))
    return draw(request, loaded, desk, reminder=ReminderForm.of(campaign))


@require_http_methods(["GET", "POST"])
def show_previously(request: HttpRequest, code: UUID) -> HttpResponse:
    """Show the Previously recap. A POST saves the reminder for next time, and returns to play."""
    campaign = own_campaign(request, code)
    form = ReminderForm.of(campaign, request.POST if request.method == "POST" else None)
    if form.is_valid() and form.cleaned_data["reminder"] != form.cleaned_data["shown"]:
        try:
            previously.leave_reminder(campaign, form.cleaned_data["reminder"])
        except quota.Full as full:
            form.add_error("reminder", str(full))
    loaded = steps.read_game(campaign)
    if not form.is_valid():
        return draw(
            request,
            loaded,
            dock(loaded),
            HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK,
            reminder=form,
        )
    if not is_htmx(request):
        return _resumed(campaign, redirect(campaign))
    return _resumed(campaign, trigger_client_event(draw(request, loaded, dock(loaded)), "taken", {"how": "read"}))


def _resumed(campaign: Campaign, response: HttpResponse) -> HttpResponse:
    """Set a cookie that says the player has resumed, so that a reload does not show the recap again."""
    path = campaign.get_absolute_url()
    response.set_cookie(RESUMED, "1", AWAY, path=path, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
    return response


@require_safe
def show_sheet(request: HttpRequest, code: UUID) -> HttpResponse:
    loaded = steps.read_game(own_campaign(request, code))
    desk = dock(loaded)
    desk.shows_sheet = True
    return draw(request, loaded, desk)


@require_POST
def pin_table(request: HttpRequest, code: UUID) -> HttpResponse:
    """Pin or unpin a table. This is not a step: it changes nothing in the game, and Undo ignores it."""
    with lock_own_game(request, code) as loaded:
        table = request.POST.get("pin") or request.POST.get("unpin", "")
        catalogue.set_pin(loaded.campaign, table, on="pin" in request.POST)
        desk = card(loaded, "table", request.POST)
    return draw(request, loaded, desk)


@require_POST
def switch_dice(request: HttpRequest, code: UUID) -> HttpResponse:
    with lock_own_game(request, code) as loaded:
        loaded.campaign.own_dice = request.POST.get("own") == "on"
        loaded.campaign.save(update_fields=["own_dice"])
        desk = dock(loaded)
    return draw(request, loaded, desk) if is_htmx(request) else redirect(loaded.campaign)
