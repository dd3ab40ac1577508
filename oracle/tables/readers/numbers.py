"""The numbers at the head of a row."""

import re
from dataclasses import dataclass

_DASHES = "-−–—‐‑‒"
_NUMBER = rf"[+{re.escape(_DASHES)}]?\d{{1,9}}+(?!\d)"
RANGE = rf"""
    (?: (?:<=|≤)[ ]?(?P<up_to>{_NUMBER}) | (?:>=|≥)[ ]?(?P<from>{_NUMBER})
      | (?P<low>{_NUMBER})
        (?: [ ]*+ (?:--(?=[ ])|[{re.escape(_DASHES)}~～]|to|\.\.\.?|…) [ ]*+ (?P<high>{_NUMBER})
          | (?P<more>\+|[ ]or[ ](?:more|higher|above))
          | (?P<less>[ ]or[ ](?:less|lower|fewer|below)|[{re.escape(_DASHES)}](?=\s*+$|[\t:]))
        )?+
    )
"""
# Spreadsheets save 3 as 3.0, and are told to leave a range alone by '1-2 or ="1-2".
_CELL = re.compile(rf"""(?:'|=")? {RANGE} (?:\.0++|[.):%"])?""", re.VERBOSE | re.IGNORECASE)
_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|ju[nli]|"
    r"giu|lug|a[ugo][goû]|se[pt]|o[ckut]t|nov|d[eéi][czs])[^\W\d]{0,7}\.?"
)
_DATE = re.compile(
    rf"""(?: \d{{1,2}}[-./ ]{{1,2}}{_MONTH}(?:[-./ ]\d{{2,4}})? | {_MONTH}[-./ ]\d{{1,4}}(?:,?[ ]\d{{4}})?
           | \d{{1,4}}(?P<mark>[-./])\d{{1,2}}(?P=mark)\d{{1,4}} | \d{{1,2}}/\d{{1,4}} | \d{{1,2}}月\d{{1,2}}日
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
    return Numbers(low, high, bool(found["high"] or open_end) or (len(first) > 1 and first[0] == "0"), open_end)


def read_numbers(cell: str) -> Numbers | None:
    found = _CELL.fullmatch(cell.strip())
    return numbers_in(found) if found else None


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def follows(before: int, after: int) -> bool:
    """Whether a row that starts at `after` comes straight after one that ends at `before`, also on d66."""
    return after == before + 1 or (before in (16, 26, 36, 46, 56) and after == before + 5)


def _whole(digits: str) -> int:
    return -int(digits[1:]) if digits[0] in _DASHES else int(digits)
