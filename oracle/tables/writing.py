"""Writes a table so that it reads back the same."""

import csv
import io
import re

from oracle.tables.readers.delimited import CELL_START, FORMULA
from oracle.tables.table import Table


def write_csv(table: Table) -> bytes:
    """The ends of a range have a column each, or a spreadsheet would make a date of 1-2."""
    text = io.StringIO()
    writer = csv.writer(text)
    for label, value in (("Table", table.name), ("Dice", table.dice), ("Credit", table.credit)):
        if value:
            writer.writerow([_guarded(f"{label}: {value}"), "", ""])
    writer.writerow(["From", "To", "Result"])
    writer.writerows([row.low, row.high, _guarded(row.text)] for row in table.rows)
    # Without the mark, Excel takes it for Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def write_markdown(table: Table) -> bytes:
    lines = [f"# {_escaped(table.name)}", "", f"| dice: {table.dice} | Result |", "| ---: | --- |"]
    lines += [f"| {row.numbers} | {_escaped(row.text)} |" for row in table.rows]
    if table.credit:
        lines += ["", f"Credit: {_escaped(table.credit)}"]
    return "\n".join([*lines, ""]).encode()


def write_rows(table: Table) -> str:
    """The rows alone, as a list to edit."""
    return "".join(f"{row.numbers}: {row.text}".rstrip() + "\n" for row in table.rows)


def _guarded(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet could run. Reading takes it out again."""
    return re.sub(CELL_START + FORMULA, r"\1'", text)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&#~$=]", r"\\\g<0>", text)
