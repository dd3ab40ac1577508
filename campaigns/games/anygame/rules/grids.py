"""Reads a pasted chart: a line for each of the odds, and a column for each value of a counter."""

import re
from itertools import pairwise
from typing import NamedTuple

from campaigns.games.anygame.rules.consulting import MAX_ODDS, MAX_STEPS, Copied, Likelihood
from campaigns.play.rules.moves import IllegalMove
from oracle.dice.faces import quoted
from oracle.tables.table import spread_of

ANSWERS = ("Exceptional yes", "Yes", "No", "Exceptional no")

# A number, the first of a range, or a mark for no number.
_VALUE = re.compile(r"(?P<number>-?\d{1,6})(?:[-–]\d{1,6}|[%+])?|[xX–—-]", re.ASCII)
_BETWEEN = re.compile(r"[\s|,;/()]+")
_FIRST_CELL = re.compile(r"([^\t|;:,]*)[\t|;:,](.*)")
_EVEN_ODDS = re.compile(r"(50[/:-]50)\b(?![/-])[:,]?(.*)")
_HEADING = re.compile(r"(?i)(odds|chaos|counter|factor|rank|cf)\b|$")


class _Line(NamedTuple):
    name: str
    values: list[int | None]


def _refusal(problem: str) -> IllegalMove:
    return IllegalMove(problem, "grid")


def _read_line(line: str) -> _Line:
    line = line.replace("−", "-").replace("*", "").strip(" ").removeprefix("|").lstrip(" ")
    parted = _EVEN_ODDS.match(line) or _FIRST_CELL.match(line)
    name, rest = (parted[1].strip(), parted[2]) if parted else ("", line)
    # Commas may part only the numbers, and then the first cell ends with one.
    if parted and parted.re is _FIRST_CELL and line[parted.end(1)] == "," and _VALUE.fullmatch(name.split(" ")[-1]):
        name, rest = "", line
    words = [word for word in _BETWEEN.split(rest) if word]
    first = next((at for at, word in enumerate(words) if _VALUE.fullmatch(word)), len(words))
    values: list[int | None] = []
    for word in words[first:]:
        if not (found := _VALUE.fullmatch(word)):
            raise _refusal(f"{quoted(word, 20)} is not a number, in the line {quoted(line, 30)}.")
        values.append(int(found["number"]) if found["number"] else None)
    return _Line(" ".join(name.split() + words[:first]), values)


def _is_heading(line: _Line, others: list[_Line]) -> bool:
    if not others:
        return False
    return bool(_HEADING.match(line.name)) or {len(each.values) for each in others} == {3 * len(line.values)}


def _column(name: str, dice: str, cell: list[int | None]) -> Copied:
    """A cell is the highest roll that says yes, alone or between the bounds of the two exceptional answers."""
    totals = spread_of(dice).totals
    low, high = totals[0], totals[-1]
    best, yes, worst = cell if len(cell) == 3 else (None, cell[0], None)
    yes = min(max(yes or 0, low - 1), high) if yes is not None else low - 1
    # Printed charts write 0, or a number off the dice, for an answer that cannot come.
    best, worst = min(best or low - 1, high), max(worst or high + 1, low)
    if best > yes or worst <= yes:
        raise _refusal(
            f"The three numbers of a cell must rise, as in 8 50 93, and {quoted(name, 30)} has "
            f"{' '.join('x' if each is None else str(each) for each in cell)}."
        )
    ends = (low - 1, max(best, low - 1), yes, min(worst - 1, high), high)
    rows = zip(pairwise(ends), ANSWERS, strict=True)
    return Copied(name, dice, tuple((after + 1, last, words) for (after, last), words in rows if after < last))


def _highest_yes(odds: Likelihood) -> int:
    return sum(high - low + 1 for each in odds.columns for low, high, words in each.rows if words in ANSWERS[:2])


def read(typed: str, dice: str) -> tuple[tuple[Likelihood, ...], tuple[int, ...]]:
    """The odds, least likely first, and the counter's values that head the columns, rising."""
    # A Markdown table's rule has no letter or digit.
    lines = [_read_line(line) for line in typed.splitlines() if any(map(str.isalnum, line))]
    heading = _Line("", [])
    if lines and _is_heading(lines[0], lines[1:]):
        heading = lines.pop(0)
    elif lines and _is_heading(lines[-1], lines[:-1]):
        heading = lines.pop()
    steps = [each for each in heading.values if each is not None]
    if not 1 <= len(lines) <= MAX_ODDS:
        raise _refusal(f"A grid has a line for each of 1 to {MAX_ODDS} odds, and this one has {len(lines)}.")
    if len(steps) > MAX_STEPS:
        raise _refusal(f"A grid has at most {MAX_STEPS} columns, and this one has {len(steps)}.")
    if len(set(steps)) < len(heading.values):
        raise _refusal("Each column needs a value of the counter above it, and no value twice.")
    width, odds = len(steps) or 1, []
    for name, values in lines:
        if not name:
            raise _refusal("Each line begins with the name of its odds, as in “Likely: 75”.")
        if len(values) not in (width, 3 * width):
            hint = "" if steps else " For more columns, put a line of the counter’s values above them."
            raise _refusal(f"{quoted(name, 30)} needs {width} or {3 * width} numbers, and has {len(values)}.{hint}")
        size = len(values) // width
        order = sorted(range(width), key=steps.__getitem__) if steps else [0]
        odds.append(Likelihood(name, tuple(_column(name, dice, values[at * size :][:size]) for at in order)))
    is_falling = _highest_yes(odds[0]) > _highest_yes(odds[-1])
    return tuple(odds[::-1] if is_falling else odds), tuple(sorted(steps))
