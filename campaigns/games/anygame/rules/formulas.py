"""Dice that name a sheet's values: 2d6+Wits, Wits d6, or d(Wits)."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from campaigns.games.anygame.rules.parts import RollPart, ValuePart
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.play.rules.moves import IllegalMove
from oracle.dice.notation import DIE, read_notation, with_label_inside
from oracle.dice.terms import BadNotation, Notation

# In a roll, whichever value the player presses or chooses.
STAT = "Stat"
# The fields of a roll that are formulas.
FORMULAS = ("dice", "against")

_LABEL = r"\[[^\[\]]*\]"
_DICE = rf"{DIE}(?:[0-9]+|F|%)"
# What stands before a value. Anywhere else its name is one of the words after a roll.
_BEFORE_VALUE = re.compile(r"(?:^|^/r(?:oll)?|[-−–+*×/÷,({\[<>=≤≥]|(?<![^\W\d])x)\s*$", re.IGNORECASE)
_FIRST_DICE = re.compile(rf"{_LABEL}|(?<!\w)(?P<count>[0-9]*)(?P<dice>{_DICE})", re.IGNORECASE)
_NO_DICE = re.compile(rf"{_LABEL}|(?P<none>(?<!\w)0{_DICE}[!khldrocs<>=0-9]*)", re.IGNORECASE)
_WORDS = re.compile(rf"{_LABEL}|(?<!\w)(?!{_DICE})(?P<words>[^\W\d_]{{2,}}(?: [^\W\d_]{{2,}})*)(?!\w)", re.IGNORECASE)

# Each value that a sheet's rolls can name, by its name without case.
Scope = dict[str, tuple[Sheet, ValuePart]]


def scope(state: State, sheet: Sheet) -> Scope:
    """Its own come before the world's."""
    sheets = (*reversed(state.worlds), sheet)
    return {part.name.casefold(): (each, part) for each in sheets for part in each.every(ValuePart)}


def value_names(within: Scope) -> list[str]:
    return [part.name for _, part in within.values()]


@lru_cache(256)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(
        rf"{_LABEL}|(?<!\w)(?P<die>[0-9]*{DIE}(?=\())?(?P<opens>\()?(?P<name>{name})(?(opens)\))"
        rf"(?:\s*(?P<dice>{_DICE})|(?!\w))",
        re.IGNORECASE,
    )


def _replaced(formula: str, names: Collection[str], by: Callable[[str, re.Match[str]], str]) -> str:
    """`by` takes a name as `names` spells it, and its match."""
    # A pattern of every name in a large campaign would take longer to compile than a step does.
    folded = formula.casefold()
    spelt = {key: name for name in names if (key := name.casefold()) in folded} | {STAT.casefold(): STAT}

    def one(found: re.Match[str]) -> str:
        name = spelt.get((found["name"] or "").casefold())
        return by(name, found) if name else found[0]

    return _pattern(frozenset(spelt.values())).sub(one, formula)


def _named(roll: RollPart, within: Scope) -> list[str]:
    """Which of these values, and of STAT, it has."""
    names = value_names(within)
    found: dict[str, str] = {}
    for field in FORMULAS:
        _replaced(getattr(roll, field), names, lambda name, _: found.setdefault(name, ""))
    return list(found)


def takes_stat(roll: RollPart, within: Scope) -> bool:
    return STAT in _named(roll, within)


def values_in(roll: RollPart, within: Scope) -> list[tuple[Sheet, ValuePart]]:
    return [within[name.casefold()] for name in _named(roll, within) if name != STAT]


def renamed(formula: str, names: Mapping[str, str]) -> str:
    """`names` has every name that it can have, each with what that is now."""

    def again(name: str, found: re.Match[str]) -> str:
        start, end = (at - found.start() for at in found.span("name"))
        return found[0] if names.get(name, name) == name else found[0][:start] + names[name] + found[0][end:]

    return _replaced(formula, names, again)


def filled_in(formula: str, values: Mapping[str, tuple[str, int]]) -> str:
    """`values` has each name's label and worth."""
    comment = f"{formula}#".index("#")

    def worth(name: str, found: re.Match[str]) -> str:
        if name not in values or found.start() > comment or not _BEFORE_VALUE.search(formula[: found.start()][-20:]):
            return found[0]
        label, value = values[name]
        if found["die"]:
            return f"{found['die']}{max(value, 0)}"
        return f"{max(value, 0)}{found['dice']}" if found["dice"] else f"{value}[{label}]"

    return _replaced(formula, values, worth)


def worked_out(formula: str, values: Mapping[str, tuple[str, int]], field: str, more_dice: int = 0) -> Notation:
    """`more_dice` are added to the first dice."""
    text = filled_in(formula, values)
    if more_dice and (first := next((each for each in _FIRST_DICE.finditer(text) if each["dice"]), None)):
        text = f"{text[: first.start()]}{max(int(first['count'] or 1) + more_dice, 0)}{text[first.start('dice') :]}"
    try:
        return with_label_inside(read_notation(_NO_DICE.sub(lambda found: "0" if found["none"] else found[0], text)))
    except BadNotation as error:
        if unknown := next(filter(None, (found["words"] for found in _WORDS.finditer(text))), ""):
            raise IllegalMove(f"The sheet has no number, counter or track called “{unknown}”.", field) from error
        raise IllegalMove(str(error), field) from error
