"""What several of the game's forms have in common."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.games.postfactum.rules import dangers
from campaigns.games.postfactum.rules.state import State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import Kit, Move, Outcome


class DangerTicks(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "Tick only dangers that are on the list."}

    def __init__(self, state: State, **kwargs: Any) -> None:
        choices = [(danger.number, danger.name) for danger in state.dangers]
        super().__init__(choices=choices, coerce=int, required=False, **kwargs)


class OwnDangerForm(MoveForm[State]):
    """A card with room to add a danger of the player's own, without losing what else is filled in."""

    danger_name = name_field("Danger")
    danger_expertise = name_field("Expertise against it")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The card's main button sends it, and Enter in a field does not. As a field, it is carried to real dice.
        self.fields["main"] = forms.BooleanField(required=False)
        self.undrawn += ("main",)

    @property
    def has_danger_typed(self) -> bool:
        return bool(self.so_far("danger_name") or self.so_far("danger_expertise"))

    @property
    def adds_danger(self) -> bool:
        """Whether that is all that it does."""
        return not self.given.get("main") and bool(self.given.get("add_danger") or self.has_danger_typed)

    def main_move(self, added: Sequence[int]) -> Move[State]:
        """`added` has the number of a danger that was typed and has just joined the list."""
        raise NotImplementedError

    def move(self) -> Move[State]:
        typed = self.cleaned_data
        add = partial(dangers.add_danger, name=typed["danger_name"], expertise=typed["danger_expertise"])
        if self.adds_danger:
            return add
        if not self.has_danger_typed:
            return self.main_move(())

        def both(state: State, kit: Kit) -> Outcome[State]:
            first = add(state, kit)
            return first.then(self.main_move([first.state.dangers[-1].number]), kit)

        return both

    def stays_open(self, after: State) -> QueryDict | None:
        return self.typed("danger_name", "danger_expertise") if self.adds_danger else None
