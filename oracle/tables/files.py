"""From a file's bytes to text. A workbook becomes its sheets, each as a spreadsheet would copy it."""

import csv
import io
import re
from contextlib import suppress
from functools import partial
from typing import Any

from oracle.child_process import Crashed, TooSlow, run_in_child
from oracle.decoding import Decoded, NotText, decoded
from oracle.tables.table import MAX_FILE, BadTable, check_size

SHEET = re.compile(r"^\[Sheet: (.*)\]\n", re.MULTILINE)
MAX_SECONDS, MAX_MEMORY = 20, 500 * 2**20
_NOT_TEXT = {
    b"%PDF-": "a PDF. Copy the table from it and paste that",
    b"{\\rtf": "rich text. Copy the table from it and paste that",
    b"\x1f\x8b": "compressed. Unpack it first",
}


def decode(data: bytes) -> Decoded:
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Decoded(_sheets(data), is_guessed=False)
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadTable(f"This is {what}.")
    try:
        return decoded(data)
    except NotText as error:
        raise BadTable(str(error)) from None


def _sheets(data: bytes) -> str:
    """In a process of its own: for one cell in a far corner, calamine asks for gigabytes, and aborts without them."""
    try:
        text = run_in_child(partial(_read_sheets, data), seconds=MAX_SECONDS)
    except (Crashed, TooSlow):
        raise BadTable(
            "This is no spreadsheet that can be read: it is another kind of file, or is damaged, locked or too large. "
            "Save the table as CSV, or copy and paste it."
        ) from None
    check_size(len(text.encode()))
    return text


def _read_sheets(data: bytes) -> str:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported

    with suppress(ImportError, ValueError):  # Only Linux has this limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    book, text = CalamineWorkbook.from_filelike(io.BytesIO(data)), io.StringIO()
    writer = csv.writer(text, "excel-tab")
    for name in book.sheet_names:
        text.write(f"[Sheet: {name}]\n")
        sheet = book.get_sheet_by_name(name)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        # A cell that is merged downwards belongs to each of its rows. Of an .ods file, calamine cannot say.
        with suppress(MergedCellsNotSupported):
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in (each for each in rows[top + 1 : bottom + 1] if column < len(each)):
                    row[column] = rows[top][column]
        for row in rows:
            cells = [f"{cell:.15g}" if isinstance(cell, float) else str(getattr(cell, "value", cell)) for cell in row]
            writer.writerow(cells)
            if text.tell() > MAX_FILE:
                return text.getvalue()
    return text.getvalue()
