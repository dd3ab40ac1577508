"""The play screen, and the steps that are made on it."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.journal import entries
from campaigns.journal.forms import read_number
from campaigns.journal.models import Entry, Step
from campaigns.journal.views import is_htmx
from campaigns.library import catalogue
from campaigns.play import steps
from campaigns.play.desk import Desk, chosen_dice, holding, lay, resume
from campaigns.play.forms import DRAFT
from campaigns.play.oracle_forms import ODDS
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.rules.tray import Rolled
from campaigns.play.steps import Seat, Stale, own_seat
from campaigns.play.tray_forms import COMMON_DICE, recent_rolls
from oracle.dice import DiceNeeded
from oracle.rules.answers import SPLIT

STALE = "The game had already moved on, perhaps in another tab, so nothing was changed. This is where it stands."
REFUSED = 422


class Board:
    """What a request leaves to be shown. It is gathered under the campaign's lock and drawn after it."""

    def __init__(
        self,
        seat: Seat[Any],
        desk: Desk,
        status: int = HTTPStatus.OK,
        *,
        added: list[Entry] | None = None,
        undone: str = "",
    ) -> None:
        self.seat, self.desk, self.status = seat, desk, status
        self.added, self.undone = added, undone
        self.stepped = added is not None or bool(undone)
        self.last_step = seat.made[0] if seat.made else steps.last_step(seat.campaign)

    def draw(self, request: HttpRequest) -> HttpResponse:
        campaign, game = self.seat.campaign, self.seat.game
        if self.stepped and not is_htmx(request):
            return redirect(self._address())
        # A page that shows an older revision is behind by entries that nobody can name, so it gets them all.
        seen = read_number(request.POST.get("revision") or request.headers.get("Revision"))
        expected = campaign.revision - (self.added is not None)
        whole = not is_htmx(request) or seen != expected
        context = {
            "campaign": campaign,
            "game": game,
            "board": self,
            "desk": self.desk,
            "form": self.desk.form,
        }
        context |= dict.fromkeys(("sheet_changed", "margin", "recent", "pinned"))
        context |= {"oracle": self.seat.state.oracle, "odds": ODDS, "split": SPLIT, "common": COMMON_DICE}
        if whole:
            context["page"] = entries.page_before(campaign.entries.all())
        if whole or self.stepped:
            context |= {"sheet": game.sheet(self.seat.state)} | self._sides(everything=whole or bool(self.undone))
        template = "play/update.html" if is_htmx(request) else "play/screen.html"
        return render(request, template, context, status=self.status)

    def _sides(self, *, everything: bool) -> dict[str, object]:
        """What stands beside the journal. After a step, only what the step has changed."""
        campaign, state, added = self.seat.campaign, self.seat.state, self.added or []
        before = self.seat.made[1] if self.seat.made else None
        sides: dict[str, object] = {
            "sheet_changed": everything or not before or replace(before, oracle=state.oracle) != state
        }
        if everything or any(entry.chapter or entry.unwritten for entry in added):
            sides["margin"] = entries.margin(campaign)
        if everything or any(entry.kind == Rolled.kind for entry in added):
            sides["recent"] = recent_rolls(campaign)
        if everything:
            sides["pinned"] = catalogue.pinned(campaign)
        return sides

    def _address(self) -> str:
        campaign, desk = self.seat.campaign, self.desk
        if desk.aside or desk.form.given:
            return reverse("move", args=[campaign.code, desk.name], query=desk.form.given, fragment="desk")
        fragment = f"entry-{self.added[0].number}" if self.added else "desk"
        return reverse("play", args=[campaign.code], fragment=fragment)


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
    if step.typed:
        return lay(seat, step.move, QueryDict(step.typed))
    # These rolls change no state, so the card on the desk is as good as it was.
    return resume(seat, posted) if step.move in ("dice", "table") else lay(seat)


@require_POST
def pin_table(request: HttpRequest, code: UUID) -> HttpResponse:
    """A pin is no step: it changes nothing in the game, and Undo passes it by."""
    with own_seat(request, code) as seat:
        catalogue.set_pin(
            seat.campaign, request.POST.get("pin") or request.POST.get("unpin", ""), on="pin" in request.POST
        )
        board = Board(seat, lay(seat, "table", request.POST))
    return board.draw(request)
