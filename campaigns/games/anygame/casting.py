"""The characters with a sheet, and the threads that tracks are tied to, as the cast has them."""

from campaigns.games.anygame.rules.facts import Counted, Filled
from campaigns.games.anygame.rules.parts import TextPart, TrackPart
from campaigns.games.anygame.rules.ruled.facts import MoveMade, Tracked
from campaigns.games.anygame.rules.state import State
from campaigns.journal.cast.roles import Casting, Role, Who
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign


def roles(campaign: Campaign, state: State) -> list[Role]:
    found = []
    for sheet in state.characters:
        described = next((part.text for part in sheet.every(TextPart) if part.text), "")
        found.append(Role(sheet.name, "Character", described, number=sheet.number, is_protagonist=True))
    ended = campaign.entries.filter(kind=Tracked.kind, data__how="ended").exclude(data__thread="")
    for fact in (entry.fact for entry in ended.order_by("number").defer("folded")) if state.packages else ():
        if isinstance(fact, Tracked):
            found.append(
                Role(fact.thread, "Thread", fact.standing.capitalize(), "thread", fact.whose.part, is_gone=True)
            )
    for _, track in state.every(TrackPart):
        if track.thread:
            found.append(Role(track.thread, "Thread", f"{track.name}: {track.standing}", "thread", track.number))
    return found


def befell(fact: Fact, who: Who) -> str:
    match fact:
        case Filled() if who.numbers & {fact.whose.sheet, fact.whose.part}:
            return fact.caption
        case Counted() | Tracked() | MoveMade() if fact.whose.part in who.numbers:
            return fact.caption
    return ""


CASTING = Casting(roles, (Counted.kind, Filled.kind, Tracked.kind, MoveMade.kind), befell)
