"""The advice is followed to the letter, for every way that the common dice can fall."""

import re
from collections import Counter
from itertools import product
from math import ceil

import pytest

from oracle.dice import FATE
from oracle.dice.stand_ins import how_to_throw

OWNED = {4, 6, 8, 10, 12, 20}


def results(advice):
    """One for each fall that is not thrown again."""
    if found := re.fullmatch(r"throw a d(\d+) and (?:halve it|divide it by (\d+)), rounding up\.", advice):
        assert int(found[1]) in OWNED
        return [ceil(face / int(found[2] or 2)) for face in range(1, int(found[1]) + 1)]
    if found := re.fullmatch(r"throw a d(\d+), and again if it shows more than (\d+)\.", advice):
        assert int(found[1]) in OWNED
        return [face for face in range(1, int(found[1]) + 1) if face <= int(found[2])]
    digits = r"throw (\d) d10 and read them as digits, with all zeros as (\d+)\.(?: Throw again for more than (\d+)\.)?"
    count, zeros, most = re.fullmatch(digits, advice).groups()
    read = [int("".join(fall)) or int(zeros) for fall in product("0123456789", repeat=int(count))]
    return [each for each in read if not most or each <= int(most)]


def test_every_face_of_an_odd_die_is_as_likely_as_the_next():
    for sides in sorted({*range(2, 102), 999, 1000, 1001} - OWNED):
        chances = Counter(results(how_to_throw(sides).removeprefix(f"For a d{sides}, ")))
        assert set(chances) == set(range(1, sides + 1)), sides
        assert len(set(chances.values())) == 1, sides


@pytest.mark.parametrize(
    ("sides", "advice"),
    [
        (2, "For a d2, throw a d6 and divide it by 3, rounding up."),
        (5, "For a d5, throw a d10 and halve it, rounding up."),
        (7, "For a d7, throw a d8, and again if it shows more than 7."),
        (17, "For a d17, throw a d20, and again if it shows more than 17."),
        (100, "For a d100, throw 2 d10 and read them as digits, with all zeros as 100."),
        (FATE, "With d6: 1 and 2 are minus, 3 and 4 blank, 5 and 6 plus."),
    ],
)
def test_the_advice_wastes_the_fewest_throws(sides, advice):
    assert how_to_throw(sides) == advice


def test_a_common_die_needs_no_advice():
    assert {how_to_throw(sides) for sides in OWNED} == {""}
