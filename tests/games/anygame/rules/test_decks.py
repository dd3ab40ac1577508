import random
from itertools import count

import pytest

from campaigns.games.anygame.rules import cards, decks
from campaigns.games.anygame.rules.parts import DeckPart, Meaning, Pack
from campaigns.games.anygame.rules.starters import STARTERS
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


def test_meanings_of_suit_rank_and_card_make_the_prompt():
    meanings = [("hearts", "Love."), ("Queens", "A lady."), ("QH", "Her."), ("Spades", "Woe."), ("reversed", "Not so.")]
    state, deck = dealing(meanings=tuple(Meaning(*each) for each in meanings))
    (fact,) = make(decks.draw, state, deck=deck, named="QH").facts
    assert (fact.prompt, fact.told_as) == ("Love. A lady. Her.", "story")
    assert not make(decks.draw, state, deck=deck, named="2D").facts[0].told_as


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
