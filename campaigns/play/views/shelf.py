"""An account's campaigns: starting them, finding them again and putting them away."""

from collections import defaultdict
from dataclasses import dataclass
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Right
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.jobs import submitting
from campaigns.jobs.work import Failed
from campaigns.journal import tasks
from campaigns.journal.access import own_campaign, own_campaigns, signed_in
from campaigns.journal.destroying import hide
from campaigns.journal.forms import NewTitleForm, TitleForm
from campaigns.journal.markdown.prose import ENDING, last_sentence
from campaigns.journal.models import UNTITLED, Campaign, Entry, Picture
from campaigns.journal.pictures.album import Album
from campaigns.journal.timeline.entries import HEADING
from campaigns.play.engine import games, steps
from campaigns.play.lineage import Lineage, lineages
from campaigns.play.rules.moves import IllegalMove

COVER_WIDTH = 96
SECTIONS = {
    "shelf": Q(binned_at=None, archived_at=None),
    "archive": Q(binned_at=None, archived_at__isnull=False),
    "bin": Q(binned_at__isnull=False),
}


@dataclass(frozen=True)
class Spine:
    campaign: Campaign
    game: str
    last_sentence: str
    lineage: Lineage
    cover: str


@require_safe
def show_shelf(request: HttpRequest, section: str) -> HttpResponse:
    notes = Entry.objects.filter(campaign=OuterRef("pk"), note__undone=False, note__heading="").order_by(
        "-place", "-rank"
    )
    # `waiting` may be a scene's title, which the player may have changed since.
    scenes = Entry.objects.filter(HEADING, campaign=OuterRef("pk"), caption=OuterRef("waiting")).reverse()
    campaigns = list(
        own_campaigns(request)
        .filter(SECTIONS[section])
        .annotate(ending=Subquery(notes.values(ending=Right("note__html", ENDING))[:1]))
        .annotate(lead=Subquery(notes.values("note__lead")[:1]))
        .annotate(retitled=Subquery(scenes.values("scene")[:1]))
        .order_by("-played_at")
    )
    others = (
        own_campaigns(request).exclude(SECTIONS[section]).only("title", "created_at", "origin_created_at", "binned_at")
    )
    lineage_of = lineages([*others, *campaigns])
    families: dict[object, list[Spine]] = defaultdict(list)
    covered = Picture.objects.filter(campaign__owner=signed_in(request), key=F("campaign__cover"))
    covers = {each.campaign_id: each for each in covered}
    for each in campaigns:
        each.waiting = each.retitled or each.waiting
        cover = Album.of_owner(each).image(covers[each.pk], COVER_WIDTH) if each.pk in covers else ""
        ending = last_sentence(each.ending or "", each.lead or "")
        spine = Spine(each, games.named(each.game).title, ending, lineage_of[each.pk], cover)
        # In the bin each stands alone, to be restored or deleted.
        families[each.pk if each.binned_at else spine.lineage.family].append(spine)
    oldest_first = [
        sorted(each, key=lambda spine: (spine.campaign.created_at, spine.lineage.copy)) for each in families.values()
    ]
    counts = own_campaigns(request).aggregate(**{name: Count("pk", filter=q) for name, q in SECTIONS.items()})
    return render(request, "shelf/shelf.html", {"section": section, "families": oldest_first, "counts": counts})


@require_http_methods(["GET", "POST"])
def start_campaign(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    every = games.every()
    chosen = next((game for game in every if game.key == request.POST.get("game")), every[0])
    form = NewTitleForm(posted)
    owner = signed_in(request)
    starts = {
        game.key: game.start_form(posted if game is chosen else None, prefix=game.key, owner=owner.pk) for game in every
    }
    start = starts[chosen.key]
    if form.is_valid() and start.is_valid():
        title = form.cleaned_data["title"] or UNTITLED
        try:
            return redirect(steps.begin(owner, chosen, title, start.first_state, start.opening()))
        except IllegalMove as error:
            form.add_error("title", str(error))
    context = {"form": form, "chosen": chosen, "starts": [(game, starts[game.key]) for game in every]}
    return render(
        request,
        "shelf/new.html",
        context,
        status=HTTPStatus.UNPROCESSABLE_ENTITY if request.method == "POST" else HTTPStatus.OK,
    )


@require_http_methods(["GET", "POST"])
def manage_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    form = TitleForm(request.POST if request.method == "POST" else None, initial={"title": campaign.title})
    if form.is_valid():
        campaign.title = form.changes.get("title", campaign.title)
        campaign.save(update_fields=["title"])
        messages.success(request, f"The campaign is now called “{campaign}”.")
        return redirect("manage", code)
    context = {"campaign": campaign, "form": form, "game": games.named(campaign.game)}
    return render(
        request,
        "shelf/manage.html",
        context,
        status=HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK,
    )


def _mark(request: HttpRequest, campaign: Campaign, field: str, *, on: bool, said: str) -> HttpResponse:
    setattr(campaign, field, timezone.now() if on else None)
    campaign.save(update_fields=[field])
    messages.success(request, f"“{campaign}” {said}.")
    return redirect("archive" if campaign.archived_at and not on else "shelf")


@require_POST
def archive_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    return _mark(request, own_campaign(request, code), "archived_at", on=True, said="is in the archive")


@require_POST
def unarchive_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    return _mark(request, own_campaign(request, code), "archived_at", on=False, said="is back on the shelf")


def _binned_or_not(request: HttpRequest, code: UUID) -> Campaign:
    """Find the campaign in or out of the bin, since the browser shows the response to a double click's second post."""
    return get_object_or_404(own_campaigns(request), code=code)


@require_POST
def bin_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    said = "is in the bin, from which you can restore it"
    return _mark(request, _binned_or_not(request, code), "binned_at", on=True, said=said)


@require_POST
def restore_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    return _mark(request, _binned_or_not(request, code), "binned_at", on=False, said="is restored")


@require_http_methods(["GET", "POST"])
def destroy_campaign(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code, binned=True)
    if request.method == "GET":
        return render(request, "shelf/destroy.html", {"doomed": campaign, "notes": campaign.notes.count()})
    about = {"campaign": campaign.pk, "title": str(campaign)}
    job = submitting.new_job(request, tasks.destroy_campaign, f"Deleting “{campaign}”", reverse("bin"), **about)
    try:
        with transaction.atomic():
            job = submitting.submit(job)
            hide(campaign)
        return submitting.follow(request, job)
    except Failed as error:
        messages.error(request, str(error))
        return redirect("bin")
