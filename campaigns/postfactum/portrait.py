"""The party and its dead, for readers and books."""

from django.db.models import QuerySet

from campaigns.journal.models import Entry
from campaigns.journal.wording import counted
from campaigns.play.portraits import Figure, Headstone, Portrait
from campaigns.postfactum.chronicle import graves
from campaigns.postfactum.rules.facts import Died
from campaigns.postfactum.rules.state import State
from campaigns.postfactum.sheet import Line, sheet


def portrait(state: State) -> Portrait:
    lines = sheet(state).lines if state.party.formed else []
    return Portrait(state.party.name, state.party.safe_place, [_figure(line) for line in lines])


def _figure(line: Line) -> Figure:
    member = line.member
    standing = (
        f"{member.sp} of {member.max_sp} SP · {counted(member.resources, 'Resource')}" if member.alive else "dead"
    )
    expertise = ", ".join(f"{skill.title}\u00a0{skill.level}" for skill in line.skills)
    return Figure(member.name, f"Level {member.level} · {standing}", [("Expertise", expertise)] if expertise else [])


def memorial(journal: QuerySet[Entry]) -> list[Headstone]:
    deaths = list(journal.filter(kind=Died.kind))
    hidden = {each.number for each in deaths if each.hidden}
    return [
        Headstone(each.died.name, f"Level {each.died.level}. {each.fell}", each.epitaphs, each.entry in hidden)
        for each in graves(journal, deaths)
    ]
