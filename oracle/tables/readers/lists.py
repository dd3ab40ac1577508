"""Lists, typed or pasted from a page: one result a line, with or without numbers."""

import re
from dataclasses import replace

from oracle.dice.faces import quoted
from oracle.tables.readers.draft import Draft, Line, dice_in, is_credit, is_header
from oracle.tables.readers.items import Item, joined, read_item, read_items
from oracle.tables.readers.numbering import Heads, row_heads, unfolded
from oracle.tables.readers.numbers import Numbers, follows, is_whole_table
from oracle.tables.readers.unnumbered import read_unnumbered
from oracle.tables.table import BadTable, check_tables

_OUR_ROW = re.compile(r"-?[0-9]{1,9}(?:(?:–| to )-?[0-9]{1,9})?:(?: |$)")
_PAGE = re.compile(r"(?i:page|seite|p\.) ?\d{1,4}(?: of \d{1,4})?|[-–—] ?\d{1,4} ?[-–—]|\d{1,4}(?: ?[-–—])?")
_RUNNING_HEAD = re.compile(r"\d{1,4} [^a-z]{4,80}|[^a-z]{4,80} \d{1,4}")


def read_list(lines: list[str], first: int = 1) -> list[Draft]:
    """`first` is the number of the first line in its file."""
    written = read_items(lines, first)
    if not written:
        return []
    if columns := _in_columns(written):
        return [columns]
    items = unfolded(written)
    heads = row_heads(items)
    if not heads:
        return read_unnumbered(written)
    drafts = _numbered(items, heads)
    if items is not written:
        drafts[0].remark(f"{items[min(heads)].place} holds several rows side by side. They were put in order.")
    return drafts


def read_edited(lines: list[str]) -> Draft | None:
    """Rows as write_rows() has them. Nothing is guessed, whatever their texts hold."""
    if not any(lines) or not all(_OUR_ROW.match(line) for line in lines if line):
        return None
    draft = Draft()
    for item in (read_item(number, line) for number, line in enumerate(lines, 1) if line):
        draft.add(Line(item.place, item.numbers, item.text))
    return draft


def _in_columns(items: list[Item]) -> Draft | None:
    """Some PDF viewers copy all the numbers first, and then all the texts."""
    places = [at for at, item in enumerate(items) if item.style == "alone"]
    heads = [numbers for at in places if (numbers := items[at].numbers)]
    if not is_whole_table(heads) or places[-1] - places[0] >= len(places) or places[-1] == len(items) - 1:
        return None
    texts = items[places[-1] + 1 :]
    if len(texts) == len(heads) + 1 and is_header(texts[0].whole):
        texts = texts[1:]
    if len(texts) != len(heads):
        raise BadTable(
            f"{items[places[0]].place} begins a column of {len(heads)} numbers, and {len(texts)} lines of text "
            "follow it. Put each text on one line."
        )
    draft = Draft()
    for item in items[: places[0]]:
        draft.note(item.whole)
    for numbers, item in zip(heads, texts, strict=True):
        draft.add(Line(item.place, numbers, item.whole))
    return draft


def _numbered(items: list[Item], heads: Heads) -> list[Draft]:
    drafts = [draft := Draft()]
    loose: list[Item] = []
    wraps = any(item.runs_on and at not in heads for at, item in enumerate(items))
    for at, item in enumerate(items):
        if at not in heads:
            if draft.lines and not draft.lines[-1].text:
                draft.lines[-1].text = item.whole
            else:
                loose.append(item)
            continue
        if _starts_again(draft, heads[at]) and ((above := _titles(loose)) or item.after_blank):
            _join(draft, loose[: len(loose) - len(above)], None, wraps=wraps)
            drafts.append(draft := Draft())
            check_tables(len(drafts))
            loose = above
        _join(draft, loose, heads[at], wraps=wraps)
        loose = []
        draft.add(Line(item.place, heads[at], item.text))
    _join(draft, loose, None, wraps=wraps)
    # Markdown lets every item be "1.".
    for draft in drafts if items[min(heads)].whole.startswith("1.") else ():
        if len(draft.lines) > 1 and all(line.numbers == Numbers(1, 1) for line in draft.lines):
            draft.lines = [replace(line, numbers=None) for line in draft.lines]
    return drafts


def _starts_again(draft: Draft, numbers: Numbers) -> bool:
    if not (draft.lines and (first := draft.lines[0].numbers) and (last := draft.lines[-1].numbers)):
        return False
    return numbers.low < last.low and numbers.low in (first.low, 1, 2, 3, 11)


def _titles(loose: list[Item]) -> list[Item]:
    """Those of the lines between two tables that belong to the second."""
    start = next((at for at, item in enumerate(loose) if item.after_blank and not is_credit(item.whole)), None)
    if start is not None:
        return loose[start:]
    count = 2 if len(loose) > 1 and is_header(loose[-1].whole) else 1
    return [] if not loose or loose[-count].runs_on else loose[-count:]


def _is_page_mark(item: Item) -> bool:
    return bool(_PAGE.fullmatch(item.whole) or (item.whole.isupper() and _RUNNING_HEAD.fullmatch(item.whole)))


def _join(draft: Draft, loose: list[Item], following: Numbers | None, *, wraps: bool) -> None:
    """Places lines that begin no row: above the rows, in the row before them, or nowhere."""
    if not draft.lines:
        lacking = loose and following and following.low == len(loose) + 1
        if lacking and not (loose[-1].underlined or dice_in(loose[-1].whole) or is_header(loose[-1].whole)):
            draft.remark(f"{loose[0].place} has no number, and was read as the title.")
        for item in loose:
            if not _PAGE.fullmatch(item.whole):
                draft.note(item.whole)
        return
    last = draft.lines[-1]
    unbroken = bool(last.numbers and following and follows(last.numbers.high, following.low))
    parts, ended = [last.text], False
    for item in loose:
        ended = not following and (ended or (item.after_blank and not item.indent) or is_credit(item.whole))
        if ended or _is_page_mark(item):
            draft.leave_out(item.place, item.whole)
        elif is_header(item.whole) and " " in item.whole and (dice_in(item.whole) or not item.runs_on):
            continue
        elif item.runs_on or (item.bulleted and item.indent):
            parts.append(item.whole)
        elif unbroken or (wraps and not following):
            parts.append(item.whole)
            draft.remark(f"{item.place} was read as the rest of the row above it: {quoted(item.whole, 30)}.")
        else:
            raise BadTable(
                f"{item.place} has no number, though other rows do: {quoted(item.whole, 30)}. "
                "Give it one, or join it to the line above."
            )
    last.text = joined(parts)
