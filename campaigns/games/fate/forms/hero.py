"""The cards on which the hero is made, and the blanks are filled later."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.fields import CountField, LineField
from campaigns.games.fate.forms.shared import kind_choice, line
from campaigns.games.fate.rules import aspects, corrections, heroes, milestones, skills
from campaigns.games.fate.rules.checks import check_hero
from campaigns.games.fate.rules.ladder import rung
from campaigns.games.fate.rules.state import MAX_RATING, MAX_STUNT_TEXT, Kind, State, Stunt
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.rules.moves import IllegalMove, Move, is_open

_LINK = "A tie to the world, to a person in it, or to the hero’s past."
_FREE = "Any kind but a High Concept. A second Goal may be long-term. Fine to leave until play shows it."
_GOALS = {
    Kind.GOAL: "Something concrete, with a yes or a no at the end and a short deadline.",
    Kind.LONG_GOAL: "Something concrete, with a yes or a no at the end, however far off that is.",
}
_ASPECTS = {
    1: ("High Concept", "Who they are, in a phrase: “The last honest judge in the city”."),
    2: ("Trouble", "What pulls against that: “Owes everything to a thief”. The hero is built on this contradiction."),
    3: ("Goal", _GOALS[Kind.GOAL]),
    4: ("First Link", _LINK),
    5: ("Second Link", _LINK),
    6: ("Sixth aspect", _FREE),
    7: ("Seventh aspect", _FREE),
}


@dataclass(frozen=True)
class AspectRow:
    text: forms.BoundField
    kind: forms.BoundField | None


class HeroForm(MoveForm[State]):
    card = "games/fate/cards/hero.html"
    opener = "Make the hero"

    name = name_field("Name")
    ready_made = Pick(heroes.HEROES, required=False)
    in_full = forms.BooleanField(required=False)

    def prepare(self) -> None:
        state, only = self.state, self.subject("slot")
        self.initial["name"] = state.hero.name
        self.undrawn = ("ready_made", "name") if state.begun else ("ready_made",)
        self.slots = [s for s in aspects.SLOTS if only in (0, s) and (not state.begun or aspects.is_blank(state, s))]
        if not self.slots:
            raise IllegalMove("That aspect is written. It changes at a milestone, or by a correction.")
        self.wanted = aspects.goals_wanted(state)
        for slot in self.slots:
            held, goal = None if state.begun else state.in_slot(slot), self.wanted.get(slot)
            label, help_text = (goal.words, _GOALS[goal]) if goal else _ASPECTS[slot]
            self.fields[f"aspect-{slot}"] = line(label, help_text=help_text, initial=held and held.text)
            if len(kinds := aspects.SLOTS[slot]) > 1:
                self.fields[f"kind-{slot}"] = kind_choice(kinds, held.kind if held else goal)

    def _rows(self, slots: list[int]) -> list[AspectRow]:
        return [AspectRow(self[f"aspect-{s}"], self[f"kind-{s}"] if s > aspects.GOAL else None) for s in slots]

    def first_rows(self) -> list[AspectRow]:
        return self._rows([slot for slot in self.slots if self.state.begun or slot <= aspects.GOAL])

    def further_rows(self) -> list[AspectRow]:
        return self._rows([slot for slot in self.slots if not self.state.begun and slot > aspects.GOAL])

    def context(self) -> dict[str, Any]:
        return {"stock": heroes.HEROES.values(), "goes_further": any(row.text.value() for row in self.further_rows())}

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["ready_made"]:
            return partial(heroes.take_ready_made, key=typed["ready_made"])
        written: dict[int, tuple[Kind, str]] = {
            slot: (typed.get(f"kind-{slot}") or self.wanted.get(slot, aspects.SLOTS[slot][0]), typed[f"aspect-{slot}"])
            for slot in self.slots
        }
        return partial(aspects.describe_hero, name=typed["name"], aspects=written)

    def leads_to(self, after: State) -> str:
        return "skills" if self.cleaned_data["in_full"] else ""


class PyramidForm(MoveForm[State]):
    card = "games/fate/cards/skills.html"

    # Nothing is typed here: it is where a complaint about the whole pyramid is shown.
    pyramid = forms.Field(required=False)

    def prepare(self) -> None:
        state = self.state
        skills.check_pyramid_open(state)
        self.places: dict[str, int] = {}
        self.open_skills = [skill for skill in state.skills if not (state.begun and skill.rating)]
        for rating, count in skills.PYRAMID.items():
            held = [skill for skill in state.skills if skill.rating == rating]
            for at in range(count):
                there = held[at] if at < len(held) else None
                fixed = bool(there and state.begun)
                self.places[name := f"place-{rating}-{at}"] = rating
                self.fields[name] = Pick(
                    [there] if fixed else self.open_skills,
                    labels=lambda skill: skill.name,
                    blank="" if fixed else "…",
                    label=f"{rung(rating)}, place {at + 1}",
                    required=False,
                    initial=there and there.number,
                )

    def rows(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(rank, [self[n] for n, rating in self.places.items() if rating == rank]) for rank in skills.PYRAMID]

    def context(self) -> dict[str, Any]:
        return {"open_skills": self.open_skills}

    def move(self) -> Move[State]:
        ratings: dict[int, int] = {}
        for name, rating in self.places.items():
            if skill := self.cleaned_data[name]:
                if skill.number in ratings:
                    both = f"{rung(ratings[skill.number])} and {rung(rating)}"
                    raise IllegalMove(
                        f"A skill has one place in the pyramid, and {skill.name} has two: {both}.", "pyramid"
                    )
                ratings[skill.number] = rating
        return partial(skills.fill_pyramid, ratings=ratings)

    def leads_to(self, after: State) -> str:
        if after.milestone:
            return "grow"
        return "stunt" if not after.begun and not after.stunts else ""


class SkillListForm(MoveForm[State]):
    card = "games/fate/cards/skill_list.html"

    added = name_field("A further skill")

    def prepare(self) -> None:
        for skill in self.state.skills:
            self.fields[f"name-{skill.number}"] = name_field(f"In place of {skill.name}", initial=skill.name)

    def names(self) -> list[forms.BoundField]:
        return [self[f"name-{skill.number}"] for skill in self.state.skills]

    def move(self) -> Move[State]:
        names = {skill.number: self.cleaned_data[f"name-{skill.number}"] for skill in self.state.skills}
        return partial(skills.rename_skills, names=names, added=self.cleaned_data["added"])


class StuntForm(MoveForm[State]):
    """Adds a stunt or changes one: freely at first, then as a milestone's change or as a correction."""

    card = "games/fate/cards/stunt.html"

    name = name_field("Name")
    text = LineField(MAX_STUNT_TEXT, required=False, label="What it does, and when", widget=forms.Textarea({"rows": 3}))
    bonus = CountField(0, MAX_RATING, label="Bonus to a roll", help_text="0 if it bends a rule instead", initial=2)
    remove = forms.BooleanField(required=False)

    def prepare(self) -> None:
        state = self.state
        check_hero(state)
        number, self.at_milestone = self.subject("stunt"), bool(self.subject("milestone"))
        self.edited = state.stunt(number) if number else None
        if self.at_milestone:
            milestones.check_change_left(state)
        if self.edited:
            self.initial.update(name=self.edited.name, text=self.edited.text, bonus=self.edited.bonus)
        else:
            (skills.check_affords_stunt if self.at_milestone else skills.check_stunt_open)(state)

    def context(self) -> dict[str, Any]:
        return {"edited": self.edited, "at_milestone": self.at_milestone, "price": skills.stunt_price(self.state)}

    def move(self) -> Move[State]:
        words = {name: self.cleaned_data[name] for name in ("name", "text", "bonus")}
        if self.edited is None:
            return partial(milestones.buy_stunt if self.at_milestone else skills.add_stunt, **words)
        if self.cleaned_data["remove"]:
            return partial(corrections.remove_stunt, number=self.edited.number)
        change = milestones.change_stunt if self.at_milestone else corrections.correct_stunt
        return partial(change, stunt=Stunt(self.edited.number, **words))

    def stays_open(self, after: State) -> QueryDict | None:
        more = not (self.edited or after.begun or skills.stunt_price(after)) and is_open(skills.check_stunt_open, after)
        return QueryDict("stunt=0") if more else None

    def leads_to(self, after: State) -> str:
        return "grow" if after.milestone else ""
