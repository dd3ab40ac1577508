"""The requests of the play screen: cards, steps, undo and pins."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.journal.forms import read_number
from campaigns.journal.models import Step
from campaigns.library import catalogue
from campaigns.play import steps
from campaigns.play.desk import Desk, chosen_dice, holding, lay, resume
from campaigns.play.forms import DRAFT
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.steps import Seat, Stale, own_seat
from campaigns.play.views.board import Board
from oracle.dice import DiceNeeded

STALE = "The game had already moved on, perhaps in another tab, so nothing was changed. This is where it stands."
REFUSED = 422


@require_safe
def show_play(request: HttpRequest, code: UUID) -> HttpResponse:
    with own_seat(request, code) as seat:
        board = Board(seat, lay(seat))
    return board.draw(request)


@require_http_methods(["GET", "POST"])
def make_move(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    with own_seat(request, code) as seat:
        if name not in seat.game.moves:
            raise Http404
        if request.method == "GET":
            board = Board(seat, lay(seat, name, request.GET))
        elif "put_away" in request.POST:
            board = Board(seat, resume(seat, request.POST))
        elif "redraw" in request.POST:
            board = _redraw(seat, name, request.POST)
        else:
            board = _attempt(seat, name, request.POST)
    if request.headers.get("HX-Target") == "preview" and board.status == HTTPStatus.OK and board.desk.form.previews:
        return render(request, f"{board.desk.card}#preview", {"campaign": seat.campaign, "form": board.desk.form})
    response = board.draw(request)
    response["HX-Retarget"] = "#desk"
    return response


def _stale(seat: Seat[Any], name: str, posted: QueryDict) -> Board:
    desk = lay(seat, name, posted, STALE)
    if desk.displaces and not desk.form.holds_typing:
        desk = replace(resume(seat, posted), notice=STALE)
    return Board(seat, desk if desk.form.holds_typing else lay(seat, notice=STALE), HTTPStatus.CONFLICT)


def _redraw(seat: Seat[Any], name: str, posted: QueryDict) -> Board:
    """Shows the card again with what is typed so far, and makes no step."""
    try:
        seat.check(read_number(posted.get("revision")))
        draft = posted.copy()
        draft[DRAFT] = "1"
        return Board(seat, holding(seat, name, seat.form(name, draft)))
    except Stale:
        return _stale(seat, name, posted)
    except IllegalMove as error:
        return Board(seat, lay(seat, notice=str(error)), REFUSED)


def _attempt(seat: Seat[Any], name: str, posted: QueryDict) -> Board:
    revision = read_number(posted.get("revision"))
    try:
        seat.check(revision)
        form = seat.form(name, posted, bound=True)
    except Stale:
        return _stale(seat, name, posted)
    except IllegalMove as error:
        return Board(seat, lay(seat, notice=str(error)), REFUSED)
    if not form.is_valid():
        return Board(seat, holding(seat, name, form), REFUSED)
    if "dice" in posted:
        seat.campaign.own_dice = posted["dice"] != "system"
    typed = form.typed().urlencode() if form.holds_typing else ""
    try:
        added = steps.play(seat, revision, form.move(), chosen_dice(posted), name=name, typed=typed)
    except IllegalMove as error:
        form.refuse(error)
        return Board(seat, holding(seat, name, form), REFUSED)
    except DiceNeeded as needed:
        return Board(seat, holding(seat, name, form, needed=needed), REFUSED if needed.problem else HTTPStatus.OK)
    again = form.stays_open(seat.state)
    onward = form.leads_to(seat.state) or (name if again else "")
    return Board(seat, lay(seat, onward, again) if onward else resume(seat, posted), added=added)


@require_POST
def undo_step(request: HttpRequest, code: UUID) -> HttpResponse:
    with own_seat(request, code) as seat:
        try:
            step = steps.undo(seat, read_number(request.POST.get("revision")))
        except Stale:
            board = Board(seat, lay(seat, notice=STALE), HTTPStatus.CONFLICT)
        except IllegalMove as error:
            board = Board(seat, lay(seat, notice=str(error)), REFUSED)
        else:
            board = Board(seat, _after_undo(seat, step, request.POST), undone=step.label)
    return board.draw(request)


def _after_undo(seat: Seat[Any], step: Step, posted: QueryDict) -> Desk:
    keeps_card = step.move in seat.game.moves and seat.game.moves[step.move].leaves_state
    if not step.typed:
        return resume(seat, posted) if keeps_card else lay(seat)
    typed = QueryDict(step.typed, mutable=True)
    if keeps_card and (displaced := posted.get("resume")):
        typed["resume"] = displaced
    return lay(seat, step.move, typed)


@require_POST
def pin_table(request: HttpRequest, code: UUID) -> HttpResponse:
    """A pin is no step: it changes nothing in the game, and Undo passes it by."""
    with own_seat(request, code) as seat:
        catalogue.set_pin(
            seat.campaign, request.POST.get("pin") or request.POST.get("unpin", ""), on="pin" in request.POST
        )
        board = Board(seat, lay(seat, "table", request.POST))
    return board.draw(request)
