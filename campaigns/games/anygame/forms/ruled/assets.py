"""The cards of assets: choosing some, and one asset's own."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace as changed

from campaigns.common.fields import LineField
from campaigns.games.anygame.forms.base import query, value_field
from campaigns.games.anygame.forms.ruled.base import RuledForm
from campaigns.games.anygame.forms.ruled.beginning import StageForm
from campaigns.games.anygame.rules.parts import MAX_LINE, AssetPart, Blank, ValuePart
from campaigns.games.anygame.rules.ruled import assets, keys
from campaigns.games.anygame.rules.state import Sheet, State
from campaigns.play.forms.fields import Pick, Picks
from campaigns.play.rules.moves import IllegalMove, Move
from campaigns.rulesets.rules.contents import Asset, Field, FieldKind
from campaigns.rulesets.rules.contents import Move as RuleMove
from campaigns.rulesets.rules.text import plain
from oracle.text import clipped

_GLIMPSE = 160


def _offer_to_pay(form: forms.Form, sheet: Sheet, cost: int, what: str) -> None:
    purse = sheet.counter(keys.EXPERIENCE)
    if purse and cost:
        label = f"Pay {cost} experience for each {what}, out of {purse.value}"
        form.fields["pays"] = forms.BooleanField(required=False, label=label, initial=purse.value >= cost)


class GainForm(StageForm):
    card = "games/anygame/ruled/assets.html"
    stage, opener = "assets", "Choose assets"
    undrawn = ("skip", "assets")

    def prepare(self) -> None:
        super().prepare()
        self.sheet = self.chosen_mover().sheet
        had = {part.key for part in self.sheet.parts}
        self.offered = [each for each in self.ruleset.every(Asset) if each.id not in had]
        self.fields["assets"] = Picks([each.id for each in self.offered])
        self.cost = 0 if self.is_beginning else assets.costs(self.ruleset)[0]
        _offer_to_pay(self, self.sheet, self.cost, "asset")

    def context(self) -> dict[str, Any]:
        ticked, order = self["assets"].value() or (), [each.category for each in self.offered]
        grouped = groupby(sorted(self.offered, key=lambda each: order.index(each.category)), lambda each: each.category)
        shelves = [(name, [(each, _glimpse(each), each.id in ticked) for each in held]) for name, held in grouped]
        credits = list(dict.fromkeys(each.credit for each in self.offered))
        return super().context() | {"owner": self.sheet, "shelves": shelves, "credits": credits}

    def own_move(self) -> Move[State]:
        chosen = [each for each in self.offered if each.id in self.cleaned_data["assets"]]
        if not chosen:
            raise IllegalMove("Tick at least one asset.")
        cost = self.cost if self.cleaned_data.get("pays") else 0
        return partial(assets.gain, sheet=self.sheet.number, assets=chosen, cost=cost, private=self.is_in_private)

    def _only_new(self, after: State) -> AssetPart | None:
        new = [each for each in after.sheet(self.sheet.number).every(AssetPart) if each not in self.sheet.parts]
        return new[0] if len(new) == 1 and not self.is_beginning else None

    def leads_to(self, after: State) -> str:
        return "set-asset" if self._only_new(after) else super().leads_to(after)

    def stays_open(self, after: State) -> QueryDict | None:
        return query(part=new.number, **self.origin) if (new := self._only_new(after)) else super().stays_open(after)


def _glimpse(asset: Asset) -> str:
    return clipped(plain(next((each.text for each in asset.abilities), asset.text)), _GLIMPSE)


class AssetForm(RuledForm):
    card = "games/anygame/ruled/asset.html"
    undrawn = ("ticked",)

    private = forms.BooleanField(required=False, label="Private: keep it, and all that happens to it, from readers")

    def prepare(self) -> None:
        self.sheet, self.part = self.state.find(self.subject("part"), AssetPart)
        self.asset = self.ruleset.get(self.part.key, Asset)
        self.initial["private"] = self.part.private
        if not self.asset:
            return
        self.fields["ticked"] = Picks(range(len(self.asset.abilities)), initial=[*map(str, self.part.ticked)])
        self.blanks = [
            each for each in assets.fields_of(self.asset, self.part.ticked) if each.kind not in assets.NUMBERS
        ]
        for at, field in enumerate(self.blanks):
            self.fields[f"blank-{at}"] = self._field(field)
        self.gauges = [each for each in self.sheet.every(ValuePart) if self.part.owns(each)]
        for gauge in self.gauges:
            self.fields[f"value-{gauge.number}"] = value_field(gauge.name, initial=gauge.value)
        self.cost = assets.costs(self.ruleset)[1] if self.part.ticked else 0
        if len(self.part.ticked) < len(self.asset.abilities):
            _offer_to_pay(self, self.sheet, self.cost, "new ability")

    def _field(self, field: Field) -> forms.Field:
        had = next((each for each in self.part.blanks if each.key == field.key), assets.blank_of(field))
        label = field.label[:1].upper() + field.label[1:]
        if field.kind in assets.TICKS:
            return forms.BooleanField(required=False, label=label, initial=had.ticked)
        if field.kind is FieldKind.TEXT:
            return LineField(MAX_LINE, required=False, label=label, initial=had.text)
        labels = {each.key: each.label for each in field.choices}
        return Pick(
            labels, labels=labels.__getitem__, blank="Not chosen", required=False, label=label, initial=had.choice
        )

    def context(self) -> dict[str, Any]:
        shown = super().context() | {"owner": self.sheet, "part": self.part, "asset": self.asset}
        if not self.asset:
            return shown
        ticked = self["ticked"].value() or ()
        given = [
            self.ruleset.get(id, RuleMove)
            for at in self.part.ticked
            for each in self.asset.abilities[at : at + 1]
            for id in each.moves
        ]
        return shown | {
            "abilities": [(each, str(at) in ticked) for at, each in enumerate(self.asset.abilities)],
            "blanks": [self[f"blank-{at}"] for at in range(len(self.blanks))],
            "gauges": [self[f"value-{each.number}"] for each in self.gauges],
            "given": [each for each in given if each],
        }

    def _filled(self) -> Iterator[Blank]:
        for at, field in enumerate(self.blanks):
            blank, typed = assets.blank_of(field), self.cleaned_data[f"blank-{at}"]
            if field.kind in assets.TICKS:
                yield changed(blank, ticked=typed)
            elif chosen := next((each for each in field.choices if each.key == typed), None):
                yield changed(blank, choice=chosen.key, text=clipped(chosen.label, MAX_LINE))
            else:
                yield changed(blank, text=typed or "")
        # What was written for an ability that is no longer ticked comes back with it.
        yield from (
            each for each in self.part.blanks if each.text and all(each.key != field.key for field in self.blanks)
        )

    def move(self) -> Move[State]:
        if not self.asset:
            raise IllegalMove("The campaign’s ruleset does not have this asset.")
        typed = self.cleaned_data
        return partial(
            assets.fill,
            part=self.part.number,
            asset=self.asset,
            ticked=typed["ticked"],
            blanks=list(self._filled()),
            values={each.number: typed[f"value-{each.number}"] for each in self.gauges},
            private=typed["private"],
            cost=self.cost if typed.get("pays") else 0,
        )
