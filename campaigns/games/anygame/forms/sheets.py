"""The cards of a whole sheet: adding one, filling it in, arranging it, and removing it or a part of it."""

from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace as changed

from campaigns.games.anygame.forms.base import SheetForm, lines_field, query, value_field
from campaigns.games.anygame.forms.parts import FORMS, item_lines, items_field, read_items
from campaigns.games.anygame.layouts import LAYOUTS
from campaigns.games.anygame.rules import building
from campaigns.games.anygame.rules.parts import (
    MAX_TEXT,
    BasePart,
    CounterPart,
    ListPart,
    NumberPart,
    SheetPart,
    TextPart,
)
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.fields import Pick, name_field
from campaigns.play.rules.moves import Move

EMPTY = "empty"
_TO_FILL_IN = TextPart | ListPart | NumberPart | CounterPart


class AddSheetForm(SheetForm):
    card = "games/anygame/cards/add_sheet.html"
    undrawn = ("of",)

    name = name_field("Name")
    of = Pick(["character", "world"], initial="character", required=False)
    private = forms.BooleanField(required=False, label="Private: keep it, and all that happens on it, from readers")

    def prepare(self) -> None:
        self.initial["private"] = self.is_in_private
        self.saved = {str(each.code): each for each in LAYOUTS.of_owner(self.played.owner_id)}
        message = "Choose a layout. The one that you chose may have been deleted."
        self.fields["layout"] = Pick([*STARTERS, EMPTY, *self.saved], message, initial=next(iter(STARTERS)))

    def context(self) -> dict[str, Any]:
        return {"starters": STARTERS, "saved": self.saved}

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        key, parts = typed["layout"], tuple[SheetPart, ...]()
        if key != EMPTY:
            parts = (STARTERS[key].layout if key in STARTERS else LAYOUTS.read(self.saved[key])).parts
        return partial(
            building.add_sheet,
            name=typed["name"],
            is_world=typed["of"] == "world",
            private=typed["private"],
            parts=parts,
        )

    def leads_to(self, after: State) -> str:
        return "fill-in" if any(isinstance(part, _TO_FILL_IN) for part in after.sheets[-1].parts) else "arrange"

    def stays_open(self, after: State) -> QueryDict | None:
        return query(sheet=after.sheets[-1].number, **self.origin)


class FillInForm(SheetForm):
    card = "games/anygame/cards/fill_in.html"

    def prepare(self) -> None:
        self.sheet = self.state.sheet(self.subject("sheet"))
        self.parts = [part for part in self.sheet.parts if isinstance(part, _TO_FILL_IN)]
        for part in self.parts:
            field: forms.Field
            if isinstance(part, TextPart):
                field = lines_field(part.name, MAX_TEXT, 2, initial=part.text)
            elif isinstance(part, ListPart):
                field = items_field(part.name, 2, initial=item_lines(part))
            else:
                field = value_field(part.name, initial=part.value)
            self.fields[f"value-{part.number}"] = field
            # One that begins full is a character's own, as hit points are.
            if isinstance(part, CounterPart) and part.reset == part.high == part.value:
                field.help_text = "Also its highest"

    def context(self) -> dict[str, Any]:
        fields = [(part, self[f"value-{part.number}"]) for part in self.parts]
        return {
            "owner": self.sheet,
            "figures": [field for part, field in fields if isinstance(part, NumberPart | CounterPart)],
            "words": [field for part, field in fields if isinstance(part, TextPart | ListPart)],
        }

    def _filled(self, part: SheetPart) -> SheetPart:
        name = f"value-{part.number}"
        typed = self.cleaned_data[name]
        if isinstance(part, TextPart):
            return changed(part, text=typed.strip())
        if isinstance(part, ListPart):
            return changed(part, items=read_items(typed, part, name))
        if isinstance(part, CounterPart) and self.fields[name].help_text and typed > part.low:
            return changed(part, value=typed, high=typed, reset=typed)
        return changed(part, value=typed)

    def move(self) -> Move[State]:
        return partial(building.fill_in, sheet=self.sheet.number, parts=[*map(self._filled, self.parts)])


class ArrangeForm(SheetForm):
    """Every button saves the names and groups as they are typed."""

    card = "games/anygame/cards/arrange.html"
    undrawn = ("up", "down")

    name = name_field("Name")
    private = AddSheetForm.base_fields["private"]
    up = forms.IntegerField(required=False)
    down = forms.IntegerField(required=False)

    def prepare(self) -> None:
        self.sheet = self.state.sheet(self.subject("sheet"))
        self.initial.update(name=self.sheet.name, private=self.sheet.private)
        for part in self.sheet.parts:
            self.fields[f"name-{part.number}"] = name_field(f"Name of {part.name}", initial=part.name)
            group = self.fields[f"group-{part.number}"] = name_field(f"Group of {part.name}", initial=part.group)
            group.widget.attrs |= {"list": "groups", "placeholder": "No group"}

    def context(self) -> dict[str, Any]:
        users = building.users(self.state)
        rows = [
            (
                part,
                self[f"name-{part.number}"],
                self[f"group-{part.number}"],
                [each.name for _, each in users[part.number]],
            )
            for part in self.sheet.parts
        ]
        kinds = [(kind, form.title, form.pitch) for kind, form in FORMS.items()]
        return {"owner": self.sheet, "rows": rows, "kinds": kinds}

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        labels = {
            part.number: (typed[f"name-{part.number}"], typed[f"group-{part.number}"]) for part in self.sheet.parts
        }
        shift = (typed["up"], -1) if typed["up"] else (typed["down"], 1) if typed["down"] else None
        return partial(
            building.arrange,
            sheet=self.sheet.number,
            name=typed["name"],
            private=typed["private"],
            labels=labels,
            shift=shift,
        )

    def stays_open(self, after: State) -> QueryDict | None:
        return query(**self.place()) if self.cleaned_data["up"] or self.cleaned_data["down"] else None


class RemoveForm(SheetForm):
    """Of a part, or else of a sheet."""

    card = "games/anygame/cards/remove.html"
    part: BasePart | None

    def prepare(self) -> None:
        part, sheet = self.subject("part"), self.subject("sheet")
        self.sheet, self.part = self.state.find(part, BasePart) if part else (self.state.sheet(sheet), None)

    def context(self) -> dict[str, Any]:
        return {
            "owner": self.sheet,
            "part": self.part,
            "affected": building.affected(self.state, self.sheet, self.part),
        }

    def move(self) -> Move[State]:
        if self.part:
            return partial(building.remove_part, part=self.part.number)
        return partial(building.remove_sheet, sheet=self.sheet.number)
