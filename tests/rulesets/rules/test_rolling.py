"""Rolling on a ruleset's tables."""

import pytest

from campaigns.rulesets.rules.contents import FurtherRoll, Row, Table
from campaigns.rulesets.rules.copying import library_tables
from campaigns.rulesets.rules.rolling import roll
from oracle.dice import DiceNeeded, HandDice, ScriptedDice, SystemDice
from oracle.tables.table import BadTable
from tests.rulesets.packages import ruleset_of

RULESET = ruleset_of()


def rolled(id, *faces):
    dice = ScriptedDice(*faces)
    reading = roll(RULESET, RULESET.entries[id if ":" in id else f"oracle_rollable:saltmarsh/{id}"], dice)
    assert not dice.left
    return reading


@pytest.mark.parametrize(
    ("id", "faces", "text"),
    [
        ("village/name", (1, 2, 3), "Heron Holm"),
        ("person/wish", (5, 1, 100), "Bargain + Weather"),
        ("person/wish", (6, 6, 3, 3, 1), "Roll twice (To be forgiven; To leave before winter)"),
        ("marsh/landmark", (2,), "A line of stakes — One has been moved"),
        ("move.oracle_rollable:saltmarsh/fate/pay_the_cost.pay_the_cost", (50,), "You are hurt: Bear the Hurt"),
        (
            "move.oracle_rollable:saltmarsh/fate/pay_the_cost.pay_the_cost",
            (99, 30, 30),
            "Roll twice (The fog comes down; The fog comes down)",
        ),
        (
            "move.oracle_rollable:saltmarsh/fate/ask_the_tide.even",
            (44,),
            "Yes (A match. The tide turns: something else changes too.)",
        ),
    ],
)
def test_a_roll(id, faces, text):
    reading = rolled(id, *faces)
    assert reading.texts == (text,)
    assert len(reading.casts) == len(faces)
    assert reading.credits == (RULESET.packages[0].credit,)


def test_real_dice_are_asked_for_by_the_tables_name():
    with pytest.raises(DiceNeeded, match="1d4 for the table “Bird”"):
        roll(RULESET, RULESET.entries["oracle_rollable:saltmarsh/village/name"], HandDice(["1"]))


@pytest.mark.parametrize(
    "row",
    [
        Row(low=7, high=9, text="Out of reach"),
        Row(low=1, high=6, text="Again", further=(FurtherRoll(times=10, rerolls_duplicates=False),)),
    ],
)
def test_a_roll_that_would_not_end_is_stopped(row):
    with pytest.raises(BadTable, match="at most 200 throws"):
        roll(RULESET, Table(id="", name="Mine", full_name="", dice="1d6", rows=(row,)), SystemDice())


def test_copies_for_the_library_call_each_other_by_name():
    tables = {each.name: each for each in library_tables(RULESET)}
    assert tables["Village: Name"].rows[0].text == "[[Bird]] [[Ground]]"
    assert tables["Wish"].rows[-1].text == "Roll twice ([[Wish]]; [[Wish]])"
