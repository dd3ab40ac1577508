"""The numbers at the head of a row."""

import re
from dataclasses import dataclass
from itertools import pairwise

from oracle.dice.faces import quoted
from oracle.tables.coverage import infer_dice
from oracle.tables.table import BadTable, Row

_DASHES = "-−–—‐‑‒"
_NUMBER = rf"[+{re.escape(_DASHES)}]?\d{{1,9}}+(?!\d)"
_FURTHER = r"(\d{1,3})(?:[-–](\d{1,3}))?+(?!\d)"
RANGE = rf"""
    (?: (?:roll(?:ed|s)?(?:[ ]of)?|on|wurf)[ ](?:an?[ ])? (?=[-–\d,&+ ]{{1,30}}+(?:[.:)\t]|$|(?<=[-–][ ]))) )?
    (?: (?:<=|≤)[ ]?(?P<up_to>{_NUMBER}) | (?:>=|≥)[ ]?(?P<from>{_NUMBER})
      | (?P<low>{_NUMBER})
        (?: [ ]*+ (?:--(?=[ ])|[{re.escape(_DASHES)}~～]|to|through|\.\.\.?|…) [ ]*+ (?P<high>{_NUMBER})
          | (?P<more>\+|[ ]or[ ](?:more|higher|above))
          | (?P<less>[ ]or[ ](?:less|lower|fewer|below)|[{re.escape(_DASHES)}](?=\s*+$|[\t:]))
        )?+ (?P<also>(?:(?:,[ ]|[ ]?&[ ]?|[ ](?:or|and)[ ]){_FURTHER}){{0,20}}+)
    )
"""
# Spreadsheets save 3 as 3.0, and are told to leave a range alone by '1-2 or ="1-2".
_CELL = re.compile(rf"""(?:'|=")? {RANGE} (?:\.0++|[.):%"*†])?""", re.VERBOSE | re.IGNORECASE)
_ALSO = re.compile(_FURTHER)
_PAIR = re.compile(r"(\d{1,3}),(\d{1,3})(?![\d,])")
_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|ju[nli]|"
    r"giu|lug|a[ugo][goû]|se[pt]|o[ckut]t|nov|d[eéi][czs])[^\W\d]{0,7}\.?"
)
_DATE = re.compile(
    rf"""(?: \d{{1,2}}[-./ ]{{1,2}}{_MONTH}(?:[-./ ]\d{{2,4}})? | {_MONTH}[-./ ]\d{{1,4}}(?:,?[ ]\d{{4}})?
           | \d{{1,4}}(?P<mark>[-./])\d{{1,2}}(?P=mark)\d{{1,4}} | \d{{1,2}}/\d{{1,4}} | \d\d\.\d\d\.?
           | \d{{1,2}}月\d{{1,2}}日
         ) (?:[ T]\d{{1,2}}:\d\d(?::\d\d)?(?:[ ][ap]m)?)?""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Numbers:
    low: int
    high: int
    # Written as a range or with leading zeros, as a quantity would not be.
    telling: bool = False
    # -1 for "3 or less", 1 for "10+".
    open_end: int = 0
    # The 12 of "2 & 12".
    also: tuple["Numbers", ...] = ()


def numbers_in(found: re.Match[str]) -> Numbers:
    """For a match of a pattern that holds RANGE."""
    first = found["low"] or found["up_to"] or found["from"]
    last = found["high"] or first
    low, high = _whole(first), _whole(last)
    # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    if high == 0 and last.isdigit() and (len(last) > 1 or low > 0):
        high = 10 ** len(last)
        low = low or high
    open_end = 1 if found["more"] or found["from"] else -1 if found["less"] or found["up_to"] else 0
    also = [Numbers(int(one), int(other or one)) for one, other in _ALSO.findall(found["also"] or "")]
    while also and also[0].low == high + 1:
        high = also.pop(0).high
    telling = bool(found["high"] or found["also"] or open_end) or (len(first) > 1 and first[0] == "0")
    return Numbers(low, high, telling, open_end, tuple(also))


def as_range(text: str) -> str:
    """With "1,2" at its start written as a range."""
    pair = _PAIR.match(text)
    return f"{pair[1]}-{text[pair.start(2) :]}" if pair and int(pair[2]) == int(pair[1]) + 1 else text


def read_numbers(cell: str) -> Numbers | None:
    return numbers_in(found) if (found := _CELL.fullmatch(as_range(cell.strip()))) else None


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def date_refusal(place: str, date: str) -> BadTable:
    return BadTable(
        f"{place}: {quoted(date, 20)} is a date. A spreadsheet makes one of a range such as 1-2. "
        "Format the column as text and type the range again, or give its two ends a column each."
    )


def no_number(place: str, text: str) -> BadTable:
    return BadTable(f"{place} has no number, though other rows do: {quoted(text, 30)}.")


def follows(before: int, after: int) -> bool:
    """Whether a row that starts at `after` comes straight after one that ends at `before`, also on d666."""
    carried = 45 if before % 100 == 66 and before > 100 else 5
    return after == before + 1 or (after == before + carried and bool(re.fullmatch("[1-6]{1,2}6", str(before))))


def steps(heads: list[Numbers]) -> int:
    """How many rows come straight after the one before."""
    return sum(follows(one.high, other.low) for one, other in pairwise(heads))


def is_whole_table(heads: list[Numbers]) -> bool:
    """Whether the numbers, in any order, cover some usual dice once."""
    heads = sorted((part for each in heads for part in (each, *each.also)), key=lambda each: each.low)
    if len(heads) < 2 or steps(heads) < len(heads) - 1:
        return False
    return heads[0].low <= 1 or not infer_dice([Row(each.low, each.high, "") for each in heads]).startswith("1d")


def _whole(digits: str) -> int:
    return -int(digits[1:]) if digits[0] in _DASHES else int(digits)
