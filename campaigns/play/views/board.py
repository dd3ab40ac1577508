"""Draws the play screen, or those parts of it that a request has changed."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.journal import entries
from campaigns.journal.forms import read_number
from campaigns.journal.models import Entry
from campaigns.journal.views import is_htmx
from campaigns.library import catalogue
from campaigns.play import steps
from campaigns.play.desk import Desk
from campaigns.play.oracle_forms import ODDS
from campaigns.play.rules.tray import Rolled
from campaigns.play.steps import Seat
from campaigns.play.tray_forms import COMMON_DICE, recent_rolls
from oracle.rules.answers import SPLIT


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
