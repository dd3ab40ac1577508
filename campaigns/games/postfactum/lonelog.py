"""Post Factum's facts in Lonelog's notation. The call, each danger and the end are its scenes."""

from campaigns.common.wording import counted, listed
from campaigns.games.postfactum.rules import facts
from campaigns.play.lonelog import Pen, faces, notate, tag


def _newcomer(member: facts.Newcomer) -> str:
    return tag("PC", member.name, *member.expertise, f"Resources {member.resources.total}")


@notate.register
def _formed(fact: facts.Formed, pen: Pen) -> None:
    pen.consequence(f"{fact.party} is formed", tag("L", fact.safe_place, "safe place"))
    pen.lines += map(_newcomer, fact.members)


@notate.register
def _recruited(fact: facts.Recruited, pen: Pen) -> None:
    pen.consequence(fact.caption, _newcomer(fact.recruit))


@notate.register
def _called(fact: facts.Called, pen: Pen) -> str:
    pen.table("Reason", faces(fact.roll), fact.reason)
    return fact.safe_place


@notate.register
def _counted(fact: facts.Counted, pen: Pen) -> None:
    pen.action(f"Risk {fact.roll}")
    pen.roll(faces(fact.roll), f"{counted(fact.roll.total, 'danger')} ahead")


@notate.register
def _departed(fact: facts.Departed, pen: Pen) -> None:
    pen.action(f"Set out: {listed(fact.order)}")
    for stop in fact.route:
        pen.table("Dangers", faces(stop.row), f"{stop.danger}, {stop.dice.total}d6")


@notate.register
def _encountered(fact: facts.Encountered, pen: Pen) -> str:
    pen.action(f"Face {fact.name}")
    pen.roll(f"{faces(fact.roll)} vs cover {fact.cover.total}", f"Loss {fact.loss}")
    touched = [tag("PC", toll.name, f"SP {toll.after}") for toll in fact.blow.tolls if toll.lost]
    spent = f", {counted(fact.blow.spent, 'Resource')} spent" if fact.blow.spent else ""
    pen.consequence(fact.result + spent, *touched)
    pen.lines.append(f"[Clock:Dangers {fact.position}/{fact.encounters}]")
    return f"{fact.heading}: {fact.name}"


@notate.register
def _died(fact: facts.Died, pen: Pen) -> None:
    pen.consequence(fact.caption, tag("PC", fact.name, "dead"))


@notate.register
def _wiped(fact: facts.Wiped, pen: Pen) -> str:
    pen.consequence(fact.caption)
    return "Nobody comes home"


@notate.register
def _arrived(fact: facts.Arrived, pen: Pen) -> str:
    pen.consequence(fact.caption)
    return fact.section


@notate.register
def _came_home(fact: facts.CameHome, pen: Pen) -> str:
    pen.consequence(f"{fact.xp.total} XP earned", tag("L", fact.safe_place))
    for each in fact.survivors:
        pen.roll(f"Resources {faces(each.roll)}", f"{each.name} has {each.after}")
    return fact.caption
