"""The card on which an adventurer is built."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.games.postfactum.casting import former_members
from campaigns.games.postfactum.forms.shared import DangerTicks, OwnDangerForm
from campaigns.games.postfactum.rules import adventurers, party, suggestions
from campaigns.games.postfactum.rules.cover import Cover, covers
from campaigns.games.postfactum.rules.state import BROAD_DANGERS, STARTING_LEVELS, Adventurer, Danger, Expertise, State
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import Move


@dataclass(frozen=True)
class BroadFields:
    name: forms.BoundField
    level: forms.BoundField
    dangers: forms.BoundField

    @property
    def used(self) -> bool:
        return bool(self.name.value() or self.dangers.value() or self.level.value() not in (None, "", "0", 0))


@dataclass(frozen=True)
class Tally:
    placed: int
    within: int
    over: int
    cover: list[tuple[Danger, Cover]]


class EnlistForm(OwnDangerForm):
    """Adds an adventurer, or rebuilds one while the party is being mustered."""

    card = "games/postfactum/cards/enlist.html"
    previews = True

    name = name_field("Name")
    # Nothing is typed here: it is where a complaint about the sum of the levels is shown.
    expertise = forms.Field(required=False)

    def prepare(self) -> None:
        state = self.state
        self.rebuilt = None
        if number := self.subject("adventurer"):
            party.check_mustering(state)
            self.rebuilt = state.party.member(number)
        else:
            party.check_room(state)
        self.rolls = state.party.formed
        self.former = former_members(self.played, state)
        self.suggested = suggestions.names(state, self.former)
        self.initial["name"] = self.rebuilt.name if self.rebuilt else next(iter(self.suggested), "")
        held = self.rebuilt.expertise if self.rebuilt else ()
        narrow = {each.dangers[0]: each.level for each in held if not each.broad}
        for danger in state.dangers:
            self.fields[f"level-{danger.number}"] = CountField(0, STARTING_LEVELS, initial=narrow.get(danger.number))
        broad = [each for each in held if each.broad]
        for index in range(STARTING_LEVELS):
            self._add_broad(f"broad{index}", broad[index] if index < len(broad) else Expertise((), 0))

    def _add_broad(self, stem: str, held: Expertise) -> None:
        self.fields[f"{stem}-name"] = name_field("Its name", initial=held.name)
        self.fields[f"{stem}-level"] = CountField(0, STARTING_LEVELS, label="Levels", initial=held.level or None)
        self.fields[f"{stem}-dangers"] = DangerTicks(self.state, label="Its four dangers", initial=list(held.dangers))

    def narrow_rows(self) -> list[tuple[Danger, forms.BoundField]]:
        return [(danger, self[f"level-{danger.number}"]) for danger in self.state.dangers]

    def broad_rows(self) -> list[BroadFields]:
        parts = ("name", "level", "dangers")
        return [BroadFields(*(self[f"broad{index}-{part}"] for part in parts)) for index in range(STARTING_LEVELS)]

    def _narrow(self) -> list[Expertise]:
        return [Expertise((danger.number,), self.so_far(field.name, 0)) for danger, field in self.narrow_rows()]

    def _broad(self) -> list[tuple[str, Expertise]]:
        """What is typed under each broad expertise in use, legal or not, with the stem of its fields."""
        return [
            (
                row.name.name.removesuffix("-name"),
                Expertise(
                    tuple(self.so_far(row.dangers.name, ())),
                    self.so_far(row.level.name, 0),
                    self.so_far(row.name.name, ""),
                ),
            )
            for row in self.broad_rows()
            if row.used
        ]

    def _tally(self) -> Tally:
        narrow, broad = self._narrow(), [each for _, each in self._broad()]
        whole = [Expertise(e.dangers, e.level, e.name or "broad") for e in broad if len(e.dangers) == BROAD_DANGERS]
        draft = Adventurer(0, self.so_far("name") or "This one", (*narrow, *whole))
        members = (*(each for each in self.state.party.members if each is not self.rebuilt), draft)
        placed = sum(each.level for each in narrow + broad)
        covered = [(danger, cover) for danger, cover in covers(self.state, members).items() if not cover.uncovered]
        return Tally(placed, min(placed, STARTING_LEVELS), max(0, placed - STARTING_LEVELS), covered)

    def context(self) -> dict[str, Any]:
        return {"rebuilt": self.rebuilt, "suggested": self.suggested[1:], "tally": self._tally()}

    def main_move(self, added: Sequence[int]) -> Move[State]:
        expertise = self._narrow()
        for stem, each in self._broad():
            expertise.append(
                adventurers.broad_expertise(each.name, each.level, each.dangers, beside=expertise, field=stem)
            )
        name = self.cleaned_data["name"]
        adventurers.check_not_namesake(name, self.former)
        if self.rebuilt:
            return partial(party.rebuild, number=self.rebuilt.number, name=name, expertise=expertise)
        return partial(party.enlist, name=name, expertise=expertise)

    def leads_to(self, after: State) -> str:
        return "" if self.adds_danger or after.party.formed else "muster"
