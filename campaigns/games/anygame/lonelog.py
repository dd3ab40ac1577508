"""Any game's facts in Lonelog's notation."""

from campaigns.games.anygame.rules.facts import Counted, Dealt, Filled, RollMade, Turned
from campaigns.games.anygame.rules.parts import PROGRESS_TICKS, Shape
from campaigns.games.anygame.rules.recorded import Recorded
from campaigns.games.anygame.rules.ruled.facts import Explored, Generated, MoveMade, Tracked
from campaigns.play.lonelog import Pen, faces, notate, tag, thrown


@notate.register
def _roll_made(fact: RollMade, pen: Pen) -> None:
    pen.action(fact.heading, fact.whose.owner)
    pen.roll(
        " vs ".join(thrown(each) for each in (fact.result, fact.against) if each),
        " ".join(f"{fact.upshot or fact.reckoning} {fact.rest}".split()),
    )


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


@notate.register
def _move_made(fact: MoveMade, pen: Pen) -> None:
    pen.action(fact.heading, fact.whose.owner)
    if roll := fact.roll:
        dice = f"{faces(roll.action)}{roll.value:+}" if roll.action else str(roll.value)
        pen.roll(
            f"{dice}{f'{roll.add:+}' if roll.add else ''}={roll.rolled_score} vs {faces(roll.challenge)}", fact.verdict
        )
    elif fact.upshot:
        pen.consequence(fact.upshot)
    pen.credit(fact.credit)


@notate.register
def _tracked(fact: Tracked, pen: Pen) -> None:
    pen.consequence(fact.caption, tag("Track", f"{fact.whose.name} {fact.ticks}/{PROGRESS_TICKS}"))


@notate.register
def _generated(fact: Generated, pen: Pen) -> None:
    for each in fact.readings:
        pen.table(f"{fact.collection}, {each.table}", thrown(each.casts[0].result), "; ".join(each.texts))


@notate.register
def _explored(fact: Explored, pen: Pen) -> None:
    pen.table(fact.gist.question, thrown(fact.reading.casts[0].result), fact.gist.outcome)


@notate.register
def _turned(fact: Turned, pen: Pen) -> None:
    pen.table(fact.heading, thrown(fact.result) if fact.result else "(opened)", fact.text)
