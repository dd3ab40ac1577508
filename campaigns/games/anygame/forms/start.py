from campaigns.games.anygame.rules.state import State
from campaigns.play.forms.start import StartForm
from campaigns.play.rules.moves import Numbers
from oracle.rules.state import OracleState


class NewCampaignForm(StartForm[State]):
    section = "games/anygame/start.html"

    def first_state(self, take_number: Numbers) -> State:
        return State(oracle=OracleState(self.house_rules.chosen()[1]))
