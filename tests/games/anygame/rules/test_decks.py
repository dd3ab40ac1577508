import random
from collections import Counter
from itertools import count

import pytest

from campaigns.games.anygame.rules import cards, checks, decks, meanings
from campaigns.games.anygame.rules.parts import DeckPart, Pack
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.journal.facts import Gist
from campaigns.play.rules.moves import Kit
from oracle.dice import SystemDice
from tests.games.anygame.rules.sheets import part, with_sheet
from tests.helpers.moving import make, refused


def dealing(pack=Pack.STANDARD, **more):
    state = with_sheet(DeckPart(name="Deck", pack=pack, **more))
    return state, part(state, "Deck").number


@pytest.mark.parametrize(("pack", "size"), [(Pack.STANDARD, 52), (Pack.JOKERS, 54), (Pack.TAROT, 78)])
def test_every_card_comes_once_until_the_deck_is_reshuffled(pack, size):
    (state, deck), kit, drawn = dealing(pack, reversals=True), Kit(SystemDice(random.Random(0)), count().__next__), []
    for _ in range(size):
        outcome = decks.draw(state, kit, deck=deck)
        state, drawn = outcome.state, [*drawn, *outcome.facts[0].cards]
    assert len({each.name for each in drawn}) == size
    assert {each.is_reversed for each in drawn} == {True, False}
    refused("0 cards left. Reshuffle", decks.draw, state, deck=deck)
    assert make(decks.reshuffle, state, deck=deck).facts[0].left == size


@pytest.mark.parametrize(
    ("pack", "typed", "names"),
    [
        (Pack.STANDARD, "QH", ["Queen of Hearts"]),
        (Pack.STANDARD, "10♠, a d; 7 of clubs", ["Ten of Spades", "Ace of Diamonds", "Seven of Clubs"]),
        (Pack.JOKERS, "joker, Joker", ["Red Joker", "Black Joker"]),
        (Pack.TAROT, "the tower, reversed, knight of coins", ["The Tower, reversed", "Knight of Pentacles"]),
        (Pack.TAROT, "Hanged (R)", ["The Hanged Man, reversed"]),
        (Pack.TAROT, "Star", ["The Star"]),
        (Pack.TAROT, "Judgment, upright, XVI Tower", ["Judgement", "The Tower"]),
    ],
)
def test_a_real_decks_cards_are_named(pack, typed, names):
    state, deck = dealing(pack)
    (fact,) = make(decks.draw, state, deck=deck, named=typed).facts
    assert ([*map(str, fact.cards)], fact.by_hand) == (names, True)


@pytest.mark.parametrize(
    ("typed", "words"),
    [("queen", "No one card"), ("11H", "No one card"), ("2c, 2c", "drawn already"), ("AH", "in the hand")],
)
def test_a_card_that_cannot_have_been_drawn_is_refused(typed, words):
    state, deck = dealing(hand=(1,))
    assert refused(words, decks.draw, state, deck=deck, named=typed) == "named"


def test_a_hand_is_played_discarded_put_back_and_kept_through_a_reshuffle():
    state, deck = dealing()
    state = make(decks.draw, state, 1, 1, 1, 1, deck=deck, count=4, to_hand=True).state
    played = make(decks.play_card, state, deck=deck, card=1)
    assert played.facts[0].caption == "Maren: Deck, played: Ace of Hearts"
    state = make(decks.move_card, played.state, deck=deck, card=2, how="discarded").state
    state = make(decks.move_card, state, deck=deck, card=3, how="returned").state
    state = make(decks.move_card, state, deck=deck, card=1, how="taken").state
    assert (part(state, "Deck").hand, part(state, "Deck").discards) == ((4, 1), (2,))
    refused("no longer there", decks.play_card, state, deck=deck, card=2)
    assert make(decks.reshuffle, state, deck=deck).facts[0].left == 50
    assert make(decks.reshuffle, state, deck=deck, with_hand=True).facts[0].left == 52


def drawn(named, *lines, pack=Pack.TAROT, **choices):
    known = cards.can_mean(DeckPart(name="", pack=pack))
    state, deck = dealing(pack, meanings=tuple(meanings.read(line, known) for line in lines))
    return make(decks.draw, state, deck=deck, named=named, **choices).facts[0]


def test_meanings_of_suit_rank_and_card_are_kept_apart_and_the_cards_own_question_is_the_prompt():
    lines = ("QH: Who is she? And why?", "hearts: love", "Queens: Who rules?", "Spades: Woe.", "reversed: Not so.")
    fact = drawn("QH", *lines, pack=Pack.STANDARD)
    assert (fact.cards[0].reading, fact.prompt) == ("love · Who rules? Who is she? And why?", "Who is she?")


def test_a_card_that_asks_nothing_itself_gets_one_question_that_names_it():
    facts = {name: drawn(name, "Cups: love") for name in ("the Tower", "Death", "the Two of Cups", "the Page of Wands")}
    assert all(name in fact.prompt and fact.prompt.count("?") == 1 and fact.told_as for name, fact in facts.items())
    assert len({fact.prompt.replace(name, "") for name, fact in facts.items()}) > 1


def test_the_gist_of_cards_is_their_names_once_they_are_in_the_story():
    assert drawn("tower rx, 2 cups", "Cups: love").gist == Gist("Cards are drawn", "The Tower, reversed; Two of Cups")
    assert drawn("Judgement").gist == Gist("A card is drawn", "Judgement")
    held = drawn("tower", to_hand=True)
    assert (held.gist, held.told_as) == (None, "")


@pytest.mark.parametrize(
    ("pack", "name", "lines"),
    [
        (Pack.TAROT, "Judgement", ["Judgment: x", "XX. The Last Judgment – x", "20 - Judgment - x", "Aeon (XX) = x"]),
        (Pack.TAROT, "The Magician", ["1 - The Magician - x", "- **The Magus:** x", "**I. Magician**: x"]),
        (Pack.TAROT, "Strength", ["VIII Strength: x", "XI Fortitude—x", "Trumps: x"]),
        (Pack.TAROT, "Nine of Pentacles", ["IX of Discs: x", "Coins 09: x", "73. 9 of Disks: x", "Suit of Coins: x"]),
        (Pack.TAROT, "Page of Wands", ["Knave of Batons: x", "Princess of Staffs: x", "Court cards: x"]),
        (Pack.STANDARD, "Two of Spades", ["Deuce of Spades: x", "♠️2: x", "Spades, Two: x", "Deuces: x"]),
        (Pack.STANDARD, "Six of Hearts", ["Sixes: x", "H6: x"]),
        (Pack.JOKERS, "Red Joker", ["Joker (red): x"]),
    ],
)
def test_a_pasted_list_can_spell_a_card_in_the_common_ways(pack, name, lines):
    assert drawn(name, *lines, pack=pack).cards[0].meanings == ("x",) * len(lines)


@pytest.mark.parametrize("pack", [Pack.STANDARD, Pack.TAROT])
def test_no_spelling_names_two_cards_or_a_card_and_a_sort(pack):
    deck = DeckPart(name="", pack=pack)
    every = [cards.card(deck, place) for place in cards.left(deck)]
    names = Counter(name for card in every for name in card.names)
    names.update({sort for card in every for sort in card.sorts})
    assert [name for name, times in names.items() if times > 1] == []


def test_a_reversed_card_has_its_own_meaning_in_place_of_the_upright_one():
    lines = ("The Sun: joy", "The Sun (Reversed): gloom", "Moon upright: dreams", "Major: fate")
    read = [card.reading for card in drawn("sun r, moon r", *lines).cards + drawn("sun, moon", *lines).cards]
    assert read == ["fate · gloom", "fate", "fate · joy", "fate · dreams"]


def test_the_starter_asks_something_of_every_card():
    deck = part(with_sheet(*STARTERS["card-prompts"].layout.parts), "Prompts")
    assert {len(cards.face(deck, place).meanings) for place in cards.left(deck)} == {2}


def test_a_tables_card_rolls_its_dice_and_is_named_by_its_words_or_number():
    state, deck = dealing(Pack.TABLE, rows=("Rain, for [[1d4]] days", "Sun, at last"))
    assert str(make(decks.draw, state, 1, 1, 3, deck=deck).facts[0].cards[0]) == "Rain, for 3 days"
    for typed in ("sun, at last", "Su", "2"):
        assert str(make(decks.draw, state, 1, deck=deck, named=typed).facts[0].cards[0]) == "Sun, at last"


def test_two_numbers_name_two_of_a_tables_cards():
    state, deck = dealing(Pack.TABLE, rows=tuple("abcdefghijkl"))
    assert [*map(str, make(decks.draw, state, 1, 1, deck=deck, named="1, 2").facts[0].cards)] == ["a", "b"]


def test_a_tables_row_keeps_its_meaning_whatever_words_it_has():
    rows = ("The Wild Card", "Suit of Armour", "Fortunes reversed", "Fortunes", "Wild", "Cards")
    known = cards.can_mean(DeckPart(name="", pack=Pack.TABLE, rows=rows))
    lines = [*(f"{row}: {at}" for at, row in enumerate(rows, 1)), "The Wild Card, reversed: down"]
    deck = DeckPart(
        name="Deck", pack=Pack.TABLE, rows=rows, meanings=tuple(meanings.read(each, known) for each in lines)
    )
    checks.check_part(deck)
    assert [cards.face(deck, place).reading for place in (*cards.left(deck), -1)] == [*"123456", "down"]
