"""The answer to a request of the play screen: all of it, or what has changed."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.journal import cast, entries
from campaigns.journal.forms import ReminderForm, read_number
from campaigns.journal.models import Entry, Step
from campaigns.journal.story import with_dice
from campaigns.journal.views import is_htmx
from campaigns.journal.writers import Writer
from campaigns.library import catalogue
from campaigns.play import previously, steps, trail
from campaigns.play.desk import Desk
from campaigns.play.oracle_forms import ODDS
from campaigns.play.steps import LockedGame

STALE = "The game had already moved on, perhaps in another tab, so nothing was changed. This is where it stands."


def _beside_story(state: Any) -> object:
    """All that the sides can show of a state. Most questions leave it as it was."""
    return replace(state, oracle=None), state.oracle.tension, state.oracle.waiting


def _rearranges(added: list[Entry], newest: list[Entry]) -> bool:
    """Whether new entries do more than follow the old ones: a note went under them, or they join the last line."""
    if any(each.is_note for each in newest[: len(added)]):
        return True
    seam = newest[len(added) - 1 :][:2][::-1] if added else []
    return len(seam) == 2 and (all(each.is_bookkeeping for each in seam) or len(with_dice(seam)) == 1)


def game_context(locked: LockedGame[Any], desk: Desk) -> dict[str, Any]:
    """What every template of the play screen may count on."""
    return desk.form.context() | {
        "campaign": locked.campaign,
        "game": locked.game,
        "state": locked.state,
        "oracle": locked.state.oracle,
        "offers": locked.state.offers,
        "odds": ODDS,
        "sheet": locked.game.sheet(locked.state),
        "desk": desk,
        "form": desk.form,
    }


def draw(
    request: HttpRequest,
    locked: LockedGame[Any],
    desk: Desk,
    status: int = HTTPStatus.OK,
    *,
    added: list[Entry] | None = None,
    newest: list[Entry] | None = None,
    undone: Step | None = None,
    redone: Step | None = None,
    again: Desk | None = None,
    reminder: ReminderForm | None = None,
) -> HttpResponse:
    """The whole screen, or for htmx the desk and whatever else has changed. A `reminder` brings Previously with it."""
    campaign, state = locked.campaign, locked.state
    stepped = added is not None or undone is not None or redone is not None
    if stepped and not is_htmx(request):
        if desk.docked and not desk.form.given:
            return redirect(desk.address)
        given = desk.form.given.copy()
        given.update({"docked": "1"} if desk.docked else {})
        return redirect(reverse("move", args=[campaign.code, desk.name], query=given))
    last_step, before = locked.made or (steps.last_step(campaign), state)
    newest = newest or entries.newest(campaign)
    # A page that shows an older revision is behind by entries that nobody can name, so it gets them all.
    seen = read_number(request.POST.get("revision") or request.headers.get("Revision"))
    whole = not is_htmx(request) or seen != campaign.revision - (added is not None)
    writer = Writer.at_end(campaign, newest, last_step.number if last_step else 0)
    context = game_context(locked, desk) | {
        "writer": replace(writer, prompt=writer.prompt or desk.form.prompt),
        "last_step": last_step,
        "stepped": stepped,
        "added": added or [],
        "undone": undone,
        "redone": redone,
        "next_step": trail.next_step(campaign),
        "again": again,
        "reminder": reminder,
        "previously": previously.gather(campaign) if reminder else None,
        "past_offers": before.offers if stepped else (),
        "sides_changed": whole or _beside_story(before) != _beside_story(state),
        "page": entries.in_play(campaign) if whole or _rearranges(added or [], newest) else None,
        "cast": cast.in_play(campaign) if whole else None,
        "pinned": catalogue.pinned(campaign) if whole or desk.name == "table" else None,
    }
    response = render(request, "play/update.html" if is_htmx(request) else "play/screen.html", context, status=status)
    if stepped:
        response["Afterword-Step"] = "undone" if undone else "redone" if redone else "made"
    return response
