"""The dice of a ruleset's move, and what impacts do."""

from fractions import Fraction

import pytest

from campaigns.games.anygame.rules.books import pages_from_lines
from campaigns.games.anygame.rules.ruled.scores import Hit, MoveRoll, odds
from campaigns.games.anygame.rules.ruled.tracks import read_line
from oracle.dice import Roll


def roll(action, value, *challenge, **more):
    return MoveRoll(value, Roll(10, challenge), action and Roll(6, (action,)), **more)


@pytest.mark.parametrize(
    ("rolled", "score", "hit"),
    [
        (roll(4, 2, 5, 6), 6, Hit.WEAK),
        (roll(4, 2, 5, 5), 6, Hit.STRONG),
        (roll(6, 4, 10, 10, add=3), 10, Hit.MISS),
        (roll(3, 2, 1, 2, cancelled_face=3), 2, Hit.WEAK),
        (roll(4, 2, 1, 2, cancelled_face=3), 6, Hit.STRONG),
        (roll(None, 7, 6, 7, cancelled_face=3), 7, Hit.WEAK),
    ],
)
def test_a_score_must_be_above_a_die_to_beat_it(rolled, score, hit):
    assert (rolled.score, rolled.hit) == (score, hit)


def test_momentum_is_burnt_only_where_it_betters_an_action_roll():
    missed = roll(1, 1, 5, 8)
    assert [each and each.hit for each in map(missed.burning, (5, 6, 9))] == [None, Hit.WEAK, Hit.STRONG]
    assert roll(None, 1, 5, 8).burning(9) is None
    assert missed.burning(6).burning(9) is None


def test_the_odds_are_exact():
    # Scores 3 to 8 beat one die with a chance of 2 to 7 in ten.
    assert odds(2) == (Fraction(199, 600), Fraction(262, 600), Fraction(139, 600))
    assert odds(10, is_action=False) == (Fraction(1, 100), Fraction(18, 100), Fraction(81, 100))
    assert odds(2, 0, 6)[Hit.STRONG] == Fraction(139 - 49 + 1, 600)
    assert odds(9, 5) == odds(10, is_action=False)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Find my sister, dangerous", ("Find my sister", 2)),
        ("Find my sister (Epic)", ("Find my sister", 5)),
        ("formidable: The wolf", ("The wolf", 3)),
        ("Epic poem of Ash - troublesome", ("Epic poem of Ash", 1)),
        ("An epic tale", ("An epic tale", 0)),
    ],
)
def test_a_track_is_read_from_one_line(line, read):
    assert read_line(line) == read


@pytest.mark.parametrize(
    "typed", ["One | Again\nTwo", "1a. One\n1b. Again\n\n2a Two", "2. Two\n1. One |\nAgain", "1\tOne\n1\tAgain\n2\tTwo"]
)
def test_a_books_visits_are_typed_with_bars_or_numbers(typed):
    assert [page.texts for page in pages_from_lines(typed)] == [("One", "Again"), ("Two",)]
