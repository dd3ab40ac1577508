"""What is chosen when a campaign begins."""

from typing import Any, ClassVar, Generic, cast

from django import forms

from campaigns.play.rules.changes import check_surprise_rules
from campaigns.play.rules.moves import IllegalMove, Move, Numbers, S
from campaigns.play.rules.state import NoHouseRules, PlainState
from oracle.rules.state import OracleState
from oracle.rules.surprises import SurpriseRules
from oracle.rules.switches import switches


class StartForm(forms.Form, Generic[S]):
    """A game's part of the page for a new campaign."""

    section: ClassVar[str] = "play/nothing.html"
    default_house_rules: ClassVar[object] = NoHouseRules()

    def __init__(self, *args: Any, owner: int = 0, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owner = owner
        self.house_rules = HouseRuleTicks(self, self.default_house_rules, SurpriseRules())

    def clean(self) -> None:
        try:
            check_surprise_rules(self.house_rules.chosen()[1])
        except IllegalMove as error:
            self.add_error(error.field, str(error))

    def first_state(self, take_number: Numbers) -> S:
        return cast(S, PlainState(oracle=OracleState(self.house_rules.chosen()[1])))

    def opening(self) -> Move[S] | None:
        """The campaign's first step, where the choices on this page make one."""
        return None


class HouseRuleTicks:
    """Adds checkboxes for the game's and the oracle's house rules to a form, and reads them back."""

    def __init__(self, form: forms.Form, game: Any, oracle: SurpriseRules) -> None:
        self._form = form
        self._sets = (game, oracle)
        for each in switches(game) + switches(oracle):
            form.fields[each.name] = forms.BooleanField(
                required=False, initial=each.on, label=each.title, help_text=each.explanation
            )

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        ticks = [[self._form[each.name] for each in switches(rules)] for rules in self._sets]
        return [each for each in zip(("The game", "The oracle’s surprises"), ticks, strict=True) if each[1]]

    def chosen(self) -> tuple[Any, SurpriseRules]:
        game, oracle = (
            type(rules)(**{each.name: self._form.cleaned_data[each.name] for each in switches(rules)})
            for rules in self._sets
        )
        return game, oracle
