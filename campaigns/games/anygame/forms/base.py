"""What the cards of a sheet have in common."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse

from campaigns.common.fields import CountField, ProseField
from campaigns.games.anygame.rules.parts import MAX_VALUE, RANKS
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import Pick

_ORIGIN = ("whole", "arranging")


def value_field(label: str, **kwargs: Any) -> CountField:
    field = CountField(-MAX_VALUE, MAX_VALUE, label=label, **kwargs)
    # A phone's number pad has no minus.
    del field.widget.attrs["inputmode"]
    return field


def lines_field(label: str, limit: int, rows: int, **kwargs: Any) -> ProseField:
    field = ProseField(label=label, required=False, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **kwargs)
    field.limit = limit
    return field


def rank_field(**kwargs: Any) -> Pick:
    return Pick(range(1, len(RANKS) + 1), labels=lambda rank: RANKS[rank - 1].capitalize(), label="Rank", **kwargs)


def query(**values: object) -> QueryDict:
    given = QueryDict(mutable=True)
    given.update({name: str(value) for name, value in values.items() if value})
    return given


class SheetForm(MoveForm[State]):
    """It leads back to where it was opened: the story, the whole sheet (`whole`), or arranging one (`arranging`)."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.origin = {name: self.subject(name) for name in _ORIGIN}
        self.returns_to_sheet, self._arranging = bool(self.origin["whole"]), self.origin["arranging"]
        # What is typed is kept by the card's subjects, and must come back by whichever way it is opened.
        self.subjects = {name: number for name, number in self.subjects.items() if name not in _ORIGIN}
        self.undrawn += _ORIGIN

    def place(self) -> Mapping[str, object]:
        return {**super().place(), **{name: number for name, number in self.origin.items() if number}}

    @property
    def _to_arranging(self) -> QueryDict:
        return query(sheet=self._arranging, whole=self.origin["whole"])

    @property
    def way_back(self) -> str:
        code = self.played.code
        if self._arranging:
            return reverse("move", args=[code, "arrange"], query=self._to_arranging)
        return (
            reverse("sheet", args=[code])
            if self.returns_to_sheet
            else reverse("play", args=[code], query={"docked": 1})
        )

    def leads_to(self, after: State) -> str:
        return "arrange" if any(sheet.number == self._arranging for sheet in after.sheets) else ""

    def stays_open(self, after: State) -> QueryDict | None:
        return self._to_arranging if self.leads_to(after) else None
