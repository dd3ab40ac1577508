"""Reads tables from a file or from pasted text, whatever the format."""

from pathlib import PurePosixPath

from oracle.tables.readers.delimited import read_delimited
from oracle.tables.readers.draft import Draft, Found
from oracle.tables.readers.exports import is_json, read_json
from oracle.tables.readers.lists import read_list
from oracle.tables.readers.markdown import has_grid, is_markdown, read_markdown
from oracle.tables.readers.text import check_size, decode, one_line, plain_lines
from oracle.tables.table import BadTable

UNTITLED = "Untitled table"


def read_file(data: bytes, file_name: str = "") -> list[Found]:
    return read_text(decode(data), file_name)


def read_text(text: str, file_name: str = "") -> list[Found]:
    """The file's name only settles what the text leaves open, and names a table that has no title."""
    check_size(len(text))
    path = PurePosixPath(one_line(file_name))
    drafts = _drafts(plain_lines(text), path.suffix.lower())
    if not drafts:
        raise BadTable("There are no rows here. A table needs at least one result, on a line of its own.")
    return [draft.finish(path.stem.strip() or UNTITLED) for draft in drafts]


def _drafts(text: str, suffix: str) -> list[Draft]:
    if is_json(text) or (suffix in (".json", ".db") and text.lstrip().startswith(("{", "["))):
        return read_json(text)
    spreadsheet = suffix in (".csv", ".tsv", ".tab")
    if has_grid(text) and not spreadsheet:
        return read_markdown(text)
    if (drafts := read_delimited(text, spreadsheet=spreadsheet and not has_grid(text))) is not None:
        return drafts
    if suffix in (".md", ".markdown") or is_markdown(text):
        return read_markdown(text)
    return read_list(text.split("\n"))
