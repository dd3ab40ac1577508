"""Moving through a campaign's steps: undo and redo, of one or of many, and reopening the newest."""

import re
from dataclasses import asdict
from http import HTTPStatus
from itertools import count
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.fields import LineField
from campaigns.common.requests import is_htmx, read_number
from campaigns.common.wording import counted
from campaigns.jobs import submitting
from campaigns.jobs.models import Job
from campaigns.jobs.work import Failed
from campaigns.journal.access import own_campaign, refresh
from campaigns.journal.models import MAX_TITLE, Campaign, Entry
from campaigns.journal.timeline.points import Point
from campaigns.play.desk import card, dock, next_move
from campaigns.play.engine import steps
from campaigns.play.engine.rewinding import IN_ONE_TRANSACTION, Rewind, advance
from campaigns.play.engine.steps import Stale, lock_own_game
from campaigns.play.rules.moves import IllegalMove
from campaigns.play.tasks import rewind_campaign
from campaigns.play.views.render import STALE, Change, draw, draw_change

# Steps that one press undoes or redoes.
MAX_AT_ONCE = 1000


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
    with lock_own_game(request, code) as loaded:
        try:
            undone = steps.undo(loaded, read_number(request.POST.get("revision")))
        except Stale:
            return draw(request, loaded, dock(loaded, notice=STALE), HTTPStatus.CONFLICT)
        except IllegalMove as error:
            return draw(request, loaded, dock(loaded, notice=str(error)), HTTPStatus.UNPROCESSABLE_ENTITY)
    desk, typed = dock(loaded), QueryDict(undone.typed)
    if "from_text" in typed and is_htmx(request):
        return draw_change(request, loaded, desk, Change("undone", step=undone, words=typed["from_text"]))
    again = card(loaded, undone.move, typed) if typed and undone.move in loaded.game.moves else None
    if again and not (again.has_typing or (again.retyped and again.name == desk.name)):
        again = None
    # The card would cover Undo, which is often pressed again. Without a script, nothing else keeps its fields.
    if again and (again.docked or not is_htmx(request)):
        desk, again = again, None
    return draw_change(request, loaded, desk, Change("undone", step=undone, again=again))


@require_POST
def reopen_roll(request: HttpRequest, code: UUID) -> HttpResponse:
    with lock_own_game(request, code) as loaded:
        try:
            steps.reopen(loaded, read_number(request.POST.get("revision")))
        except Stale:
            return draw(request, loaded, dock(loaded, notice=STALE), HTTPStatus.CONFLICT)
        except IllegalMove as error:
            return draw(request, loaded, dock(loaded, notice=str(error)), HTTPStatus.UNPROCESSABLE_ENTITY)
    return draw_change(request, loaded, card(loaded, next_move(loaded)), Change("reopened"))


@require_POST
def redo_step(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    times = min(campaign.redoable, MAX_AT_ONCE) if "all" in request.POST else 1
    plan = Rewind(is_redo=True, times=max(times, 1), revision=read_number(request.POST.get("revision")))
    try:
        if times <= IN_ONE_TRANSACTION:
            with steps.lock_game(campaign) as loaded:
                redone = advance(loaded, plan)
            words = QueryDict(redone.typed).get("from_text", "")
            return draw_change(request, loaded, dock(loaded), Change("redone", step=redone, words=words))
        if not submitting.ends_soon(job := _submit(request, campaign, plan)):
            return submitting.to_page(request, job)
        submitting.check(job)
        refresh(campaign)
        loaded = steps.read_game(campaign)
        return draw_change(request, loaded, dock(loaded), Change("redone", step=steps.last_step(campaign)))
    except Stale:
        notice, status = STALE, HTTPStatus.CONFLICT
    except (IllegalMove, Failed) as error:
        notice, status = str(error), HTTPStatus.UNPROCESSABLE_ENTITY
    # A transaction that was rolled back may have changed it.
    refresh(campaign)
    loaded = steps.read_game(campaign)
    return draw(request, loaded, dock(loaded, notice=notice), status)


@require_http_methods(["GET", "POST"])
def go_back(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries, number=number)
    if request.method == "GET":
        return show_choices(request, campaign, entry)
    times = Point.after(campaign, entry).later_steps.count()
    if not times:
        return redirect(campaign)
    plan = Rewind(is_redo=False, times=times, revision=read_number(request.POST.get("revision")))
    try:
        if times > MAX_AT_ONCE:
            raise IllegalMove("Nothing was undone.")
        if plan.revision != campaign.revision:
            raise Stale
        if times > IN_ONE_TRANSACTION:
            return submitting.follow(request, _submit(request, campaign, plan))
        with steps.lock_game(campaign) as loaded:
            advance(loaded, plan)
    except Stale:
        notice = "The game has moved since this page was opened, perhaps in another tab. This is how far it is now."
        return show_choices(request, campaign, entry, notice=notice, status=HTTPStatus.CONFLICT)
    except (IllegalMove, Failed) as error:
        return show_choices(request, campaign, entry, notice=str(error), status=HTTPStatus.UNPROCESSABLE_ENTITY)
    messages.success(request, plan.outcome)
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


def _submit(request: HttpRequest, campaign: Campaign, plan: Rewind) -> Job:
    title = f"{'Redoing' if plan.is_redo else 'Going back'} {counted(plan.times, 'step')} in “{campaign}”"
    arguments = {"campaign": campaign.pk, **asdict(plan)}
    return submitting.submit(
        submitting.new_job(request, rewind_campaign, title, campaign.get_absolute_url(), **arguments)
    )
