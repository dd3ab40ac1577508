"""The cards that are opened from the sheet: corrections, the list of dangers and house rules."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.fields import CountField
from campaigns.games.postfactum.forms.shared import OwnDangerForm
from campaigns.games.postfactum.rules import corrections, dangers
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS
from campaigns.games.postfactum.rules.state import Expertise, State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import IllegalMove, Move

MAX_FIGURE = 999
MAX_STORE = 999_999


class CorrectAdventurerForm(MoveForm[State]):
    card = "games/postfactum/cards/correct_adventurer.html"

    name = name_field("Name")
    sp = CountField(0, MAX_FIGURE, required=True, label="SP")
    max_sp = CountField(1, MAX_FIGURE, required=True, label="Maximum SP")
    resources = CountField(0, MAX_STORE, required=True, label="Resources")
    level = CountField(0, MAX_FIGURE, required=True, label="Level")
    FIGURES = ("sp", "max_sp", "resources", "level")

    def prepare(self) -> None:
        state = self.state
        corrections.check_correctable(state)
        self.member = state.party.member(self.subject("adventurer"))
        self.initial.update({name: getattr(self.member, name) for name in ("name", *self.FIGURES)})
        held = self.member.expertise
        unheld = [Expertise((d.number,), 0) for d in state.dangers if all(e.dangers != (d.number,) for e in held)]
        self.expertise = {
            f"broad-{at}" if each.broad else f"level-{each.dangers[0]}": each
            for at, each in enumerate((*held, *unheld))
        }
        for name, each in self.expertise.items():
            against = ", ".join(state.danger(number).name for number in each.dangers)
            self.fields[name] = CountField(
                0, MAX_FIGURE, label=state.title_of(each), help_text=against, initial=each.level or None
            )

    def figures(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FIGURES]

    def held(self) -> list[forms.BoundField]:
        return [self[name] for name, each in self.expertise.items() if each.level or self[name].value()]

    def unheld(self) -> list[forms.BoundField]:
        return [self[name] for name, each in self.expertise.items() if not (each.level or self[name].value())]

    def context(self) -> dict[str, Any]:
        return {"member": self.member}

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        expertise = tuple(replace(each, level=typed[name]) for name, each in self.expertise.items())
        corrected = replace(self.member, expertise=expertise, **{name: typed[name] for name in ("name", *self.FIGURES)})
        return partial(corrections.correct_adventurer, corrected=corrected)


class CorrectPartyForm(MoveForm[State]):
    card = "games/postfactum/cards/correct_party.html"

    party_name = name_field("The party’s name")
    safe_place = name_field("Safe place")
    xp = CountField(0, MAX_STORE, required=True, label="XP in the pool")

    def prepare(self) -> None:
        corrections.check_correctable(self.state)
        party = self.state.party
        self.initial.update(party_name=party.name, safe_place=party.safe_place, xp=party.xp)

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        return partial(
            corrections.correct_party,
            name=typed["party_name"],
            safe_place=typed["safe_place"],
            xp=typed["xp"],
        )


class DangersForm(OwnDangerForm):
    card = "games/postfactum/cards/dangers.html"

    danger_set = forms.Field(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A set's own button was pressed, whatever is half typed below it.
        if self.given.get("danger_set"):
            self.adds_danger = False

    def context(self) -> dict[str, Any]:
        return {"other_sets": [each for each in DANGER_SETS.values() if not dangers.has_set(self.state, each)]}

    def main_move(self) -> Move[State]:
        if self.cleaned_data["danger_set"] not in DANGER_SETS:
            raise IllegalMove("Add a danger of your own, or a whole set.")
        return partial(dangers.add_danger_set, key=self.cleaned_data["danger_set"])

    def stays_open(self, after: State) -> QueryDict | None:
        draft = super().stays_open(after) or self.typed()
        draft.pop("danger_set", None)
        return draft


class DangerForm(MoveForm[State]):
    card = "games/postfactum/cards/danger.html"

    danger_name = name_field("Danger")
    danger_expertise = name_field("Expertise against it")

    def prepare(self) -> None:
        self.edited = self.state.danger(self.subject("danger"))
        self.initial.update(danger_name=self.edited.name, danger_expertise=self.edited.expertise)
        if self.is_bound and self.given.get("remove"):
            # A slip in the new name must not stand in the way of removing it.
            self.fields.update({name: forms.Field(required=False) for name in ("danger_name", "danger_expertise")})

    def context(self) -> dict[str, Any]:
        return {"edited": self.edited}

    def move(self) -> Move[State]:
        typed, number = self.cleaned_data, self.edited.number
        if self.given.get("remove"):
            return partial(dangers.remove_danger, number=number)
        return partial(
            dangers.rename_danger,
            number=number,
            name=typed["danger_name"],
            expertise=typed["danger_expertise"],
        )
