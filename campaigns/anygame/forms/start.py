from campaigns.anygame.rules.state import State
from campaigns.play.rules.moves import Numbers
from campaigns.play.start_forms import StartForm
from oracle.rules.state import OracleState


class NewCampaignForm(StartForm[State]):
    section = "anygame/start.html"

    def first_state(self, take_number: Numbers) -> State:
        return State(oracle=OracleState(self.house_rules.chosen()[1]))
