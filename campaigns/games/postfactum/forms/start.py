from functools import partial
from typing import Any

from campaigns.games.postfactum.rules import dangers, party
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS, PARTIES
from campaigns.games.postfactum.rules.settings import Setting
from campaigns.games.postfactum.rules.state import HouseRules, State
from campaigns.games.postfactum.settings import SETTINGS
from campaigns.play.forms.fields import Pick
from campaigns.play.forms.start import StartForm
from campaigns.play.rules.moves import Move, Numbers

FROM_NOTHING = "nothing"


class NewCampaignForm(StartForm[State]):
    section = "games/postfactum/start.html"
    default_house_rules = HouseRules()
    danger_sets = DANGER_SETS.values()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kept = {str(each.code): each for each in SETTINGS.of_owner(self.owner)}
        # A ready-made party, or the setting for a party of the player's own.
        self.fields["party"] = Pick(
            [*PARTIES, *DANGER_SETS, FROM_NOTHING, *self.kept],
            "Choose a party, or to build your own.",
            initial=next(iter(PARTIES)),
        )

    def first_state(self, take_number: Numbers) -> State:
        key, (game, oracle) = self.cleaned_data["party"], self.house_rules.chosen()
        if key in PARTIES or key in DANGER_SETS:
            state = dangers.first_state(PARTIES[key][0].key if key in PARTIES else key, game, take_number)
        else:
            setting = SETTINGS.read(self.kept[key]) if key in self.kept else Setting(name="")
            state = dangers.in_setting(setting.pairs, setting.lore, game, take_number)
        return state.with_oracle(house_rules=oracle)

    def opening(self) -> Move[State] | None:
        key = self.cleaned_data["party"]
        return partial(party.take_ready_made, key=key) if key in PARTIES else None
