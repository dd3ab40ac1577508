"""The cards of an expedition under way."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms

from campaigns.common.fields import CountField
from campaigns.common.wording import listed
from campaigns.games.postfactum import sheet
from campaigns.games.postfactum.rules import damage, encounters, homecoming, suggestions
from campaigns.games.postfactum.rules.damage import Blow, Spending
from campaigns.games.postfactum.rules.state import Adventurer, State
from campaigns.play.forms.base import MoveForm, SecondMove
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import IllegalMove, Move

MAX_SPENT = 999


class FaceForm(MoveForm[State]):
    card = dock = "games/postfactum/dock/face.html"
    rolls = True

    press_on = forms.BooleanField(required=False)

    def prepare(self) -> None:
        encounters.check_road(self.state)

    def context(self) -> dict[str, Any]:
        return {"ahead": encounters.ahead(self.state)}

    @property
    def _presses_on_by_hand(self) -> bool:
        """Then each danger is a step of its own, so that those which were thrown stay if the player stops."""
        return bool(self.so_far("press_on")) and self.given.get("dice") == "own"

    @property
    def cancel(self) -> str:  # type: ignore[override]
        return "Stop here" if self._presses_on_by_hand else "Cancel"

    def move(self) -> Move[State]:
        return encounters.press_on if self.so_far("press_on") and not self._presses_on_by_hand else encounters.face

    def followed_by(self, after: State) -> SecondMove | None:
        goes_on = self._presses_on_by_hand and encounters.can_press_on(self.state, after)
        return SecondMove("face", {"press_on": "1"}) if goes_on else None


@dataclass(frozen=True)
class Preview:
    blow: Blow
    fault: str = ""
    # Resources that were offered for points which are never dealt.
    unspent: int = 0


class SettleForm(MoveForm[State]):
    card = "games/postfactum/cards/settle.html"
    dock = "games/postfactum/dock/settle.html"
    previews = True

    plan = forms.Field(required=False)

    def prepare(self) -> None:
        state = self.state
        self.waiting = sheet.waiting(state)
        for member in state.party.living:
            self.fields[f"spend-{member.number}"] = CountField(0, MAX_SPENT)
        if self.is_bound and self.given.get("plan") in ("nothing", "rescue"):
            # A slip in the by-hand fields must not stand in the way of the other two buttons.
            for member in state.party.living:
                self.fields[f"spend-{member.number}"] = forms.Field(required=False)

    @property
    def spoken(self) -> str:
        waiting, ahead = self.waiting, self.waiting.ahead
        dying = f" {listed(waiting.unaided.dead)} would die." if waiting.unaided.dead else ""
        sum_ = f"rolled {waiting.roll.total} against a cover of {ahead.cover.total}, a loss of {waiting.loss}"
        return f"{ahead.danger.name}: {sum_}.{dying} Spend Resources?"

    def spend_rows(self) -> list[tuple[Adventurer, forms.BoundField]]:
        return [(member, self[f"spend-{member.number}"]) for member in self.state.party.living]

    def by_hand(self) -> Spending:
        return {member.number: self.so_far(field.name) or 0 for member, field in self.spend_rows()}

    def _preview(self) -> Preview:
        spending = self.by_hand()
        try:
            blow = encounters.blow(self.state, spending)
        except IllegalMove as error:
            return Preview(self.waiting.unaided, fault=str(error))
        return Preview(blow, unspent=sum(spending.values()) - blow.spent)

    def context(self) -> dict[str, Any]:
        living, waiting = self.state.party.living, self.waiting
        needs, rescue = damage.keep_alive(living, waiting.loss), encounters.rescue(self.state)
        return {
            "waiting": waiting,
            "rescue": rescue,
            "rescues": len(rescue.dead) < len(waiting.unaided.dead),
            "needed": sum(needs.values()),
            "short": [(each, needs[each.number]) for each in living if needs[each.number] > each.resources],
            "held": sum(member.resources for member in living),
            "plan": self._preview(),
        }

    def move(self) -> Move[State]:
        match self.cleaned_data["plan"]:
            case "nothing":
                return partial(encounters.settle, spending={})
            case "rescue":
                return partial(encounters.settle, spending=encounters.rescue(self.state).spending)
            # Enter in one of the fields sends no plan.
            case "by-hand" | "" | None:
                return partial(encounters.settle, spending=self.by_hand())
            case _:
                raise IllegalMove("Choose what to spend with one of the buttons.")


class ArrivalForm(MoveForm[State]):
    card = dock = "games/postfactum/dock/arrive.html"

    def prepare(self) -> None:
        homecoming.check_through(self.state)

    def move(self) -> Move[State]:
        return homecoming.arrive


class HomecomingForm(MoveForm[State]):
    card = "games/postfactum/cards/come_home.html"
    dock = "games/postfactum/dock/come_home.html"
    rolls = True

    safe_place = name_field("Where do they find safety?", help_text="The same place, or a new one.")

    def prepare(self) -> None:
        homecoming.check_arrived(self.state)
        self.initial["safe_place"] = self.state.party.safe_place

    def context(self) -> dict[str, Any]:
        return {"places": list(dict.fromkeys([self.state.party.safe_place, *suggestions.safe_places(self.state)]))}

    def move(self) -> Move[State]:
        return partial(homecoming.come_home, safe_place=self.cleaned_data["safe_place"])
