"""The moves that every game has."""

from functools import partial
from typing import Any

from campaigns.play.forms.base import MoveForm
from campaigns.play.forms.oracle import AskForm, ChooseForm, DrawForm, FactorForm, InspireForm
from campaigns.play.forms.start import HouseRuleTicks
from campaigns.play.forms.tray import DiceForm, TableForm
from campaigns.play.rules.changes import set_house_rules
from campaigns.play.rules.moves import Move


class HouseRulesForm(MoveForm[Any]):
    card = "play/house_rules.html"

    def prepare(self) -> None:
        self.house_rules = HouseRuleTicks(self, self.state.house_rules, self.state.oracle.house_rules)

    def move(self) -> Move[Any]:
        game, oracle = self.house_rules.chosen()
        return partial(set_house_rules, game=game, oracle=oracle)


SHARED_MOVES: dict[str, type[MoveForm[Any]]] = {
    "ask": AskForm,
    "choose": ChooseForm,
    "inspire": InspireForm,
    "draw": DrawForm,
    "dice": DiceForm,
    "table": TableForm,
    "surprise-factor": FactorForm,
    "house-rules": HouseRulesForm,
}
