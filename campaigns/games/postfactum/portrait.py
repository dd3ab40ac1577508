"""The party and its dead, for readers and books."""

from django.db.models import QuerySet

from campaigns.common.wording import counted
from campaigns.games.postfactum.chronicle import graves
from campaigns.games.postfactum.rules.facts import Died
from campaigns.games.postfactum.rules.state import Adventurer, State
from campaigns.journal.cast.portraits import Figure, Headstone, Portrait
from campaigns.journal.models import Entry


def portrait(state: State) -> Portrait:
    members = state.party.members if state.party.formed else ()
    titles = {danger.number: danger.expertise for danger in state.dangers}
    return Portrait(state.party.name, state.party.safe_place, [_figure(member, titles) for member in members])


def _figure(member: Adventurer, titles: dict[int, str]) -> Figure:
    standing = (
        f"{member.sp} of {member.max_sp} SP · {counted(member.resources, 'Resource')}" if member.alive else "dead"
    )
    # Readers may lack a danger, if a private move added it.
    skills = ((each.name or titles.get(each.dangers[0]), each.level) for each in member.expertise)
    expertise = ", ".join(f"{title}\u00a0{level}" for title, level in skills if title)
    return Figure(member.name, f"Level {member.level} · {standing}", [("Expertise", expertise)] if expertise else [])


def memorial(journal: QuerySet[Entry]) -> list[Headstone]:
    deaths = list(journal.filter(kind=Died.kind))
    hidden = {each.number for each in deaths if each.hidden}
    return [
        Headstone(each.died.name, f"Level {each.died.level}", each.fell, each.epitaphs, each.entry in hidden)
        for each in graves(journal, deaths)
    ]
