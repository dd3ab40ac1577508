"""The forecast assumes fair dice, so the real ones are put to a chi-square test."""

import random
from collections import Counter
from math import exp, factorial

import pytest

from oracle.dice import FATE, SystemDice, Throw

ROLLS = 60_000
FALSE_ALARM = 1e-9


def p_value(dice, sides):
    throw = Throw(ROLLS, sides)
    seen, expected = Counter(dice.roll(throw).faces), ROLLS / len(throw.possible)
    half = sum((seen[face] - expected) ** 2 / expected for face in throw.possible) / 2
    # The tail's closed form needs even degrees of freedom. Rounding them up only makes an alarm rarer.
    return exp(-half) * sum(half**term / factorial(term) for term in range(len(throw.possible) // 2))


class Loaded(random.Random):
    """Falls on its highest face one time in 25, and fairly otherwise."""

    def choice(self, faces):
        return faces[-1] if self.random() < 0.04 else super().choice(faces)


@pytest.mark.parametrize("sides", [FATE, 5, 6, 13])
def test_the_real_dice_pass_a_test_that_a_loaded_die_fails(sides):
    assert p_value(SystemDice(), sides) > FALSE_ALARM > p_value(SystemDice(Loaded(0)), sides)
