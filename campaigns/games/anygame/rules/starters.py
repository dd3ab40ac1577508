"""Five layouts to begin from, each named for its mechanics."""

from dataclasses import dataclass

from campaigns.games.anygame.rules.layouts import Layout
from campaigns.games.anygame.rules.parts import (
    PROGRESS_TICKS,
    Band,
    CounterPart,
    DeckPart,
    ListPart,
    Meaning,
    NumberPart,
    Pack,
    ReadBy,
    RollPart,
    Shape,
    SheetPart,
    TextPart,
    TrackPart,
)


@dataclass(frozen=True)
class Starter:
    pitch: str
    layout: Layout


def _starter(name: str, pitch: str, *parts: SheetPart) -> Starter:
    return Starter(pitch, Layout(name=name, parts=parts))


def _stats(**values: int) -> list[NumberPart]:
    return [NumberPart(name=name, group="Stats", value=value) for name, value in values.items()]


def _meter(name: str, high: int, reset: int, low: int = 0) -> CounterPart:
    return CounterPart(name=name, group="Meters", low=low, high=high, value=reset, reset=reset)


def _against_two(name: str, dice: str, *, beside: bool) -> RollPart:
    return RollPart(
        name=name,
        group="Rolls",
        beside=beside,
        dice=dice,
        read_by=ReadBy.BEATS,
        against="2d10",
        cap=10,
        bands=(Band(2, "Full success"), Band(1, "Success at a cost")),
        otherwise="Setback",
        doubles="A twist",
    )


_PROMPTS = {
    "Hearts": "Someone else is in this.",
    "Diamonds": "It turns on a thing that can be held.",
    "Clubs": "It belongs to a place.",
    "Spades": "It is a trouble.",
    "Ace": "What begins today?",
    "Two": "What must you choose between?",
    "Three": "What do you notice that others have missed?",
    "Four": "What lets you rest?",
    "Five": "What goes missing?",
    "Six": "What comes back from long ago?",
    "Seven": "What are you keeping to yourself?",
    "Eight": "Who takes up your whole day?",
    "Nine": "What do you nearly get?",
    "Ten": "What has become too much?",
    "Jack": "Who comes with news?",
    "Queen": "Who makes you an offer?",
    "King": "What is decided for good?",
}

STARTERS = {
    "journal": _starter(
        "A plain journal",
        "Who they are, what they want and what they carry. No numbers.",
        TextPart(name="Who they are"),
        TextPart(name="What they want"),
        ListPart(name="People"),
        ListPart(name="Belongings"),
    ),
    "action-die": _starter(
        "An action die against two challenge dice",
        "A d6 and a stat against two d10, with meters and progress tracks.",
        *_stats(Speed=2, Nerve=2, Might=1, Guile=1, Lore=3),
        *(_meter(name, 5, 5) for name in ("Health", "Resolve", "Supplies")),
        _meter("Impetus", 10, 2, -6),
        TrackPart(name="The quest", group="Progress", shape=Shape.PROGRESS, high=PROGRESS_TICKS, stride=8),
        _against_two("Action", "1d6+Stat", beside=False),
        _against_two("Progress", "Stat", beside=False),
        *(ListPart(name=name, group="Story") for name in ("Talents", "Ties", "Conditions")),
    ),
    "two-dice": _starter(
        "2d6 plus a stat",
        "Three outcomes: you do it, you do it at a price, or things get worse.",
        *_stats(Force=1, Grace=0, Wits=2, Charm=1, Will=-1),
        TrackPart(name="Harm", group="Meters", shape=Shape.BOXES, high=6),
        _meter("Experience", 5, 0),
        TrackPart(name="Trouble", group="Meters", shape=Shape.CLOCK, high=6),
        RollPart(
            name="Move",
            group="Rolls",
            beside=False,
            dice="2d6+Stat",
            bands=(Band(10, "You do it"), Band(7, "You do it, at a price")),
            otherwise="Things get worse",
        ),
        *(ListPart(name=name, group="Story") for name in ("Gear", "Ties")),
    ),
    "roll-under": _starter(
        "d20 roll-under",
        "Roll at or under an ability, with hit points and an inventory.",
        *_stats(Strength=10, Agility=10, Wits=10, Will=10),
        _meter("Hit points", 6, 6),
        CounterPart(name="Coins", group="Meters", high=99_999),
        TrackPart(name="Torch", group="Meters", shape=Shape.BOXES, high=6),
        RollPart(
            name="Check",
            group="Rolls",
            beside=False,
            dice="1d20",
            read_by=ReadBy.UNDER,
            against="Stat",
            bands=(Band(1, "Pass"),),
            otherwise="Fail",
        ),
        RollPart(name="Damage", group="Rolls", dice="1d6"),
        RollPart(
            name="Reaction",
            group="Rolls",
            dice="2d6",
            bands=(Band(11, "Glad to see you"), Band(8, "Willing to talk"), Band(5, "On its guard")),
            otherwise="It means harm",
        ),
        ListPart(name="Inventory"),
    ),
    "card-prompts": _starter(
        "A card-prompt journal",
        "Draw a card, and its suit and rank ask you something.",
        TextPart(name="Who they are"),
        DeckPart(name="Prompts", pack=Pack.STANDARD, meanings=tuple(Meaning(*each) for each in _PROMPTS.items())),
        CounterPart(name="Day", low=1, high=9999, value=1, reset=1),
        ListPart(name="Things kept"),
    ),
}
