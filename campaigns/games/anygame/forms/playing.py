"""The cards on which a sheet is used in play. Each move can also be made by one button, without its card."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.common.fields import CountField, LineField
from campaigns.common.requests import read_number
from campaigns.games.anygame.forms.base import SheetForm, query, value_field
from campaigns.games.anygame.rules import books, cards, decks, marking, rolls, tray
from campaigns.games.anygame.rules.parts import (
    MAX_CARD,
    MAX_LINE,
    MAX_VALUE,
    POOLS,
    BookPart,
    DeckPart,
    ListPart,
    ReadBy,
    RollPart,
    TrackPart,
    ValuePart,
)
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.games.anygame.sheet import ShownPart, ShownSheet
from campaigns.library import catalogue
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.forms.tray import DiceForm, recent_rolls
from campaigns.play.rules.moves import IllegalMove, Move, refusal
from campaigns.play.rules.tray import Rolled
from oracle.dice.results import Result


def _button() -> forms.IntegerField:
    return forms.IntegerField(required=False)


class AdjustForm(SheetForm):
    card = "games/anygame/cards/adjust.html"
    undrawn = ("by", "way")

    by = forms.IntegerField(min_value=-MAX_VALUE, max_value=MAX_VALUE, required=False)
    amount = CountField(0, MAX_VALUE, label="By how much", initial=1)
    way = Pick(["up", "down", "reset"], required=False)

    def prepare(self) -> None:
        self.sheet, self.part = marking.gauge(self.state, self.subject("part"))
        if isinstance(self.part, TrackPart):
            self.fields["amount"].label = "How many marks"
        # One press too many gets a line in the dock, and no card.
        if self.is_bound and (by := self.given.get("by", "")) in ("1", "-1"):
            marking.check_adjusting(self.state, self.part.number, int(by))

    def context(self) -> dict[str, Any]:
        return {
            "owner": self.sheet,
            "part": self.part,
            "shown": ShownPart(self.part, ShownSheet(self.state, self.sheet)),
        }

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        by = typed["by"] or typed["amount"] * (-1 if typed["way"] == "down" else 1)
        return partial(marking.adjust, part=self.part.number, by=None if typed["way"] == "reset" else by)


class ItemsForm(SheetForm):
    card = "games/anygame/cards/items.html"
    undrawn = ("tick", "strike", "remove", "shift", "stay")

    new = LineField(MAX_LINE, label="Add an item", required=False)
    tick, strike, remove, shift = _button(), _button(), _button(), _button()
    stay = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.sheet, self.part = self.state.find(self.subject("part"), ListPart)
        lists = sorted(self.state.every(ListPart), key=lambda each: each[0] is not self.sheet)
        names = {
            other.number: other.name if sheet is self.sheet else f"{sheet.name}: {other.name}"
            for sheet, other in lists
            if other is not self.part and not (other.key or self.part.key)
        }
        if names and self.part.items:
            # One press must not show readers what they have not seen.
            is_private = Whose.of(self.sheet, self.part).private
            for sheet, other in lists if is_private else ():
                if other.number in names and not Whose.of(sheet, other).private:
                    names[other.number] += " (readers see it)"
            self.fields["to"] = Pick(
                names,
                labels=names.__getitem__,
                blank="Choose a list" * is_private,
                label="Move takes an item to",
                required=False,
            )

    def context(self) -> dict[str, Any]:
        return {"owner": self.sheet, "part": self.part}

    def _marked(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return next(
            ({"how": how, "at": typed[how]} for how in ("tick", "strike", "remove") if typed[how] is not None), {}
        )

    def move(self) -> Move[State]:
        if (at := self.cleaned_data["shift"]) is not None:
            return partial(marking.move_item, part=self.part.number, at=at, to=self.cleaned_data.get("to") or 0)
        if marked := self._marked():
            return partial(marking.mark_item, part=self.part.number, **marked)
        return partial(marking.add_item, part=self.part.number, text=self.cleaned_data["new"])

    def stays_open(self, after: State) -> QueryDict | None:
        # A tick must not cost the item that is half typed.
        typed = self.cleaned_data
        new = typed["new"] if self._marked() or typed["shift"] is not None else ""
        return query(new=new, to=typed.get("to"), **self.place()) if typed["stay"] else None


class RollForm(SheetForm):
    """Of the roll `part`; or without one, whatever `stat` rolls."""

    card = "games/anygame/cards/roll.html"
    rolls = True
    undrawn = ("stat",)

    stat = _button()
    add = value_field("Add")
    label = name_field("What for (optional)")

    def prepare(self) -> None:
        number = self.subject("part")
        if number or "stat" not in self.given:
            self.sheet, self.part = self.state.find(number, RollPart)
        else:
            self.sheet, value = self.state.find(read_number(self.given["stat"]) or 0, ValuePart)
            self.part = rolls.roll_of(value, ShownSheet(self.state, self.sheet).with_a_stat) or rolls.PLAIN
        if self.part.read_by in POOLS:
            self.fields["add"].label = "Add dice"
        elif self.part.read_by is ReadBy.UNDER:
            self.fields["add"].label = "Add to the value"

    def place(self) -> Mapping[str, object]:
        return super().place() if self.subjects["part"] else {"stat": self.given["stat"]}

    def context(self) -> dict[str, Any]:
        on = ShownSheet(self.state, self.sheet)
        shown = ShownPart(self.part, on)
        values = [value for _, value in on.scope.values()] if shown.takes_stat or not self.part.number else []
        usual = [each.part for each in on.parts if each.roll and each.roll.number == self.part.number] or values
        return {
            "owner": self.sheet,
            "part": self.part,
            "shown": shown,
            "stats": usual if values else [],
            "other_stats": [value for value in values if value not in usual],
            "other_rolls": [roll for roll in self.sheet.every(RollPart) if roll.number != self.part.number],
            "others": self._others(),
        }

    def _others(self) -> list[tuple[Sheet, RollPart]]:
        """Each other sheet, with its roll of the same name or else its first."""
        others = ((sheet, sheet.every(RollPart)) for sheet in self.state.sheets if sheet is not self.sheet)
        return [(sheet, max(own, key=lambda roll: roll.name == self.part.name)) for sheet, own in others if own]

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        stat = typed["stat"] or 0
        return partial(rolls.throw, roll=self.subjects["part"], stat=stat, add=typed["add"], label=typed["label"])


class TurnForm(SheetForm):
    card = "games/anygame/cards/turn.html"
    rolls = True

    def prepare(self) -> None:
        self.sheet, self.part = self.state.find(self.subject("part"), BookPart)

    def context(self) -> dict[str, Any]:
        return {"owner": self.sheet, "part": self.part}

    def move(self) -> Move[State]:
        return partial(books.turn, part=self.part.number)


class TrayForm(DiceForm):
    @cached_property
    def recent(self) -> dict[int, Rolled]:
        """Each has its formula for its notation. One that names a value which is no longer at hand is left out."""
        distinct: dict[tuple[str, str], tuple[int, Rolled]] = {}
        for number, roll in recent_rolls(self.played).items():
            formula = tray.as_typed(roll)
            if not refusal(tray.read, self.state, formula):
                distinct.setdefault((formula, roll.label), (number, Rolled((Result(formula, ()),), roll.label)))
        return dict(distinct.values())

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        if not typed["again"]:
            return partial(tray.roll_dice, formula=typed["quick"] or typed["notation"], label=typed["label"])
        if not (roll := self.recent.get(typed["again"])):
            raise IllegalMove("That roll is no longer among the recent ones.")
        return partial(tray.roll_dice, formula=roll.notation, label=roll.label, again=True)


class DealForm(SheetForm):
    card = "games/anygame/cards/deal.html"
    undrawn = ("do", "play", "discarded", "returned", "taken", "stay")

    do = Pick(["draw", "hand", "reshuffle", "gather"], required=False)
    count = CountField(0, decks.MAX_AT_ONCE, label="How many", initial=1)
    named = LineField(MAX_CARD, label="From a real deck: its name", required=False)
    play, discarded, returned, taken = _button(), _button(), _button(), _button()
    stay = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.sheet, self.part = self.state.find(self.subject("part"), DeckPart)
        self.fields["named"].widget.attrs |= {
            "list": "undrawn",
            "spellcheck": "false",
            "placeholder": "Or leave it to chance",
        }

    def context(self) -> dict[str, Any]:
        deck = self.part
        return {
            "owner": self.sheet,
            "part": deck,
            "left": [cards.card(deck, place).name for place in cards.left(deck)],
            "hand": [(place, cards.face(deck, place)) for place in deck.hand],
            "discards": [(place, cards.face(deck, place)) for place in reversed(deck.discards)],
        }

    def move(self) -> Move[State]:
        typed, deck = self.cleaned_data, self.part.number
        lookup = catalogue.by_name(self.played.owner_id)
        if typed["play"]:
            return partial(decks.play_card, deck=deck, card=typed["play"], lookup=lookup)
        for how in ("discarded", "returned", "taken"):
            if typed[how]:
                return partial(decks.move_card, deck=deck, card=typed[how], how=how)
        if typed["do"] in ("reshuffle", "gather"):
            return partial(decks.reshuffle, deck=deck, with_hand=typed["do"] == "gather")
        to_hand = typed["do"] == "hand"
        return partial(
            decks.draw, deck=deck, count=typed["count"] or 1, named=typed["named"], to_hand=to_hand, lookup=lookup
        )

    def stays_open(self, after: State) -> QueryDict | None:
        typed = self.cleaned_data
        only_sorts = typed["do"] in ("hand", "reshuffle", "gather") or any(
            typed[how] for how in ("discarded", "returned", "taken")
        )
        return query(part=self.part.number) if typed["stay"] and only_sorts else None
