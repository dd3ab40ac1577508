"""The play screen's requests. Each reads what was sent, makes its move under the lock, and draws what changed."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from http import HTTPStatus
from itertools import count
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.journal import entries, quota
from campaigns.journal.access import own_campaign
from campaigns.journal.forms import ReminderForm, read_key, read_number
from campaigns.journal.models import AWAY, Campaign, Entry
from campaigns.journal.views import is_htmx
from campaigns.library import catalogue
from campaigns.play import previously, steps
from campaigns.play.desk import Desk, card, chosen_dice, desk_for, dock, next_move
from campaigns.play.forms import DRAFT
from campaigns.play.models import Receipt
from campaigns.play.rules.moves import IllegalMove, Kit, Unchanged
from campaigns.play.steps import LockedGame, Stale, lock_own_game
from campaigns.play.views.drawing import STALE, draw
from oracle.dice import DiceNeeded

RESUMED, PRIVATELY = "resumed", "privately"


@require_safe
def show_play(request: HttpRequest, code: UUID) -> HttpResponse:
    locked = steps.read_game(own_campaign(request, code))
    try:
        desk = dock(locked, request.GET)
    except IllegalMove:
        desk = dock(locked)
    # Before the story's first line, a card covers nothing.
    if not desk.form.dock and "docked" not in request.GET:
        desk.docked = locked.campaign.entries.exists()
    campaign = locked.campaign
    if not campaign.was_left or RESUMED in request.COOKIES:
        return draw(request, locked, desk)
    if request.GET or is_htmx(request) or not campaign.entries.exists():
        return _resumed(campaign, draw(request, locked, desk))
    return draw(request, locked, desk, reminder=ReminderForm.of(campaign))


@require_http_methods(["GET", "POST"])
def show_previously(request: HttpRequest, code: UUID) -> HttpResponse:
    """A post goes on to play, and keeps the line for next time."""
    campaign = own_campaign(request, code)
    form = ReminderForm.of(campaign, request.POST if request.method == "POST" else None)
    if form.is_valid() and form.cleaned_data["reminder"] != form.cleaned_data["shown"]:
        try:
            previously.leave_reminder(campaign, form.cleaned_data["reminder"])
        except quota.Full as full:
            form.add_error("reminder", str(full))
    locked = steps.read_game(campaign)
    if not form.is_valid():
        return draw(
            request,
            locked,
            dock(locked),
            HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK,
            reminder=form,
        )
    response = draw(request, locked, dock(locked)) if is_htmx(request) else redirect(campaign)
    response["Afterword-Step"] = "none"
    return _resumed(campaign, response)


def _resumed(campaign: Campaign, response: HttpResponse) -> HttpResponse:
    """The player has gone on to play, and a reload should not say again where things stand."""
    path = campaign.get_absolute_url()
    response.set_cookie(RESUMED, "1", AWAY, path=path, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
    return response


@require_safe
def show_sheet(request: HttpRequest, code: UUID) -> HttpResponse:
    locked = steps.read_game(own_campaign(request, code))
    desk = dock(locked)
    desk.shows_sheet = True
    return draw(request, locked, desk)


@require_http_methods(["GET", "POST"])
def make_move(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    # A button can name its choices in its address.
    given = request.GET.copy()
    for field, values in request.POST.lists():
        given.setlist(field, values)
    status, added = int(HTTPStatus.OK), None
    only_looks = request.method == "GET" or "put_away" in given or "redraw" in given
    opened = nullcontext(steps.read_game(own_campaign(request, code))) if only_looks else lock_own_game(request, code)
    with opened as locked:
        if name not in locked.game.moves:
            raise Http404
        if request.method == "GET":
            desk = _reopen(locked, name, given)
        elif "put_away" in given:
            desk = dock(locked)
        elif "redraw" in given:
            given[DRAFT] = "1"
            desk = card(locked, name, given)
            status = HTTPStatus.UNPROCESSABLE_ENTITY if desk.notice else status
        else:
            desk, status, added = _attempt(locked, name, given)
        newest = entries.newest(locked.campaign) if added else None
        if added and newest and steps.follow_roll(locked, added, newest):
            newest = None
    if request.headers.get("HX-Target") != "preview":
        return draw(request, locked, desk, status, added=added, newest=newest)
    if desk.notice or not desk.form.previews:
        return HttpResponse(status=HTTPStatus.GONE)
    context = {"campaign": locked.campaign, "state": locked.state, "form": desk.form} | desk.form.context()
    return render(request, f"{desk.form.card}#preview", context)


def _reopen(locked: LockedGame[Any], name: str, given: QueryDict) -> Desk:
    """A card; or, from an address that names real dice, the throw that its move has come to. It makes no step."""
    if "revision" not in given:
        return card(locked, name, given)
    with suppress(Stale, IllegalMove):
        locked.check(read_number(given["revision"]))
        desk = desk_for(locked, name, locked.form(name, given, bound=True))
        try:
            if desk.form.is_valid():
                desk.form.move()(locked.state, Kit(chosen_dice(given), count(locked.campaign.last_number + 1).__next__))
        except DiceNeeded as needed:
            desk.needed = needed
            return desk
    return dock(locked)


def _attempt(locked: LockedGame[Any], name: str, posted: QueryDict) -> tuple[Desk, int, list[Entry] | None]:
    revision = read_number(posted.get("revision"))
    if revision != locked.campaign.revision:
        desk = card(locked, name, posted)
        desk = desk if desk.has_typing else dock(locked)
        desk.notice = STALE
        return desk, HTTPStatus.CONFLICT, None
    try:
        form = locked.form(name, posted, bound=True)
    except IllegalMove as error:
        return dock(locked, notice=str(error)), HTTPStatus.UNPROCESSABLE_ENTITY, None
    desk = desk_for(locked, name, form)
    if not form.is_valid():
        return desk, HTTPStatus.UNPROCESSABLE_ENTITY, None
    locked.campaign.own_dice = desk.own_dice
    typed = urlencode(desk.carried) if desk.retyped else ""
    # The box says how it looked. A request that does not say goes by the mode that was last heard of.
    in_private = posted[PRIVATELY] == "on" if PRIVATELY in posted else locked.campaign.writes_privately
    private = in_private or steps.must_be_private(locked, name)
    try:
        added = steps.play(locked, revision, form.move(), chosen_dice(posted), name=name, typed=typed, private=private)
    except Unchanged:
        added = None
    except IllegalMove as error:
        form.refuse(error)
        return desk, HTTPStatus.UNPROCESSABLE_ENTITY, None
    except DiceNeeded as needed:
        desk.needed = needed
        return desk, HTTPStatus.UNPROCESSABLE_ENTITY if needed.problem else HTTPStatus.OK, None
    # A device that keeps the campaign throws its own dice if this answer is lost.
    if locked.made and (key := read_key(posted.get("key"))):
        Receipt.give(locked.campaign, key, locked.made[0].number)
    again = form.stays_open(locked.state)
    onward = form.leads_to(locked.state) or (name if again is not None else "")
    if not onward or locked.state.oracle.waiting:
        return replace(dock(locked), shows_sheet=form.returns_to_sheet), HTTPStatus.OK, added
    if desk.docked and onward == next_move(locked):
        return dock(locked, again), HTTPStatus.OK, added
    return card(locked, onward, again), HTTPStatus.OK, added


@require_POST
def pin_table(request: HttpRequest, code: UUID) -> HttpResponse:
    """A pin is no step: it changes nothing in the game, and Undo passes it by."""
    with lock_own_game(request, code) as locked:
        table = request.POST.get("pin") or request.POST.get("unpin", "")
        catalogue.set_pin(locked.campaign, table, on="pin" in request.POST)
        desk = card(locked, "table", request.POST)
    return draw(request, locked, desk)


@require_POST
def switch_dice(request: HttpRequest, code: UUID) -> HttpResponse:
    with lock_own_game(request, code) as locked:
        locked.campaign.own_dice = request.POST.get("own") == "on"
        locked.campaign.save(update_fields=["own_dice"])
        desk = dock(locked)
    return draw(request, locked, desk) if is_htmx(request) else redirect(locked.campaign)
