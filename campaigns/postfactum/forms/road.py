"""The cards of an expedition under way."""

from dataclasses import dataclass
from functools import partial

from django import forms

from campaigns.journal.fields import CountField
from campaigns.journal.wording import listed
from campaigns.play.fields import name_field
from campaigns.play.forms import MoveForm
from campaigns.play.rules.moves import IllegalMove, Move
from campaigns.postfactum import sheet
from campaigns.postfactum.rules import damage, encounters, homecoming, suggestions
from campaigns.postfactum.rules.damage import Blow, Spending
from campaigns.postfactum.rules.state import Adventurer, State

MAX_SPENT = 999


class FaceForm(MoveForm[State]):
    card = "postfactum/cards/face.html"
    rolls = True

    press_on = forms.BooleanField(required=False)

    def prepare(self) -> None:
        encounters.check_road(self.state)
        self.ahead = encounters.ahead(self.state)
        self.later = sheet.trail(self.state)[self.ahead.position :]

    def move(self) -> Move[State]:
        return encounters.press_on if self.cleaned_data["press_on"] else encounters.face


@dataclass(frozen=True)
class Preview:
    blow: Blow
    fault: str = ""
    # Resources that were offered for points which are never dealt.
    unspent: int = 0


class SettleForm(MoveForm[State]):
    card = "postfactum/cards/settle.html"
    previews = True

    plan = forms.Field(required=False)

    def prepare(self) -> None:
        state = self.state
        self.roll = encounters.waiting_roll(state)
        self.ahead = encounters.ahead(state)
        self.loss = encounters.waiting_loss(state)
        self.unaided = encounters.blow(state, {})
        self.rescue = encounters.rescue(state)
        self.rescues = len(self.rescue.dead) < len(self.unaided.dead)
        needs = damage.keep_alive(state.party.living, self.loss)
        self.needed = sum(needs.values())
        self.short = [(each, needs[each.number]) for each in state.party.living if needs[each.number] > each.resources]
        self.held = sum(member.resources for member in state.party.living)
        for member in state.party.living:
            self.fields[f"spend-{member.number}"] = CountField(0, MAX_SPENT)
        if self.is_bound and self.given.get("plan") in ("nothing", "rescue"):
            # A slip in the by-hand fields must not stand in the way of the other two buttons.
            for member in state.party.living:
                self.fields[f"spend-{member.number}"] = forms.Field(required=False)

    @property
    def spoken(self) -> str:
        dying = f" {listed(self.unaided.dead)} would die." if self.unaided.dead else ""
        sum_ = f"rolled {self.roll.total} against a cover of {self.ahead.cover.total}, a loss of {self.loss}"
        return f"{self.ahead.danger.name}: {sum_}.{dying} Spend Resources?"

    def spend_rows(self) -> list[tuple[Adventurer, forms.BoundField]]:
        return [(member, self[f"spend-{member.number}"]) for member in self.state.party.living]

    def by_hand(self) -> Spending:
        return {member.number: self.so_far(field.name) or 0 for member, field in self.spend_rows()}

    @property
    def adjusting(self) -> bool:
        return bool(self.errors) or "redraw" in self.given or any(field.value() for _, field in self.spend_rows())

    def preview(self) -> Preview:
        spending = self.by_hand()
        try:
            blow = encounters.blow(self.state, spending)
        except IllegalMove as error:
            return Preview(self.unaided, fault=str(error))
        return Preview(blow, unspent=sum(spending.values()) - blow.spent)

    def move(self) -> Move[State]:
        match self.cleaned_data["plan"]:
            case "nothing":
                return partial(encounters.settle, spending={})
            case "rescue":
                return partial(encounters.settle, spending=self.rescue.spending)
            # Enter in one of the fields sends no plan.
            case "by-hand" | "" | None:
                return partial(encounters.settle, spending=self.by_hand())
            case _:
                raise IllegalMove("Choose what to spend with one of the buttons.")


class HomecomingForm(MoveForm[State]):
    card = "postfactum/cards/come_home.html"
    rolls = True
    holds_typing = True

    safe_place = name_field("Where do they find safety?", help_text="The same place, or a new one.")

    def prepare(self) -> None:
        homecoming.check_arrived(self.state)
        self.initial["safe_place"] = self.state.party.safe_place
        self.places = list(dict.fromkeys([self.state.party.safe_place, *suggestions.safe_places(self.state)]))

    def move(self) -> Move[State]:
        return partial(homecoming.come_home, safe_place=self.cleaned_data["safe_place"])
