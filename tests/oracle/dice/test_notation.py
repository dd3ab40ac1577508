import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.dice import BadFaces, ListedDice, ScriptedDice, SystemDice, Throw
from oracle.dice.notation import MAX_DICE, notation_or_none, read_notation, read_several
from oracle.dice.results import roll_notation
from oracle.dice.spread import spread
from oracle.dice.terms import BadNotation

PIECES = [*"dD0126F%!+-−x, []", "kh", "kl", "dl", "d6", "2d6", "d66", "1000", "9" * 12, "[fire]", "٣", "²"]
PIECES += [*"(){}*/#", "r1", "ro<3", "cs>=5", "d1", "-L", " adv", "[[", "]]", ",000", " fire"]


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
        ("2d6 + fire", "words in"),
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
    [("3d", "3d"), ("2d6 + 3d", "3d"), ("3d+2", "3d+2"), ("2d6x", "2d6x"), ("2d6 + fire", "fire"), ("d6[a]x", "x")],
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


@pytest.mark.parametrize(
    "typed",
    [
        *["d6-3", "2d6+1", "4dF", "d66", "4d6kh3", "3d4kl2", "3dFkh1", "d6-d4", "2d4x10+d3"],
        *["d666", "(2d4+3)*5", "3*d8", "2d6/2-d4*d3", "{d10,d6+1}kh1", "4d6cs>=5", "3d4kh2cs>2", "-(d6-4)/2"],
    ],
)
def test_chances_agree_with_rolling_every_fall(typed):
    notation = read_notation(typed)
    dice = [Throw(1, term.sides).possible for term in notation.leaves if term.sides for _ in range(term.count)]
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


@pytest.mark.parametrize(
    ("typed", "faces", "written", "total"),
    [
        ("3d6 x 1,000", "1,2,3", "3d6×1000", 6000),
        ("d666", "1,2,3", "d666", 123),
        ("1d666", "600", "1d666", 600),
        ("2W6+1", "3,4", "2d6+1", 8),
        ("2К6", "3,4", "2d6", 7),
        ("/r 1d20+5", "7", "1d20+5", 12),
        ("[[/roll 1d4 # geese]]", "3", "1d4", 3),
        ("[[1d20]]+5", "3", "(1d20)+5", 8),
        ("(2d4+3)*5", "1,2", "(2d4+3)×5", 30),
        ("3*1d8", "5", "3×1d8", 15),
        ("1+2*d6-d4*d4", "5,2,3", "1+2×1d6-1d4×1d4", 5),
        ("d6/2*3", "5", "1d6÷2×3", 6),
        ("(d4-4)/2", "1", "(1d4-4)÷2", -2),
        ("10-(d6-d4)", "5,1", "10-(1d6-1d4)", 6),
        ("d6*-2", "5", "1d6×-2", -10),
        ("3d6r1", "1,4,1,1,2,6", "3d6r=1", 12),
        ("3d6ro=1", "1,4,5,1", "3d6ro=1", 10),
        ("2d6ro<3", "2,3,1", "2d6ro<=2", 4),
        ("4d6r1kh3", "1,2,3,4,6", "4d6r=1kh3", 13),
        ("d6r1+d4", "1,5,2", "1d6r=1+1d4", 7),
        ("4d6d1", "1,5,3,6", "4d6kh3", 14),
        ("4d6-L+1", "1,5,3,6", "4d6kh3+1", 15),
        ("4d6-H", "1,5,3,6", "4d6kl3", 9),
        ("{1d8!,1d6!}kh1", "7,6,2", "{1d8!, 1d6!}kh1", 8),
        ("{d8+1, 4}kl1+1", "7", "{1d8+1, 4}kl1+1", 5),
        ("5d6cs>=5", "5,6,1,4,5", "5d6cs>=5", 3),
        ("3d10>7", "7,8,10", "3d10cs>=8", 2),
        ("2d6!>4", "5,1,2", "2d6!>=5", 8),
        ("d20+5 adv", "3,17", "2d20kh1+5", 22),
        ("d20 stealth with disadvantage", "3,17", "2d20kl1", 3),
    ],
)
def test_dice_as_other_tools_write_them_are_read(typed, faces, written, total):
    result = roll(typed, faces)
    assert (result.notation, result.total) == (written, total)
    assert roll(written, faces).parts == result.parts


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("d20+5 stealth", "stealth"),
        ("d20 kick the door, 2d6 xp", "kick the door"),
        ("d20+5 for the half-open gate", "the half-open gate"),
        ("d20+5 adv Stealth DC 15", "Stealth DC 15"),
        ("d20 # 2d6 later, if it hits", "2d6 later, if it hits"),
        ("2d6 Secure an Advantage", "Secure an Advantage"),
        ("d20+5 2nd attack", "2nd attack"),
        ("d20 x-ray", "x-ray"),
        ("[[d20 luck]]", "luck"),
    ],
)
def test_words_after_a_roll_are_its_label(typed, label):
    first = read_several(typed)[0]
    assert (first.label or first.terms[-1].label) == label
    assert notation_or_none(typed) is None


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [("1d8, 3d6", 2), ("1d8,3d6", 2), ("d6+1,100d6", 2), ("d6x1,000", 1), ("d1,000", 1), ("{d8,d6}kh1,d4", 2)],
)
def test_a_comma_parts_rolls_or_thousands(typed, rolls):
    assert len(read_several(typed)) == rolls


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2d6 x 1,5", "thousands"),
        ("2d6 x 1.000", "cannot be read"),
        ("4d6 drop lowest", "cannot be read"),
        ("2 d 6", "cannot be read"),
        ("6#4d6", "cannot be read"),
        ("8d6 d4", "cannot be read"),
        ("2d6 fire + 1d4 cold", "words in"),
        ("(2d6+1", "never closed"),
        ("2d6)", "cannot be read"),
        ("d6/0", "divided by 0"),
        ("d6r<7", "every face"),
        ("2d6>=7", "no face"),
        ("2d6 adv", "one die twice"),
        ("{2d6+d8}kh1", "needs several"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
    ],
)
def test_what_could_be_misread_is_refused(typed, message):
    with pytest.raises(BadNotation, match=message):
        read_several(typed)


@pytest.mark.parametrize(("typed", "message"), [("6/(d4-1)", "divided by 0"), ("d4" + "*999999999" * 3, "24 digits")])
def test_a_roll_without_a_total_is_refused(typed, message):
    with pytest.raises(BadNotation, match=message):
        roll(typed, "1")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("4d6kh3+d66x10", ""),
        ("d6r<3", "A die that shows 1 or 2 is rerolled until it does not."),
        ("d6ro1/2", "A die that shows 1 is rerolled once; a division rounds down."),
        ("5d10>7", "The dice that show 8 to 10 are counted."),
        ("4d6d1", "It keeps the highest 3."),
        ("6x4d6", "6 multiplies one roll, and does not repeat it."),
        ("d20 (adv)", "It keeps the highest 1."),
        ("d666", "3 d6 are read as digits."),
        ("1d6x6", "It is multiplied by 6, and does not explode."),
    ],
)
def test_a_roll_that_tools_disagree_on_says_how_it_was_read(typed, words):
    assert roll_notation(read_notation(typed), SystemDice()).read_as == words


def test_brackets_and_signs_stand_round_the_dice():
    parts = roll("1-(d4+2)*3+{d6,-d8}kh1/2", "1,2,3").parts
    assert [(part.before, part.term, part.after, part.dropped) for part in parts] == [
        (None, "1", "", ()),
        ("− (", "1d4", "", ()),
        ("+", "2", ") × 3", ()),
        ("+ {", "1d6", "", ()),
        (", −", "1d8", "}", (0,)),
        ("÷", "2", "", ()),
    ]


@pytest.mark.parametrize(
    ("typed", "chances"), [("d4r1", [0, 1, 1, 1]), ("d4ro1", [1, 5, 5, 5]), ("2d2ro1kh1", [1, 15])]
)
def test_chances_follow_rerolls(typed, chances):
    found = spread(read_notation(typed))
    assert [found.chance(face, face) * sum(chances) for face in range(1, len(chances) + 1)] == chances
