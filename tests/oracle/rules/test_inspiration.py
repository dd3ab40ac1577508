import pytest

from oracle.dice import ScriptedDice
from oracle.tables.inspiration import EVERY_TABLE, SPARKS, TABLES, draw, words


@pytest.mark.parametrize("table", EVERY_TABLE)
def test_a_table_has_100_distinct_entries(table):
    entries = words(table)
    assert len(entries) == len({each.casefold() for each in entries}) == 100
    assert all(each and each == each.strip() for each in entries)


def test_a_d100_reaches_each_entry_in_order():
    assert tuple(draw("theme", ScriptedDice(face)).text for face in range(1, 101)) == words("theme")


def test_every_table_is_in_one_spark():
    assert sorted(table for _, tables in SPARKS.values() for table in tables) == sorted(TABLES)
