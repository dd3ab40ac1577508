from collections import Counter
from fractions import Fraction

import pytest

from oracle.rules.answers import TABLE, Answer, Odds, Reading, chance_of_yes, consult
from tests.oracle.rules.asker import EVERY_ROLL

OUTCOMES = ["No--", "No-", "No", "No+", "No++", "None", "Yes--", "Yes-", "Yes", "Yes+", "Yes++"]
COUNTS = {
    Odds.TERRIBLE: [5, 10, 35, 16, 1, 0, 9, 4, 1, 0, 0],
    Odds.POOR: [1, 14, 16, 19, 4, 0, 12, 10, 4, 1, 0],
    Odds.EVEN: [0, 5, 10, 16, 9, 1, 9, 16, 10, 5, 0],
    Odds.GOOD: [0, 1, 4, 10, 12, 0, 4, 19, 16, 14, 1],
    Odds.GREAT: [0, 0, 1, 4, 9, 0, 1, 16, 35, 10, 5],
}
# From a total of -4 to +4.
COLUMNS = {
    Odds.TERRIBLE: "No-- No-- No- No No No+ No++/Yes-- Yes- Yes",
    Odds.POOR: "No-- No- No- No No+ No++/Yes-- Yes- Yes Yes+",
    Odds.EVEN: "No- No- No No+ No++/Yes-- Yes- Yes Yes+ Yes+",
    Odds.GOOD: "No- No No+ No++/Yes-- Yes- Yes Yes+ Yes+ Yes++",
    Odds.GREAT: "No No+ No++/Yes-- Yes- Yes Yes Yes+ Yes++ Yes++",
}


@pytest.mark.parametrize("odds", Odds)
def test_all_81_rolls(odds):
    found = Counter(str(consult(odds, faces).answer) for faces in EVERY_ROLL)
    assert [found[outcome] for outcome in OUTCOMES] == COUNTS[odds]
    assert chance_of_yes(odds) == Fraction(sum(COUNTS[odds][6:]), 81)


@pytest.mark.parametrize("odds", Odds)
def test_all_45_cells(odds):
    assert ["/".join(map(str, TABLE[total][odds])) for total in range(-4, 5)] == COLUMNS[odds].split()


@pytest.mark.parametrize(
    ("odds", "faces", "answer", "deciding"),
    [
        (Odds.EVEN, (1, -1, 0, 0), "Yes--", 0),
        (Odds.EVEN, (-1, 1, 0, 0), "No++", 0),
        (Odds.EVEN, (0, 0, -1, 1), "No++", 2),
        (Odds.POOR, (0, 0, 0, 1), "Yes--", 3),
        (Odds.TERRIBLE, (-1, 1, 1, 1), "No++", 0),
        (Odds.GOOD, (0, 1, -1, -1), "Yes--", 1),
        (Odds.GREAT, (1, -1, -1, -1), "Yes--", 0),
        (Odds.EVEN, (-1, 1, 1, 1), "Yes", None),
    ],
)
def test_the_first_die_that_is_not_blank_settles_only_a_split_cell(odds, faces, answer, deciding):
    assert consult(odds, faces) == Reading(Answer.read(answer), deciding)


def test_four_blanks_are_a_choice_only_at_even_odds():
    assert [str(consult(odds, (0, 0, 0, 0)).answer) for odds in Odds] == ["No", "No+", "None", "Yes-", "Yes"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("Yes", "Plainly yes"),
        ("Yes+", "Yes, and something goes your way"),
        ("Yes--", "Yes, but something goes badly wrong"),
        ("No++", "No, but something goes very much your way"),
        ("No-", "No, and something goes against you"),
    ],
)
def test_a_plus_is_good_for_the_hero_whatever_the_answer(answer, words):
    assert Answer.read(answer).words == words
