"""Reads dice notation, such as 4d6kh3+2."""

import re
from dataclasses import dataclass, replace

from oracle.dice.faces import quoted
from oracle.dice.roll import FATE, Sides

MAX_DICE = 1_000
MAX_NUMBER = 1_000_000_000
MAX_NOTATION = 10_000

_ASCII = {code: code - ord("！") + ord("!") for code in range(ord("！"), ord("～") + 1)} | str.maketrans(
    "−–—‐‑‒", "------"
)
_LABEL = re.compile(r"\s*\[([^\[\]]*)\]")
_SIGNS = re.compile(r"[\s+-]*")
_TERM = re.compile(
    r"""
    (?: (?P<count>[0-9]*+) d (?P<sides>[0-9]++|%|f)
        (?P<explodes>!)?
        (?: \s*+ (?P<mode>kh|kl|k|dh|dl) (?P<kept>[0-9]*+) (?P<explodes_too>!)? )?
      | (?P<number>[0-9]++)
    )
    (?: \s*+ [x×*] \s*+ (?P<times>[0-9]++) )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ROLL = re.compile(r"(?:\[[^\[\]]*\]|[^,])+")


class BadNotation(ValueError):
    """Its message is one line, and says what would be right."""


@dataclass(frozen=True)
class Term:
    """Dice, or without sides the plain number `count`."""

    count: int
    sides: Sides | None = None
    sign: int = 1
    # d66: the two dice are tens and units.
    digits: bool = False
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    times: int = 1
    label: str = ""

    def __str__(self) -> str:
        """Without its sign and label."""
        dice = "d66" if self.digits else f"{self.count}d{self.sides}" if self.sides else str(self.count)
        keep = "" if self.keep is None else f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return dice + "!" * self.explodes + keep + (f"×{self.times}" if self.times != 1 else "")


@dataclass(frozen=True)
class Notation:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return self._written(labels=False)

    @property
    def labelled(self) -> str:
        return self._written(labels=True)

    @property
    def dice(self) -> int:
        return sum(term.count for term in self.terms if term.sides)

    def _written(self, *, labels: bool) -> str:
        return "".join(
            f"{'-' if term.sign < 0 else '+'}{term}" + (f"[{term.label}]" if labels and term.label else "")
            for term in self.terms
        ).removeprefix("+")


def read_notation(typed: str) -> Notation:
    _check_length(typed)
    text = _plain(typed)
    terms: list[Term] = []
    label, at = _label(text, 0)
    last = None
    while at < len(text):
        signs = _matched(_SIGNS, text, at)
        found = _TERM.match(text, at + len(signs))
        if not found or (terms and not signs.strip()):
            at += len(signs)
            # "3d" is one mistake, though its "3" alone would do.
            raise _unreadable(text, at, last.start() if last and last.end() == at else at)
        last = found
        after, at = _label(text, found.end())
        terms.append(replace(_term(found), sign=(-1) ** signs.count("-"), label=f"{label} {after}".strip()))
        label = ""
    notation = Notation(tuple(terms))
    if not terms:
        raise BadNotation("Name the dice to roll, such as d20 or 3d6+2.")
    check_dice(notation.dice)
    return notation


def read_several(typed: str) -> tuple[Notation, ...]:
    """Rolls with commas between them. The limit on dice is for them all together."""
    _check_length(typed)
    parts = [part for part in _ROLL.findall(_plain(typed)) if part.strip()]
    rolls = tuple(map(read_notation, parts or [""]))
    check_dice(sum(each.dice for each in rolls))
    return rolls


def notation_or_none(typed: str) -> Notation | None:
    """For text that may or may not be dice. A plain number is not."""
    try:
        notation = read_notation(typed)
    except BadNotation:
        return None
    return notation if notation.dice else None


def check_dice(count: int) -> None:
    if count > MAX_DICE:
        raise BadNotation(f"A roll has at most {MAX_DICE:,} dice; that is {count:,}.")


def _check_length(typed: str) -> None:
    if len(typed) > MAX_NOTATION:
        raise BadNotation(f"Dice notation has at most {MAX_NOTATION:,} characters; that is {len(typed):,}.")


def _plain(typed: str) -> str:
    """Full-width forms become ASCII, and any dash a minus. Labels keep their own letters."""
    parts = re.split(r"(\[[^\[\]]*\])", " ".join(typed.split()))
    parts[::2] = [part.translate(_ASCII) for part in parts[::2]]
    return "".join(parts)


def _matched(pattern: re.Pattern[str], text: str, at: int) -> str:
    found = pattern.match(text, at)
    return found[0] if found else ""


def _label(text: str, at: int) -> tuple[str, int]:
    words = []
    while found := _LABEL.match(text, at):
        words.append(found[1].strip())
        at = found.end()
    return " ".join(words), at


def _unreadable(text: str, at: int, quoted_from: int) -> BadNotation:
    if at == len(text):
        return BadNotation("A number or dice must follow the last sign.")
    if text[at] == "[":
        return BadNotation("A label follows its dice and ends with ], as in 2d6[fire].")
    return BadNotation(
        f"{quoted(text[quoted_from:], 24)} cannot be read as dice. "
        "Write them as in 3d6+2, 4d6kh3, 4dF or d%, and words in [brackets]."
    )


def _number(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
        raise BadNotation(f"A roll has at most {MAX_DICE:,} dice, and no number in it is above {MAX_NUMBER:,}.")
    return int(digits)


def _term(found: re.Match[str]) -> Term:
    times = _number(found["times"] or "1")
    if found["number"]:
        return Term(_number(found["number"]), times=times)
    explodes = bool(found["explodes"] or found["explodes_too"])
    named = found["sides"].upper()
    if named == "66" and not found["count"]:
        if explodes or found["mode"]:
            raise BadNotation("d66 is two d6 read as tens and units, so it cannot explode or drop a die.")
        return Term(2, 6, digits=True, times=times)
    count = _number(found["count"] or "1")
    sides: Sides = FATE if named == FATE else 100 if named == "%" else _number(named)
    if not count:
        raise BadNotation(f"{quoted(found[0])} rolls no dice. Roll at least one.")
    if not sides:
        raise BadNotation("A die has at least one side.")
    if explodes and sides in (1, FATE):
        raise BadNotation("Only a numbered die of two sides or more can explode.")
    term = Term(count, sides, explodes=explodes, times=times)
    if not found["mode"]:
        return term
    mode, named_dice = found["mode"].lower(), _number(found["kept"] or "1")
    keep = count - named_dice if mode.startswith("d") else named_dice
    if not 1 <= keep <= count:
        raise BadNotation(f"{quoted(found[0])} must keep from 1 to {count:,} of its dice.")
    return replace(term, keep=keep, keep_lowest=mode in ("kl", "dh"))
