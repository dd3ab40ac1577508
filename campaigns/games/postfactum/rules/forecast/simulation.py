"""Plays the journey many times over, for a party with too many states to list."""

from math import sqrt

import numpy as np

from campaigns.games.postfactum.rules.forecast.crowd import Crowd, Floats, cover_by_mask, totals
from campaigns.games.postfactum.rules.forecast.journey import Journey

# Enough to keep the margin of any chance under half a point.
TRIALS = 40_000
SEED = 2023_06_25
Z_95 = 1.96


def survivors(journey: Journey, seed: int = SEED) -> Floats:
    """After each number of legs, the share of the trials with each set of the living."""
    chance = np.random.default_rng(seed)
    cover, sets = cover_by_mask(journey), 2 ** len(journey.party)
    crowd = Crowd(np.repeat(Crowd.setting_out(journey).cells, TRIALS, axis=1))
    trials, living = np.arange(TRIALS), crowd.living()
    history = [np.bincount(living, minlength=sets)]
    for leg in journey.legs:
        # Drawn for the wiped-out trials too, so that two parties are compared on the same dice.
        rolled = totals(journey, leg)
        total = chance.choice(len(rolled), TRIALS, p=rolled)[trials]
        row = chance.integers(journey.rows, size=TRIALS)[trials] if leg.row is None else leg.row
        crowd.deal(np.maximum(0, total - cover[living, row]))
        living = crowd.living()
        if not living.all():
            going = np.flatnonzero(living)
            crowd, trials, living = Crowd(crowd.cells.take(going, axis=1)), trials[going], living[going]
        counts = np.bincount(living, minlength=sets)
        counts[0] = TRIALS - len(trials)
        history.append(counts)
    return np.array(history) / TRIALS


def margin(chance: float) -> float:
    """Half the width of Wilson's 95% interval, which unlike the plain one is not 0 at a chance of 0."""
    spread = max(0.0, chance * (1 - chance)) / TRIALS + (Z_95 / TRIALS) ** 2 / 4
    return Z_95 * sqrt(spread) / (1 + Z_95**2 / TRIALS)
