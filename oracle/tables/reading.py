"""Reads tables from a file or from pasted text, whatever the format."""

import re
from collections import Counter
from collections.abc import Collection
from contextvars import copy_context
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath

from oracle.dice.faces import quoted
from oracle.dice.notation import notation_or_none
from oracle.dice.spread import MAX_COSTLY, is_costly
from oracle.tables.coverage import MAX_WARNINGS
from oracle.tables.files import SHEET
from oracle.tables.found import Found
from oracle.tables.readers.delimited import read_delimited, read_roll20, read_sheet
from oracle.tables.readers.draft import OTHER_WAYS, REFERENCE, TableDraft, attempt, dice_in
from oracle.tables.readers.exports import is_json, read_json
from oracle.tables.readers.lists import read_edited, read_list
from oracle.tables.readers.markdown import TELLTALE, has_grid, read_markdown
from oracle.tables.table import MAX_LINES, MAX_TITLE, BadTable, check_lines, check_size, check_sizes, check_tables
from oracle.text import clipped, one_line, plain_lines

UNTITLED = "Untitled table"

_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|\?xml|html|table|[ou]l)[\s>]", re.IGNORECASE)


def read_text(text: str, file_name: str = "", other_ways: Collection[str] = ()) -> list[Found]:
    """The file's name only settles what the text leaves open, and names a table that has no title.

    `other_ways` are the keys of the doubts that are to be read in the less likely way.
    """
    check_size(len(text))
    path, context = PurePosixPath(one_line(file_name)), copy_context()
    context.run(OTHER_WAYS.set, other_ways)
    drafts = context.run(_drafts, _unfenced(plain_lines(text)), path.suffix.lower())
    if not drafts:
        raise BadTable("There are no rows here. A table needs at least one result, on a line of its own.")
    check_sizes([each.lines for each in drafts])
    _check_dice(drafts)
    _link(drafts)
    return _finished(drafts, path.stem.strip() or UNTITLED)


def _link(drafts: list[TableDraft]) -> None:
    """Tells tables of one name apart by what holds them, and puts the names in the rows that refer to them."""
    for depth in range(1, 4):
        names = Counter(draft.name for draft in drafts)
        for draft in drafts:
            if draft.name and names[draft.name] > 1 and len(draft.within) >= depth:
                draft.name = f"{draft.within[-depth][:40]}: {draft.name[:MAX_TITLE]}"
    keyed = [draft for draft in drafts if draft.name and not draft.fault]
    known = {key.casefold(): clipped(each.name, MAX_TITLE) for each in keyed for key in (each.name[:200], each.key)}
    known.pop("", None)

    def named(found: re.Match[str]) -> str:
        name = known.get(found[1].casefold())
        return f"[[{name}]]" if name else found[2]

    for line in (line for draft in drafts for line in draft.lines):
        line.text = REFERENCE.sub(named, line.text)


def _finished(drafts: list[TableDraft], otherwise_named: str) -> list[Found]:
    """The first table's warnings name those that cannot be read."""
    found: list[Found] = []
    failed: list[tuple[str, BadTable]] = []
    for draft in drafts:
        try:
            found.append(draft.finish(otherwise_named))
        except BadTable as error:
            failed.append((quoted(draft.name, 40) if draft.name else "A table", error))
    if not found:
        raise failed[0][1]
    named = [f"{name} was left out. {error}" for name, error in failed[:MAX_WARNINGS]]
    if len(failed) > len(named):
        named.append(f"{len(failed) - len(named):,} more tables were left out.")
    return [replace(found[0], remarks=(*named, *found[0].remarks)), *found[1:]]


def _check_dice(drafts: list[TableDraft]) -> None:
    written = {each for draft in drafts for each in (draft.dice, dice_in(draft.name[:MAX_TITLE]))}
    if sum(is_costly(notation) for notation in map(notation_or_none, written) if notation) > MAX_COSTLY:
        raise BadTable(f"A file’s tables use at most {MAX_COSTLY} different sums of large dice. Split it in two.")


def _unfenced(text: str) -> str:
    """Without the fence that a chat or a forum puts round the whole of it. Lines keep their numbers."""
    parts = text.split("```", 3)
    if len(parts) != 3 or parts[0].strip() or parts[2].strip() or "\n" not in parts[1]:
        return text
    return parts[0] + parts[1][parts[1].index("\n") :]


def _drafts(text: str, suffix: str) -> list[TableDraft]:
    if is_json(text) or (suffix in (".json", ".db") and text.lstrip().startswith(("{", "[", "/"))):
        return read_json(text)
    if _WEB_PAGE.match(text):
        raise BadTable("This is HTML or XML. Open it in a browser, copy the table from the page and paste that.")
    lines = text.split("\n")
    # A spreadsheet may save a million empty rows.
    filled = (1 for line in filter(None, lines) if line.strip(" \t,;"))
    check_lines(sum(islice(filled, MAX_LINES + 1)))
    if SHEET.match(text):
        return _sheets(SHEET.split(text)[1:])
    if drafts := read_roll20(lines):
        return drafts
    markdown, grid = suffix in (".md", ".markdown"), has_grid(text)
    if not markdown and (edited := read_edited(lines)):
        return [edited]
    spreadsheet = suffix in (".csv", ".tsv", ".tab")
    if (spreadsheet or not grid) and (cells := read_delimited(text, spreadsheet and not grid)) is not None:
        return cells
    return read_markdown(text) if markdown or grid or TELLTALE.search(text) else read_list(lines)


def _sheets(names_and_texts: list[str]) -> list[TableDraft]:
    check_tables(len(names_and_texts) // 2)
    drafts: list[TableDraft] = []
    for name, text in zip(names_and_texts[::2], names_and_texts[1::2], strict=True):
        for draft in attempt(read_sheet, text, "\t"):
            is_unnamed = len(names_and_texts) == 2 and re.fullmatch(r"(?i)(sheet|tabelle|feuille?|hoja) ?1", name)
            draft.name, draft.within = draft.name or ("" if is_unnamed else name), (name, *draft.within)
            drafts.append(draft)
        check_sizes([each.lines for each in drafts])
    return drafts
