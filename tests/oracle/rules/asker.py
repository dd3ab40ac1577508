"""Dice for a wanted total, and random legal uses of the oracle in any game."""

from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import product

from campaigns.play.rules import asking
from campaigns.play.rules.changes import set_house_rules
from campaigns.play.rules.moves import Kit
from oracle.dice import HandDice
from oracle.rules.answers import Odds
from oracle.rules.surprises import SurpriseRules
from oracle.tables.inspiration import TABLES

EVERY_ROLL = list(product((-1, 0, 1), repeat=4))
SWITCHES = [switch.name for switch in fields(SurpriseRules)]


def df(*totals):
    """The faces of one 4dF for each total."""
    return tuple(face for total in totals for face in [1 if total > 0 else -1] * abs(total) + [0] * (4 - abs(total)))


# At even odds: a plain Yes, and a Yes+ and a No- whose surprise rolls come to nothing.
PLAIN, PLUS, MINUS = df(2), df(3, -4), df(-3, -4)
BLANKS = df(0)


@dataclass
class OnBlanks:
    """Fair dice give four blanks too seldom for a short game to meet them."""

    func = staticmethod(asking.ask)
    keywords: dict

    def __call__(self, state, kit):
        return asking.ask(state, Kit(HandDice(["0000"], then=kit.dice), kit.take_number), **self.keywords)


def moves(state, chance):
    oracle = state.oracle
    follows = chance.choice([0, *[each.number for each in oracle.recent if each.answer][-5:]])
    if oracle.waiting:
        yield from [partial(asking.choose, yes=chance.random() < 0.5)] * 4
    else:
        question = {"text": chance.choice(["", "Is 影 <here>?", "?" * 300]), "follows": follows}
        yield from (partial(asking.ask, odds=odds, **question) for odds in Odds)
        yield OnBlanks({"odds": Odds.EVEN, **question})
    yield partial(asking.inspire, tables=chance.sample(TABLES, 2), follows=follows)
    yield partial(asking.correct_factor, factor=(oracle.tension.factor + chance.randint(1, 4)) % 5)
    switch = chance.choice(SWITCHES)
    flipped = replace(oracle.house_rules, **{switch: not getattr(oracle.house_rules, switch)})
    if not (flipped.single_roll and flipped.single_roll_raised):
        yield partial(set_house_rules, game=state.house_rules, oracle=flipped)
