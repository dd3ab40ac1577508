"""The cards of each pack, and the names that players call them by."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import starmap

from campaigns.games.anygame.rules.parts import DeckPart, Pack

_NUMBERS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_SUITS = {"Hearts": "♥♡h", "Diamonds": "♦♢d", "Clubs": "♣♧c", "Spades": "♠♤s"}
_TAROT_SUITS = {
    "Wands": ("staves", "staffs", "rods", "batons"),
    "Cups": ("chalices", "goblets"),
    "Swords": ("blades",),
    "Pentacles": ("coins", "disks", "discs", "pents", "pentagrams"),
}
_MAJORS = (
    *("The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor", "The Hierophant", "The Lovers"),
    *("The Chariot", "Strength", "The Hermit", "Wheel of Fortune", "Justice", "The Hanged Man", "Death", "Temperance"),
    *("The Devil", "The Tower", "The Star", "The Moon", "The Sun", "Judgement", "The World"),
)
# As key() gives them. There is no Prince, who is the Knight in some packs and the King in others.
_ALSO_CALLED = {
    "Ace": ("one",),
    "Two": ("deuce",),
    "Three": ("trey",),
    "Ten": ("t",),
    "Jack": ("knave",),
    "Page": ("knave", "jack", "princess"),
    "Knight": ("cavalier", "kt"),
    "The Magician": ("magus", "juggler"),
    "The High Priestess": ("priestess", "papess", "popess"),
    "The Hierophant": ("heirophant", "pope", "highpriest"),
    "The Lovers": ("lover",),
    "Strength": ("fortitude", "force", "lust"),
    "Wheel of Fortune": ("wheel", "fortune"),
    "Justice": ("adjustment",),
    "The Hanged Man": ("hangedone", "hangingman", "hangman"),
    "Temperance": ("art",),
    "The Tower": ("housegod", "blastedtower"),
    "The Star": ("stars",),
    "Judgement": ("judgment", "lastjudgement", "lastjudgment", "aeon"),
    "The World": ("universe",),
}
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
MAJOR, JOKER, ROW = "major", "joker", "row"
REVERSED = "reversed"
# For a pattern: the ways to say so.
DOWN = "reversed?|inverted|rev|rx|r"
_ENDINGS = tuple(".?!…。？！")
_FILLING = re.compile(r"\b(?:the|of)\b|[^\w♥♡♦♢♣♧♠♤]")
# As in “Suit of Cups” and “Court cards”.
_HEADING_WORDS = re.compile(r"\b(?:suit|cards?)\b", re.IGNORECASE)
_WAY_UP = re.compile(rf"(?<=[\w♥♡♦♢♣♧♠♤])[^\w♥♡♦♢♣♧♠♤]+(?:(?P<down>{DOWN})|upright)\W*$", re.IGNORECASE)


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
    return _FILLING.sub("", words.casefold().replace("_", " "))


def way_up(words: str) -> tuple[str, bool | None]:
    """Split off a closing “reversed” or “upright”: the rest, and whether it is reversed, if it says."""
    found = _WAY_UP.search(words)
    return (words[: found.start()], bool(found["down"])) if found else (words, None)


@lru_cache(1024)
def _readings(of: str) -> tuple[tuple[str, bool | None], ...]:
    """The most literal comes first, since a table's row can be “The Wild Card” or “Fortunes reversed”."""
    return tuple((key(name), down) for name, down in ((of, None), way_up(of), way_up(_HEADING_WORDS.sub("", of))))


def meant(of: str, known: Container[str]) -> tuple[str, bool | None] | None:
    """Which key from can_mean() a meaning is of, if any, and whether that must lie reversed, if it says."""
    return next((each for each in _readings(of) if each[0] in known), None)


def _roman(number: int) -> str:
    return "X" * (number // 10) + _ONES[number % 10] or "0"


def _suited(suits: dict[str, tuple[str, ...]], court: dict[str, str], *, is_tarot: bool = False) -> list[Card]:
    ranks = {word: str(at) for at, word in enumerate(_NUMBERS, 1)} | {"Ace": "A"} | court
    cards = []
    for suit, other_names in suits.items():
        as_suit = {key(suit), *other_names}
        as_one = {name.removesuffix("s") or name for name in as_suit}
        for at, (rank, mark) in enumerate(ranks.items(), 1):
            as_rank = {key(rank), key(mark), *_ALSO_CALLED.get(rank, ())}
            plurals = {name + ("es" if name[-1] in "xs" else "s") for name in as_rank if len(name) > 2}
            if rank in _NUMBERS:
                as_rank |= {str(at), f"{at:02}"}
            numerals = {key(_roman(at))} if is_tarot and rank in _NUMBERS else set()
            # In the singular and first, “cup six” would be “cups IX”.
            names = {one + other for one in as_rank | numerals for other in as_suit | as_one}
            names |= {one + other for one in as_suit for other in as_rank | numerals}
            shared = {*as_rank, *plurals, f"{key(rank)}s", *as_suit, *as_one}
            shared |= {"minor", "minors", "minorarcana"} if is_tarot else set()
            shared |= {"court", "courts", "face"} if rank in court else set()
            # “Aces” are all four, and not the ace of S.
            cards.append(Card(f"{rank} of {suit}", mark, suit.lower(), frozenset(names - shared), frozenset(shared)))
    return cards


def _major(at: int, name: str) -> Card:
    # Packs disagree over which of Strength and Justice is VIII and which XI, and some end with the Fool.
    places = {8: (8, 11), 11: (8, 11), 0: (0, 22)}.get(at, (at,))
    numerals = {"", *(each for place in places for each in (str(place), f"{place:02}", key(_roman(place))))}
    words = (key(name), *_ALSO_CALLED.get(name, ()))
    names = frozenset(each for word in words for numeral in numerals for each in (numeral + word, word + numeral))
    return Card(name, _roman(at), MAJOR, names, frozenset({MAJOR, "majors", "majorarcana", "trump", "trumps"}))


@cache
def _printed(pack: Pack) -> tuple[Card, ...]:
    if pack is Pack.TAROT:
        court = {"Page": "P", "Knight": "Kn", "Queen": "Q", "King": "K"}
        return (*starmap(_major, enumerate(_MAJORS)), *_suited(_TAROT_SUITS, court, is_tarot=True))
    cards = _suited({suit: tuple(marks) for suit, marks in _SUITS.items()}, {"Jack": "J", "Queen": "Q", "King": "K"})
    for colour in ("Red", "Black") if pack is Pack.JOKERS else ():
        names = frozenset({JOKER, key(colour + JOKER), key(JOKER + colour)})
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


def can_mean(deck: DeckPart) -> frozenset[str]:
    """What a meaning can be of."""
    return _keys(deck.pack, deck.rows)


# Cached, since each card that is shown asks for them.
@lru_cache(32)
def _keys(pack: Pack, rows: tuple[str, ...]) -> frozenset[str]:
    deck = DeckPart(name="", pack=pack, rows=rows)
    cards = (card(deck, place) for place in range(1, size(deck) + 1))
    return frozenset(name for each in cards for name in each.names | each.sorts) | {REVERSED}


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

    @property
    def reading(self) -> str:
        """Its meanings on one line. Those that do not end as a sentence does are parted by a dot."""
        ended = (each if each.endswith(_ENDINGS) else f"{each} ·" for each in self.meanings[:-1])
        return " ".join((*ended, *self.meanings[-1:]))


def face(deck: DeckPart, place: int) -> Face:
    shown = card(deck, place)
    keys = shown.names | shown.sorts | ({REVERSED} if place < 0 else set())
    known = can_mean(deck) if deck.meanings else ()
    every = ((*found, each.words) for each in deck.meanings if (found := meant(each.of, known)))
    fitting = [(of, down, words) for of, down, words in every if of in keys and down in (None, place < 0)]
    # Where a list has “The Sun” and “The Sun reversed”, the first is of the upright card.
    if any(down and of in shown.names for of, down, _ in fitting):
        fitting = [(of, down, words) for of, down, words in fitting if down or of not in shown.names]
    # The card's own come last, since the prompt is the last question.
    meanings = tuple(words for _, _, words in sorted(fitting, key=lambda each: each[0] in shown.names))
    return Face(shown.name, shown.mark, shown.suit, place < 0, meanings)
