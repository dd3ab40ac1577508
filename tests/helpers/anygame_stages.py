"""Short ways to a campaign of Any game."""

from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import (
    BasePart,
    BookPart,
    DeckPart,
    Item,
    ListPart,
    Pack,
    Page,
    Shape,
    TextPart,
    TrackPart,
)
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.rules.state import State
from campaigns.play.engine import steps
from tests.helpers.playing import play
from tests.helpers.tab import state_of

# With the action die's, a part of every kind.
OTHERS = (
    TextPart(name="Who", text="A smith"),
    ListPart(name="Gear", items=(Item("A rope"), Item("A lamp", ticked=True))),
    TrackPart(name="Doom", shape=Shape.CLOCK, high=4, value=3, thread="The debt"),
    BookPart(name="Years", dice="d10-d6", pages=(Page(("Who made you?",)),), beside=False),
    DeckPart(name="Omens", pack=Pack.TAROT, reversals=True, hand=(-17,), discards=(30,)),
)


def blank(owner):
    return steps.begin(owner, ANY_GAME, "A test", lambda take_number: State())


def with_parts(owner, *parts):
    campaign = blank(owner)
    play(campaign, building.add_sheet, name="Maren", parts=parts or (*STARTERS["action-die"].layout.parts, *OTHERS))
    return campaign


def part(campaign, name):
    return next(each for _, each in state_of(campaign).every(BasePart) if each.name == name)


def cards(campaign):
    """Every card, with what it can be about."""
    sheet = state_of(campaign).sheets[0]
    one_of = {each.kind: each.number for each in sheet.parts}
    yield from ((name, {}) for name in ("scene", "ruleset", "add-sheet", "oracle"))
    yield from ((name, {"sheet": sheet.number}) for name in ("fill-in", "arrange", "remove"))
    for kind, number in one_of.items():
        yield from ((f"set-{kind}", about) for about in ({"sheet": sheet.number}, {"part": number}))
    about = [
        ("adjust", "counter"),
        ("adjust", "track"),
        ("items", "list"),
        ("roll", "roll"),
        ("deal", "deck"),
        ("turn", "book"),
    ]
    yield from ((name, {"part": one_of[kind]}) for name, kind in (*about, ("remove", "number")))
