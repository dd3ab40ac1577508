"""Dice that name a sheet's values: 2d6+Wits, Str+Melee d6, or d(Wits)."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from campaigns.games.anygame.rules import pools
from campaigns.games.anygame.rules.parts import RollPart, ValuePart
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.play.rules.moves import IllegalMove
from oracle.dice.notation import DIE, with_label_inside
from oracle.dice.pools import PoolReader
from oracle.dice.terms import BadNotation, Notation

# In a roll, whichever value the player presses or chooses.
STAT = "Stat"
# The fields of a roll that are formulas.
FORMULAS = ("dice", "against")

_LABEL = r"\[[^\[\]]*\]"
_DICE = rf"{DIE}(?:[0-9]+|F|%)"
# What stands before a value. Anywhere else its name is one of the words after a roll.
_BEFORE_VALUE = re.compile(
    rf"(?:^|^/r(?:oll)?|[-−–+*×/÷,{{\[<>=≤≥]|(?<![^\W\d])x|{DIE}\((?<![^\W\d]{DIE}\())[\s(]*$", re.IGNORECASE
)
_WORDS = re.compile(rf"{_LABEL}|(?<!\w)(?!{_DICE})(?P<words>[^\W\d_]{{2,}}(?: [^\W\d_]{{2,}})*)(?!\w)", re.IGNORECASE)

# Each value that a sheet's rolls can name, by its name without case.
Scope = dict[str, tuple[Sheet, ValuePart]]
# Each name's label and worth.
Values = Mapping[str, tuple[str, int]]


def scope(state: State, sheet: Sheet) -> Scope:
    """Its own come before the world's."""
    sheets = (*reversed(state.worlds), sheet)
    return {part.name.casefold(): (each, part) for each in sheets for part in each.every(ValuePart)}


def value_names(within: Scope) -> list[str]:
    return [part.name for _, part in within.values()]


@lru_cache(256)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"{_LABEL}|(?<!\w)(?!{DIE}[(%])(?P<name>{name})(?:(?={_DICE}|{DIE}\()|(?!\w))", re.IGNORECASE)


def _replaced(formula: str, names: Collection[str], by: Callable[[str, re.Match[str]], str]) -> str:
    """`by` takes a name as `names` spells it, and its match."""
    # A pattern of every name in a large campaign would take longer to compile than a step does.
    folded = formula.casefold()
    spelt = {key: name for name in names if (key := name.casefold()) in folded} | {STAT.casefold(): STAT}

    def one(found: re.Match[str]) -> str:
        name = spelt.get((found["name"] or "").casefold())
        return by(name, found) if name else found[0]

    return _pattern(frozenset(spelt.values())).sub(one, formula)


def _named(within: Scope, *formulas: str) -> list[str]:
    """Which of these values, and of STAT, they have."""
    names = value_names(within)
    found: dict[str, str] = {}
    for formula in formulas:
        _replaced(formula, names, lambda name, _: found.setdefault(name, ""))
    return list(found)


def has_name(formula: str, name: str) -> bool:
    return renamed(formula, {name: ""}) != formula


def takes_stat(roll: RollPart, within: Scope) -> bool:
    return STAT in _named(within, roll.dice, roll.against)


def values_in(roll: RollPart, within: Scope) -> list[tuple[Sheet, ValuePart]]:
    return [within[name.casefold()] for name in _named(within, roll.dice, roll.against) if name != STAT]


def values_changed_by(roll: RollPart, within: Scope) -> list[tuple[Sheet, ValuePart]]:
    return [found for each in roll.effects if (found := within.get(each.on.casefold()))]


def renamed(formula: str, names: Mapping[str, str]) -> str:
    """`names` has every name that it can have, each with what that is now."""
    return _replaced(formula, names, lambda name, found: found[0] if names.get(name, name) == name else names[name])


def _wants_value(formula: str, at: int) -> bool:
    return bool(_BEFORE_VALUE.search(formula[max(at - 20, 0) : at]))


def _with_values(formula: str, values: Values, by: Callable[[str, str], str]) -> str:
    """Replace the names that stand for a value, and not for words. `by` takes a name, and how it is typed."""
    comment = f"{formula}#".index("#")

    def one(name: str, found: re.Match[str]) -> str:
        at = found.start()
        is_value = name in values and at < comment and _wants_value(formula, at)
        return by(name, found[0]) if is_value else found[0]

    return _replaced(formula, values, one)


def filled_in(formula: str, values: Values, field: str) -> str:
    """Return it as a PoolReader reads it: `Str+Melee d6` becomes `(2[Str]+3[Melee])d6`."""
    masked = _with_values(formula, values, lambda _, typed: pools.VALUE * len(typed))
    bracketed = pools.bracketed(formula, masked, field)
    return _with_values(bracketed, values, lambda name, _: f"{values[name][1]}[{values[name][0]}]")


def worked_out(formula: str, values: Values, field: str, more_dice: int = 0) -> Notation:
    """`more_dice` are added to the first dice."""
    text = filled_in(formula, values, field)
    try:
        return with_label_inside(PoolReader(text, more_dice).one())
    except BadNotation as error:
        words = (found["words"] for found in _WORDS.finditer(text) if _wants_value(text, found.start()))
        if unknown := next(filter(None, words), ""):
            raise IllegalMove(f"The sheet has no number, counter or track called “{unknown}”.", field) from error
        raise IllegalMove(str(error), field) from error
