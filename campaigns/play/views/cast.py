"""The pages of a campaign's characters, places and threads."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.common.requests import read_number
from campaigns.journal.access import own_campaign
from campaigns.journal.cast import subjects
from campaigns.journal.cast.roster import Member, Roster
from campaigns.journal.models import Campaign, Subject
from campaigns.journal.timeline import search
from campaigns.journal.timeline.entries import START, Position
from campaigns.play.engine import games, steps
from oracle.storable import storable

MAX_UNKEPT = 50


@require_safe
def list_cast(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    members = _roster(campaign).members
    protagonists = sorted((each for each in members if each.is_protagonist), key=lambda each: each.is_gone)
    others = sorted(
        (each for each in members if not each.is_protagonist), key=lambda each: (each.is_gone, min(each.keys))
    )
    unkept = [each for each in members if not each.kind]
    context = {
        "campaign": campaign,
        "protagonist": games.named(campaign.game).protagonist,
        "protagonists": protagonists,
        "unkept": unkept[:MAX_UNKEPT],
        "more_unkept": len(unkept[MAX_UNKEPT:]),
        "kinds": Subject.Kind.values,
        "can_draw": {each.kind for each in members if each.subject and not each.subject.closed},
        "groups": [(kind, [each for each in others if each.kind == kind]) for kind in Subject.Kind],
    }
    return render(request, "cast/cast.html", context)


@require_safe
def list_names(request: HttpRequest, code: UUID) -> HttpResponse:
    """Return the cast's names as JSON, for the completion list that typing [[ opens."""
    members = _roster(own_campaign(request, code)).members
    members.sort(key=lambda each: (each.is_gone, not each.is_protagonist, -each.links))
    return JsonResponse({"names": [{"name": each.name, "hint": each.hint} for each in members]})


@require_safe
def find_subject(request: HttpRequest, code: UUID) -> HttpResponse:
    """Follow a [[Name]] link to the member's page, or to the form for adding one if the name is unknown."""
    roster, name = _roster(own_campaign(request, code)), storable(request.GET.get("name", ""))
    member = roster.named(name)
    if member is None:
        return redirect(reverse("add-subject", args=[code], query={"name": name}))
    return redirect("subject", code, member.subject.number) if member.subject else _page(request, roster, member)


@require_safe
def show_subject(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    subject = get_object_or_404(campaign.subjects, number=number)
    roster = _roster(campaign)
    member = roster.named(subject.name) or Member(subject.name, {subject.key})
    member.subject = subject
    return _page(request, roster, member)


def _page(request: HttpRequest, roster: Roster, member: Member) -> HttpResponse:
    befell, earlier = roster.befell(member, read_number(request.GET.get("before")))
    deaths = [entry for entry, _ in befell if entry.fact.told_as == "epitaph"]
    page = subjects.naming(roster.campaign, member.keys, Position.read(request.GET.get("from")) or START, deaths)
    spellings = sorted(member.keys)[: subjects.MAX_SPELLINGS]
    context = {
        "campaign": roster.campaign,
        "member": member,
        "subject": member.subject,
        "kinds": Subject.Kind.values,
        "traits": roster.traits(member),
        "befell": befell,
        "earlier": earlier,
        "passages": [(each, search.excerpt(search.text_of(each), spellings)) for each in page.entries],
        "later": page.more and str(page.more),
    }
    return render(request, "cast/subject.html", context)


def _roster(campaign: Campaign) -> Roster:
    return Roster(campaign, games.named(campaign.game).casting, steps.read_state(campaign))
