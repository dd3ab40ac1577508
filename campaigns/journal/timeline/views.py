"""Reading back through the journal, and finding things in it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.common.requests import is_htmx, read_number
from campaigns.journal.access import own_campaign, own_campaigns
from campaigns.journal.models import Campaign, Entry
from campaigns.journal.timeline import contents, entries, search
from campaigns.journal.timeline.detail import Detail
from campaigns.journal.timeline.entries import START, Position
from campaigns.journal.timeline.story import in_detail
from oracle.storable import storable


@require_safe
def show_journal(request: HttpRequest, code: UUID) -> HttpResponse:
    """Show a page of the journal: the one ending at `before`, or the one starting at `from`."""
    campaign = own_campaign(request, code)
    later: Position | None
    if before := Position.read(request.GET.get("before")):
        page = entries.page_before(campaign.entries.all(), before)
        if is_htmx(request):
            return render(request, "journal/earlier.html", {"campaign": campaign, "page": page})
        earlier, later = page.more, before
    else:
        start = Position.read(request.GET.get("from")) or START
        page = entries.page_from(campaign.entries.all(), start)
        earlier, later = start if campaign.entries.filter(start.earlier).exists() else None, page.more
    context: dict[str, object] = {"campaign": campaign, "page": page}
    context |= {"earlier": str(earlier or ""), "later": str(later or "")}
    detail = Detail.read(request.GET.get("dice", Detail.STORY if "story" in request.GET else Detail.DICE))
    shown = in_detail(page.entries, detail, sums_up=campaign.sums_up)
    context |= {"detail": detail, "details": list(Detail), "in_words": not detail.has_dice, "entries": shown}
    return render(request, "journal/journal.html", context)


@require_safe
def show_contents(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    chapters = contents.contents(campaign)
    context = {"campaign": campaign, "chapters": chapters, "words": sum(each.words for each in chapters)}
    return render(request, "journal/contents.html", context)


@require_safe
def find_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    campaign = own_campaign(request, code)
    return redirect(address_of(campaign, get_object_or_404(campaign.entries, number=number)))


def address_of(campaign: Campaign, entry: Entry) -> str:
    """Return the entry's URL: on the play screen if it is recent enough, or else on its page of the journal."""
    first_in_play, _ = entries.reach(campaign.entries.reverse(), entries.IN_PLAY)
    far_back = first_in_play and Position.of(entry) < first_in_play
    page = reverse("journal", args=[campaign.code], query={"from": str(entries.opening(campaign.entries.all(), entry))})
    # `docked` skips the Previously recap, which would cover the entry.
    play = reverse("play", args=[campaign.code], query={"docked": 1} if campaign.was_left else None)
    return f"{page if far_back else play}#entry-{entry.number}"


@require_safe
def list_unwritten(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    start = Position.read(request.GET.get("from")) or START
    page = entries.page_from(campaign.entries.filter(unwritten=True), start)
    return render(request, "journal/unwritten.html", {"campaign": campaign, "page": page})


@require_safe
def catch_up(request: HttpRequest, code: UUID) -> HttpResponse:
    """Show the next event that has no note yet, after the prose that leads up to it."""
    campaign = own_campaign(request, code)
    unwritten = campaign.entries.filter(unwritten=True)
    start = read_number(request.GET.get("from")) or 0
    entry = unwritten.filter(place__gte=start).first()
    before = campaign.entries.filter(place__lte=entry.place if entry else 0)
    context = {
        "campaign": campaign,
        "entry": entry,
        "left": entries.count_to_most(unwritten.filter(place__gte=start)),
        "skipped": unwritten.filter(place__lt=start).exists(),
        "chapter": before.filter(chapter__gt="").defer("data").last(),
        "previous": before.filter(note__undone=False).select_related("note").last(),
    }
    return render(request, "journal/catch_up.html", context)


@require_safe
def find(request: HttpRequest, code: UUID | None = None) -> HttpResponse:
    """Search one campaign, or all of the account's campaigns that are not in the bin."""
    campaign = own_campaign(request, code) if code else None
    query = storable(request.GET.get("q", ""))[: search.MAX_QUERY]
    results = None
    if wanted := search.terms(query):
        campaigns = {campaign.pk: campaign} if campaign else own_campaigns(request).filter(binned_at=None).in_bulk()
        before, cast_before = (read_number(request.GET.get(name)) for name in ("before", "cast_before"))
        results = search.search(campaigns, wanted, before, cast_before)
    return render(request, "journal/search.html", {"campaign": campaign, "query": query, "results": results})
