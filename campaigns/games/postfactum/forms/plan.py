"""The cards between the call and the departure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.games.postfactum.forms.shared import DangerTicks, OwnDangerForm
from campaigns.games.postfactum.rules import homecoming, setting_out
from campaigns.games.postfactum.rules.cover import Cover, covers
from campaigns.games.postfactum.rules.facts import Experience
from campaigns.games.postfactum.rules.state import MAX_RISK, Danger, State
from campaigns.play.rules.moves import Move, refusal

# More dice than this are folded away.
USUAL_RISK = 4


@dataclass(frozen=True)
class TableChoice:
    danger: Danger
    cover: Cover
    ticked: bool


@dataclass(frozen=True)
class RiskChoice:
    dice: int
    least: Experience
    most: Experience
    chosen: bool


class DangerTableForm(OwnDangerForm):
    """The danger table, which can be edited until the route is rolled."""

    rolls = previews = True

    def prepare(self) -> None:
        self.fields["table"] = DangerTicks(self.state, initial=[danger.number for danger in self.state.table])
        self.ticked = self.so_far("table", [])

    def context(self) -> dict[str, Any]:
        choices = [TableChoice(each, cover, each.number in self.ticked) for each, cover in covers(self.state).items()]
        return {
            "ticked": self.ticked,
            "table_choices": choices,
            # A danger that is typed joins the table with the roll, and nobody has expertise in it.
            "rows": len(self.ticked) + self.has_danger_typed,
            "uncovered_rows": sum(each.ticked and each.cover.uncovered for each in choices) + self.has_danger_typed,
            "table_fault": "" if self.has_danger_typed else refusal(setting_out.table_rows, self.state, self.ticked),
        }

    def stays_open(self, after: State) -> QueryDict | None:
        draft = super().stays_open(after)
        if draft:
            draft.appendlist("table", str(after.dangers[-1].number))
        return draft


class CountForm(DangerTableForm):
    card = "games/postfactum/cards/count.html"
    opener = "Plan the expedition"

    risk = forms.TypedChoiceField(
        choices=[(dice, dice) for dice in range(1, MAX_RISK + 1)],
        coerce=int,
        initial=1,
        error_messages=dict.fromkeys(("required", "invalid_choice"), f"Choose from 1d6 to {MAX_RISK}d6."),
    )

    def prepare(self) -> None:
        setting_out.check_count(self.state)
        super().prepare()

    def context(self) -> dict[str, Any]:
        table, chosen = super().context(), self.so_far("risk", 1)
        xp = partial(homecoming.experience, party_size=len(self.state.party.members))
        rows = table["uncovered_rows"]
        risks = [RiskChoice(x, xp(x, rows, x), xp(x, rows, 6 * x), x == chosen) for x in range(1, MAX_RISK + 1)]
        return table | {
            "usual_risks": risks[:USUAL_RISK],
            "reckless_risks": risks[USUAL_RISK:],
            "reckless": chosen > USUAL_RISK,
            "risk": chosen,
        }

    def main_move(self, added: Sequence[int]) -> Move[State]:
        typed = self.cleaned_data
        return partial(setting_out.roll_count, risk=typed["risk"], table=[*typed["table"], *added])


class DepartForm(DangerTableForm):
    card = "games/postfactum/cards/depart.html"
    dock = "games/postfactum/dock/depart.html"

    def prepare(self) -> None:
        setting_out.check_departure(self.state)
        super().prepare()

    def context(self) -> dict[str, Any]:
        table, away, size = super().context(), self.state.away, len(self.state.party.members)
        return table | {"at_stake": homecoming.experience(away.risk, table["uncovered_rows"], away.encounters, size)}

    def main_move(self, added: Sequence[int]) -> Move[State]:
        return partial(setting_out.depart, table=[*self.cleaned_data["table"], *added])
