"""Renders responses for the play screen: the whole screen, or only what has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import reswap, trigger_client_event

from campaigns.common.requests import is_htmx, read_number
from campaigns.journal.cast import subjects
from campaigns.journal.forms import ReminderForm
from campaigns.journal.models import Entry, Step
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.story import with_dice
from campaigns.journal.writing.editors import NoteEditor
from campaigns.library import catalogue
from campaigns.play import previously
from campaigns.play.desk import Desk
from campaigns.play.engine import redo_stack, steps
from campaigns.play.engine.steps import LoadedGame
from campaigns.play.rules.asking import ODDS

STALE = "The game had already moved on, perhaps in another tab, so nothing was changed. This is where it stands."
# What stays on the screen from step to step. All but the dock are the game's own templates.
GAME_PARTS = ("status", "vitals", "side", "scene", "menu", "reference", "reference_menu", "dock")
# Those of them that only a game which says what they are drawn from has.
REFERENCE = ("reference", "reference_menu")
# Those of them that may show the Surprise Factor.
WITH_FACTOR = ("status", "vitals")


@dataclass(frozen=True)
class Change:
    """What a request has done to the game."""

    how: Literal["made", "undone", "redone", "reopened"]
    added: Sequence[Entry] = ()
    # The end of the journal, if the caller has it.
    newest: Sequence[Entry] = ()
    # The step that was undone or redone.
    step: Step | None = None
    # After an undo: its card as it was filled in, or the words that go back into the text box.
    again: Desk | None = None
    words: str = ""
    switched_dice: bool = False


def draw(
    request: HttpRequest,
    loaded: LoadedGame[Any],
    desk: Desk,
    status: int = HTTPStatus.OK,
    reminder: ReminderForm | None = None,
) -> HttpResponse:
    """Render the play screen for a request that made no step. With a `reminder` form, add the Previously recap."""
    context = _context(request, loaded, desk, None)
    if reminder:
        context |= {"reminder": reminder, "previously": previously.gather(loaded)}
    return render(request, "play/update.html" if is_htmx(request) else "play/screen.html", context, status=status)


def draw_change(request: HttpRequest, loaded: LoadedGame[Any], desk: Desk, change: Change) -> HttpResponse:
    if not is_htmx(request):
        return redirect(_address_with_fields(desk))
    context = _context(request, loaded, desk, change)
    response = render(request, "play/update.html", context)
    if context["keeps_desk"]:
        reswap(response, "none")
    is_private = bool(change.step and change.step.private)
    return trigger_client_event(response, "taken", {"how": change.how, "words": change.words, "isPrivate": is_private})


def _address_with_fields(desk: Desk) -> str:
    if desk.needed or (desk.docked and not desk.form.given):
        return desk.address
    given = desk.form.given.copy()
    given.update({"docked": "1"} if desk.docked else {})
    return reverse("move", args=[desk.form.played.code, desk.name], query=given)


def game_context(loaded: LoadedGame[Any], desk: Desk) -> dict[str, Any]:
    """What every template of the play screen may count on."""
    return desk.form.context() | {
        "campaign": loaded.campaign,
        "game": loaded.game,
        "state": loaded.state,
        "oracle": loaded.state.oracle,
        "offers": loaded.state.offers,
        "odds": (odds := loaded.game.odds(loaded.state)),
        "has_factor": odds is ODDS,
        "sheet": loaded.game.sheet(loaded.state),
        "desk": desk,
        "is_preview": False,
        "form": desk.form,
    }


def _context(request: HttpRequest, loaded: LoadedGame[Any], desk: Desk, change: Change | None) -> dict[str, Any]:
    campaign = loaded.campaign
    last_step, before = loaded.made or (steps.last_step(campaign), loaded.state)
    added, newest = change.added if change else (), (change and change.newest) or entries.newest(campaign)
    # A page at an older revision is missing unknown entries, so it gets the whole screen.
    seen = read_number(request.POST.get("revision") or request.headers.get("Revision"))
    whole = not is_htmx(request) or seen != campaign.revision - bool(loaded.made) or bool(change and change.step)
    changed = set(GAME_PARTS) if whole else _changed_parts(loaded, before)
    switched_dice = change.switched_dice if change else "own" in request.POST
    is_same_desk = desk.is_at_rest and request.POST.get("resting") == desk.name and not switched_dice
    keeps_desk = bool(change) and is_same_desk and "dock" not in changed
    wanted = read_number(request.GET.get("tell")) or 0
    telling = read_number(request.headers.get("Telling")) or 0
    writer = NoteEditor.at_end(campaign, newest, last_step.number if last_step else 0, wanted, telling)
    return game_context(loaded, desk) | {
        "writer": replace(writer, prompt=writer.prompt or desk.form.prompt),
        "last_step": last_step,
        "can_reopen": bool(steps.reopened(loaded, last_step, newest)),
        "change": change,
        "previously": None,
        "keeps_desk": keeps_desk,
        "added": added,
        "next_step": redo_stack.next_step(campaign),
        "past_offers": before.offers if change else (),
        "whole": whole,
        "changed": changed | {"menu"} if switched_dice else changed,
        "switched_dice": switched_dice,
        "has_new_odds": whole or loaded.game.odds(before) != loaded.game.odds(loaded.state),
        "again": change and change.again,
        "page": entries.in_play(campaign) if whole or _rearranges(added, newest) else None,
        "cast": subjects.in_play(campaign) if whole or any("[[" in entry.fact.asked for entry in added) else None,
        "pinned": catalogue.pinned(campaign) if whole or desk.name == "table" else None,
    }


def _changed_parts(loaded: LoadedGame[Any], before: Any) -> set[str]:
    def shown(part: str, state: Any) -> object:
        narrowed, of_game = loaded.game.drawn_from.get(part), replace(state, oracle=None)
        tension = state.oracle.tension if part in WITH_FACTOR else None
        return narrowed(of_game) if narrowed else of_game, state.oracle.waiting, tension

    parts = (part for part in GAME_PARTS if part not in REFERENCE or part in loaded.game.drawn_from)
    return {part for part in parts if shown(part, before) != shown(part, loaded.state)}


def _rearranges(added: Sequence[Entry], newest: Sequence[Entry]) -> bool:
    """Whether new entries do more than follow the old ones: a note went under them, or they join the last line."""
    if any(each.is_note for each in newest[: len(added)]):
        return True
    seam = newest[len(added) - 1 :][:2][::-1] if added else []
    return len(seam) == 2 and (all(each.is_bookkeeping for each in seam) or len(with_dice(seam)) == 1)
