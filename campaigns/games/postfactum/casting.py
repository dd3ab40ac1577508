"""The adventurers and their safe places, as the cast has them."""

from campaigns.common.folding import fold
from campaigns.common.wording import counted, listed
from campaigns.games.postfactum import models
from campaigns.games.postfactum.rules import adventurers
from campaigns.games.postfactum.rules.facts import (
    Called,
    CameHome,
    Died,
    Encountered,
    Formed,
    Levelled,
    Recruited,
    Retired,
    Wiped,
)
from campaigns.games.postfactum.rules.state import State
from campaigns.journal.cast.roles import Casting, Role, Who
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign

_KINDS = tuple(each.kind for each in (Called, CameHome, Died, Encountered, Formed, Levelled, Recruited, Retired, Wiped))


def roles(campaign: Campaign, state: State) -> list[Role]:
    entries = campaign.entries.filter(kind__in=(Formed.kind, CameHome.kind, Retired.kind))
    facts = [each.fact for each in entries.only("campaign", "kind", "data", "format")]
    retired = {fact.adventurer for fact in facts if isinstance(fact, Retired)}
    past = models.Adventurer.objects.filter(campaign=campaign, live=False).order_by("number")
    # The others were taken out again before the party was formed.
    found = [
        _adventurer(name, number, f"Level {level} · {'retired' if sp else 'dead'}", is_gone=True)
        for number, name, level, sp in past.values_list("number", "name", "level", "sp")
        if number in retired or not sp
    ]
    for each in state.party.members:
        standing = ", ".join(adventurers.described(state, each)) if each.alive else "dead"
        found.append(_adventurer(each.name, each.number, f"Level {each.level} · {standing}", is_gone=not each.alive))
    here = state.party.safe_place
    left = dict.fromkeys(fact.safe_place for fact in facts if isinstance(fact, Formed | CameHome))
    places = [name for name in (*(each for each in left if each != here), here) if name]
    return found + [Role(name, "Safe place", kind="place", is_gone=name != here) for name in places]


def former_members(campaign: Campaign, state: State) -> dict[str, str]:
    """The names of those who have left the party, dead or retired, by their folded names."""
    present = {member.number for member in state.party.members}
    former = (each for each in roles(campaign, state) if each.is_protagonist and each.number not in present)
    return {fold(each.name): each.name for each in former}


def _adventurer(name: str, number: int, standing: str, *, is_gone: bool) -> Role:
    return Role(name, "Adventurer", standing, number=number, is_protagonist=True, is_gone=is_gone)


def befell(fact: Fact, who: Who) -> str:
    return _befell_adventurer(fact, who) if who.is_protagonist else _befell_place(fact, who)


def _befell_adventurer(fact: Fact, who: Who) -> str:
    match fact:
        case Formed() if any(fold(each.name) in who.keys for each in fact.members):
            return f"One of the first of {fact.party}"
        case Recruited() if fold(fact.recruit.name) in who.keys:
            return "Joins the party"
        case Called() if fold(fact.adventurer) in who.keys:
            return fact.caption
        case Encountered() if toll := next((each for each in fact.blow.tolls if each.adventurer in who.numbers), None):
            costs = [f"loses {toll.lost} SP"] if toll.lost else []
            if toll.paid:
                costs.append(f"gives up {counted(toll.paid, 'Resource')}")
            return f"{fact.name}: {listed(costs)}" if costs else ""
        case Died() if fact.adventurer in who.numbers:
            return f"Dies on expedition {fact.ordinal}"
        case CameHome() if any(fold(each.name) in who.keys for each in fact.survivors):
            return fact.caption
        case Levelled() if fact.adventurer in who.numbers:
            return f"Reaches level {fact.level}: {fact.raised} from {fact.before} to {fact.after}"
        case Retired() if fact.adventurer in who.numbers:
            return f"Retires at level {fact.level}"
    return ""


def _befell_place(fact: Fact, who: Who) -> str:
    if not (isinstance(fact, Formed | Called | CameHome | Wiped) and fold(fact.safe_place) in who.keys):
        return ""
    match fact:
        case Formed():
            return f"{fact.party} is formed here"
        case CameHome():
            return f"They come home without {listed(fact.lost)}" if fact.lost else "They all come home"
    return fact.caption


CASTING = Casting(roles, _KINDS, befell)
