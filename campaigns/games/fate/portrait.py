"""The hero, for readers and books."""

from campaigns.common.wording import counted
from campaigns.games.fate.rules import aspects
from campaigns.games.fate.rules.ladder import rung
from campaigns.games.fate.rules.state import Kind, Severity, State
from campaigns.journal.cast.portraits import Figure, Portrait


def portrait(state: State) -> Portrait:
    hero, own = state.hero, [each for each in aspects.of_hero(state) if each.slot]
    wounds = {each.severity: each for each in state.aspects if each.kind is Kind.CONSEQUENCE and not each.foe}
    traits = [(each.label, each.text) for each in (*own, *(wounds[slot] for slot in Severity if slot in wounds))]
    in_words = [*traits, *(("Stunt", stunt.name) for stunt in state.stunts)]
    for rating in sorted({skill.rating for skill in state.skills} - {0}, reverse=True):
        traits.append((rung(rating), ", ".join(skill.name for skill in state.skills if skill.rating == rating)))
    traits += [("Stunt", f"{stunt.name}. {stunt.text}" if stunt.text else stunt.name) for stunt in state.stunts]
    line = f"{counted(hero.fate_points, 'fate point')} · refresh {hero.refresh}"
    return Portrait("", "", [Figure(hero.name, line, traits, in_words)] if hero.name else [])
