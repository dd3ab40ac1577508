"""Plays on where the script ends, for a journal of any length."""

import random
from functools import partial

from campaigns.games.postfactum.demo.moves import count, depart, learn
from campaigns.games.postfactum.rules import encounters, homecoming, levelling, party, setting_out
from campaigns.games.postfactum.rules.danger_sets import DANGER_SETS
from campaigns.games.postfactum.rules.state import Phase, State
from campaigns.play.rules.moves import Move, is_open


def improvise(state: State, chance: random.Random) -> Move[State]:
    members, stock = state.party.members, chance.choice(DANGER_SETS[state.danger_set].parties)
    match state.phase:
        case Phase.MUSTER if not members:
            return partial(party.take_ready_made, key=stock.key)
        case Phase.MUSTER:
            return partial(party.form_party, name=state.party.name, safe_place=state.party.safe_place)
        case Phase.HOME:
            buyers = [each for each in members if is_open(levelling.check_affords, state, each)]
            return learn(chance.choice(buyers).name) if buyers else setting_out.roll_reason
        case Phase.CALLED:
            return count(*(danger.name for danger in state.table))
        case Phase.COUNTED:
            return depart
        case Phase.ROAD:
            return encounters.face
        case Phase.DECIDING:
            return partial(encounters.settle, spending=encounters.rescue(state).spending)
        case Phase.THROUGH:
            return homecoming.arrive
        case Phase.ARRIVED:
            return partial(homecoming.come_home, safe_place=state.party.safe_place)
        case Phase.WIPED:
            return party.raise_new_party
