import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.tables.table import Row, Table
from oracle.tables.writing import write_csv, write_markdown, write_rows
from oracle.text import one_line
from tests.oracle.tables.reader import only, table

AWKWARD = [
    *" ,;|\"'=+-@#*_[]<>\\`^:&1",
    *["Roll", "Credit: ", "Dice: ", "d6", "2-Jan", "1-2", "[[", "]]", "<br>", "&amp;", " ^3", "```", "fox", "#N/A"],
]
# A stored text is always one line.
TEXTS = st.one_of(st.text(max_size=20), st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join)).map(one_line)
ROWS = st.builds(lambda low, more, text: Row(low, low + more, text), st.integers(-5, 70), st.integers(0, 4), TEXTS)
COUNTED = st.lists(TEXTS, min_size=1, max_size=6).map(lambda texts: [Row(at, at, t) for at, t in enumerate(texts, 1)])
TABLES = st.builds(
    Table,
    TEXTS.filter(bool),
    st.sampled_from(["1d6", "2d6+1", "4dF", "d66", "1d100", "4d6kh3", "1d6-1d4", "1d6×10"]),
    (st.lists(ROWS, min_size=1, max_size=6) | COUNTED).map(tuple),
    TEXTS,
)


@pytest.mark.parametrize(("write", "name"), [(write_csv, "a.csv"), (write_markdown, "a.md")])
@settings(max_examples=300)
@given(written=TABLES)
@pytest.mark.slow
def test_a_download_reads_back_the_same(write, name, written):
    assert only(write(written), name).table == written


@settings(max_examples=300)
@given(TABLES)
def test_rows_to_edit_read_back_the_same(written):
    assert only(write_rows(written)).table.rows == written.rows


def runnable(data, separator):
    """The cells that a spreadsheet would take for formulas. A negative number is none."""
    cells = (
        cell.strip() for row in csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator) for cell in row
    )
    return [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell.split(",")[0][1:].isdigit()]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "Fox;=1+1", 'Fox;"=1+1', "'=1+1"])
def test_a_formula_is_written_as_text_and_read_back(text, separator):
    written = table(text, "1d6", (1, 6, text), credit=text)
    assert runnable(write_csv(written), separator) == []
    assert only(write_csv(written), "a.csv").table == written


@given(TABLES)
def test_no_cell_of_any_table_is_a_formula(written):
    assert runnable(write_csv(written), ",") == []
