"""A chosen oracle's facts in Lonelog's notation."""

from campaigns.games.anygame.rules.answers import Consulted, SceneTested, Sparked
from campaigns.play.lonelog import Pen, notate, thrown


@notate.register
def _consulted(fact: Consulted, pen: Pen) -> None:
    pen.question(f"{fact.text or 'The oracle is asked'} ({fact.odds})")
    pen.roll(thrown(fact.result), fact.words)
    if fact.doubles:
        pen.consequence(f"Doubles: {fact.doubles}")


@notate.register
def _tested(fact: SceneTested, pen: Pen) -> None:
    pen.roll(f"{fact.heading} {thrown(fact.result)}", fact.words or fact.total)


@notate.register
def _sparked(fact: Sparked, pen: Pen) -> None:
    for roll in fact.rolls:
        notate(roll, pen)
