from functools import partial

from campaigns.games.fate.rules import heroes, skills
from campaigns.games.fate.rules.heroes import HEROES
from campaigns.games.fate.rules.state import HouseRules, State
from campaigns.play.forms.fields import Pick
from campaigns.play.forms.start import StartForm
from campaigns.play.rules.moves import Move, Numbers
from oracle.rules.state import OracleState


class NewCampaignForm(StartForm[State]):
    section = "games/fate/start.html"
    default_house_rules = HouseRules()
    stock = HEROES.values()

    hero = Pick([*HEROES, "own"], "Choose a hero, or to make your own.", initial=next(iter(HEROES)))

    def first_state(self, take_number: Numbers) -> State:
        game, oracle = self.house_rules.chosen()
        return skills.first_state(game, OracleState(oracle), take_number)

    def opening(self) -> Move[State] | None:
        key = self.cleaned_data["hero"]
        return partial(heroes.take_ready_made, key=key) if key in HEROES else None
