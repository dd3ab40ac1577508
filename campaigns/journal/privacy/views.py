"""The player's choices about what readers get: the text box's mode, a private event, a private name."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.common.requests import is_htmx, read_number
from campaigns.journal import quota
from campaigns.journal.access import own_campaign
from campaigns.journal.models import Campaign, Subject
from campaigns.journal.privacy import hiding, names, veil
from campaigns.journal.privacy.private_names import private_names
from campaigns.journal.timeline.views import address_of
from oracle.storable import storable

MAX_USE = 600


@require_POST
def switch_private(request: HttpRequest, code: UUID) -> HttpResponse:
    campaign = own_campaign(request, code)
    hiding.write_privately(campaign, request.POST.get("private") == "on")
    return HttpResponse() if is_htmx(request) else redirect(campaign)


@require_POST
def show_entry(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    """Show readers a hidden event, and the other events of its step."""
    campaign = own_campaign(request, code)
    entry = get_object_or_404(campaign.entries.exclude(step=None), number=number)
    hiding.show_step(campaign, entry)
    return redirect(address_of(campaign, entry))


@require_http_methods(["GET", "POST"])
def decide_name(request: HttpRequest, code: UUID, number: int) -> HttpResponse:
    """Reveal a private name, or record that some words which match it are not the name."""
    campaign = own_campaign(request, code)
    private = private_names(campaign)
    named = campaign.subjects.filter(number=number, private=True).first()
    member = named or campaign.gone_names.filter(number=number).first()
    name = next((each for each in private.every if each.number == number), None)
    given = request.POST if request.method == "POST" else request.GET
    back = given.get("back") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = campaign.get_absolute_url()
    if not (member and name):
        if not campaign.subjects.filter(number=number).exists() and request.method == "GET":
            raise Http404
        messages.info(request, "That name is no longer private.")
        return redirect(back)
    use, entry = storable(given.get("use", ""))[:MAX_USE], read_number(given.get("entry"))
    if request.method == "GET":
        context: dict[str, object] = {
            "campaign": campaign,
            "member": member,
            "is_kept": isinstance(member, Subject),
            "back": back,
        }
        context |= {"stand_in": name.stand_in, "use": use, "written": names.written(use), "entry": entry}
        return render(request, "cast/private_name.html" + ("#choice" if is_htmx(request) else ""), context)
    try:
        if "reveal" in given:
            hiding.reveal(campaign, number)
            messages.success(request, f"Readers now get the name {member.name}.")
        elif names.written(use):
            hiding.allow(campaign, member, _uses(campaign, private, use, entry, member.name))
    except quota.Full as full:
        messages.error(request, f"Nothing was changed. {full}")
    return redirect(back + (f"#entry-{entry}" if entry and "#" not in back else ""))


def _uses(campaign: Campaign, private: names.Names, use: str, entry: int | None, name: str) -> set[str]:
    words = names.written(use)
    # A single lower-case word is allowed everywhere: “hope” never means the character Hope.
    if words.islower() and " " not in words and not name.islower():
        return {words}
    # The veil filters an event line by line, so the neighbouring words differ from the screen's. Allow those uses too.
    event = campaign.entries.exclude(step=None).filter(number=entry or 0).first()
    lines = veil.lines_in([event.fact, event.title]) if event else ()
    return {use, *(each.use for line in lines for each in private.find(line) if names.written(each.use) == words)}
