"""A campaign's copy: its play screen with a longer journal, and the desks that stand in while there is no server."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.templatetags.static import static

from campaigns.common import paging
from campaigns.journal.cast import subjects
from campaigns.journal.forms import ReminderForm
from campaigns.journal.models import Campaign
from campaigns.journal.timeline import entries
from campaigns.journal.timeline.entries import Page, Position
from campaigns.library import catalogue
from campaigns.offline.lookups import DRAWN_DICE, lookups
from campaigns.play import previously
from campaigns.play.desk import Desk
from campaigns.play.engine import steps
from campaigns.play.engine.steps import LoadedGame
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.oracle import AskForm
from campaigns.play.forms.tray import COMMON_DICE, DiceForm
from campaigns.play.views.render import game_context
from oracle.rules.answers import SPLIT

ENTRIES = 200
CHARACTERS = 8 * paging.CHARACTERS


class RestForm(MoveForm[Any]):
    card = dock = "offline/dock.html"


class OfflineChooseForm(MoveForm[Any]):
    card = dock = "offline/choose.html"


class OfflineAskForm(AskForm):
    card = "offline/ask.html"
    rolls = False


class OfflineDiceForm(DiceForm):
    card = "offline/dice.html"
    rolls = False


def context(loaded: LoadedGame[Any]) -> dict[str, Any]:
    """The same campaign gives the same bytes, so that a device fetches its copy only after a change."""
    campaign = loaded.campaign

    def desk(name: str, form: type[MoveForm[Any]]) -> Desk:
        return Desk(name, form(loaded.state, campaign=campaign), docked=form.card == form.dock)

    rest = desk("ask", RestForm)
    desks = {
        "rest": rest,
        "choose": desk("choose", OfflineChooseForm),
        "ask": desk("ask", OfflineAskForm),
        "dice": desk("dice", OfflineDiceForm),
        "sheet": replace(rest, shows_sheet=True),
    }
    game = loaded.game
    return game_context(loaded, rest) | {
        "is_copy": True,
        # The page's scripts supply these.
        "csrf_token": "none",
        "writer": replace(steps.writer_at_end(campaign), code=UUID(int=0)),
        "messages": (),
        "page": _last_entries(campaign),
        "cast": subjects.in_play(campaign),
        "pinned": catalogue.pinned(campaign),
        "desks": desks,
        "as_left": previously.gather(loaded),
        "reminder": ReminderForm.of(campaign),
        "split": SPLIT,
        "common": COMMON_DICE,
        "drawn_dice": DRAWN_DICE,
        "lookups": lookups(loaded.state),
        "files": sorted({*map(static, (*_own_files(), *game.scripts, *game.styles))}),
    }


def _last_entries(campaign: Campaign) -> Page:
    rows = list(campaign.entries.reverse().values_list("place", "rank", entries.LENGTH)[: ENTRIES + 1])
    if not rows:
        return Page([], None)
    taken = paging.fitting((length for *_, length in rows), ENTRIES, CHARACTERS)
    start = Position(*rows[taken - 1][:2])
    shown = entries.to_read(campaign.entries.filter(start.onward))[: 2 * ENTRIES]
    return Page(list(shown), start if taken < len(rows) else None)


@cache
def _own_files() -> list[str]:
    """Every font too, since the player may write offline in any alphabet."""
    folder = Path(settings.ASSETS, "static")
    found = (path for pattern in ("css/*", "js/*", "fonts/*.woff2", "img/icon.svg") for path in folder.glob(pattern))
    return ["django_htmx/htmx-2.min.js", *(path.relative_to(folder).as_posix() for path in found)]
