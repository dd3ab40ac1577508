from functools import partial

from campaigns.games.postfactum.rules import dangers, party
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, PARTIES
from campaigns.games.postfactum.rules.state import HouseRules, State
from campaigns.play.forms.fields import Pick
from campaigns.play.forms.start import StartForm
from campaigns.play.rules.moves import Move, Numbers


class NewCampaignForm(StartForm[State]):
    section = "games/postfactum/start.html"
    default_house_rules = HouseRules()
    danger_sets = DANGER_SETS.values()

    # A ready-made party's key, or that of a danger set for a party of the player's own.
    party = Pick([*PARTIES, *DANGER_SETS], "Choose a party, or to build your own.", initial=next(iter(PARTIES)))

    def first_state(self, take_number: Numbers) -> State:
        key = self.cleaned_data["party"]
        danger_set = PARTIES[key][0].key if key in PARTIES else key
        game, oracle = self.house_rules.chosen()
        return dangers.first_state(danger_set, game, take_number).with_oracle(house_rules=oracle)

    def opening(self) -> Move[State] | None:
        key = self.cleaned_data["party"]
        return partial(party.take_ready_made, key=key) if key in PARTIES else None
