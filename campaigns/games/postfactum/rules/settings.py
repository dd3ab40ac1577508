"""A setting apart from any campaign: as the account keeps it, and as a file."""

from typing import Annotated

from msgspec import Meta, Struct

from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS
from campaigns.games.postfactum.rules.dangers import Pair
from campaigns.games.postfactum.rules.state import MAX_DANGERS, Lore, Reasons, State, Suggestions
from campaigns.play.rules.files import FileKind, check_storable, tidy_line
from campaigns.play.rules.moves import Name
from campaigns.play.rules.soundness import require


class SettingDanger(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    expertise: Name


class Setting(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    dangers: Annotated[tuple[SettingDanger, ...], Meta(max_length=MAX_DANGERS)] = ()
    reasons: Reasons = ()
    safe_places: Suggestions = ()
    names: Suggestions = ()

    @property
    def pairs(self) -> list[Pair]:
        return [(each.name, each.expertise) for each in self.dangers]

    @property
    def lore(self) -> Lore:
        return Lore(self.reasons, self.safe_places, self.names)


def setting_of(state: State, name: str) -> Setting:
    lore, danger_set = state.lore, DANGER_SETS.get(state.danger_set)
    return Setting(
        name=name,
        dangers=tuple(SettingDanger(each.name, each.expertise) for each in state.dangers),
        reasons=lore.reasons,
        safe_places=lore.safe_places,
        names=lore.names or (danger_set.names if danger_set else ()),
    )


def tidy_lore(reasons: tuple[str, ...], safe_places: tuple[str, ...], names: tuple[str, ...]) -> Lore:
    """An empty reason keeps its place, since the d6 finds them by it."""
    by_face = list(map(tidy_line, reasons))
    while by_face and not by_face[-1]:
        by_face.pop()
    places, people = (tuple(dict.fromkeys(filter(None, map(tidy_line, each)))) for each in (safe_places, names))
    return Lore(tuple(by_face), places, people)


def _tidy(setting: Setting) -> Setting:
    lore = tidy_lore(setting.reasons, setting.safe_places, setting.names)
    dangers = tuple(SettingDanger(*map(tidy_line, pair)) for pair in setting.pairs)
    return Setting(name=tidy_line(setting.name), dangers=dangers, **vars(lore))


def _check(setting: Setting) -> None:
    require(setting.name.strip(), ".name", "A setting needs a name.")
    check_storable(setting)
    seen = set()
    for at, danger in enumerate(setting.dangers):
        require(danger.name.strip(), f".dangers[{at}].name", "A danger needs a name.")
        require(danger.expertise.strip(), f".dangers[{at}].expertise", "A danger needs an expertise against it.")
        require(danger.name.casefold() not in seen, f".dangers[{at}].name", "An earlier danger has this name.")
        seen.add(danger.name.casefold())


SETTING_FILE = FileKind("afterword-setting", 1, Setting, "a Post Factum setting", _tidy, _check)
