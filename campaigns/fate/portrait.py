"""The hero, for readers and books."""

from campaigns.fate.rules.ladder import rung
from campaigns.fate.rules.state import State
from campaigns.fate.sheet import sheet
from campaigns.journal.wording import counted
from campaigns.play.portraits import Figure, Portrait


def portrait(state: State) -> Portrait:
    hero, shown = state.hero, sheet(state)
    traits = [(aspect.label, aspect.text) for aspect in shown.seven]
    traits += [(each.aspect.label, each.aspect.text) for each in shown.wounds if each.aspect]
    for row in shown.pyramid:
        if names := [skill.name for skill in row.skills if skill]:
            traits.append((rung(row.rating), ", ".join(names)))
    traits += [("Stunt", f"{stunt.name}. {stunt.text}" if stunt.text else stunt.name) for stunt in state.stunts]
    line = f"{counted(hero.fate_points, 'fate point')} · refresh {hero.refresh}"
    return Portrait("", "", [Figure(hero.name, line, traits)] if hero.name else [])
