"""The cards on which a foe enters the scene, or comes back to it."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.common.folding import fold
from campaigns.common.wording import counted
from campaigns.games.fate import rogues
from campaigns.games.fate.forms.shared import line
from campaigns.games.fate.rules import conflicts, foes
from campaigns.games.fate.rules.checks import check_at_peace, check_free_to_act
from campaigns.games.fate.rules.foes import FoeSheet
from campaigns.games.fate.rules.ladder import rung
from campaigns.games.fate.rules.state import MAX_BOXES, MAX_MOB, MAX_RATING, FoeSkill, State, Track
from campaigns.journal.privacy.veil import Veil
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick, Picks, name_field
from campaigns.play.rules.moves import IllegalMove, Move

# How many of the foes who were met last are offered by name. Any other comes back when their name is typed.
OFFERED = 6
NAMED = "named"
# What the card suggests for a named foe.
FOE_SKILLS = (("Fight", 3), ("Athletics", 2), ("Will", 2), ("Provoke", 1))
# The fields that a returning foe has no use for.
_OF_A_NEW_SHEET = ("preset", "count", "boxes", "slots", "skill", "rating")


class AddFoeForm(MoveForm[State]):
    card = "games/fate/cards/foe.html"
    previews = True

    name = name_field("Who is it?", help_text="“Dock thugs”, or a name of their own.")
    preset = Pick([*foes.NAMELESS, NAMED], "Choose what kind of foe it is.", initial=1)
    count = CountField(1, MAX_MOB, label="How many", help_text="A mob adds 1 for each helper", initial=1)
    first = line("An aspect")
    second = line("Another aspect")
    boxes = CountField(0, MAX_BOXES, label="Stress boxes", help_text="On each track", initial=2)
    slots = Picks(foes.NAMED_SLOTS, labels=str.capitalize, label="Consequences that they will take", initial=["mild"])
    afresh = forms.BooleanField(required=False, label="Give them a new sheet instead")

    def prepare(self) -> None:
        check_free_to_act(self.state)
        for at, (name, rating) in enumerate(FOE_SKILLS):
            self.fields[f"skill-{at}"] = name_field(f"Skill {at + 1}", initial=name)
            self.fields[f"rating-{at}"] = CountField(0, MAX_RATING, label=f"Rating {at + 1}", initial=rating)

    def skill_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"skill-{at}"], self[f"rating-{at}"]) for at in range(len(FOE_SKILLS))]

    @cached_property
    def absent(self) -> dict[str, rogues.Met]:
        return rogues.absent(self.played, self.state)

    @property
    def returning(self) -> FoeSheet | None:
        if not (met := self.absent.get(fold(self.so_far("name", "")))):
            return None
        sheet = rogues.sheets(self.played, [met.number])[met.number]
        return replace(sheet, foe=replace(sheet.foe, name=met.name))

    def check_nothing_is_dropped(self, name: str) -> None:
        """Without a script, or ahead of the preview, a sheet is typed before the card says that the foe is known."""
        was_told = fold(self.given.get("recognised", "")) == fold(name)
        if not was_told and any(field.partition("-")[0] in _OF_A_NEW_SHEET for field in self.retyped()):
            raise IllegalMove(
                f"{name} has been met before. Go on with the sheet below, or give them the new one instead.", "name"
            )

    def foe_sheet(self) -> FoeSheet:
        typed = self.cleaned_data
        traits = [text for text in (typed["first"], typed["second"]) if text]
        if not typed["afresh"] and (known := self.returning):
            self.check_nothing_is_dropped(known.foe.name)
            # Aspects that were typed before the name was recognised are not lost.
            borne = {fold(each.text) for each in known.carried}
            gained = [text for text in traits if fold(text) not in borne]
            return replace(known, aspects=gained, returns=rogues.readers_have_met(self.played, known.foe.name))
        if typed["preset"] != NAMED:
            return foes.nameless(typed["name"], typed["preset"], typed["count"] or 1)
        rated = [
            FoeSkill(typed[name.name], typed[rating.name]) for name, rating in self.skill_rows() if typed[name.name]
        ]
        return foes.named(typed["name"], rated, typed["boxes"], typed["slots"], traits)

    def context(self) -> dict[str, Any]:
        boxes = partial(counted, one="stress box", many="stress boxes")
        returning = self.returning
        return {
            "presets": [(rating, rung(rating), boxes(count)) for rating, count in foes.NAMELESS.items()],
            "met": [each.name for each in self.absent.values()][::-1][:OFFERED],
            "returning": returning,
            "is_name_covered": returning and Veil(self.played).over(returning.foe).name != returning.foe.name,
            "traits": rogues.traits(returning.foe, returning.carried) if returning else (),
        }

    def move(self) -> Move[State]:
        return partial(conflicts.add_foe, sheet=self.foe_sheet())


class BeginConflictForm(AddFoeForm):
    card = "games/fate/cards/conflict.html"

    track = Pick(Track, labels=str.capitalize, label="The harm is", initial=Track.PHYSICAL, widget=forms.RadioSelect)

    def prepare(self) -> None:
        check_at_peace(self.state)
        super().prepare()

    def move(self) -> Move[State]:
        sheet = self.foe_sheet() if self.cleaned_data["name"] else None
        return partial(conflicts.begin, track=self.cleaned_data["track"], sheet=sheet)
