from itertools import count

import pytest

from campaigns.play.rules import tray
from campaigns.play.rules.moves import IllegalMove, Kit
from oracle.dice import DiceNeeded, HandDice, Roll, ScriptedDice
from oracle.dice.notation import read_several
from oracle.tables.rolling import bracketed, roll_table
from oracle.tables.table import MAX_DEPTH, BadTable
from tests.oracle.tables.reader import table

OMENS = table("Omens", "1d6", (1, 2, "Bell"), (2, 3, "Fox"), (6, 6, "Eel"))


class Ones:
    def roll(self, throw):
        return Roll(throw.sides, (1,) * throw.count)


def saying(text, name="Start", credit=""):
    return table(name, "1d2", (1, 2, text), credit=credit)


def roll(first, dice, *others):
    return roll_table(first, dice, {each.name: each for each in (first, *others)}.get)


def test_a_gap_is_rolled_again():
    reading = roll(OMENS, ScriptedDice(4, 5, 6))
    assert (reading.texts, [cast.missed for cast in reading.casts]) == (("Eel",), [True, True, False])


def test_an_overlap_gives_every_row():
    assert roll(OMENS, ScriptedDice(2)).texts == ("Bell", "Fox")


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("[[2d6+1]] wolves", (3, 4), "8 wolves"),
        ("1d4 crows", (3,), "1d4 (3) crows"),
        ("2d6 x 10 gold", (1, 2), "2d6 x 10 (30) gold"),
        ("1d4 × 1,000 crowns", (3,), "1d4 × 1,000 (3000) crowns"),
        ("10 x 2W6 feet, 4d6d1 hp", (1, 2, 1, 2, 3, 4), "10 x 2W6 (30) feet, 4d6d1 (9) hp"),
        ("[[/r 1d4 # geese]] geese and [[(1d4+1)*2 ducks]]", (3, 1), "3 geese and 4 ducks"),
        ("(1d4+1) x 10gp, 100+1d6 sp", (3, 2), "(1d4+1) x 10 (40)gp, 100+1d6 (102) sp"),
        ("1d6 x 1 000 po (or 1d4 eels)", (3, 2), "1d6 x 1 000 (3000) po (or 1d4 (2) eels)"),
        ("{1d8,1d6}kh1, 2d6cs>=5, 1d6/2", (3, 4, 5, 1, 5), "{1d8,1d6}kh1 (4), 2d6cs>=5 (1), 1d6/2 (2)"),
        ("2d6+1/2 level (3+4)", (), "2d6+1/2 level (3+4)"),
        ("[[1d6[fire]]]", (3,), "3"),
        ("[[d6 omens]]", (), "d6 omens"),
        ("Room a1d4 at example.org/2d6", (), "Room a1d4 at example.org/2d6"),
    ],
)
def test_dice_in_a_row_are_rolled(text, faces, result):
    dice = ScriptedDice(1, *faces)
    assert (roll(saying(text), dice).texts, list(dice.left)) == ((result,), [])


def test_a_row_rolls_on_the_table_that_it_names_and_brings_its_credit():
    first = saying("A cart of [[Goods]] for [[Nobody]], [[1d4]]")
    reading = roll(first, ScriptedDice(1, 2, 3, 4), saying("[[1d6]] eels", "Goods", "Ann"))
    assert (reading.texts, reading.unknown, reading.credits) == (
        ("A cart of 3 eels for Nobody, 4",),
        ("Nobody",),
        ("Ann",),
    )
    assert [(cast.depth, cast.table) for cast in reading.casts] == [(0, "Start"), (1, "Goods"), (2, ""), (1, "")]
    assert list(bracketed(first)) == ["Goods", "Nobody", "1d4"]


def test_a_table_may_name_itself_if_the_roll_ends():
    again = table("Loot", "1d2", (1, 1, "Gold"), (2, 2, "[[Loot]] and [[Loot]]"))
    assert roll(again, ScriptedDice(2, 1, 1)).texts == ("Gold and Gold",)


def test_a_loop_is_named():
    with pytest.raises(BadTable, match="loop: A → B → A"):
        roll(saying("[[A]]"), Ones(), saying("[[B]]", "A"), saying("[[A]]", "B"))


def test_tables_nest_ten_deep_and_no_further():
    chain = [saying(f"[[T{at + 1}]]", f"T{at}") for at in range(MAX_DEPTH + 1)]
    end = saying("End", f"T{MAX_DEPTH + 1}")
    assert roll(chain[1], Ones(), *chain, end).texts == ("End",)
    with pytest.raises(BadTable, match="at most 10 deep"):
        roll(chain[0], Ones(), *chain, end)


@pytest.mark.parametrize(
    ("rolled", "message"),
    [
        (table("Far", "1d6", (7, 8, "Bell")), "No row of “Far” can be rolled"),
        (table("Wide", "1d6", (6, 6, "Bell")), "at most 1,000 dice"),
        (saying("[[600d6]] [[600d6]]"), "at most 1,000 dice"),
        (saying("a" * 100_001), "100,000 characters"),
        (saying("".join(f"[[T{at}]]" for at in range(101))), "do not exist"),
        (saying(f"[[d2{'+1' * 90}]]" * 100), "at most 5,000 dice and numbers"),
    ],
)
def test_a_roll_that_would_not_end_is_refused(rolled, message):
    with pytest.raises(BadTable, match=message):
        roll(rolled, Ones())


@pytest.mark.parametrize(
    ("count", "dice", "rows"), [(100, "1d2", 1), (5, "1d2", 10_000), (11, "2d20", 1)], ids=["many", "long", "costly"]
)
def test_a_roll_uses_only_so_much_of_the_library(count, dice, rows):
    others = [table(f"T{at}", dice, (1, 2, "Eel"), *[(50, 50, "")] * (rows - 1)) for at in range(count)]
    names = [f"[[{each.name}]]" for each in others]
    assert roll(saying("".join(names[1:] * 2)), Ones(), *others).texts == ("Eel" * 2 * (count - 1),)
    with pytest.raises(BadTable, match="too many tables, or too large"):
        roll(saying("".join(names)), Ones(), *others)


def test_empty_rows_count_towards_the_result():
    with pytest.raises(BadTable, match="100,000 characters"):
        roll(saying("[[Void]]" * 900), Ones(), table("Void", "1d2", *[(1, 2, "")] * 1000))


def test_real_dice_are_asked_for_throw_by_throw():
    crows = saying("[[2d6]] crows")
    with pytest.raises(DiceNeeded, match="Roll 2d6 for 2d6 in a row of “Start”"):
        roll(crows, HandDice(["1"]))
    reading = roll(crows, HandDice(["1", "3 4"]))
    assert (reading.texts, [cast.result.by_hand for cast in reading.casts]) == (("7 crows",), [True, True])


def kit(dice):
    return Kit(dice, count(1).__next__)


def test_the_tray_records_rolls_and_leaves_the_state_alone():
    outcome = tray.roll_dice("state", kit(ScriptedDice(7, 1, 2)), rolls=read_several("d20+1, 2d6"), label="Axe")
    assert (outcome.state, outcome.facts[0].caption) == ("state", "Axe: 1d20+1 = 8, 2d6 = 3")


def test_the_tray_holds_explosions_to_the_limit():
    with pytest.raises(IllegalMove, match="1,000 dice"):
        tray.roll_dice(None, kit(ScriptedDice(*[2] * 1_000)), rolls=read_several("d2!"))


def test_a_roll_on_a_table_is_a_fact_or_an_illegal_move():
    outcome = tray.roll_on_table(None, kit(ScriptedDice(2)), table=OMENS, lookup={}.get)
    assert outcome.facts[0].caption == "Omens: Bell; Fox"
    with pytest.raises(IllegalMove, match="loop"):
        tray.roll_on_table(None, kit(Ones()), table=saying("[[Start]]"), lookup=lambda name: saying("[[Start]]"))
