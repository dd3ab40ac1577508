import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.dice import FATE, BadFaces, DiceNeeded, HandDice, Roll, ScriptedDice, SystemDice, Throw, read_faces


@pytest.mark.parametrize(
    ("text", "count", "sides", "faces"),
    [
        ("3 4 5", 3, 6, (3, 4, 5)),
        (" 5,4;\n3, ", 3, 6, (5, 4, 3)),
        ("345", 3, 6, (3, 4, 5)),
        ("３、４", 2, 6, (3, 4)),
        ("٣،٤", 2, 6, (3, 4)),
        ("12", 1, 13, (12,)),
        ("0 7", 2, 10, (10, 7)),
        ("00", 1, 100, (100,)),
        ("+0-0", 4, FATE, (1, 0, -1, 0)),
        ("− o + _", 4, FATE, (-1, 0, 1, 0)),
        # A phone writes two hyphens as one long dash, which is one face only where none is missing.
        ("—00", 4, FATE, (-1, -1, 0, 0)),
        ("+—-", 4, FATE, (1, -1, -1, -1)),
        ("——", 4, FATE, (-1, -1, -1, -1)),
        ("—0+—", 4, FATE, (-1, 0, 1, -1)),
    ],
)
def test_faces_are_read_in_order(text, count, sides, faces):
    assert read_faces(text, Throw(count, sides)) == faces


@pytest.mark.parametrize(
    ("text", "count", "sides", "message"),
    [
        ("7", 1, 6, "A d6 shows 1 to 6, not “7”."),
        ("0", 1, 6, "A d6 shows 1 to 6, not “0”."),
        ("-1", 1, 6, "A d6 shows 1 to 6, not “-1”."),
        ("\x00", 1, 6, "A d6 shows 1 to 6, not “\ufffd”."),
        pytest.param("9" * 5000, 1, 6, "A d6 shows 1 to 6, not “999999999999…”.", id="long"),
        ("", 1, 6, "1d6 needs one face; that is 0."),
        ("1 2 3", 2, 6, "2d6 needs 2 faces, one for each die; that is 3."),
        ("12", 2, 12, "2d12 needs 2 faces, one for each die; that is 1."),
        ("-00", 4, FATE, "4dF needs 4 faces, one for each die; that is 3."),
        ("++1+", 4, FATE, "A Fate die shows +, - or 0 (blank), not “1”."),
    ],
)
def test_bad_faces_are_told_what_would_be_right(text, count, sides, message):
    with pytest.raises(BadFaces) as refusal:
        read_faces(text, Throw(count, sides))
    assert str(refusal.value) == message


@given(st.text(max_size=6) | st.text("0123456789+-, ²", max_size=6), st.integers(1, 3), st.sampled_from([6, 10, FATE]))
def test_any_text_gives_possible_faces_or_a_printable_refusal(text, count, sides):
    throw = Throw(count, sides)
    try:
        faces, message = read_faces(text, throw), ""
    except BadFaces as error:
        faces, message = None, str(error)
    assert message.isprintable()
    assert faces is None or (len(faces) == count and set(faces) <= set(throw.possible))


@pytest.mark.parametrize(("sides", "faces"), [(6, {1, 2, 3, 4, 5, 6}), (FATE, {-1, 0, 1})])
def test_system_dice_show_every_face_and_no_other(sides, faces):
    roll = SystemDice(random.Random(1)).roll(Throw(200, sides))
    assert (set(roll.faces), len(roll.faces), roll.by_hand) == (faces, 200, False)


def test_hand_dice_ask_for_each_throw_in_turn():
    dice = HandDice(["3 4"])
    assert dice.roll(Throw(2, 6)) == Roll(6, (3, 4), by_hand=True)
    with pytest.raises(DiceNeeded, match="Roll 1d8 for luck") as needed:
        dice.roll(Throw(1, 8, "luck"))
    assert (needed.value.accepted, needed.value.problem) == (["3 4"], "")


def test_a_slip_keeps_the_earlier_throws_and_what_was_typed():
    dice = HandDice(["2", "7"], then=ScriptedDice(1))
    dice.roll(Throw(1, 6))
    with pytest.raises(DiceNeeded, match="1 to 6") as needed:
        dice.roll(Throw(1, 6))
    assert (needed.value.accepted, needed.value.typed) == (["2"], "7")


def test_hand_dice_can_leave_the_rest_to_other_dice():
    dice = HandDice(["2"], then=ScriptedDice(5))
    assert [dice.roll(Throw(1, 6)) for _ in range(2)] == [Roll(6, (2,), by_hand=True), Roll(6, (5,))]


def test_nobody_is_asked_to_roll_a_die_of_one_side():
    assert HandDice([]).roll(Throw(3, 1)) == Roll(1, (1, 1, 1))


def test_a_roll_taken_singly_stays_marked_as_by_hand():
    assert Roll(6, (1, 2), True).singly() == (Roll(6, (1,), True), Roll(6, (2,), True))


def test_a_script_is_used_up_in_order():
    dice = ScriptedDice(1, 2, 3)
    assert (dice.roll(Throw(2, 6)).faces, list(dice.left)) == ((1, 2), [3])


@pytest.mark.parametrize("script", [(1,), (1, 7)])
def test_a_script_that_does_not_fit_is_refused(script):
    with pytest.raises(ValueError, match="where 2d6 is rolled"):
        ScriptedDice(*script).roll(Throw(2, 6))
