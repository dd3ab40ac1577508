"""The cards of a party at its safe place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django import forms

from campaigns.games.postfactum.forms.shared import DangerTicks, OwnDangerForm
from campaigns.games.postfactum.rules import adventurers, levelling, party, setting_out
from campaigns.games.postfactum.rules.levelling import Purchase
from campaigns.games.postfactum.rules.state import Adventurer, Expertise, State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import IllegalMove, Move, is_open


@dataclass(frozen=True)
class Buyer:
    member: Adventurer
    price: int
    affords: bool


class CallForm(MoveForm[State]):
    card = "games/postfactum/cards/home.html"
    dock = "games/postfactum/dock/home.html"
    rolls = True

    def prepare(self) -> None:
        setting_out.check_call(self.state)

    def context(self) -> dict[str, Any]:
        state = self.state
        buyers = [
            Buyer(member, levelling.price(member), is_open(levelling.check_affords, state, member))
            for member in state.party.members
        ]
        can_buy = any(buyer.affords for buyer in buyers)
        return {"buyers": buyers, "can_buy": can_buy, "can_recruit": is_open(party.check_room, state)}

    def move(self) -> Move[State]:
        return setting_out.roll_reason


class LevelUpForm(OwnDangerForm):
    card = "games/postfactum/cards/level_up.html"
    previews = True

    # The index of one of the purchases, which the revision pins; or "broad" for a new broad expertise.
    buy = forms.Field(required=False)

    def prepare(self) -> None:
        self.buyer = self.state.party.member(self.subject("adventurer"))
        levelling.check_affords(self.state, self.buyer)
        self.purchases = levelling.purchases(self.state, self.buyer)
        self.fields["broad-name"] = name_field("Its name")
        self.fields["broad-dangers"] = DangerTicks(self.state, label="Its four dangers")

    def broad_fields(self) -> list[forms.BoundField]:
        return [self["broad-name"], self["broad-dangers"]]

    def _new_broad(self, name: str) -> Expertise:
        taken = adventurers.broad_expertise(name, 1, self.so_far("broad-dangers", ()), beside=self.buyer.expertise)
        return replace(taken, level=0)

    def _broad_purchase(self) -> Purchase | None:
        try:
            return levelling.purchase(self.state, self.buyer, self._new_broad(self.so_far("broad-name") or "It"))
        except IllegalMove:
            return None

    def context(self) -> dict[str, Any]:
        return {
            "buyer": self.buyer,
            "price": levelling.price(self.buyer),
            "purchases": self.purchases,
            "chosen": next((each for at, each in enumerate(self.purchases) if str(at) == self["buy"].value()), None),
            "broad_purchase": self._broad_purchase(),
        }

    def main_move(self, added: Sequence[int]) -> Move[State]:
        chosen = self.cleaned_data["buy"]
        on_offer = {str(index): each.expertise for index, each in enumerate(self.purchases)}
        if chosen == "broad":
            on_offer[chosen] = self._new_broad(self.cleaned_data["broad-name"])
        if chosen not in on_offer:
            raise IllegalMove("Choose what to raise.", "buy")
        return partial(levelling.level_up, number=self.buyer.number, expertise=on_offer[chosen])
