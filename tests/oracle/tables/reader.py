"""Reads tables into forms that are short to compare."""

import pytest

from oracle.tables.files import decode
from oracle.tables.reading import read_text
from oracle.tables.table import BadTable, Row, Table


def read_file(data, name=""):
    return read_text(decode(data).text, name)


def read(text, name=""):
    return read_file(text if isinstance(text, bytes) else text.encode(), name)


def only(text, name=""):
    (found,) = read(text, name)
    return found


def otherwise(text, name=""):
    """With its one doubt settled the other way."""
    (doubt,) = [doubt for found in read(text, name) for doubt in found.doubts]
    return read_text(text, name, [doubt.key])


def left_out(found):
    """The numbers of the lines that its warnings say were left out."""
    return [int(warning.split()[1]) for warning in found.warnings if "is not a row, and was left out" in warning]


def shown(found):
    """As "1d6: 1–2=Bell | 3–6=Fox"."""
    return f"{found.table.dice}: " + " | ".join(f"{row.numbers}={row.text}" for row in found.table.rows)


def named(text, name=""):
    return [(found.table.name, shown(found)) for found in read(text, name)]


def refusal(text, name=""):
    with pytest.raises(BadTable) as caught:
        read(text, name)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def table(name, dice, *rows, credit=""):
    return Table(name, dice, tuple(Row(*row) for row in rows), credit)
