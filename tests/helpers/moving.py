"""Making one move of any game, with known dice."""

import pytest

from campaigns.play.rules.moves import IllegalMove, Kit
from oracle.dice import ScriptedDice
from tests.games.postfactum.rules.scenes import _numbers


def make(move, state, *faces, **choices):
    dice = ScriptedDice(*faces)
    outcome = move(state, Kit(dice, _numbers.__next__), **choices)
    assert not dice.left, "The move rolled fewer dice than expected."
    return outcome


def refused(words, move, state, **choices):
    """Returns the field at fault. There are no dice, since a refusal must come before any roll."""
    with pytest.raises(IllegalMove, match=words) as refusal:
        make(move, state, **choices)
    return refusal.value.field
