"""From a file's bytes to text. A workbook becomes its sheets, each as a spreadsheet would copy it."""

import csv
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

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
    command, root = [sys.executable, "-Xutf8", "-m", __name__], Path(__file__).parents[2]
    try:
        done = subprocess.run(command, input=data, capture_output=True, cwd=root, timeout=MAX_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise BadTable(
            "This is no spreadsheet that can be read: it is another kind of file, or is damaged, locked or too large. "
            "Save the table as CSV, or copy and paste it."
        ) from None
    check_size(len(done.stdout))
    return done.stdout.decode()


def _print_sheets() -> None:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported

    with suppress(ImportError, ValueError):  # Only Linux has this limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    book, writer, size = CalamineWorkbook.from_filelike(sys.stdin.buffer), csv.writer(sys.stdout, "excel-tab"), 0
    for name in book.sheet_names:
        print(f"[Sheet: {name}]")
        sheet = book.get_sheet_by_name(name)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        # A cell that is merged downwards belongs to each of its rows. Of an .ods file, calamine cannot say.
        with suppress(MergedCellsNotSupported):
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in (each for each in rows[top + 1 : bottom + 1] if column < len(each)):
                    row[column] = rows[top][column]
        for row in rows:
            cells = [f"{cell:.15g}" if isinstance(cell, float) else str(getattr(cell, "value", cell)) for cell in row]
            if (size := size + writer.writerow(cells)) > MAX_FILE:
                return


if __name__ == "__main__":
    _print_sheets()
