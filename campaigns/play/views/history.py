"""Moving through a campaign's steps: undo and redo, of one or of many."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from http import HTTPStatus
from itertools import count
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.fields import LineField
from campaigns.common.requests import is_htmx, read_number
from campaigns.common.transactions import let_others_write
from campaigns.common.wording import counted
from campaigns.journal.access import own_campaign, refresh
from campaigns.journal.long_work import Refused, Work, turn
from campaigns.journal.models import MAX_TITLE, Campaign, Entry, Step
from campaigns.journal.timeline.points import Point
from campaigns.journal.writing import notes
from campaigns.play.desk import card, dock
from campaigns.play.engine import steps
from campaigns.play.engine.steps import LoadedGame, Stale, lock_own_game
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.views.render import STALE, Change, draw, draw_change

# Steps that one request undoes or redoes, and that one of its transactions does.
MAX_AT_ONCE, IN_ONE_TRANSACTION = 1000, 40


class BranchForm(forms.Form):
    title = LineField(MAX_TITLE, label="The branch’s title", required=False)
    key = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, origin: Campaign, posted: QueryDict | None = None) -> None:
        taken = set(Campaign.objects.filter(owner=origin.owner_id).values_list("title", flat=True))
        stem = re.sub(r" \(branch \d+\)$", "", origin.title)
        endings = (f" (branch {number})" for number in count(1))
        titles = (stem[: MAX_TITLE - len(ending)] + ending for ending in endings)
        super().__init__(posted, initial={"title": next(title for title in titles if title not in taken)})

    def clean_title(self) -> str:
        return str(self.cleaned_data["title"] or self.initial["title"])


@require_POST
def undo_step(request: HttpRequest, code: UUID) -> HttpResponse:
    with lock_own_game(request, code) as locked:
        try:
            undone = steps.undo(locked, read_number(request.POST.get("revision")))
        except Stale:
            return draw(request, locked, dock(locked, notice=STALE), HTTPStatus.CONFLICT)
        except IllegalMove as error:
            return draw(request, locked, dock(locked, notice=str(error)), HTTPStatus.UNPROCESSABLE_ENTITY)
    desk, typed = dock(locked), QueryDict(undone.typed)
    if "from_text" in typed and is_htmx(request):
        return draw_change(request, locked, desk, Change("undone", step=undone, words=typed["from_text"]))
    again = card(locked, undone.move, typed) if typed and undone.move in locked.game.moves else None
    if again and not (again.has_typing or (again.retyped and again.name == desk.name)):
        again = None
    # The card would cover Undo, which is often pressed again. Without a script, nothing else keeps its fields.
    if again and (again.docked or not is_htmx(request)):
        desk, again = again, None
    return draw_change(request, locked, desk, Change("undone", step=undone, again=again))


@require_POST
def redo_step(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign, revision = own_campaign(request, code), read_number(request.POST.get("revision"))
    times = min(campaign.redoable, MAX_AT_ONCE) if "all" in request.POST else 1
    try:
        locked, redone = _repeat(request, campaign, revision, steps.redo, max(times, 1), "Redoing")
    except Stale:
        notice, status = STALE, HTTPStatus.CONFLICT
    except (IllegalMove, Refused) as error:
        notice, status = str(error), HTTPStatus.UNPROCESSABLE_ENTITY
    else:
        return draw_change(request, locked, dock(locked), Change("redone", step=redone))
    # A transaction that was rolled back may have changed it.
    refresh(campaign)
    locked = steps.read_game(campaign)
    return draw(request, locked, dock(locked, notice=notice), status)


@require_http_methods(["GET", "POST"])
def go_back(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries, number=number)
    if request.method == "GET":
        return show_choices(request, campaign, entry)
    times = Point.after(campaign, entry).later_steps.count()
    if not times:
        return redirect(campaign)
    following = None

    def undo(locked: LoadedGame[Any], revision: int | None) -> Step:
        """Unlike a single undo, which mends a slip, this leaves all the later story behind."""
        nonlocal following
        step = steps.undo(locked, revision, is_one_of_many=True)
        notes.mark_following(step, following)
        following = step.number
        return step

    try:
        if times > MAX_AT_ONCE:
            raise IllegalMove("Nothing was undone.")
        _repeat(request, campaign, read_number(request.POST.get("revision")), undo, times, "Going back")
    except Stale:
        notice = "The game has moved since this page was opened, perhaps in another tab. This is how far it is now."
        return show_choices(request, campaign, entry, notice=notice, status=HTTPStatus.CONFLICT)
    except (IllegalMove, Refused) as error:
        return show_choices(request, campaign, entry, notice=str(error), status=HTTPStatus.UNPROCESSABLE_ENTITY)
    messages.success(request, f"You went back {counted(times, 'step')}.")
    return redirect(campaign)


def show_choices(
    request: HttpRequest,
    campaign: Campaign,
    entry: Entry,
    *,
    form: BranchForm | None = None,
    notice: str = "",
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    """What going back to an entry and branching from it would each do."""
    refresh(campaign)
    point = Point.after(campaign, entry)
    times, first = point.later_steps.count(), point.later_steps.only("campaign", "number").first()
    context = {
        "campaign": campaign,
        "point": point,
        "times": times,
        "most": MAX_AT_ONCE,
        "notes": campaign.notes.filter(undone=False, entry__place__gt=first.number).count() if first else 0,
        "form": form or BranchForm(campaign),
        "notice": notice,
    }
    return render(request, "journal/from_here.html", context, status=status)


def _repeat(
    request: HttpRequest,
    campaign: Campaign,
    revision: int | None,
    act: Callable[[LoadedGame[Any], int | None], Step],
    times: int,
    doing: str,
) -> tuple[LoadedGame[Any], Step]:
    """A few in each transaction. If it is stopped, or another tab moves, what is done by then stays done."""
    with turn(request, doing) if times > IN_ONE_TRANSACTION else nullcontext(Work()) as work:
        for done in range(0, times, IN_ONE_TRANSACTION):
            if done:
                work.report(doing, done, times)
                let_others_write()
            with steps.lock_game(campaign) as locked:
                for _ in range(min(IN_ONE_TRANSACTION, times - done)):
                    step = act(locked, revision)
                    revision = campaign.revision
    return locked, step
