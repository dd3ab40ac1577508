"""Finds the sum that says how many dice a pool has, as `Str+Melee` does in `Str+Melee d6`."""

import re
from collections.abc import Sequence

from campaigns.play.rules.moves import IllegalMove
from oracle.dice.faces import quoted
from oracle.dice.notation import DIE, NUMBER

# Stands for each character of a value's name, which can itself have spaces, signs and digits.
VALUE = "\0"
_DIE = rf"{DIE}(?:[0-9]+|F|%|(?=\())"
_TOKEN = re.compile(
    rf"""(?P<label>\[[^\[\]]*\]) | (?P<value>\x00+) | (?P<die>{_DIE}) | (?P<dice>[0-9]++{_DIE}) | (?P<number>{NUMBER})
       | (?P<begins>^/r(?:oll)?|[,{{]) | (?P<sign>[-−–+]) | (?P<times>[*×]|x(?![^\W\d])) | (?P<over>[/÷])
       | (?P<opens>\() | (?P<closes>\)) | (?P<other>\w+|\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_OPERATORS = ("sign", "times", "over")
_BEGINNINGS = ("begins", "opens")

Token = re.Match[str]


class Unclear(IllegalMove):
    """A roll that can be read, but perhaps not as its writer meant. Older layouts have such rolls."""


def bracketed(formula: str, masked: str, field: str) -> str:
    """Put brackets round each pool's sum. `masked` is the formula with VALUE in place of its values' names."""
    tokens = [each for each in _TOKEN.finditer(masked) if each.lastgroup != "label"]
    pieces, done = [], 0
    for at, die in enumerate(tokens):
        if not (die.lastgroup == "die" and (starts := _operands_before(tokens, at))):
            continue
        first, last, end = starts[-1], starts[0], tokens[at - 1]
        is_apart = end.end() < die.start()
        if not any(each.lastgroup == "value" for each in tokens[first:at]) or (end[0] == ")" and not is_apart):
            continue
        begins = tokens[first].start()
        if first != last and _reads_two_ways(tokens, first, last):
            whole, alone = formula[begins : end.end()], formula[tokens[last].start() : end.end()]
            # It may be `d(`, whose sides follow.
            dice = die[0] if len(die[0]) > 1 else f"{die[0]}(…)"
            apart = whole.removesuffix(alone) + (f"({alone})" if end.lastgroup == "value" else alone) + dice
            raise Unclear(
                f"{quoted(f'{whole} {dice}', 200)} reads two ways. Write ({whole}){dice} for one pool, "
                f"or {apart} if only {alone} counts the dice.",
                field,
            )
        if end[0] != ")":
            pieces += [formula[done:begins], f"({formula[begins : die.start()].rstrip()})"]
            done = die.start()
    return "".join(pieces) + formula[done:]


def _operands_before(tokens: Sequence[Token], die: int) -> list[int]:
    """Where each operand begins of the arithmetic without dice that ends at this die, the nearest first."""
    starts: list[int] = []
    depth = 0
    for at in reversed(range(die)):
        kind = tokens[at].lastgroup
        depth += (kind == "closes") - (kind == "opens")
        if kind in _OPERATORS and at < die - 1:
            continue
        if depth < 0 or kind not in ("value", "number", "opens", "closes"):
            break
        if not depth:
            if at and tokens[at - 1].lastgroup not in (*_OPERATORS, *_BEGINNINGS):
                break
            starts.append(at)
    return starts


def _reads_two_ways(tokens: Sequence[Token], first: int, last: int) -> bool:
    """Whether the last of several operands could as well count the dice alone."""
    operator, operand = tokens[last - 1], tokens[last]
    if [each.lastgroup for each in tokens[last : last + 3]] == ["opens", "value", "closes"]:
        # Str+(Melee) d6, whose brackets can have no other purpose.
        return False
    if first and tokens[first - 1].lastgroup not in _BEGINNINGS:
        # d20+Str+Melee d6
        return True
    if operand.lastgroup == "number":
        # Str + 1 d6, where the space before the die tells nothing.
        return operator.end() < operand.start()
    # Str+(Melee/2) d6, Str*Melee d6 and 1+Str d6.
    return operand.lastgroup == "opens" or operator.lastgroup == "times" or tokens[first].lastgroup == "number"
