from typing import Any

from campaigns.games.anygame.forms.ruled.choosing import RulesetChoice
from campaigns.games.anygame.rulebook import ruleset_of
from campaigns.games.anygame.rules.ruled import beginning
from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.start import StartForm
from campaigns.play.rules.moves import Numbers
from oracle.rules.state import OracleState


class NewCampaignForm(StartForm[State]):
    section = "games/anygame/start.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.choice = RulesetChoice(self, self.owner)

    def first_state(self, take_number: Numbers) -> State:
        state, packages = State(oracle=OracleState(self.house_rules.chosen()[1])), self.choice.chosen()
        return beginning.playing_by(state, ruleset_of(self.owner, packages), packages)
