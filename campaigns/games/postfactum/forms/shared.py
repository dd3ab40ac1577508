"""What several of the game's forms have in common."""

from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.games.postfactum.rules import dangers
from campaigns.games.postfactum.rules.state import State
from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.fields import name_field
from campaigns.play.rules.moves import Move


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
        # Enter in either field presses the card's main button, which must not drop what was typed.
        self.adds_danger = any(self.given.get(name) for name in ("add_danger", "danger_name", "danger_expertise"))

    def main_move(self) -> Move[State]:
        raise NotImplementedError

    def move(self) -> Move[State]:
        if not self.adds_danger:
            return self.main_move()
        typed = self.cleaned_data
        return partial(dangers.add_danger, name=typed["danger_name"], expertise=typed["danger_expertise"])

    def stays_open(self, after: State) -> QueryDict | None:
        if not self.adds_danger:
            return None
        draft = self.typed()
        del draft["danger_name"], draft["danger_expertise"]
        return draft
