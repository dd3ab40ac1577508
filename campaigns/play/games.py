"""All that shared code knows of a game. Each game registers itself when its app is ready."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol

from django.db.models import QuerySet

from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign, Entry
from campaigns.play.forms import MoveForm
from campaigns.play.models import Store
from campaigns.play.portraits import Headstone, Portrait
from campaigns.play.roles import Casting
from campaigns.play.rules.demo import Demo
from campaigns.play.rules.state import G
from campaigns.play.start_forms import StartForm
from oracle.rules.state import OracleState


class Thing(Protocol):
    @property
    def number(self) -> int: ...


@dataclass(frozen=True)
class Archiving(Generic[G]):
    """What an import needs of a game. The checks raise Unsound at whatever its tables or pages could not bear."""

    # All that a state names by number, each of which has a row.
    things: Callable[[G], Sequence[Thing]]
    check_state: Callable[[G], None]
    check_fact: Callable[[Fact], None]
    # Takes the state before a step, the step's facts and the state after. The start is a step from None.
    check_step: Callable[[G | None, Sequence[Fact], G], None]
    # Writes a new campaign's rows from states in order of play. The last is the present one.
    # They come one at a time, since a long campaign's would not fit in memory.
    restore: Callable[[Campaign, Iterable[G], Store], None]


@dataclass(frozen=True)
class Game(Generic[G]):
    # Stored with each campaign, and the folder of its templates: sheet.html, status.html and rules.html, and
    # where it has them side.html, scene.html, waiting.html, actions.html, menu.html and previously.html.
    key: str
    title: str
    pitch: str
    state_type: type[G]
    start_form: type[StartForm[G]]
    moves: Mapping[str, type[MoveForm[G]]]
    # The name of the move that the dock offers, and the shelf's words for it.
    next_move: Callable[[G], str]
    waiting: Callable[[G], str]
    # What the templates of the sheet and the rules page are given.
    sheet: Callable[[G], object]
    rules: Mapping[str, object]
    # What chronicle.html is given, for some entries and the asked-for page; and the headings that fill a page.
    chronicle: Callable[[QuerySet[Entry], G, str | None], object]
    chronicle_page: int
    # For readers and books: "The party" or "The hero", their name once they have one, and who they are.
    protagonist: str
    name: Callable[[G], str]
    portrait: Callable[[G], Portrait]
    demo: Demo[G]
    load: Callable[[Campaign, OracleState], G]
    # Writes what differs between two states; the first is None for a new campaign.
    save: Callable[[Campaign, G | None, G], None]
    # Deletes the rows that are numbered above the given step.
    forget: Callable[[Campaign, int], None]
    archiving: Archiving[G]
    memorial: Callable[[QuerySet[Entry]], list[Headstone]] = lambda journal: []
    # Templates: one that stands in for scene.html, and what the game adds to an answer's offers.
    composer: str = ""
    offers: str = ""
    # A template for the game's part of a campaign's settings.
    settings: str = ""
    # What the oracle counts as a scene, in a game that has none of its own.
    scenes: str = ""
    # Static files for its play screen alone.
    scripts: tuple[str, ...] = ()
    # Static files for every page that shows it.
    styles: tuple[str, ...] = ()
    casting: Casting[G] = field(default_factory=Casting)


_GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    _GAMES[game.key] = game


def every() -> list[Game[Any]]:
    return list(_GAMES.values())


def named(key: str) -> Game[Any]:
    return _GAMES[key]
