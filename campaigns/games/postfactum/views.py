"""The forecast's own requests. Each reads the state, lets go of the campaign, and only then works."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.common.requests import is_htmx, read_number
from campaigns.games.postfactum import forecasting
from campaigns.games.postfactum.forms.party import read_order
from campaigns.games.postfactum.forms.plan import USUAL_RISK
from campaigns.games.postfactum.models import DepartureForecast
from campaigns.games.postfactum.rules import party, setting_out
from campaigns.games.postfactum.rules.facts import Departed
from campaigns.games.postfactum.rules.forecast import advice
from campaigns.games.postfactum.rules.forecast.advice import Candidate
from campaigns.games.postfactum.rules.forecast.journey import journey
from campaigns.games.postfactum.rules.forecast.road import from_here
from campaigns.games.postfactum.rules.state import MAX_RISK, Phase, State
from campaigns.journal.access import own_campaign
from campaigns.journal.models import Campaign
from campaigns.play.engine.steps import read_state
from campaigns.play.forms.base import DRAFT
from campaigns.play.rules.moves import IllegalMove

BEST_SHOWN = 6

# The name of a template under postfactum/forecast/, and what it is given.
Answer = tuple[str, dict[str, Any]]


def _own_campaign(request: HttpRequest, code: UUID) -> Campaign:
    campaign = own_campaign(request, code)
    if campaign.game != "postfactum":
        raise Http404
    return campaign


def forecast_view(view: Callable[..., Answer]) -> Callable[..., HttpResponse]:
    """Shows the answer in its place on a card, or without JavaScript on a page of its own."""

    @require_safe
    @wraps(view)
    def answer(request: HttpRequest, code: UUID, **kwargs: Any) -> HttpResponse:
        campaign, wait = _own_campaign(request, code), 0
        try:
            name, context = view(request, campaign, **kwargs) if campaign.shows_odds else ("off", {})
        except IllegalMove as error:
            name, context = "none", {"reason": str(error)}
        except forecasting.Busy as busy:
            name, context, wait = "busy", {"seconds": busy.seconds}, busy.seconds
        context |= {"campaign": campaign, "part": f"games/postfactum/forecast/{name}.html"}
        template = context["part"] if is_htmx(request) else "games/postfactum/forecast/page.html"
        response = render(request, template, context, status=HTTPStatus.TOO_MANY_REQUESTS if wait else HTTPStatus.OK)
        if wait:
            response["Retry-After"] = wait
        return response

    return answer


def _state(campaign: Campaign) -> State:
    state: State = read_state(campaign)
    return state


def _as_drafted(state: State, query: QueryDict) -> State:
    """With the table and the marching order that a card holds and has not saved yet."""
    if "order" in query:
        state = party.with_order(state, read_order(query.get("order", "")))
    if (DRAFT in query or "table" in query.getlist("kept")) and not state.departed:
        state = state.with_table([read_number(word) or 0 for word in query.getlist("table")])
    return state


@forecast_view
def show_forecast(request: HttpRequest, campaign: Campaign) -> Answer:
    state = _state(campaign)
    state.require(Phase.CALLED, Phase.COUNTED, Phase.ROAD, Phase.DECIDING, rule="There is nothing to forecast.")
    state = _as_drafted(state, request.GET)
    if state.departed:
        prospect = forecasting.prospect(campaign.owner_id, from_here(state))
        return "line" if "line" in request.GET else "prospect", {"prospect": prospect, "state": state}
    table = [danger.number for danger in state.table]
    setting_out.table_rows(state, table)
    planned = journey(state.party.members, table, state.house_rules)
    if state.phase is Phase.COUNTED:
        prospect = forecasting.prospect(campaign.owner_id, planned.unseen(state.away.encounters))
        return "prospect", {"prospect": prospect, "state": state}
    (plan,) = forecasting.plans(campaign.owner_id, [planned], MAX_RISK)
    return "plan", {"plan": plan, "in_place": is_htmx(request) and "order" not in request.GET}


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    wiped_out: float
    gain: float


@forecast_view
def show_advice(request: HttpRequest, campaign: Campaign) -> Answer:
    state = _state(campaign)
    present, candidates = advice.as_it_stands(state), advice.candidates(state)
    risk = min(max(read_number(request.GET.get("risk")) or 1, 1), USUAL_RISK)
    now, *after = forecasting.plans(campaign.owner_id, [present, *(each.journey for each in candidates)], risk)
    before = now.risks[-1].odds.wiped_out
    chances = [plan.risks[-1].odds.wiped_out for plan in after]
    ranked = [Ranked(each, chance, before - chance) for each, chance in zip(candidates, chances, strict=False)]
    # Purchases that are equally good, but for rounding, go by their price.
    ranked.sort(key=lambda each: (round(each.wiped_out, 12), each.candidate.price))
    # The same purchase for every adventurer in turn would fill the list and say one thing.
    best = list({each.candidate.purchase.title: each for each in reversed(ranked)}.values())
    best = sorted(best, key=ranked.index)[:BEST_SHOWN]
    return "advice", {
        "ranked": ranked,
        "best": best,
        "others": [each for each in ranked if each not in best],
        "candidates": len(candidates),
        "before": before,
        "risk": risk,
        "risks": range(1, USUAL_RISK + 1),
        "table": state.table,
        "margin": max(plan.margin for plan in (now, *after)),
    }


@forecast_view
def show_departure(request: HttpRequest, campaign: Campaign, number: int) -> Answer:
    entry = get_object_or_404(campaign.entries, number=number, kind=Departed.kind)
    stored = DepartureForecast.objects.filter(entry=entry).first()
    if stored is None:
        assert isinstance(entry.fact, Departed)
        prospect = forecasting.prospect(campaign.owner_id, entry.fact.journey)
        stored = DepartureForecast.keep(campaign, entry, prospect)
    return "departure", {"stored": stored}


@require_POST
def switch_forecast(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = _own_campaign(request, code)
    campaign.shows_odds = request.POST.get("odds") == "on"
    campaign.save(update_fields=["shows_odds"])
    return redirect("manage", code)
