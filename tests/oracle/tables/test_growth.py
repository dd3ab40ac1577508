"""Work and output grow in step with the input. Time within one pattern is for tools/bench/tables.py to show."""

import json
import random

import msgspec
import pytest

from oracle import text
from oracle.dice import BadFaces, SystemDice, Throw, read_faces, spread
from oracle.dice.notation import read_several
from oracle.dice.results import roll_notation
from oracle.dice.terms import BadNotation
from oracle.tables import table as limits
from oracle.tables.readers import draft
from oracle.tables.reading import read_text
from oracle.tables.rolling import roll_table
from oracle.tables.table import BadTable
from tests.helpers.growth import calls
from tests.oracle.tables.reader import read, refusal, table
from tests.oracle.tables.test_files import PIECES

# "§" stands for a number that rises.
UNITS = [*PIECES, "\u0301\u0323", "[[", "](", "**", "<p ", "© ", "a) ", "\n§. ", "\n§ ", "\n§,", "\n|§|", "\n§\n", "§"]
GRID = "| d2 | Result |\n|---|---|\n| 1 | Fog |\n"
READERS = {
    "list": ("", lambda body: body),
    "numbered list": ("", lambda body: f"1. Fog\n2. {body}"),
    "bullets": ("", lambda body: f"{body}\n- Fog\n- Mud"),
    "CSV": ("a.csv", lambda body: f"Roll,Result\n1,Fog\n2,{body}"),
    "TSV": ("a.tsv", lambda body: f"{body}\n1\tFog\n2\tMud"),
    "Markdown": ("a.md", lambda body: f"# Marsh\n{body}\n{GRID}| 2 | {body}"),
    "Foundry": ("a.json", lambda body: json.dumps({"name": body, "description": body, "results": [{"text": body}]})),
    "Datasworn": ("a.json", lambda body: json.dumps({"dice": body, "rows": [{"min": 1, "max": 2, "text": body}]})),
}


def repeated(unit, times):
    return "".join(unit.replace("§", str(at)) for at in range(1, times + 1))


def output(source, name):
    try:
        return len(msgspec.json.encode([(each.table, each.warnings) for each in read_text(source, name)]))
    except BadTable as error:
        message = str(error)
    assert len(message) < 400
    return 0


@pytest.mark.parametrize("reader", READERS)
def test_four_times_the_file_takes_about_four_times_the_work(reader):
    (name, framed), chance, compared = READERS[reader], random.Random(reader), 0
    for _ in range(15):
        unit = "".join(chance.choices(UNITS, k=chance.randint(1, 4)))
        small, large = (framed(repeated(unit, times)) for times in (25, 100))
        (little, was_read), (much, size) = calls(output, small, name), calls(output, large, name)
        assert size < 50 * len(large) + 10_000, unit
        if was_read:
            compared += 1
            assert much < 6 * little + 2_000, unit
    assert compared >= 5


@pytest.mark.parametrize(
    "source",
    [
        "Credit: " + "Ann " * 50_000 + "\n" + "# Omens\n- Bell\n" * 200,
        "# " + "Omens " * 50_000 + "\n" + f"{GRID}\nAnd then.\n\n" * 200,
    ],
    ids=["credit", "heading"],
)
def test_what_many_tables_share_is_not_tidied_whole_for_each(source, monkeypatch):
    tidied = []
    monkeypatch.setattr(draft, "one_line", lambda line: tidied.append(len(line)) or text.one_line(line))
    assert len(read(source, "a.md")) == 200
    assert sum(tidied) < 10 * len(source)


def side_by_side(tables):
    return "d4,Omen," * tables + "".join("\n" + f"{n},a," * tables for n in (1, 2, 3, 4))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (json.dumps([{"results": [{}] * 40}] * 3), ""),
        (side_by_side(13) + "\n" + side_by_side(13) + "\n" + side_by_side(13), "a.csv"),
        ("\n".join(" ".join(f"{n + 3 * column} Fog" for column in range(40)) for n in (1, 2, 3)), ""),
    ],
    ids=["JSON", "columns", "a page"],
)
def test_rows_that_share_a_line_count_towards_a_files_limit(source, name, monkeypatch):
    assert sum(len(each.table.rows) for each in read(source, name)) > 100
    monkeypatch.setattr(limits, "MAX_LINES", 100)
    assert "Split it in two" in refusal(source, name)


def test_costly_dice_are_worked_out_once_and_only_so_many(monkeypatch):
    def tables(dice):
        return json.dumps([{"dice": each, "rows": [{"low": 50, "high": 50, "text": "a"}]} for each in dice])

    worked, work_out = [], spread._worked_out
    monkeypatch.setattr(spread, "_worked_out", lambda notation: worked.append(str(notation)) or work_out(notation))
    assert output(tables(["3d42", "91d90", *(f"1d{50 + n}" for n in range(60))] * 3), "")
    assert (worked.count("3d42"), worked.count("91d90")) == (1, 1)
    assert "50 different sums" in refusal(tables(f"2d{sides}" for sides in range(20, 71)))


DICE = [*"0123456789+-,x![] ", "d", "d6", "d66", "dF", "kh", "999", "d2!", "[fire]", "＋", "\u0301"]
DICE += ["(d6)", "*d4", "/2", "r1", "cs>1", "{d4,1}k", " a"]


def test_any_notation_costs_no_more_than_its_length_and_a_thousand_dice():
    chance, rolled = random.Random(0), 0

    def roll(typed):
        try:
            return [roll_notation(each, SystemDice(chance)) for each in read_several(typed)]
        except BadNotation as error:
            message = str(error)
        assert len(message) < 200
        return []

    for _ in range(300):
        unit = chance.choice("+,") + "".join(chance.choices(DICE, k=chance.randint(1, 3)))
        typed = "d6" + unit * chance.choice([1, 20, 100])
        work, results = calls(roll, typed)
        rolled += bool(results)
        assert work < 100 * len(typed) + 20_000, unit
        assert len(msgspec.json.encode(results)) < 100 * len(typed) + 20_000, unit
    assert rolled > 50


def test_faces_are_measured_before_they_are_normalised():
    with pytest.raises(BadFaces, match="at most 20,000 characters"):
        read_faces("1" + "\u0301\u0323" * 40_000, Throw(1, 6))


def test_tables_that_roll_on_each_other_give_a_result_of_bounded_size():
    chance, outcomes = random.Random(0), set()
    pieces = ["[[A]]", "[[B]]", "[[C]]", "[[Nobody]]", "2d6", f"[[d2{'+1' * 90}]]", "", "mud " * 100]

    def any_table(name):
        rows = ((1, chance.randint(1, 6), chance.choice(pieces) * chance.choice([1, 3, 300])) for _ in range(3))
        return table(name, chance.choice(["1d6", "1d6" + "+1-1" * 14]), *rows)

    for _ in range(40):
        tables = {name: any_table(name) for name in "ABC"}
        try:
            size = len(msgspec.json.encode(roll_table(tables["A"], SystemDice(chance), tables.get)))
        except BadTable:
            size = 0
        outcomes.add(bool(size))
        assert size < 2**20
    assert outcomes == {True, False}
