"""Fields that several of the game's forms have in common."""

from collections.abc import Iterable
from typing import Any

from campaigns.common.fields import LineField
from campaigns.common.wording import signed
from campaigns.games.fate.rules.ladder import LADDER, rung
from campaigns.games.fate.rules.state import MAX_LINE, Aspect, Kind, Skill, State
from campaigns.play.forms.fields import Pick

USUAL_OPPOSITION = 2


def line(label: str, **kwargs: Any) -> LineField:
    """The rules say when it is missing, in words that fit the thing."""
    return LineField(MAX_LINE, label=label, required=False, **kwargs)


def rung_choice(label: str, initial: int = USUAL_OPPOSITION) -> Pick:
    return Pick(LADDER, "Choose a rung of the ladder.", labels=rung, label=label, initial=initial)


def rated(skill: Skill) -> str:
    return f"{skill.name} {signed(skill.rating)}" if skill.rating else skill.name


def best_first(state: State) -> list[Skill]:
    return sorted(state.skills, key=lambda skill: -skill.rating)


def skill_choice(state: State, **kwargs: Any) -> Pick:
    return Pick(best_first(state), "Choose the skill that the hero uses.", labels=rated, label="Skill", **kwargs)


def worded(aspect: Aspect) -> str:
    return aspect.text


def kind_choice(kinds: Iterable[Kind], initial: Kind | None) -> Pick:
    return Pick(kinds, labels=lambda kind: kind.words, label="Its kind", required=False, initial=initial)
