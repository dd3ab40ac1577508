"""Drawing from a deck, and moving its cards between the pile, the hand and the discards."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from msgspec.structs import replace as changed

from campaigns.common.wording import counted
from campaigns.games.anygame.rules import cards
from campaigns.games.anygame.rules.cards import DOWN, ROW, Face
from campaigns.games.anygame.rules.facts import CardsMoved, Dealt
from campaigns.games.anygame.rules.parts import MAX_CARD, MAX_CARDS, DeckPart, Pack
from campaigns.games.anygame.rules.state import State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from oracle.dice.faces import quoted
from oracle.tables.rolling import Lookup, roll_table
from oracle.tables.table import BadTable, Row, Table
from oracle.text import clipped

MAX_AT_ONCE = 20
# A comma before “reversed” parts no cards.
_BETWEEN_CARDS = re.compile(rf"[,;](?!\s*(?:{DOWN}|upright)\b)", re.IGNORECASE)


def rows_of(table: Table) -> tuple[str, ...]:
    """One card for each row, however many numbers it covers."""
    rows = tuple(row.text for row in table.rows if row.text.strip())
    if not 1 <= len(rows) <= MAX_CARDS:
        raise IllegalMove(f"A deck has 1 to {MAX_CARDS} cards, and that table has {len(rows):,} rows.", "table")
    if (longest := max(map(len, rows))) > MAX_CARD:
        raise IllegalMove(f"A card has at most {MAX_CARD:,} characters, and a row of that has {longest:,}.", "table")
    return rows


def _finder(deck: DeckPart) -> Callable[[str], list[int]]:
    """Of the cards that go by some words, or else the one that alone begins with them."""
    every = {place: cards.card(deck, place) for place in range(1, cards.size(deck) + 1)}
    keys = {place: cards.key(card.name) for place, card in every.items()}

    def called(words: str) -> list[int]:
        wanted = cards.key(words)
        begun = [place for place, key in keys.items() if wanted and key.startswith(wanted)]
        is_one = len({keys[place] for place in begun}) == 1
        return [place for place, card in every.items() if wanted in card.names] or (begun if is_one else [])

    return called


def named_cards(deck: DeckPart, typed: str) -> list[int]:
    """As the player read them off a real deck, with commas between."""
    called, left, drawn = _finder(deck), cards.left(deck), []
    # A table's row can have commas of its own, but “1, 2” is not the twelfth card.
    is_one = deck.pack is Pack.TABLE and not cards.key(typed).isdecimal() and called(typed)
    each_card = [typed] if is_one else [words for words in _BETWEEN_CARDS.split(typed) if words.strip()]
    if not 1 <= len(each_card) <= MAX_AT_ONCE:
        raise IllegalMove(f"Name from 1 to {MAX_AT_ONCE} cards.", "named")
    for words in each_card:
        name, is_reversed = (words, None) if called(words) else cards.way_up(words)
        if not (places := called(name)):
            example = clipped(cards.card(deck, cards.size(deck)).name, 40)
            raise IllegalMove(f"No one card is called {quoted(words.strip(), 40)}. Try as in “{example}”.", "named")
        if not (place := next((each for each in places if each in left), 0)):
            where = "in the hand" if {places[0], -places[0]} & set(deck.hand) else "drawn already"
            raise IllegalMove(f"{clipped(cards.card(deck, places[0]).name, 40)} is {where}.", "named")
        left.remove(place)
        drawn.append(-place if is_reversed else place)
    return drawn


def _at_random(deck: DeckPart, kit: Kit, count: int) -> list[int]:
    left = cards.left(deck)
    if count > len(left):
        raise IllegalMove(f"{deck.name} has {counted(len(left), 'card')} left. Reshuffle it first.")
    drawn = []
    for _ in range(count):
        place = left.pop(kit.roll(1, len(left), f"a card from {deck.name}").total - 1)
        is_reversed = deck.reversals and kit.roll(1, 2, "which way up it lies").total == 2
        drawn.append(-place if is_reversed else place)
    return drawn


def _read_out(face: Face, kit: Kit, lookup: Lookup) -> Face:
    """A table's row can roll dice, and on other tables."""
    if face.suit != ROW:
        return face
    try:
        text = roll_table(Table("A card", "1d1", (Row(1, 1, face.name),)), kit.dice, lookup).texts[0]
    except BadTable as error:
        raise IllegalMove(str(error)) from error
    return replace(face, name=clipped(text, 2 * MAX_CARD))


def no_tables(name: str) -> None:
    return None


def draw(
    state: State,
    kit: Kit,
    *,
    deck: int,
    count: int = 1,
    named: str = "",
    to_hand: bool = False,
    lookup: Lookup = no_tables,
) -> Outcome[State]:
    """What does not go to the hand is read, and discarded."""
    sheet, part = state.find(deck, DeckPart)
    drawn = named_cards(part, named) if named else _at_random(part, kit, count)
    faces = tuple(cards.face(part, place) for place in drawn)
    if to_hand:
        part = changed(part, hand=(*part.hand, *drawn))
    else:
        part = changed(part, discards=(*part.discards, *drawn))
        faces = tuple(_read_out(face, kit, lookup) for face in faces)
    left = len(cards.left(part))
    fact = Dealt(Whose.of(sheet, part), "to_hand" if to_hand else "drawn", faces, left, bool(named), part.credit)
    return Outcome(state.using(sheet, part), f"the draw from {part.name}", (fact,))


def _without(pile: tuple[int, ...], card: int) -> tuple[int, ...]:
    if card not in pile:
        raise IllegalMove("That card is no longer there.")
    return tuple(each for each in pile if each != card)


def play_card(state: State, kit: Kit, *, deck: int, card: int, lookup: Lookup = no_tables) -> Outcome[State]:
    sheet, part = state.find(deck, DeckPart)
    part = changed(part, hand=_without(part.hand, card), discards=(*part.discards, card))
    face = _read_out(cards.face(part, card), kit, lookup)
    fact = Dealt(Whose.of(sheet, part), "played", (face,), len(cards.left(part)), credit=part.credit)
    return Outcome(state.using(sheet, part), "playing the card", (fact,))


def move_card(
    state: State, kit: Kit, *, deck: int, card: int, how: Literal["discarded", "returned", "taken"]
) -> Outcome[State]:
    sheet, part = state.find(deck, DeckPart)
    if how == "discarded":
        part = changed(part, hand=_without(part.hand, card), discards=(*part.discards, card))
    elif how == "taken":
        part = changed(part, discards=_without(part.discards, card), hand=(*part.hand, card))
    elif card in part.hand:
        part = changed(part, hand=_without(part.hand, card))
    else:
        part = changed(part, discards=_without(part.discards, card))
    face = replace(cards.face(part, card), meanings=())
    fact = CardsMoved(Whose.of(sheet, part), how, len(cards.left(part)), face)
    return Outcome(state.using(sheet, part), "moving the card", (fact,))


def reshuffle(state: State, kit: Kit, *, deck: int, with_hand: bool = False) -> Outcome[State]:
    sheet, part = state.find(deck, DeckPart)
    whole = changed(part, discards=(), hand=() if with_hand else part.hand)
    if whole == part:
        raise IllegalMove("No card is discarded, so there is nothing to shuffle back.")
    fact = CardsMoved(Whose.of(sheet, part), "reshuffled", len(cards.left(whole)))
    return Outcome(state.using(sheet, whole), f"reshuffling {part.name}", (fact,))
