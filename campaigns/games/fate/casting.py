"""The hero and the named foes, as the cast has them."""

from campaigns.common.folding import fold
from campaigns.games.fate import models
from campaigns.games.fate.rules import aspects, foes
from campaigns.games.fate.rules.facts.actions import (
    Absorbed,
    ConflictBegan,
    ConflictEnded,
    ContestEnded,
    FoeConceded,
    FoeMoved,
)
from campaigns.games.fate.rules.facts.hero import Compelled, GoalEnded, GoalSet, MilestoneReached
from campaigns.games.fate.rules.state import State
from campaigns.journal.cast.roles import Casting, Role, Who
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign

_THE_HEROS = (Compelled, ConflictEnded, ContestEnded, GoalEnded, GoalSet, MilestoneReached)
_A_FOES = (ConflictBegan, FoeConceded, FoeMoved)


def roles(campaign: Campaign, state: State) -> list[Role]:
    past = models.Foe.objects.filter(campaign=campaign, named=True, live=False).order_by("number")
    found = [Role(name, "Foe", number=number, is_gone=True) for number, name in past.values_list("number", "name")]
    for foe in (each for each in state.foes if each.named):
        traits = [each.text for each in state.aspects if each.foe == foe.number]
        found.append(Role(foe.name, "Foe", ". ".join((*traits, foes.summary(foe))), number=foe.number))
    if state.hero.name:
        concept = state.in_slot(aspects.CONCEPT)
        found.append(Role(state.hero.name, "Hero", concept.text if concept else "", is_protagonist=True))
    return found


def befell(fact: Fact, who: Who) -> str:
    match fact:
        case Absorbed() if fact.consequences and fold(fact.name) in who.keys:
            return fact.caption
        case ConflictEnded() if who.is_protagonist or fold(fact.foe) in who.keys:
            return f"{fact.line}, against {fact.foe}" if fact.foe else fact.line
        case Compelled(accepted=False):
            return ""
        case ConflictBegan() if not who.is_protagonist and who.keys & set(map(fold, fact.foes)):
            return fact.heading
        case FoeMoved() | FoeConceded() if not who.is_protagonist and fold(fact.name) in who.keys:
            return fact.caption
    return fact.caption if who.is_protagonist and isinstance(fact, _THE_HEROS) else ""


CASTING = Casting(roles, tuple(each.kind for each in (Absorbed, *_THE_HEROS, *_A_FOES)), befell)
