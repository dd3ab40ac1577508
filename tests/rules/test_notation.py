import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.dice import BadFaces, ListedDice, ScriptedDice, SystemDice, Throw
from oracle.dice.notation import MAX_DICE, BadNotation, read_notation, read_several
from oracle.dice.results import roll_notation
from oracle.dice.spread import spread

PIECES = [*"dD0126F%!+-−x, []", "kh", "kl", "dl", "d6", "2d6", "d66", "1000", "9" * 12, "[fire]", "٣", "²"]


def roll(typed, faces):
    dice = ListedDice(faces)
    result = roll_notation(read_notation(typed), dice)
    dice.check_used()
    return result


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d20", "17", 17),
        ("3d6+2", "1,2,3", 8),
        ("2D6 + -3", "3 4", 4),
        ("2d6 − 1", "34", 6),
        ("２ｄ６＋１", "3,4", 8),
        ("d%", "00", 100),
        ("d66", "3,4", 34),
        ("1d66", "60", 60),
        ("4dF+1", "+0-+", 2),
        ("4df", "-1,0,1,1", 1),
        ("4d6kh3", "1,5,3,6", 14),
        ("4d6dl1", "1,5,3,6", 14),
        ("2d20kl1", "18,4", 4),
        ("3d6!", "6,2,3,6,1", 18),
        ("d8+2d4-d6", "8,1,2,5", 6),
        ("2d6x10", "1,2", 30),
        ("d7[fire+3] + 1 [2d6]", "7", 8),
    ],
)
def test_notation_gives_its_total(typed, faces, total):
    assert roll(typed, faces).total == total


def test_dropped_and_exploded_dice_are_marked():
    assert str(roll("3d6!kh2", "6,1,3,2").parts[0]) == "3d6!kh2: 6! (1) 3 (2)"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Name the dice"),
        ("2d6+", "must follow the last sign"),
        ("2d6 3", "cannot be read"),
        ("2d6 fire", "words in"),
        ("2d6[fire", "ends with"),
        ("0d6", "no dice"),
        ("d0", "at least one side"),
        ("d1!", "can explode"),
        ("d66!", "tens and units"),
        ("2d6kh3", "must keep"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        pytest.param("d" + "9" * 5_000, "no number in it is above", id="huge die"),
        pytest.param("1+" * 6_000, "10,000 characters", id="long"),
    ],
)
def test_bad_notation_says_what_is_wrong(typed, message):
    with pytest.raises(BadNotation, match=message):
        read_notation(typed)


@pytest.mark.parametrize(
    ("typed", "part"),
    [("3d", "3d"), ("2d6 + 3d", "3d"), ("3d+2", "3d+2"), ("2d6x", "2d6x"), ("2d6 fire", "fire"), ("d6[a]x", "x")],
)
def test_an_unreadable_term_is_quoted_from_its_start(typed, part):
    with pytest.raises(BadNotation) as refusal:
        read_notation(typed)
    assert str(refusal.value).startswith(f"“{part}” cannot be read")


def test_commas_separate_rolls_that_share_the_limit():
    assert [each.labelled for each in read_several("d20[hit, maybe], 2d6,")] == ["1d20[hit, maybe]", "2d6"]
    with pytest.raises(BadNotation, match="1,000 dice"):
        read_several("600d6, 600d6")


@pytest.mark.parametrize(("faces", "message"), [("3", "Too few"), ("3,4,5", "Too many"), ("3,7", "1 to 6")])
def test_listed_faces_must_fit_the_dice(faces, message):
    with pytest.raises(BadFaces, match=message):
        roll("2d6", faces)


@pytest.mark.parametrize("typed", ["d6-3", "2d6+1", "4dF", "d66", "4d6kh3", "3d4kl2", "3dFkh1", "d6-d4", "2d4x10+d3"])
def test_chances_agree_with_rolling_every_fall(typed):
    notation = read_notation(typed)
    dice = [Throw(1, term.sides).possible for term in notation.terms if term.sides for _ in range(term.count)]
    totals = Counter(roll_notation(notation, ScriptedDice(*fall)).total for fall in product(*dice))
    found = spread(notation)
    assert {total: found.chance(total, total) for total in found.totals} == {
        total: Fraction(ways, totals.total()) for total, ways in totals.items()
    }


@pytest.mark.parametrize("typed", ["d6!", "1000d1000", "1000d1000000000kh1", "2d1000000000"])
def test_dice_without_a_workable_spread_are_refused(typed):
    with pytest.raises(BadNotation, match="table"):
        spread(read_notation(typed))


@settings(max_examples=500)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_notation_gives_a_result_or_our_own_error(typed):
    try:
        notation = read_notation(typed)
        result = roll_notation(notation, SystemDice(random.Random(1)))
    except BadNotation as error:
        lines = str(error).splitlines()
    else:
        lines = [result.notation]
        assert read_notation(result.notation) == notation
        assert sum(len(part.roll.faces) for part in result.parts if part.roll) <= MAX_DICE
    assert len(lines) == 1
