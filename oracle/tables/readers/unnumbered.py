"""Lists without numbers: which lines are rows, and which are titles or prose."""

import re

from oracle.dice.faces import quoted
from oracle.tables.readers.draft import ROLL_WORDS, Draft, Line, dice_in, is_credit, is_header, is_labelled
from oracle.tables.readers.items import Item, joined
from oracle.tables.table import check_rows, check_tables

# A few words, without the article, the number or the stop that a result may have.
_LIKE_HEADER = re.compile(r"(?!(?i:an?|the|some) )[^\W\d][\w'’/()-]*+(?: [\w'’/()&-]++){0,2}")


def read_unnumbered(items: list[Item], *, column: bool) -> list[Draft]:
    bullets = [at for at, item in enumerate(items) if item.bulleted]
    bulleted = bool(bullets) and _bullets_mark_rows(items, bullets)
    starts = [0]
    has_rows = False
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
    groups = [items[start:stop] for start, stop in zip(starts, [*starts[1:], len(items)], strict=True)]
    return [_bulleted(group) if bulleted else _plain(group, column) for group in groups]


def _bullets_mark_rows(items: list[Item], bullets: list[int]) -> bool:
    """As opposed to a few lines that happen to begin with a dash."""
    first = bullets[0]
    within = sum(not item.bulleted and not item.runs_on for item in items[first : bullets[-1]])
    introduced = first <= 2 or items[first].after_blank or items[first - 1].whole.endswith(":")
    if len(bullets) == 1:
        return first <= 1 and all(item.runs_on for item in items[first + 1 :])
    return within < len(bullets) and (introduced or first <= len(bullets) // 2)


def _bulleted(items: list[Item]) -> Draft:
    draft = Draft()
    bullets = [at for at, item in enumerate(items) if item.bulleted]
    for item in items[: bullets[0]]:
        draft.note(item.whole)
    if bullets[0] > max(2, len(bullets)):
        draft.remark(f"{items[0].place} and the lines down to the first bullet were not read as rows.")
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
            check_rows(len(rows))
            if not item.bulleted:
                draft.remark(f"{item.place} has no bullet, and was read as a row of its own.")
    draft.lines = [Line(item.place, None, joined(parts)) for item, parts in rows]
    return draft


def _plain(items: list[Item], column: bool) -> Draft:
    draft = Draft()
    above = _title_lines(items)
    for item in items[:above]:
        draft.note(item.whole)
        if item.whole.lower() in ("item", "value"):
            draft.remark(f"{item.place} was read as the header. If it is a row, number the rows.")
    rows = items[above:]
    if len(rows) > 1 and is_credit(rows[-1].whole) and not is_credit(rows[-2].whole):
        draft.note(rows.pop().whole)
    for item in rows:
        draft.add(Line(item.place, None, item.whole))
    if not above and _may_be_header(rows, column):
        draft.remark(
            f"{rows[0].place} was read as a row: {quoted(rows[0].whole, 30)}. If it is a header, put a colon after it."
        )
    return draft


def _may_be_header(rows: list[Item], column: bool) -> bool:
    """A sheet often has a header. A typed list seldom does, so there the first line must be unlike all the others."""
    first, *rest = (item.whole for item in rows)
    if len(rest) < 2 or not _LIKE_HEADER.fullmatch(first):
        return False
    return (
        column
        or (first.isupper() and len(first) > 1 and not any(map(str.isupper, rest)))
        or (first[0].isupper() and all(each[0].islower() for each in rest))
        or (len(rest) > 2 and all(each.count(" ") > first.count(" ") + 2 for each in rest))
    )


def _title_lines(items: list[Item]) -> int:
    set_apart = [at for at, item in enumerate(items) if item.after_blank]
    count = int(set_apart == [1] and len(items) > 2) or int(_names_its_dice(items))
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


def _names_its_dice(items: list[Item]) -> bool:
    """Above six lines "d6 Omens" is a title, but above four lines "1d4 wolves" is a row."""
    first = items[0].whole[:200]
    if not re.search(rf"(?i)(?:^|[( ]1?)d{len(items) - 1}\b", first):
        return False
    words = first.replace(dice_in(first), "").strip(" ()")
    return words[:1].isupper() and not any(dice_in(item.whole) for item in items[1:])
