"""Fate Solo's facts in Lonelog's notation."""

from campaigns.games.fate.rules.facts.actions import ConflictBegan, Rolled
from campaigns.games.fate.rules.facts.hero import GoalEnded, GoalSet, Introduced
from campaigns.games.fate.rules.facts.scenes import ScenarioBegan, SceneBegan
from campaigns.games.fate.rules.state import Side
from campaigns.play.lonelog import Pen, faces, notate, tag


@notate.register
def _introduced(fact: Introduced, pen: Pen) -> None:
    pen.lines.append(tag("PC", fact.name, *(each.text for each in fact.aspects)))


@notate.register
def _scenario_began(fact: ScenarioBegan, pen: Pen) -> None:
    if fact.points.before != fact.points.after:
        pen.consequence(str(fact.points))


@notate.register
def _scene_began(fact: SceneBegan, pen: Pen) -> str:
    for text in fact.aspects:
        pen.consequence(f"Aspect: {text}")
    return fact.title or fact.caption


@notate.register
def _goal_set(fact: GoalSet, pen: Pen) -> None:
    pen.consequence(fact.heading, tag("Thread", fact.text, "Open"))


@notate.register
def _goal_ended(fact: GoalEnded, pen: Pen) -> None:
    pen.consequence(fact.heading, tag("Thread", fact.text, "Abandoned" if fact.ending == "abandoned" else "Closed"))


@notate.register
def _conflict_began(fact: ConflictBegan, pen: Pen) -> None:
    pen.consequence(fact.heading, *(tag("N", name, "foe") for name in fact.foes))


def _side(side: Side, total: int) -> str:
    return f"{side.skill or side.name} {faces(side.roll)}, total {total:+d}" if side.roll else f"{total:+d}"


@notate.register
def _rolled(fact: Rolled, pen: Pen) -> None:
    pen.action(fact.heading, fact.hero.name)
    pen.roll(f"{_side(fact.hero, fact.total)} vs {_side(fact.opposition, fact.against)}", fact.upshot)
    pen.consequence(". ".join((fact.effect, *fact.aftermath)))
