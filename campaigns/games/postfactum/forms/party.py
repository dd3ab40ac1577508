"""The cards for mustering a party and changing who is in it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.requests import read_number
from campaigns.games.postfactum import models
from campaigns.games.postfactum.rules import adventurers, dangers, party, suggestions
from campaigns.games.postfactum.rules.cover import cover_shifts
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, PARTIES, StockParty
from campaigns.games.postfactum.rules.state import MAX_PARTY, Adventurer, Members, Phase, State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import IllegalMove, Move


@dataclass(frozen=True)
class Rank:
    """An adventurer's place in the line, with the whole order as it would be after each of their buttons."""

    member: Adventurer
    expertise: tuple[str, ...]
    forward: str
    back: str


def _order(members: Members) -> str:
    return ",".join(str(member.number) for member in members)


def _ranks(state: State, line: Members) -> list[Rank]:
    def swapped(at: int) -> str:
        return _order((*line[:at], line[at + 1], line[at], *line[at + 2 :])) if 0 <= at < len(line) - 1 else ""

    return [
        Rank(member, adventurers.described(state, member), swapped(at - 1), swapped(at))
        for at, member in enumerate(line)
    ]


class MusterForm(MoveForm[State]):
    """The list of a party that is being built. Its buttons make the small moves that need no card."""

    card = "games/postfactum/cards/muster.html"
    opener = "Gather the party"

    party_name = name_field("The party’s name")
    safe_place = name_field("Their safe place", help_text="Somewhere that suits what they are good at.")
    ready_made = forms.Field(required=False)
    remove = forms.Field(required=False)
    order = forms.Field(required=False)

    def prepare(self) -> None:
        state = self.state
        party.check_mustering(state)
        self.places = suggestions.safe_places(state)
        self.initial["party_name"] = state.party.name or suggestions.party_name(state)
        self.initial["safe_place"] = state.party.safe_place or next(iter(self.places), "")
        self.rolls = bool(state.party.members)

    def _stock_parties(self) -> list[StockParty]:
        """Not those who have been in this campaign: they would rise from their own graves."""
        known = set(
            models.Adventurer.objects.filter(campaign=self.played, party__formed=True).values_list("name", flat=True)
        )
        danger_set = DANGER_SETS.get(self.state.danger_set)
        stock = danger_set.parties if danger_set and dangers.has_set(self.state, danger_set) else ()
        return [each for each in stock if known.isdisjoint(member.name for member in each.members)]

    def context(self) -> dict[str, Any]:
        members = self.state.party.members
        return {
            "ranks": _ranks(self.state, members),
            "has_room": len(members) < MAX_PARTY,
            "places": self.places,
            "stock_parties": [] if members else self._stock_parties(),
        }

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if typed["ready_made"]:
            if typed["ready_made"] not in PARTIES:
                raise IllegalMove("Choose one of the ready-made parties on offer.")
            return partial(party.take_ready_made, key=typed["ready_made"])
        if typed["remove"]:
            return partial(party.retire, number=read_number(typed["remove"]) or 0)
        if typed["order"]:
            return partial(party.march, order=read_order(typed["order"]))
        return partial(party.form_party, name=typed["party_name"], safe_place=typed["safe_place"])

    def stays_open(self, after: State) -> QueryDict | None:
        # Only what the player typed is carried over, so that suggestions go on following the party.
        kept = QueryDict(mutable=True)
        kept.update({name: self.given.get(name, "") for name in ("party_name", "safe_place") if self._retyped(name)})
        return None if after.party.formed else kept

    def _retyped(self, name: str) -> bool:
        return bool(self.given.get(name)) and self.given[name] != self.initial[name]


def read_order(text: str) -> list[int]:
    return [read_number(word) or 0 for word in text.split(",")]


class MarchForm(MoveForm[State]):
    card = "games/postfactum/cards/march.html"

    order = forms.Field(required=False)

    def prepare(self) -> None:
        party.check_marching(self.state)
        living = self.state.party.living
        # Its odds are for the table as the player left it there.
        self.plan_card = {Phase.CALLED: "count", Phase.COUNTED: "depart"}.get(self.state.phase, "")
        self.way_back = self.plan_card if self.subject("from_plan") else ""
        # The arrows redraw the card with another order, so that only the final one is logged.
        wanted = read_order(self.given.get("redraw") or self.given.get("order") or "")
        legal = sorted(wanted) == sorted(member.number for member in living)
        self.line = tuple(map(self.state.party.member, wanted)) if legal else living

    def context(self) -> dict[str, Any]:
        return {
            "ranks": _ranks(self.state, self.line),
            "has_forecast": self.state.phase in (Phase.CALLED, Phase.COUNTED, Phase.ROAD),
            "plan_card": self.plan_card,
            "way_back": self.way_back,
            "present_order": _order(self.line),
        }

    def place(self) -> dict[str, object]:
        return {**super().place(), **({} if self.line == self.state.party.living else {"order": _order(self.line)})}

    def leads_to(self, after: State) -> str:
        return self.way_back

    def move(self) -> Move[State]:
        return partial(party.march, order=read_order(self.cleaned_data["order"] or ""))


class RetireForm(MoveForm[State]):
    card = "games/postfactum/cards/retire.html"

    def prepare(self) -> None:
        party.check_leaving(self.state)
        self.leaver = self.state.party.member(self.subject("adventurer"))

    def context(self) -> dict[str, Any]:
        members = self.state.party.members
        others = tuple(each for each in members if each is not self.leaver)
        return {"leaver": self.leaver, "cover_lost": cover_shifts(self.state, members, others)}

    def move(self) -> Move[State]:
        return partial(party.retire, number=self.leaver.number)


class NewPartyForm(MoveForm[State]):
    card = dock = "games/postfactum/dock/new_party.html"

    def prepare(self) -> None:
        party.check_wiped(self.state)

    def move(self) -> Move[State]:
        return party.raise_new_party

    def leads_to(self, after: State) -> str:
        return "muster"
