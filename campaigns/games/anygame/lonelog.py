"""Any game's facts in Lonelog's notation."""

from campaigns.games.anygame.rules.facts import Counted, Dealt, Filled, RollMade
from campaigns.games.anygame.rules.parts import Shape
from campaigns.games.anygame.rules.recorded import Recorded
from campaigns.play.lonelog import Pen, faces, notate, tag, thrown


@notate.register
def _roll_made(fact: RollMade, pen: Pen) -> None:
    pen.action(fact.heading, fact.whose.owner)
    pen.roll(" vs ".join(thrown(each) for each in (fact.result, fact.against) if each), fact.upshot or fact.reckoning)


@notate.register
def _dealt(fact: Dealt, pen: Pen) -> None:
    for card in fact.cards:
        pen.table(fact.whose.name, f"({fact.words})", str(card))


@notate.register
def _counted(fact: Counted, pen: Pen) -> None:
    name = fact.whose.name
    if fact.shape:
        pen.consequence(
            fact.caption, tag("Clock" if fact.shape is Shape.CLOCK else "Track", f"{name} {fact.after}/{fact.high}")
        )
    else:
        pen.consequence(fact.caption, tag("PC", fact.whose.owner, f"{name} {fact.after}"))


@notate.register
def _filled(fact: Filled, pen: Pen) -> None:
    pen.consequence(fact.caption, *([tag("Thread", fact.thread)] if fact.thread else []))


@notate.register
def _recorded(fact: Recorded, pen: Pen) -> None:
    for each in fact.mechanics:
        own, against = faces(each.roll) if each.roll else "", f"vs {faces(each.against)}" if each.against else ""
        said = " ".join(filter(None, (each.what, own, each.detail, against)))
        if each.outcome:
            pen.roll(said, each.outcome)
        else:
            pen.consequence(said)
