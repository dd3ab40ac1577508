"""Finds the titles, headers and tables in rows of cells."""

from oracle.tables.readers.cells import WIDEST, Cells, leads_row, names_columns, role
from oracle.tables.readers.draft import TableDraft, attempt, is_credit, is_labelled
from oracle.tables.readers.items import read_item
from oracle.tables.readers.numbers import read_numbers
from oracle.tables.readers.shapes import tables_in, upright
from oracle.tables.table import check_sizes


def read_grid(rows: list[Cells], is_headed: bool = False) -> list[TableDraft]:
    """`is_headed` says that the first row is set as a header. It is still a row if it begins with numbers."""
    if len(rows) > 1 and all(read_item(0, cell).style == "marked" for row in rows for cell in row.filled):
        rows = [Cells(row.line, [part for cell in row.filled for part in cell.split(" ", 1)]) for row in rows]
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    while _only_titles(rows, margin) and not any(leads_row(row.at(margin)) for row in rows):
        rows = [Cells(row.line, [""] * (margin + 1) + row.filled) if row.at(margin) else row for row in rows]
        margin += 1
    given, rows = rows, upright([row.part(margin) for row in rows])
    is_headed &= len(rows) == len(given) and rows[0].line != rows[-1].line
    if len(rows) == 1 and not leads_row(rows[0].at(0)) and names_columns(rows[0]):
        return []
    led = [leads_row(row.at(0)) for row in rows]
    if 2 * sum(led) >= len(rows) - min(led.index(True) if any(led) else 0, 5):
        return _numbered(rows, led, is_headed)
    return attempt(_headed, rows[:1], rows[1:], True) if is_headed else _unnumbered(rows)


def _unnumbered(rows: list[Cells]) -> list[TableDraft]:
    above = next((at for at, row in enumerate(rows[:5]) if names_columns(row)), len(rows))
    if above >= len(rows) - 1 or any(len(row.filled) > 1 for row in rows[:above]):
        # The first row is a title if it alone has one cell, and a header if it alone has no numbers.
        first, *rest = ((len(row.filled) > 1, any(map(leads_row, row.cells[:WIDEST]))) for row in rows)
        above = 0 if len(rest) > 1 and any(all(each[at] > first[at] for each in rest) for at in (0, 1)) else -1
    credited = len(rows) > above + 2 and len(rows[-1].filled) == 1 and is_credit(rows[-1].filled[0])
    return attempt(
        _headed, (rows[-1:] if credited else []) + rows[: above + 1], rows[above + 1 : len(rows) - credited], False
    )


def _numbered(rows: list[Cells], led: list[bool], is_headed: bool) -> list[TableDraft]:
    """`led` says which rows begin with numbers."""
    drafts: list[TableDraft] = []
    top: list[Cells] = []
    body: list[Cells] = []
    loose: list[Cells] = []
    for row, is_row in zip(rows, led, strict=True):
        if not is_row:
            loose.append(row)
            continue
        before, now = (read_numbers(each.at(0)) for each in (body[-1], row)) if body and loose else (None, None)
        if not body:
            top = loose
        elif before and now and now.low <= before.low:
            drafts += attempt(_headed, top, body, is_headed)
            check_sizes([each.lines for each in drafts])
            top, body = loose, []
        else:
            body += [each for each in loose if not top or each.cells != top[-1].cells]
        body.append(row)
        loose = []
    credits = [row for row in loose if is_credit(" ".join(row.filled))]
    body += [row for row in loose if not is_credit(" ".join(row.filled))]
    return drafts + attempt(_headed, credits + top, body, is_headed)


def _only_titles(rows: list[Cells], column: int) -> bool:
    """Whether a column holds nothing but titles, above a table that stands further to the right."""
    used = [at for at, row in enumerate(rows) if row.at(column)]
    return (
        column < 20 and max(used, default=0) < min(3, len(rows) - 2) and all(len(rows[at].filled) == 1 for at in used)
    )


def _is_plain_header(row: Cells) -> bool:
    return role(row.at(0)) in ("roll", "low") and len(row.filled) > 1 and role(row.at(1)) not in ("roll", "low")


def _headed(top: list[Cells], body: list[Cells], is_headed: bool) -> list[TableDraft]:
    draft = TableDraft()
    header = None
    # What stands between a plain header and the first number is a row, though its own number is amiss.
    named = max((at for at, row in enumerate(top) if _is_plain_header(row)), default=len(top))
    if any(any(row.cells[1:]) for row in top[named + 1 :]):
        top, body = top[: named + 1], top[named + 1 :] + body
    if top and (is_headed or len(top[-1].filled) > 1 or (names_columns(top[-1]) and not is_labelled(top[-1].at(0)))):
        *top, header = top
    for row in top:
        label, *rest = row.filled
        label = label.removeprefix("# ")
        if rest and is_labelled(f"{label.rstrip(':')}: x"):
            label = f"{label.rstrip(':')}: {rest.pop(0)}"
        draft.note(row.place, label)
        if rest:
            draft.leave_out(row.place, "; ".join(rest))
    first = read_numbers(body[0].at(0))
    if (
        header
        and first
        and first.low == 2
        and len(body) != 11
        and not (draft.dice or is_headed or names_columns(header))
    ):
        draft.remark(f"{header.place} has no number, and was read as the header.")
    return tables_in(draft, header, body)
