"""Finds the titles, headers and tables in rows of cells."""

from itertools import groupby

from oracle.tables.readers.cells import (
    WIDEST,
    Cells,
    column_numbers,
    header_word,
    leads_row,
    names_columns,
    names_numbers,
)
from oracle.tables.readers.columns import add_rows
from oracle.tables.readers.draft import Draft, check_drafts, is_credit, is_labelled
from oracle.tables.readers.numbers import follows, read_numbers, steps
from oracle.tables.table import check_rows, check_tables


def read_grid(rows: list[Cells]) -> list[Draft]:
    """For rows of which nothing says which are titles, which a header, and where a second table starts."""
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    while _only_titles(rows, margin) and not any(leads_row(row.at(margin)) for row in rows):
        rows = [Cells(row.line, [""] * (margin + 1) + row.filled) if row.at(margin) else row for row in rows]
        margin += 1
    rows = [row.part(margin) for row in rows]
    if len(rows) == 1 and _is_plain_header(rows[0]):
        return []
    led = [leads_row(row.at(0)) for row in rows]
    if 2 * sum(led) < len(rows) - min(led.index(True) if any(led) else 0, 5):
        return _unnumbered(rows)
    return _numbered(rows, led)


def _unnumbered(rows: list[Cells]) -> list[Draft]:
    above = next((at for at, row in enumerate(rows[:5]) if names_columns(row)), None)
    if above is None or any(len(row.filled) > 1 for row in rows[:above]) or above == len(rows) - 1:
        above = 0 if len(rows) > 2 and len(rows[0].filled) == 1 < min(len(row.filled) for row in rows[1:]) else -1
    credited = len(rows) > above + 2 and len(rows[-1].filled) == 1 and is_credit(rows[-1].filled[0])
    drafts = _headed(rows[: above + 1], rows[above + 1 : len(rows) - credited])
    for draft in drafts if credited else ():
        draft.note(rows[-1].filled[0])
    return drafts


def _numbered(rows: list[Cells], led: list[bool]) -> list[Draft]:
    """`led` says which rows begin with numbers."""
    drafts: list[Draft] = []
    top: list[Cells] = []
    body: list[Cells] = []
    loose: list[Cells] = []
    for row, is_row in zip(rows, led, strict=True):
        if not is_row:
            loose.append(row)
            continue
        if not body:
            top = loose
        elif loose and _starts_again(body[-1], row):
            drafts += _headed(top, body)
            check_drafts(drafts)
            top, body = loose, []
        else:
            body += [each for each in loose if not top or each.cells != top[-1].cells]
        body.append(row)
        loose = []
    credits = [row for row in loose if is_credit(" ".join(row.filled))]
    return drafts + _headed(credits + top, body + [row for row in loose if not is_credit(" ".join(row.filled))])


def _only_titles(rows: list[Cells], column: int) -> bool:
    """Whether a column holds nothing but titles, above a table that stands further to the right."""
    used = [at for at, row in enumerate(rows) if row.at(column)]
    return (
        column < 20 and max(used, default=0) < min(3, len(rows) - 2) and all(len(rows[at].filled) == 1 for at in used)
    )


def _starts_again(last: Cells, row: Cells) -> bool:
    before, after = read_numbers(last.at(0)), read_numbers(row.at(0))
    return bool(before and after and after.low <= before.low)


def _is_plain_header(row: Cells) -> bool:
    return names_numbers(row.at(0)) and len(row.filled) > 1 and not names_numbers(row.at(1))


def _headed(top: list[Cells], body: list[Cells]) -> list[Draft]:
    draft = Draft()
    header = None
    # What stands between a plain header and the first number is a row, though its own number is amiss.
    named = max((at for at, row in enumerate(top) if _is_plain_header(row)), default=len(top))
    if any(any(row.cells[1:]) for row in top[named + 1 :]):
        top, body = top[: named + 1], top[named + 1 :] + body
    if top and (len(top[-1].filled) > 1 or (names_columns(top[-1]) and not is_labelled(top[-1].at(0)))):
        *top, header = top
    for row in top:
        label, *rest = row.filled
        label = label.removeprefix("# ")
        draft.note(f"{label.rstrip(':')}: {rest[0]}" if rest and is_labelled(f"{label.rstrip(':')}: x") else label)
    first = read_numbers(body[0].at(0))
    if header and first and first.low == 2 and len(body) != 11 and not (draft.dice or names_columns(header)):
        draft.remark(f"{header.place} has no number, and was read as the header.")
    return tables_in(draft, header, body)


def tables_in(draft: Draft, header: Cells | None, body: list[Cells]) -> list[Draft]:
    """The draft with its rows, and any further tables that share the grid."""
    if header and header_word(header.at(0)) == "table" and names_numbers(header.at(1)):
        return _by_name(draft, header, body)
    check_rows(len(body))
    drafts: list[Draft] = []
    starts = _side_by_side(header, body)
    for start, stop in zip(starts, [*starts[1:], None], strict=True):
        names = header.part(start, stop) if header else None
        rows = [part for row in body if any((part := row.part(start, stop)).cells)]
        if not drafts:
            drafts.append(draft)
        elif names and (first := read_numbers(rows[0].at(0))) and first.low == 1:
            drafts.append(Draft(names.at(1), credits=list(draft.credits)))
        add_rows(drafts[-1], names, rows)
    if len(starts) > 1 and not header:
        draft.remark(f"{body[0].place} holds several rows side by side. They were put in order.")
    return drafts


def _by_name(whole: Draft, header: Cells, body: list[Cells]) -> list[Draft]:
    """A first column that names each row's table, on every row or only on its first."""
    drafts: list[Draft] = []
    name, named = "", []
    for row in body:
        name = row.at(0) or name
        if any(row.cells[1:]):
            named.append((name, row.part(1)))
    for name, pairs in groupby(named, key=lambda pair: pair[0]):
        drafts.append(Draft(name, credits=whole.credits[:20]))
        check_tables(len(drafts))
        add_rows(drafts[-1], header.part(1), [row for _, row in pairs])
    return drafts


def _side_by_side(header: Cells | None, body: list[Cells]) -> list[int]:
    """The columns at which numbers go on from those to their left, or start a table of their own."""
    starts, before = [0], column_numbers(body, 0)
    for column in range(2, min(len(body[0].cells) - 1, WIDEST)) if before else ():
        heads = column_numbers(body, column)
        if len(heads) < 2 or steps(heads) < len(heads) - 1 or not body[0].at(column + 1):
            continue
        if all(not cell or read_numbers(cell) for cell in body[0].cells[starts[-1] : column]):
            continue
        named = bool(header and names_numbers(header.at(column)))
        if (follows(before[-1].high, heads[0].low) and (named or not header)) or (named and heads[0].low == 1):
            starts.append(column)
            before = heads
    return starts
