"""What the cards of play by a ruleset have in common."""

from functools import cached_property
from typing import Any
from zlib import crc32

from django import forms

from campaigns.games.anygame.forms.base import SheetForm
from campaigns.games.anygame.rulebook import Rulebook, ruleset_of
from campaigns.games.anygame.rules.ruled.ways import Mover
from campaigns.play.rules.moves import IllegalMove
from campaigns.rulesets.rules.ruleset import Ruleset


class RuledForm(SheetForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._ids: dict[str, str] = {}
        super().__init__(*args, **kwargs)

    @cached_property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.played.owner_id, self.state.packages)

    @cached_property
    def book(self) -> Rulebook:
        return Rulebook(self.played, self.state)

    def check_has_ruleset(self) -> None:
        if not self.state.packages:
            raise IllegalMove("This campaign has no ruleset. Choose one first: it is under More.")

    def named(self, name: str) -> str:
        """As subject(), for something that the ruleset knows by its id."""
        self.fields[name] = forms.Field(required=False, widget=forms.HiddenInput)
        self._ids[name] = self.given.get(name, "")
        self.subjects[name] = crc32(self._ids[name].encode(errors="replace"))
        return self._ids[name]

    def place(self) -> dict[str, object]:
        return {name: value for name, value in {**super().place(), **self._ids}.items() if value}

    def chosen_mover(self) -> Mover:
        """That of the `sheet` that is given, or else of the one at hand."""
        number = self.subject("sheet")
        if not (sheet := self.state.sheet(number) if number else self.state.at_hand):
            raise IllegalMove("There is no character yet. Add one first.")
        return Mover(self.ruleset, self.state, sheet)

    def context(self) -> dict[str, Any]:
        return {"book": self.book}
