"""Showing a move's card, previewing what is filled in there, and making the move."""

from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from itertools import count
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.forms import error_messages
from campaigns.common.requests import read_key, read_number
from campaigns.journal.access import own_campaign
from campaigns.journal.writing.refusals import refuse_in_box
from campaigns.play.desk import Desk, card, chosen_dice, desk_for, dock, next_move
from campaigns.play.engine import steps
from campaigns.play.engine.steps import LoadedGame, Stale, lock_own_game
from campaigns.play.forms.base import DRAFT
from campaigns.play.models import Receipt
from campaigns.play.rules.moves import IllegalMove, Kit, Unchanged
from campaigns.play.submitting import Made, Submission, submit
from campaigns.play.views.render import STALE, Change, draw, draw_change
from oracle.dice import DiceNeeded

# Marks a move that was typed into the text box, where its words stay if it is refused.
COMMAND = "command"
# The value of COMMAND when the move has been sent before, and may have arrived.
AGAIN = "again"


@require_http_methods(["GET", "POST"])
def show_or_make_move(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    """Dispatch on the method. Both views share a URL, so that reloading a refused card shows it again."""
    return (make_move if request.method == "POST" else show_move)(request, code, name)


def show_move(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    loaded = steps.read_game(own_campaign(request, code))
    _check_known(loaded, name)
    desk = _throw(loaded, name, request.GET) if "revision" in request.GET else card(loaded, name, request.GET)
    return draw(request, loaded, desk)


@require_POST
def preview_move(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    """Render the card as it is filled in so far, or only its preview, without making a step."""
    loaded, given = steps.read_game(own_campaign(request, code)), _given(request)
    _check_known(loaded, name)
    given[DRAFT] = "1"
    desk = card(loaded, name, given)
    if request.headers.get("HX-Target") != "preview":
        return draw(request, loaded, desk, HTTPStatus.UNPROCESSABLE_ENTITY if desk.notice else HTTPStatus.OK)
    if desk.notice or not desk.form.previews:
        return HttpResponse(status=HTTPStatus.GONE)
    context = {"campaign": loaded.campaign, "state": loaded.state, "form": desk.form, "is_preview": True}
    return render(request, f"{desk.form.card}#preview", context | desk.form.context())


def make_move(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    given = _given(request)
    with lock_own_game(request, code) as loaded:
        _check_known(loaded, name)
        had_own_dice = loaded.campaign.own_dice
        if given.get(COMMAND) == AGAIN and Receipt.number_of(loaded.campaign, read_key(given.get("key"))):
            return draw_change(request, loaded, dock(loaded), Change("made"))
        desk, status, made = _attempt(loaded, name, given)
    if made:
        change = Change("made", made.added, made.newest, switched_dice=had_own_dice != loaded.campaign.own_dice)
        return draw_change(request, loaded, desk, change)
    if COMMAND in given and status == HTTPStatus.UNPROCESSABLE_ENTITY:
        return refuse_in_box([desk.notice, *error_messages(desk.form)])
    return draw(request, loaded, desk, status)


def _check_known(loaded: LoadedGame[Any], name: str) -> None:
    if name not in loaded.game.moves:
        raise Http404


def _given(request: HttpRequest) -> QueryDict:
    """Merge the query string with the POST data, since a button can put its choices in its URL."""
    given = request.GET.copy()
    for field, values in request.POST.lists():
        given.setlist(field, values)
    return given


def _throw(loaded: LoadedGame[Any], name: str, given: QueryDict) -> Desk:
    """Replay the move with the real dice in the URL, without saving, and return the desk for the next throw."""
    with suppress(Stale, IllegalMove):
        loaded.check(read_number(given["revision"]))
        desk = desk_for(loaded, name, loaded.form(name, given, bound=True))
        try:
            if desk.form.is_valid():
                desk.form.move()(loaded.state, Kit(chosen_dice(given), count(loaded.campaign.last_number + 1).__next__))
        except DiceNeeded as needed:
            desk.needed = needed
            return desk
    return dock(loaded)


def _attempt(loaded: LoadedGame[Any], name: str, given: QueryDict) -> tuple[Desk, int, Made | None]:
    """Returns the desk to show, the status to answer with, and what was made if a step was."""
    if read_number(given.get("revision")) != loaded.campaign.revision:
        desk = card(loaded, name, given)
        desk = desk if desk.has_typing and COMMAND not in given else dock(loaded)
        return replace(desk, notice=STALE), HTTPStatus.CONFLICT, None
    try:
        desk = desk_for(loaded, name, loaded.form(name, given, bound=True))
    except IllegalMove as error:
        return dock(loaded, notice=str(error)), HTTPStatus.UNPROCESSABLE_ENTITY, None
    if not desk.form.is_valid():
        return desk, HTTPStatus.UNPROCESSABLE_ENTITY, None
    loaded.campaign.own_dice = desk.own_dice
    # If the request does not give the text box's mode, use the campaign's last known one.
    in_private = given["privately"] == "on" if "privately" in given else loaded.campaign.writes_privately
    try:
        made = submit(loaded, desk, Submission(chosen_dice(given), in_private, read_key(given.get("key"))))
    except Unchanged:
        return _onward(loaded, desk), HTTPStatus.OK, None
    except IllegalMove as error:
        desk.form.refuse(error)
        return desk, HTTPStatus.UNPROCESSABLE_ENTITY, None
    except DiceNeeded as needed:
        desk.needed = needed
        return desk, HTTPStatus.UNPROCESSABLE_ENTITY if needed.problem else HTTPStatus.OK, None
    if second := desk.form.followed_by(loaded.state):
        carried = {"revision": loaded.campaign.revision, "dice": given.get("dice", "")}
        fields = urlencode(second.fields | carried | {"privately": "on" if in_private else "off"})
        desk, _, also = _attempt(loaded, second.name, QueryDict(fields))
        return desk, HTTPStatus.OK, Made(made.added + also.added, also.newest) if also else made
    return _onward(loaded, desk), HTTPStatus.OK, made


def _onward(loaded: LoadedGame[Any], desk: Desk) -> Desk:
    """What is shown after this desk's move."""
    again = desk.form.stays_open(loaded.state)
    name = desk.form.leads_to(loaded.state) or (desk.name if again is not None else "")
    if not name or loaded.state.oracle.waiting:
        return replace(dock(loaded), shows_sheet=desk.form.returns_to_sheet)
    stays_docked = desk.docked and name == desk.name == next_move(loaded)
    return dock(loaded, again) if stays_docked else card(loaded, name, again)
