import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.tables.built_in import built_in
from oracle.tables.coverage import faults
from oracle.tables.files import decode
from oracle.tables.table import MAX_FILE, MAX_LINES, MAX_ROWS, MAX_TABLES, BadTable
from tests.oracle.tables.reader import only, read, refusal

NAMES = st.sampled_from(["", "a.csv", "a.md", "a.json"])
PIECES = [
    *"12360\n\n\n\t ,;|\"'-–:.#*[]{}<>^\\`+%",
    *["1. ", "2. ", "1-2", "3-6", "00", "10+", "2-Jan", "Bell", "fox", "d6", "2d6", "Roll", "Result", "Weight", "To"],
    *["Table", "\n|-|-|\n", "\n- ", "\n  - ", "\n\n", "# ", "---\n", "```", "Dice: ", "Credit: ", "sep=;\n"],
]
CELLS = ["", "", "1", "2", "3", "4", "1-2", "3-6", "50%", "-", "Bell", "fox", "Roll", "To", "Table", "Weight", "d6"]
LINES = ["", "1", "2", "47", "1. A", "2. B", "1 A", "2 b", "3-4 C", "- D", "   - E", "  1. F", "G", "h", "I:", "# J"]
LINES += ["a) K", "b. L", "  b) M", "## N", "It rings."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no rows"),
        (b" \n\n", "no rows"),
        (b"PK\x03\x04abc", "Save the table as CSV"),
        (b"%PDF-1.7", "a PDF"),
        (b"<!DOCTYPE html>\n<table>", "HTML"),
        (b"Bell\nFox\x00Eel and an owl", "line 2 holds a zero byte"),
        ("Crème\nBrûlée\n".encode("utf-8-sig") + b"F\xffx", "damaged"),
        ("Bell\nFox".encode("utf-16")[:-1], "damaged"),
        ("、鐘\n狐\n".encode("shift_jis"), "Save it again as UTF-8"),
        (b"\xef\xbb\xbf", "no rows"),
    ],
)
def test_what_is_no_table_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize(
    ("data", "is_guessed"),
    [
        (b"Bell", False),
        ("Crème".encode(), False),
        ("Crème".encode("utf-16"), False),
        (b"\xfe\xff" + "Crème".encode("utf-16-be"), False),
        ("Crème".encode("cp1252"), True),
        ("Колокол".encode("cp1251"), True),
        ("Crème".encode() + b"\xff", True),
    ],
)
def test_a_reading_as_windows_1252_is_known_for_a_guess(data, is_guessed):
    assert decode(data).is_guessed is is_guessed


@pytest.mark.parametrize(("row", "name"), [("Mud", ""), ("{}. Mud", ""), ("{},Mud", "a.csv")])
def test_a_table_has_at_most_ten_thousand_rows(row, name):
    rows = [row.format(at) for at in range(1, MAX_ROWS + 2)]
    assert len(only("\n".join(rows[:-1]), name).table.rows) == MAX_ROWS
    assert "10,000 rows" in refusal("\n".join(rows), name)


def test_a_file_has_limits_too():
    assert "10 MB" in refusal(b"a" * (MAX_FILE + 1))
    assert "200,000 lines" in refusal("a\n" * (MAX_LINES + 1))
    assert "16,384 cells" in refusal("1,Bell\n2" + ",Fox" * 20_000)
    assert "16,384 cells" in refusal("d2|Omen\n-|-\n1" + "|Fox" * 20_000)
    assert "1,000 tables" in refusal("# Omens\n- Bell\n" * (MAX_TABLES + 1))


def test_warnings_are_cut_short():
    warnings = only("1-6. Bell\n" * 200).warnings
    assert (len(warnings), warnings[-1]) == (51, "And 149 more like these.")


def test_built_in_tables_have_no_faults():
    assert {key: faults(each) for key, each in built_in().items()} == {key: [] for key in built_in()}


def grids(form):
    rows = st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=5), min_size=1, max_size=6)
    return rows.map(form)


@settings(max_examples=600)
@given(
    st.one_of(
        st.binary(max_size=200),
        st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
        st.lists(st.sampled_from(LINES), max_size=12).map("\n".join),
        grids(lambda rows: "\n".join(map(",".join, rows))),
        grids(lambda rows: "\n".join(f"|{'|'.join(row)}|" for row in [rows[0], ["-"], *rows[1:]])),
    ),
    NAMES,
)
def test_any_file_gives_tables_or_our_own_error(data, name):
    try:
        tables = read(data, name)
    except BadTable:
        assert refusal(data, name)
        return
    assert tables
    for found in tables:
        assert found.table.name
        assert found.table.rows
        assert all(row.low <= row.high for row in found.table.rows)
        assert all("\n" not in warning for warning in found.warnings)
