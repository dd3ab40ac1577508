"""Reads tables from a file or from pasted text, whatever the format."""

import re
from itertools import islice
from pathlib import PurePosixPath

from oracle.dice.notation import notation_or_none
from oracle.dice.spread import MAX_COSTLY, is_costly
from oracle.tables.readers.delimited import read_delimited
from oracle.tables.readers.draft import Draft, Found, check_drafts, dice_in
from oracle.tables.readers.exports import is_json, read_json
from oracle.tables.readers.lists import read_edited, read_list
from oracle.tables.readers.markdown import has_grid, is_markdown, read_markdown
from oracle.tables.readers.text import check_size, decode, one_line, plain_lines
from oracle.tables.table import MAX_LINES, MAX_TITLE, BadTable, check_lines

UNTITLED = "Untitled table"

_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|\?xml|html|table|[ou]l)[\s>]", re.IGNORECASE)


def read_file(data: bytes, file_name: str = "") -> list[Found]:
    return read_text(decode(data).text, file_name)


def read_text(text: str, file_name: str = "") -> list[Found]:
    """The file's name only settles what the text leaves open, and names a table that has no title."""
    check_size(len(text))
    path = PurePosixPath(one_line(file_name))
    drafts = _drafts(_unfenced(plain_lines(text)), path.suffix.lower())
    if not drafts:
        raise BadTable("There are no rows here. A table needs at least one result, on a line of its own.")
    check_drafts(drafts)
    _check_dice(drafts)
    return [draft.finish(path.stem.strip() or UNTITLED) for draft in drafts]


def _check_dice(drafts: list[Draft]) -> None:
    written = {each for draft in drafts for each in (draft.dice, dice_in(draft.name[:MAX_TITLE]))}
    if sum(is_costly(notation) for notation in map(notation_or_none, written) if notation) > MAX_COSTLY:
        raise BadTable(f"A file’s tables use at most {MAX_COSTLY} different sums of large dice. Split it in two.")


def _unfenced(text: str) -> str:
    """Without the fence that a chat or a forum puts round the whole of it. Lines keep their numbers."""
    parts = text.split("```", 3)
    if len(parts) != 3 or parts[0].strip() or parts[2].strip() or "\n" not in parts[1]:
        return text
    return parts[0] + parts[1][parts[1].index("\n") :]


def _drafts(text: str, suffix: str) -> list[Draft]:
    if is_json(text) or (suffix in (".json", ".db") and text.lstrip().startswith(("{", "[", "/"))):
        return read_json(text)
    if _WEB_PAGE.match(text):
        raise BadTable("This is HTML or XML. Open it in a browser, copy the table from the page and paste that.")
    lines = text.split("\n")
    # A spreadsheet may save a million empty rows.
    filled = (1 for line in filter(None, lines) if line.strip(" \t,;"))
    check_lines(sum(islice(filled, MAX_LINES + 1)))
    markdown, grid = suffix in (".md", ".markdown"), has_grid(text)
    if not markdown and (edited := read_edited(lines)):
        return [edited]
    spreadsheet = suffix in (".csv", ".tsv", ".tab")
    if (spreadsheet or not grid) and (drafts := read_delimited(text, spreadsheet=spreadsheet and not grid)) is not None:
        return drafts
    return read_markdown(text) if markdown or grid or is_markdown(text) else read_list(lines)
