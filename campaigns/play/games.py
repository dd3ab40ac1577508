"""All that shared code knows of a game. Each game registers itself when its app is ready."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from campaigns.journal.models import Campaign
from campaigns.play.forms import MoveForm, StartForm
from campaigns.play.rules.demo import Demo
from campaigns.play.rules.moves import S


@dataclass(frozen=True)
class Game(Generic[S]):
    # Stored with each campaign, and the folder of its templates: sheet.html, status.html, rules.html.
    key: str
    title: str
    pitch: str
    state_type: type[S]
    start_form: type[StartForm[S]]
    moves: Mapping[str, type[MoveForm[S]]]
    # The name of the move that lies on the desk, and the shelf's words for it.
    next_move: Callable[[S], str]
    waiting: Callable[[S], str]
    # What the templates of the sheet and the rules page are given.
    sheet: Callable[[S], object]
    rules: Mapping[str, object]
    demo: Demo[S]
    load: Callable[[Campaign], S]
    # Writes what differs between two states; the first is None for a new campaign.
    save: Callable[[Campaign, S | None, S], None]
    # Deletes the rows that are numbered above the given step.
    forget: Callable[[Campaign, int], None]


_GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    _GAMES[game.key] = game


def every() -> list[Game[Any]]:
    return list(_GAMES.values())


def named(key: str) -> Game[Any]:
    return _GAMES[key]
