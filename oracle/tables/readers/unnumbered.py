"""Lists without numbers: which lines are rows, and which are titles or prose."""

import re
from itertools import pairwise

from oracle.dice.notation import DIE
from oracle.tables.readers.draft import ROLL_WORDS, Line, TableDraft, is_credit, is_header, is_labelled, reference
from oracle.tables.readers.items import Item, joined
from oracle.tables.table import check_tables

# A few words, without the article, the number or the stop that a result may have.
_LIKE_HEADER = re.compile(r"(?!(?i:an?|the|some) )[^\W\d][\w'’/()-]*+(?: [\w'’/()&-]++){0,2}")
_DICE_TITLE = re.compile(rf"(?:1(?=\S++ [A-Z]))?(?i:{DIE})(\d{{1,3}}) |[A-Z].* \(?1?(?i:{DIE})(\d{{1,3}})\)?:?$")
# Another list in brackets, a weight without a space before it, and a comment.
_PERCHANCE = re.compile(r"(?<!\[)\[(\w++)[\w.]*+\]|(?<=\S)(?=\^[\d./]++$)| // .*")


def read_unnumbered(items: list[Item], *, column: bool) -> list[TableDraft]:
    bullets = [at for at, item in enumerate(items) if item.bulleted]
    bulleted = bool(bullets) and _bullets_mark_rows(items, bullets)
    if not bulleted and (headed := _under_names(items)):
        return headed
    starts, has_rows = [0], False
    for at, item in enumerate(items[:-1]):
        if bulleted:
            apart = item.after_blank or item.whole.endswith(":")
            title = apart and not item.bulleted and not item.runs_on and at < bullets[-1]
        else:
            title = item.after_blank and item.whole.endswith(":") and items[0].whole.endswith(":")
        if title and has_rows:
            starts.append(at)
        has_rows = not title and (has_rows or item.bulleted or (at > 0 and not bulleted))
    check_tables(len(starts))
    groups = [items[start:stop] for start, stop in pairwise([*starts, len(items)])]
    return [_bulleted(group) if bulleted else _plain(group, column) for group in groups]


def _under_names(items: list[Item]) -> list[TableDraft]:
    """Lists under names of their own, which say their dice, or stand out over indented rows as Perchance's do."""
    starts = [at for at, (item, below) in enumerate(pairwise(items)) if below.indent > item.indent == 0]
    outer = [at for at, item in enumerate(items) if not item.indent and at >= min(starts, default=0)]
    if outer != starts or 2 * len(starts) >= len(items):
        titles = enumerate(_DICE_TITLE.match(item.whole[:200]) for item in items)
        titled = {at: int(title[1] or title[2]) for at, title in titles if title}
        # Each title is as many rows above the next as its die has sides.
        starts = [*titled][:1]
        while starts and (following := starts[-1] + titled[starts[-1]] + 1) in titled:
            starts.append(following)
        if starts and following != len(items):
            starts = [at for at in titled if at + 1 not in titled and at + 1 < len(items)] if len(titled) > 1 else []
    if not starts or starts[0] > 2:
        return []
    check_tables(len(starts))
    drafts = [TableDraft(items[start].whole.removesuffix(":")) for start in starts]
    for item in items[: starts[0]]:
        drafts[0].leave_out(item.place, item.whole)
    for draft, (start, stop) in zip(drafts, pairwise([*starts, len(items)]), strict=True):
        for item in (rows := items[start + 1 : stop]):
            text = _PERCHANCE.sub(lambda found: reference(found[1], found[0]) if found[1] else " ", item.whole)
            draft.add([Line(item.place, None, text)])
            if "{" in text or item.indent > rows[0].indent:
                draft.remark(f"{item.place} is in an inner list or has a choice in braces. It was read as a plain row.")
    return drafts


def _bullets_mark_rows(items: list[Item], bullets: list[int]) -> bool:
    """As opposed to a few lines that happen to begin with a dash."""
    first = bullets[0]
    within = sum(not item.bulleted and not item.runs_on for item in items[first : bullets[-1]])
    introduced = first <= 2 or items[first].after_blank or items[first - 1].whole.endswith(":")
    if len(bullets) == 1:
        return first <= 1 and all(item.runs_on for item in items[first + 1 :])
    return within < len(bullets) and (introduced or first <= len(bullets) // 2)


def _bulleted(items: list[Item]) -> TableDraft:
    draft = TableDraft()
    bullets = [at for at, item in enumerate(items) if item.bulleted]
    for item in items[: bullets[0]]:
        draft.note(item.place, item.whole)
    # A paste often loses the indent of its first line alone.
    outer = min(items[at].indent for at in bullets[1:] or bullets)
    rows: list[tuple[Item, list[str]]] = []
    ended = False
    for at, item in enumerate(items[bullets[0] :], bullets[0]):
        ended = at > bullets[-1] and (ended or (item.after_blank and not item.indent) or is_credit(item.whole))
        if ended:
            draft.leave_out(item.place, item.whole)
        elif rows and item.bulleted and item.indent > max(outer, rows[-1][0].indent) + 1:
            rows[-1][1][-1] += ";" if len(rows[-1][1]) > 1 else "" if rows[-1][1][0].endswith(":") else ":"
            rows[-1][1].append(item.whole)
            draft.remark(f"{item.place} is indented, and was read as part of the row above it.")
        elif item.runs_on:
            rows[-1][1].append(item.whole)
        else:
            rows.append((item, [item.whole]))
            if not item.bulleted:
                draft.remark(f"{item.place} has no bullet, and was read as a row of its own.")
    return draft.add(Line(item.place, None, joined(parts)) for item, parts in rows)


def _plain(items: list[Item], column: bool) -> TableDraft:
    draft, above = TableDraft(), _title_lines(items)
    for item in items[:above]:
        draft.note(item.place, item.whole)
        if item.whole.lower() in ("item", "value"):
            draft.remark(f"{item.place} was read as the header. If it is a row, number the rows.")
    rows = items[above:]
    if len(rows) > 1 and is_credit(rows[-1].whole) and not is_credit(rows[-2].whole):
        draft.note("", rows.pop().whole)
    lines = [Line(item.place, None, item.whole) for item in rows]
    is_doubtful = not above and len(rows) > 2 and _may_be_header(rows, column)
    if is_doubtful and draft.is_rather("a title", than="a row", at=lines[0], is_close=True):
        draft.name = lines.pop(0).text
    return draft.add(lines)


def _may_be_header(rows: list[Item], column: bool) -> bool:
    """A sheet often has a header. A typed list seldom does, so there the first line must be unlike all the others."""
    first, *rest = (item.whole for item in rows)
    is_unlike = (
        (first.isupper() and len(first) > 1 and not any(map(str.isupper, rest)))
        or (first[0].isupper() and all(each[0].islower() for each in rest))
        or (len(rest) > 2 and all(each.count(" ") > first.count(" ") + 2 for each in rest))
    )
    return bool(_DICE_TITLE.match(first[:200]) or (_LIKE_HEADER.fullmatch(first) and (column or is_unlike)))


def _title_lines(items: list[Item]) -> int:
    count = int([at for at, item in enumerate(items) if item.after_blank] == [1] and len(items) > 2)
    labels = [item.whole.partition(":")[0] for item in items[:7]]
    while count < min(len(items) - 1, 5):
        words = items[count].whole
        labelled = is_labelled(words) and labels.count(labels[count]) == 1
        # "No" and "Die" are answers as often as they are headers.
        header = is_header(words) and words.lower() not in ROLL_WORDS and not is_header(items[count + 1].whole)
        introduces = words.endswith(":") and not items[-1].whole.endswith(":")
        if not (items[count].underlined or introduces or labelled or header):
            break
        count += 1
    return count
