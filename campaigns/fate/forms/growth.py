"""The cards of a milestone."""

from functools import partial
from typing import Any

from django import forms

from campaigns.fate.forms.shared import best_first, line, rated, worded
from campaigns.fate.rules import aspects, milestones, skills
from campaigns.fate.rules.state import MAX_RATING, MilestoneKind, State
from campaigns.journal.fields import CountField
from campaigns.play.fields import Pick
from campaigns.play.forms import MoveForm
from campaigns.play.rules.moves import IllegalMove, Move, is_open

KINDS = {
    MilestoneKind.MINOR: "After a game session. One small change: to two skills, a stunt or an aspect.",
    MilestoneKind.SIGNIFICANT: "After a scenario. That, and a skill point, which can be saved.",
    MilestoneKind.MAJOR: "After the world has changed. Both, and 1 refresh; pass the cap, rename the High Concept.",
}


class ReachMilestoneForm(MoveForm[State]):
    card = "fate/cards/milestone.html"

    kind = Pick(MilestoneKind, "Choose how great a milestone it is.")

    def prepare(self) -> None:
        milestones.check_reachable(self.state)
        self.initial["kind"] = MilestoneKind.MINOR if self.state.calendar.in_scenario else MilestoneKind.SIGNIFICANT

    def context(self) -> dict[str, Any]:
        return {"kinds": KINDS}

    def move(self) -> Move[State]:
        return partial(milestones.reach, kind=self.cleaned_data["kind"])


class GrowForm(MoveForm[State]):
    """Lists what the milestone still allows, and finishes it."""

    card = "fate/cards/grow.html"
    opener = "Choose what changes"

    def prepare(self) -> None:
        milestones.present(self.state)

    def context(self) -> dict[str, Any]:
        return {
            "milestone": self.state.milestone,
            "can_raise": is_open(milestones.check_can_raise, self.state),
            "can_buy": is_open(skills.check_affords_stunt, self.state),
            "stunt_price": skills.stunt_price(self.state),
        }

    def move(self) -> Move[State]:
        return milestones.finish


class ChangeForm(MoveForm[State]):
    def leads_to(self, after: State) -> str:
        return "grow"


class SwapSkillsForm(ChangeForm):
    card = "fate/cards/swap_skills.html"

    def prepare(self) -> None:
        milestones.check_change_left(self.state)
        milestones.check_pyramid_full(self.state)
        for name, label in (("one", "This skill"), ("other", "Changes places with")):
            self.fields[name] = Pick(best_first(self.state), "Choose a skill.", labels=rated, blank="…", label=label)

    def move(self) -> Move[State]:
        return partial(milestones.swap_skills, **{name: skill.number for name, skill in self.cleaned_data.items()})


class RatingsForm(MoveForm[State]):
    """A card with a rating for every skill."""

    def prepare(self) -> None:
        for skill in self.state.skills:
            self.fields[f"skill-{skill.number}"] = CountField(
                0, MAX_RATING, label=skill.name, initial=skill.rating or None
            )

    def rating_fields(self) -> list[forms.BoundField]:
        return [self[f"skill-{skill.number}"] for skill in best_first(self.state)]

    def ratings(self) -> dict[int, int]:
        return {skill.number: self.cleaned_data[f"skill-{skill.number}"] for skill in self.state.skills}


class RaiseSkillsForm(RatingsForm, ChangeForm):
    card = "fate/cards/raise_skills.html"

    # Nothing is typed here: it is where a complaint about the whole pyramid is shown.
    pyramid = forms.Field(required=False)

    def prepare(self) -> None:
        milestones.check_can_raise(self.state)
        super().prepare()

    def move(self) -> Move[State]:
        return partial(milestones.raise_skills, ratings=self.ratings())


class RenameAspectForm(ChangeForm):
    card = "fate/cards/rename_aspect.html"

    text = line("It becomes")

    def prepare(self) -> None:
        state = self.state
        milestones.present(state)
        renamable = [each for each in aspects.of_hero(state) if is_open(milestones.check_renamable, state, each)]
        if not renamable:
            raise IllegalMove("This milestone has no renaming left in it.")
        self.fields["aspect"] = Pick(renamable, "Choose an aspect.", labels=worded, label="The aspect")

    def move(self) -> Move[State]:
        return partial(
            milestones.rename_aspect, number=self.cleaned_data["aspect"].number, text=self.cleaned_data["text"]
        )
