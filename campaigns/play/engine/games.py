"""The interface between shared code and a game. Each game registers itself when its app is ready."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, cast

from django.db.models import QuerySet

from campaigns.journal.cast.portraits import Headstone, Portrait
from campaigns.journal.cast.roles import Casting
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign, Entry
from campaigns.play.account_data import AccountData
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.shared_moves import SHARED_MOVES
from campaigns.play.forms.start import StartForm
from campaigns.play.models import Store
from campaigns.play.rules.asking import ODDS, OddsChoice
from campaigns.play.rules.demo import Demo
from campaigns.play.rules.state import G, PlainState
from oracle.rules.state import OracleState


class Thing(Protocol):
    @property
    def number(self) -> int: ...


def _nothing(*given: object) -> None:
    """Do nothing. This is the default for a hook that a game does not need."""


def _pass_over(campaign: Campaign, states: Iterable[object], store: Store) -> None:
    """Consume the states without storing them, since a branch collects the oracle's questions as they are iterated."""
    deque(states, 0)


@dataclass(frozen=True)
class Archiving(Generic[G]):
    """A game's hooks for importing. The checks raise Unsound for data that would break its tables or pages."""

    # Returns the numbered things in a state, each of which has a row.
    things: Callable[[G], Sequence[Thing]] = lambda state: ()
    check_state: Callable[[G], None] = _nothing
    check_fact: Callable[[Fact], None] = _nothing
    # Takes the state before a step, the step's facts and the state after. The start is a step from None.
    check_step: Callable[[G | None, Sequence[Fact], G], None] = _nothing
    # Writes a new campaign's rows from states in order of play. The last is the present one.
    # They come one at a time, since a long campaign's would not fit in memory.
    restore: Callable[[Campaign, Iterable[G], Store], None] = _pass_over


class Concealment(Protocol):
    @property
    def cast(self) -> frozenset[str]:
        """The folded names of those in the cast who are tied to something private, and so left out for readers."""

    def covers(self, fact: Fact) -> bool:
        """Whether the fact tells of something private."""

    def kept(self, state: Any, undone: Iterable[Fact] = ()) -> Any:
        """Return an earlier state with all that has since been made private still so, except by the `undone` facts."""

    def for_readers(self, state: Any) -> Any:
        """Return the state with everything that readers must not see marked as private."""


class NothingConcealed:
    cast = frozenset[str]()

    def covers(self, fact: Fact) -> bool:
        return False

    def kept(self, state: Any, undone: Iterable[Fact] = ()) -> Any:
        return state

    def for_readers(self, state: Any) -> Any:
        return state


@dataclass(frozen=True)
class Secrecy(Generic[G]):
    """The hooks for a game that lets the player make parts of its state private."""

    # The kinds of fact that can reveal those parts.
    kinds: tuple[str, ...] = ()
    # Returns the parts of a state that affect privacy. While this stays empty, a step does not call `read`.
    marked: Callable[[G], object] = _nothing
    read: Callable[[Campaign], Concealment] = lambda campaign: NothingConcealed()


@dataclass(frozen=True)
class Game(Generic[G]):
    """With only its first three fields, a game is a journal with the oracle, dice and tables."""

    # Stored with each campaign, and the folder of its templates, where it has them: sheet.html, vitals.html, side.html,
    # scene.html, status.html, waiting.html, actions.html, menu.html, previously.html, oracle.html, chronicle.html
    # and rules.html; and reference.html and reference_menu.html, for what is long and seldom changes.
    key: str
    title: str
    pitch: str
    state_type: type[G] = PlainState  # type: ignore[assignment]
    start_form: type[StartForm[G]] = StartForm
    moves: Mapping[str, type[MoveForm[G]]] = field(default_factory=SHARED_MOVES.copy)
    # The name of the move that the dock offers, and how the list of campaigns describes it.
    next_move: Callable[[G], str] = lambda state: "ask"
    waiting: Callable[[G], str] = lambda state: "The story goes on"
    # Takes the state, the newest step's move and its last fact. If that was a roll which settled at once and which the
    # player may still act on, returns the state with it waiting.
    reopened: Callable[[G, str, Fact], G | None] = lambda state, move, fact: None
    # What the templates of the sheet and the rules page are given.
    sheet: Callable[[G], object] = _nothing
    rules: Mapping[str, object] = field(default_factory=dict)
    # Builds chronicle.html's context from the entries, the state and the requested page; and the headings per page.
    chronicle: Callable[[QuerySet[Entry], G, str | None], object] = _nothing
    chronicle_page: int = 20
    # For readers and books: "The party" or "The hero", their name once they have one, and who they are.
    protagonist: str = "The characters"
    name: Callable[[G], str] = lambda state: ""
    portrait: Callable[[G], Portrait] = lambda state: Portrait("", "", [])
    demo: Demo[G] | None = None
    # A game with a `state_type` of its own needs these four.
    load: Callable[[Campaign, OracleState], G] = lambda campaign, oracle: cast(G, PlainState(oracle=oracle))
    # Writes what differs between two states; the first is None for a new campaign.
    save: Callable[[Campaign, G | None, G], None] = _nothing
    # Deletes the rows that are numbered above the given step.
    forget: Callable[[Campaign, int], None] = _nothing
    archiving: Archiving[G] = field(default_factory=Archiving)
    memorial: Callable[[QuerySet[Entry]], list[Headstone]] = lambda journal: []
    # For a template that stays on the screen, such as "side": a function that picks the part of the state it shows.
    # A step renders that template again only if this part has changed. The oracle's state is compared separately.
    drawn_from: Mapping[str, Callable[[G], object]] = field(default_factory=dict)
    # The odds that a question can be asked at. Any others than ODDS are another oracle's, with no Surprise Factor.
    odds: Callable[[G], Sequence[OddsChoice]] = lambda state: ODDS
    # A template for what the game adds to an answer's offers.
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
    secrecy: Secrecy[G] = field(default_factory=Secrecy)
    account_data: AccountData[Any] | None = None
    # What a cover calls a campaign, where the game's title would not do.
    genre: str = ""


_GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    _GAMES[game.key] = game


def every() -> list[Game[Any]]:
    return list(_GAMES.values())


def named(key: str) -> Game[Any]:
    return _GAMES[key]
