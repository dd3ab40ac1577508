import pytest

from oracle.tables.table import MAX_LINES
from tests.oracle.tables.reader import named, only, refusal, shown

ROWS = "1d6: 1–2=Bell | 3=Fox | 4–6=Eel"


@pytest.mark.parametrize("name", ["omens.csv", ""])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "text",
    [
        "1-2,Bell\n3,Fox\n4-6,Eel",
        "Roll,Result\n1-2,Bell\n3,Fox\n4-6,Eel\n",
        "d6,Omen,,\n1-2,Bell,,\n,,,\n3,Fox,,\n4-6,Eel,,\n,,,",
        "Omens,\nCredit: Ann,\n,\nRoll,Result\n1-2,Bell\n3,Fox\n4-6,Eel",
        "Omens,,\n,Roll,Result\n,1-2,Bell\n,3,Fox\n,4-6,Eel",
        "Roll,Result\n1-2,Bell\nRoll,Result\n3,Fox\n4-6,Eel",
        '"1-2","Bell"\n"3","Fox"\n"4-6","Eel"',
        "1-2, Bell\n3, Fox\n4-6, Eel",
        "'1-2,Bell\n3.0,Fox\n'4-6,Eel",
        "1,2,Bell\n3,3,Fox\n4,6,Eel",
        "From,To,Result\n1,2,Bell\n3,,Fox\n4,6,Eel",
        "Result,To,From\nBell,2,1\nFox,3,3\nEel,6,4",
        "From,Result,To\n1,Bell,2\n3,Fox,3\n4,Eel,6",
        "Min roll,Max roll,Omen\n1,2,Bell\n3,3,Fox\n4,6,Eel",
        "1,-,2,Bell\n3,,,Fox\n4,-,6,Eel",
        "id,low,high,text\n1,1,2,Bell\n2,3,3,Fox\n3,4,6,Eel",
        ",Roll,Result\n0,1-2,Bell\n1,3,Fox\n2,4-6,Eel",
        "Result,Roll\nBell,1-2\nFox,3\nEel,4-6",
        "Weight,Result\n2,Bell\n1,Fox\n3,Eel",
        "Result,Weight\nBell,2\nFox,\nEel,3",
        "```csv\nRoll,Result\n1 or 2,Bell\n3,Fox\n4-6,Eel\n```",
    ],
)
def test_however_a_sheet_is_laid_out_it_gives_the_same_rows(text, separator, name):
    found = only(text.replace(",", separator), name)
    assert (shown(found), found.warnings) == (ROWS, [])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_encoding_and_line_end_gives_the_same_rows(encoding, end):
    data = end.join(["Roll;Result", "1–2;Crème brûlée", "3;“Böen”", ""]).encode(encoding)
    assert shown(only(data, "a.csv")) == "1d3: 1–2=Crème brûlée | 3=“Böen”"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('1,"Bell, ""rusty""\nand old"\n2,A 10" pole', '1d2: 1=Bell, "rusty" and old | 2=A 10" pole'),
        ("Roll,Result\n1,Bell, rusty\n2,Fox", "1d2: 1=Bell, rusty | 2=Fox"),
        ("sep=;\n1;Bell, rusty\n2;Fox", "1d2: 1=Bell, rusty | 2=Fox"),
        ('Result\n"Bell, rusty"\nFox', "1d2: 1=Bell, rusty | 2=Fox"),
        ("Omens,\n,\nBell,\nFox,", "1d2: 1=Bell | 2=Fox"),
        ("Roll,Who,Price\n1,Ann,Salt\n2,Bo,", "1d2: 1=Who: Ann; Price: Salt | 2=Who: Bo"),
        ("Roll,Count,Beast\n1,2,wolves\n2,7,rats", "1d2: 1=Count: 2; Beast: wolves | 2=Count: 7; Beast: rats"),
        ("Count,Beast\n2,wolves\n7,rats", "1d2: 1=Count: 2; Beast: wolves | 2=Count: 7; Beast: rats"),
        ("Name,Number\nWolves,2\nRats,7", "1d2: 1=Wolves; Number: 2 | 2=Rats; Number: 7"),
        ("Roll,Item,Weight\n1,Axe,3 lb\n2,Rope,10", "1d2: 1=Axe; Weight: 3 lb | 2=Rope; Weight: 10"),
        ("Roll,Item,Weight\n1-3,Axe,3\n4,Rope,1", "1d4: 1–3=Axe | 4=Rope"),
        ("Bell,1-3\nFox,4-6", "1d6: 1–3=Bell | 4–6=Fox"),
        ("Chance,Result\n75%,Bell\n25%,Fox", "1d100: 1–75=Bell | 76–100=Fox"),
        ("1,Ann,3,Cy\n2,Bo,4,Di", "1d4: 1=Ann | 2=Bo | 3=Cy | 4=Di"),
    ],
)
def test_cells_are_read_as_they_are_meant(text, rows):
    assert shown(only(text, "a.csv")) == rows


@pytest.mark.parametrize(
    "text",
    [
        "Weather,\nRoll,Result\n1,Rain\n2,Fog\n,\nMood,\nRoll,Result\n1,Sad\n2,Glad",
        "Weather\nRoll,Weather,,Roll,Mood\n1,Rain,,1,Sad\n2,Fog,,2,Glad",
        "Table,Roll,Result\nEmpty\nWeather\n,1,Rain\n,2,Fog\nMood,1,Sad\nMood,2,Glad",
        "Table,Roll,Result\nWeather,1,Rain\n,2,Fog\nMood,1,Sad\nMood,2,Glad",
    ],
)
def test_a_sheet_may_hold_several_tables(text):
    assert named(text, "a.csv") == [("Weather", "1d2: 1=Rain | 2=Fog"), ("Mood", "1d2: 1=Sad | 2=Glad")]


@pytest.mark.parametrize(
    "date", ["2-Jan", "Jan-02", "02. Jan", "1/2/2024", "2024-01-02 00:00:00", "01.02.2024", "01.02", "1月2日", "45293"]
)
def test_a_range_that_became_a_date_is_refused(date):
    assert refusal(f"Roll;Result\n{date};Bell\n3;Fox\n4;Eel", "a.csv").startswith(f"Line 2: “{date}” is a date.")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Roll,Result\n,Bell\n2,Fox\n3,Eel", 2, "no number"),
        ("Roll,Result\n1a,Bell\n2,Fox\n3,Eel", 2, "“1a”"),
        ("1,3,Bell\n4,x,Fox\n5,6,Eel", 2, "“x”"),
        ('1,Bell\n2,"Fox\n3,Eel', 2, "quote"),
        ("Result,Weight\nBell,often\nFox,1", 2, "weight"),
    ],
)
def test_what_cannot_be_settled_is_refused_with_its_line_and_cause(text, line, cause):
    message = refusal(text, "a.csv")
    assert message.startswith(f"Line {line}")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "warning"), [("Roll,Result\n1,#NAME?\n2,Fox", "Line 2: #NAME?"), ("Beast,Lair\nWolf,Wood", "Line 1 was")]
)
def test_a_doubtful_row_is_named(text, warning):
    assert only(text, "a.csv").warnings[0].startswith(warning)


@pytest.mark.parametrize("rows", ["Roll,Name,Lair\n1,Wolf,Wood\n2,Eel,Fen", "Name,Lair\nWolf,Wood\nEel,Fen"])
def test_a_credit_below_the_rows_is_no_row(rows):
    found = only(f"{rows}\nCredit: Ann,", "a.csv")
    assert (shown(found), found.table.credit) == ("1d2: 1=Wolf; Wood | 2=Eel; Fen", "Ann")


def test_empty_rows_do_not_count_towards_the_limits():
    assert shown(only("1,Bell\n2,Fox\n" + ",\n" * (MAX_LINES + 1), "a.csv")) == "1d2: 1=Bell | 2=Fox"


def test_a_header_alone_is_no_table():
    assert "no rows" in refusal("Roll,Result\n", "a.csv")
