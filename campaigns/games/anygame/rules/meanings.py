"""Reads what a deck's cards mean, from a list as books and web pages print them."""

import re
from collections.abc import Collection

from campaigns.games.anygame.rules import cards
from campaigns.games.anygame.rules.parts import Meaning
from campaigns.play.rules.moves import MAX_NAME, IllegalMove
from oracle.dice.faces import quoted

_BULLET = re.compile(r"[-*•] ")
_LIST_NUMBER = re.compile(r"[0-9]+[.)] ")
_SEPARATOR = re.compile(r"[:：=—–](?:\*\*)?| - ")


def read(line: str, known: Collection[str]) -> Meaning:
    """`known` is from cards.can_mean(). The longest name wins, as in “1 - The Magician - skill”."""
    line = line[2:] if _BULLET.match(line) else line
    numbered = _LIST_NUMBER.match(line)
    readings = _readings(line) + (_readings(line[numbered.end() :]) if numbered else [])
    if not readings:
        raise IllegalMove(f"{quoted(line, 30)} needs a suit, a rank or a card, a colon, and words.", "meanings")
    fitting = [each for each in readings if cards.meant(each.of, known)]
    # The deck's check refuses a name that is unknown.
    return max(fitting, key=lambda each: len(each.of), default=readings[0])


def _readings(line: str) -> list[Meaning]:
    parted = ((line[: at.start()], line[at.end() :]) for at in _SEPARATOR.finditer(line, 0, MAX_NAME + 3))
    both = (Meaning(of.strip(" *"), words.strip()) for of, words in parted)
    return [each for each in both if each.words and 0 < len(each.of) <= MAX_NAME]
