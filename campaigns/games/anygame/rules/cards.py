"""The cards of each pack, and the names that players call them by."""

import re
from dataclasses import dataclass
from functools import cache

from campaigns.games.anygame.rules.parts import DeckPart, Pack

_NUMBERS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_SUITS = {"Hearts": "♥♡h", "Diamonds": "♦♢d", "Clubs": "♣♧c", "Spades": "♠♤s"}
_TAROT_SUITS = {"Wands": ("staves", "rods"), "Cups": ("chalices",), "Swords": (), "Pentacles": ("coins", "disks")}
_MAJORS = (
    *("The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor", "The Hierophant", "The Lovers"),
    *("The Chariot", "Strength", "The Hermit", "Wheel of Fortune", "Justice", "The Hanged Man", "Death", "Temperance"),
    *("The Devil", "The Tower", "The Star", "The Moon", "The Sun", "Judgement", "The World"),
)
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
MAJOR, JOKER, ROW = "major", "joker", "row"
REVERSED = "reversed"
_FILLING = re.compile(r"\b(?:the|of)\b|[^\w♥♡♦♢♣♧♠♤]")


@dataclass(frozen=True)
class Card:
    name: str
    # What stands in its corner, and its suit in lower case.
    mark: str
    suit: str
    # As key() gives them: what names it alone, and what it has in common with others.
    names: frozenset[str]
    sorts: frozenset[str] = frozenset()


def key(words: str) -> str:
    return _FILLING.sub("", words.casefold())


def _suited(suits: dict[str, tuple[str, ...]], court: dict[str, str]) -> list[Card]:
    ranks = {word: str(at) for at, word in enumerate(_NUMBERS, 1)} | {"Ace": "A"} | court
    cards = []
    for suit, other_names in suits.items():
        for at, (rank, mark) in enumerate(ranks.items(), 1):
            as_rank = {key(rank), key(mark), *([str(at)] if rank in _NUMBERS else [])}
            as_suit = {key(suit), key(suit).removesuffix("s"), *other_names}
            names = frozenset(one + other for one in as_rank for other in as_suit)
            sorts = frozenset({*as_rank, f"{key(rank)}s", *as_suit})
            cards.append(Card(f"{rank} of {suit}", mark, suit.lower(), names, sorts))
    return cards


@cache
def _printed(pack: Pack) -> tuple[Card, ...]:
    if pack is Pack.TAROT:
        sorts = frozenset({MAJOR, "majors", "majorarcana"})
        majors = (
            Card(name, "X" * (at // 10) + _ONES[at % 10] or "0", MAJOR, frozenset({key(name)}), sorts)
            for at, name in enumerate(_MAJORS)
        )
        return (*majors, *_suited(_TAROT_SUITS, {"Page": "P", "Knight": "Kn", "Queen": "Q", "King": "K"}))
    cards = _suited({suit: tuple(marks) for suit, marks in _SUITS.items()}, {"Jack": "J", "Queen": "Q", "King": "K"})
    for colour in ("Red", "Black") if pack is Pack.JOKERS else ():
        names = frozenset({JOKER, key(colour + JOKER)})
        cards.append(Card(f"{colour} Joker", "J", JOKER, names, frozenset({"jokers"})))
    return tuple(cards)


def size(deck: DeckPart) -> int:
    return len(deck.rows if deck.pack is Pack.TABLE else _printed(deck.pack))


def card(deck: DeckPart, place: int) -> Card:
    at = abs(place)
    if deck.pack is Pack.TABLE:
        return Card(deck.rows[at - 1], str(at), ROW, frozenset({key(deck.rows[at - 1]), str(at)}))
    return _printed(deck.pack)[at - 1]


def left(deck: DeckPart) -> list[int]:
    """Those that can still be drawn."""
    out = set(map(abs, (*deck.hand, *deck.discards)))
    return [place for place in range(1, size(deck) + 1) if place not in out]


def can_mean(deck: DeckPart) -> set[str]:
    """What a meaning can be of."""
    cards = (card(deck, place) for place in range(1, size(deck) + 1))
    return {name for each in cards for name in each.names | each.sorts} | {REVERSED}


@dataclass(frozen=True)
class Face:
    """A card as it lies."""

    name: str
    mark: str
    suit: str
    is_reversed: bool = False
    meanings: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}, {REVERSED}" if self.is_reversed else self.name


def face(deck: DeckPart, place: int) -> Face:
    shown = card(deck, place)
    keys = shown.names | shown.sorts | ({REVERSED} if place < 0 else set())
    meanings = tuple(each.words for each in deck.meanings if key(each.of) in keys)
    return Face(shown.name, shown.mark, shown.suit, place < 0, meanings)
