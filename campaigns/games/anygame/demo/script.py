"""The demonstration campaign: three scenes with an action die, a clock and the tarot."""

from functools import partial
from typing import Any

from msgspec.structs import replace as changed

from campaigns.games.anygame.demo import art, story
from campaigns.games.anygame.demo.improvising import improvise
from campaigns.games.anygame.rules import building, cards, decks, marking, rolls, scenes
from campaigns.games.anygame.rules.parts import (
    BasePart,
    DeckPart,
    Item,
    ListPart,
    Meaning,
    Pack,
    Shape,
    SheetPart,
    TrackPart,
)
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.rules.state import State
from campaigns.play.rules import asking
from campaigns.play.rules.demo import Beat, Demo
from campaigns.play.rules.moves import Kit, Move, Outcome
from oracle.rules.answers import Odds

_OMENS = DeckPart(
    name="Omens",
    pack=Pack.TAROT,
    meanings=(Meaning("Judgement", "The dead are paying attention. What do they want put right?"),),
)
_JUDGEMENT = next(place for place in cards.left(_OMENS) if cards.card(_OMENS, place).name == "Judgement")
_OWN: dict[str, dict[str, Any]] = {
    "The quest": {"name": "Find the bell", "thread": "Give Saltmere back its warning"},
    "Talents": {"items": (Item("Bell-mender"), Item("Perfect pitch"))},
}


def _sheets(state: State, kit: Kit) -> Outcome[State]:
    parts: list[SheetPart] = [changed(each, **_OWN.get(each.name, {})) for each in STARTERS["action-die"].layout.parts]
    gear = ListPart(name="Gear", items=tuple(map(Item, ("Rope and tools", "A lamp", "A tuning fork"))))
    world = (TrackPart(name="The tide", shape=Shape.CLOCK, high=6), _OMENS)
    made = building.add_sheet(state, kit, name="Hester Quill", parts=[*parts, gear])
    return made.then(partial(building.add_sheet, name="The coast", is_world=True, parts=world), kit)


def _with(move: Any, field: str, name: str, **choices: Any) -> Move[State]:
    """The move, with the number of the part that has this name."""

    def made(state: State, kit: Kit) -> Outcome[State]:
        number = next(part.number for _, part in state.every(BasePart) if part.name == name)
        outcome: Outcome[State] = move(state, kit, **{field: number}, **choices)
        return outcome

    return made


def _roll(stat: str, label: str, faces: tuple[int, ...]) -> Beat[State]:
    return Beat(_with(rolls.throw, "stat", stat, label=label), faces)


def _adjust(name: str, by: int, note: str = "") -> Beat[State]:
    return Beat(_with(marking.adjust, "part", name, by=by), note=note)


def _ask(text: str, odds: Odds, faces: tuple[int, ...], note: str) -> Beat[State]:
    return Beat(partial(asking.ask, text=text, odds=odds), faces, note=note)


BEATS = (
    Beat(_sheets),
    Beat(partial(scenes.begin_scene, chapter="Low Water", title="The empty belfry"), told=(story.FIRST_SCENE,)),
    _ask("Is the bell only broken?", Odds.GOOD, (-1, -1, 0, -1), story.NO_BELL),
    _roll("Guile", "Getting it out of the warden", (5, 3, 4)),
    _adjust("Impetus", 1),
    _adjust("Find the bell", 1, story.THE_WARDEN),
    Beat(partial(scenes.begin_scene, title="Across the Wade"), told=(story.SECOND_SCENE,)),
    _roll("Speed", "Keeping to the withies", (1, 7, 9)),
    _adjust("Supplies", -1),
    _adjust("Supplies", -1),
    Beat(_with(marking.mark_item, "part", "Gear", at=0, how="strike")),
    _adjust("The tide", 2, story.THE_FOG),
    _ask("Has somebody followed me?", Odds.EVEN, (1, 1, 1, -1), story.THE_BOY),
    _roll("Lore", "Listening for the bell", (4, 2, 8)),
    _adjust("Find the bell", 2),
    _adjust("The tide", 1, story.THE_FORK),
    Beat(partial(scenes.begin_scene, title="The congregation"), told=(story.THIRD_SCENE,)),
    Beat(_with(decks.draw, "deck", "Omens"), (_JUDGEMENT,), told=(story.THE_CARD,), shown=True),
    _adjust("Find the bell", 1),
    _adjust("The tide", 1, story.THE_ASKING),
    _roll("Nerve", "Asking the drowned", (4, 3, 9)),
)

DEMO = Demo(
    "The Bell at Saltmere", lambda take_number: State(), BEATS, improvise, story.CAST, story.REMINDER, art.PICTURES
)
