"""The cards that correct the sheet."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.common.folding import fold
from campaigns.games.postfactum.casting import former_members
from campaigns.games.postfactum.rules import adventurers, corrections
from campaigns.games.postfactum.rules.state import Expertise, State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import Move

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
        if fold(typed["name"]) != fold(self.member.name):
            adventurers.check_not_namesake(typed["name"], former_members(self.played, self.state))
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
