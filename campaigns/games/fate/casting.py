"""The hero and the named foes, as the cast has them."""

from collections.abc import Sequence

from campaigns.common.folding import fold
from campaigns.common.wording import listed
from campaigns.games.fate import rogues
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
from campaigns.games.fate.rules.facts.scenes import SceneEnded
from campaigns.games.fate.rules.state import State
from campaigns.journal.cast.roles import Casting, Role, Who
from campaigns.journal.facts import Fact
from campaigns.journal.models import Campaign

_THE_HEROS = (Compelled, ConflictEnded, ContestEnded, GoalEnded, GoalSet, MilestoneReached)
_A_FOES = (ConflictBegan, FoeConceded, FoeMoved, SceneEnded)


def roles(campaign: Campaign, state: State) -> list[Role]:
    found = [Role(each.name, "Foe", number=each.number, is_gone=True) for each in rogues.meetings(campaign)]
    for foe in (each for each in state.foes if each.named):
        borne = [each.text for each in state.aspects if each.foe == foe.number]
        found.append(Role(foe.name, "Foe", ". ".join((*borne, foes.summary(foe))), number=foe.number))
    if state.hero.name:
        concept = state.in_slot(aspects.CONCEPT)
        found.append(Role(state.hero.name, "Hero", concept.text if concept else "", is_protagonist=True))
    return found


def traits(campaign: Campaign, state: State, role: Role) -> Sequence[tuple[str, str]]:
    if role.is_protagonist:
        return ()
    if role.is_gone:
        left = rogues.sheets(campaign, [role.number]).get(role.number)
        return rogues.traits(left.foe, left.carried) if left else ()
    return rogues.traits(state.foe(role.number), [each for each in state.aspects if each.foe == role.number])


def befell(fact: Fact, who: Who) -> str:
    match fact:
        case Absorbed() if fact.consequences and fold(fact.name) in who.keys:
            return fact.caption
        case ConflictEnded() if who.is_protagonist or who.keys & set(map(fold, (fact.foe, *fact.others))):
            return f"{fact.line}, against {listed((fact.foe, *fact.others))}" if fact.foe else fact.line
        case SceneEnded() if not who.is_protagonist and who.keys & set(map(fold, fact.left)):
            return f"Leaves as scene {fact.ordinal} ends"
        case Compelled(accepted=False):
            return ""
        case ConflictBegan() if not who.is_protagonist and who.keys & set(map(fold, fact.foes)):
            return fact.heading
        case FoeMoved() | FoeConceded() if not who.is_protagonist and fold(fact.name) in who.keys:
            return fact.caption
    return fact.caption if who.is_protagonist and isinstance(fact, _THE_HEROS) else ""


CASTING = Casting(roles, tuple(each.kind for each in (Absorbed, *_THE_HEROS, *_A_FOES)), befell, traits)
