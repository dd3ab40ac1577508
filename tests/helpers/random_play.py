"""Random campaigns of either game, without a database."""

import json
import random
from itertools import count

from campaigns.journal.facts import dump_fact, load_fact
from campaigns.play.engine import snapshots
from campaigns.play.rules.moves import Kit
from oracle.dice import SystemDice


def random_campaign(player, seed, length):
    """For each step: the state before it, the move and its outcome."""
    chance, take_number = random.Random(seed), count(1).__next__
    state = player.first_state(chance)(take_number)
    for _ in range(length):
        move = player.choose(state, chance)
        outcome = move(state, Kit(SystemDice(chance), take_number))
        yield state, move, outcome
        state = outcome.state


def _through_json(data):
    # PostgreSQL does not keep the order of keys.
    return json.loads(json.dumps(data, sort_keys=True))


def check_dump_and_load(outcome, game, state_type):
    assert snapshots.load(_through_json(snapshots.dump(outcome.state)), game, state_type) == outcome.state
    for fact in outcome.facts:
        loaded = load_fact(fact.kind, _through_json(dump_fact(fact)))
        assert loaded == fact
        assert loaded.spoken
        assert bool(loaded.prompt) == bool(loaded.told_as)
