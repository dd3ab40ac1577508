"""The cards of a milestone."""

from functools import partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.games.fate.forms.shared import best_first, line, rated, worded
from campaigns.games.fate.rules import aspects, milestones, skills
from campaigns.games.fate.rules.state import MAX_RATING, MilestoneKind, Skill, State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick
from campaigns.play.rules.moves import IllegalMove, Move, is_open, refusal

KINDS = {
    MilestoneKind.MINOR: "After a game session. One small change: to two skills, a stunt or an aspect.",
    MilestoneKind.SIGNIFICANT: "After a scenario. That, and a skill point, which can be saved.",
    MilestoneKind.MAJOR: "After the world has changed. Both, and 1 refresh; pass the cap, rename the High Concept.",
}


class ReachMilestoneForm(MoveForm[State]):
    card = "games/fate/cards/milestone.html"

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

    card = "games/fate/cards/grow.html"
    opener = "Choose what changes"

    def prepare(self) -> None:
        milestones.present(self.state)

    def context(self) -> dict[str, Any]:
        return {
            "milestone": self.state.milestone,
            "cannot_raise": refusal(milestones.check_can_raise, self.state),
            "mendable": milestones.mendable(self.state),
            "can_buy": is_open(skills.check_affords_stunt, self.state),
            "stunt_price": skills.stunt_price(self.state),
        }

    def move(self) -> Move[State]:
        return milestones.finish


class ChangeForm(MoveForm[State]):
    def leads_to(self, after: State) -> str:
        return "grow"


class SwapSkillsForm(ChangeForm):
    card = "games/fate/cards/swap_skills.html"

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
    """Each tap on a skill draws the card again, with that skill a rank higher."""

    card = "games/fate/cards/raise_skills.html"

    # Nothing is typed here: it is where a complaint about the whole pyramid is shown.
    pyramid = forms.Field(required=False)

    def prepare(self) -> None:
        state = self.state
        milestones.check_can_raise(state)
        super().prepare()
        self.undrawn = tuple(field.name for field in self.rating_fields())
        self.planned = {each.number: max(each.rating, self.so_far(f"skill-{each.number}", 0)) for each in state.skills}
        if tapped := next((each for each in state.skills if self.given.get("redraw") == f"skill-{each.number}"), None):
            self._tap(tapped)

    @property
    def points_left(self) -> int:
        return self.state.hero.skill_points - milestones.price(self.state, self.planned)

    def _tap(self, skill: Skill) -> None:
        if self.points_left > 0 and self.planned[skill.number] < MAX_RATING:
            self.planned[skill.number] += 1
        elif self.planned[skill.number] > skill.rating:
            self.planned[skill.number] = skill.rating
        else:
            self.remark = f"No point is left for {skill.name}. Tap a skill that you raised to take its points back."

    def place(self) -> dict[str, object]:
        raised = (each for each in self.state.skills if self.planned[each.number] != each.rating)
        return {f"skill-{each.number}": self.planned[each.number] for each in raised}

    def context(self) -> dict[str, Any]:
        state, planned = self.state, self.planned
        ranks = range(max(planned.values()), -1, -1)
        return {
            "rows": [(rank, [each for each in state.skills if planned[each.number] == rank]) for rank in ranks],
            "objection": refusal(milestones.raised, state, planned) if self.place() and not self.errors else "",
        }

    def move(self) -> Move[State]:
        return partial(milestones.raise_skills, ratings=self.ratings())


class RenameAspectForm(ChangeForm):
    card = "games/fate/cards/rename_aspect.html"

    text = line("It becomes")

    def prepare(self) -> None:
        state = self.state
        milestones.present(state)
        renamable = [each for each in aspects.of_hero(state) if is_open(milestones.check_renamable, state, each)]
        if not renamable:
            raise IllegalMove("This milestone has no renaming left in it.")
        self.fields["aspect"] = Pick(renamable, "Choose an aspect.", labels=worded, label="The aspect")
        self.about("aspect")

    def context(self) -> dict[str, Any]:
        return {"heals": self.so_far("aspect") in milestones.mendable(self.state)}

    def move(self) -> Move[State]:
        return partial(
            milestones.rename_aspect, number=self.cleaned_data["aspect"].number, text=self.cleaned_data["text"]
        )
