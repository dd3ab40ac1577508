"""The rules of an encounter, for many states of one party at once."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from campaigns.games.postfactum.rules.cover import halved
from campaigns.games.postfactum.rules.forecast.journey import Journey, Leg

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]


@dataclass
class Crowd:
    """Column by column: each adventurer's SP, then the Resources that anyone may use.

    Who holds a shared Resource never matters, since nobody dies while one is left. An adventurer's own
    Resources, spent only against death, are just so much more SP.
    """

    cells: Ints

    @classmethod
    def setting_out(cls, journey: Journey) -> "Crowd":
        own = journey.own_resources
        sp = [each.sp + each.resources * own for each in journey.party]
        figures = [*sp, 0 if own else sum(each.resources for each in journey.party)]
        cells: Ints = np.array(figures, np.int64)[:, None]
        return cls(cells.astype(np.int16) if max(figures) < 2**15 else cells)

    @property
    def alive(self) -> NDArray[np.bool_]:
        return self.cells[:-1] > 0

    def living(self) -> Ints:
        """Who is alive in each state, as a bit for each adventurer."""
        masks = np.zeros(self.cells.shape[1], np.int16)
        for bit, alive in enumerate(self.alive):
            masks |= alive.astype(np.int16) << bit
        return masks

    def deal(self, losses: Ints) -> None:
        """Deals each state its loss, a turn of the marching order at a time."""
        left = losses.astype(np.int16)
        unstruck = left > 0
        for sp in self.cells[:-1]:
            front = unstruck & (sp > 0)
            _strike(sp, self.cells[-1], left, front)
            unstruck &= ~front
        cells, where = self.cells, None
        while (going := (left > 0) & cells[:-1].any(axis=0)).any():
            # Most losses are dealt in a round or two, so the rest are carried on by themselves.
            if 2 * np.count_nonzero(going) < going.size:
                if where is not None:
                    self.cells[:, where] = cells
                kept = np.flatnonzero(going)
                cells, left, where = cells.take(kept, axis=1), left[kept], kept if where is None else where[kept]
            for sp in cells[:-1]:
                _strike(sp, cells[-1], left, (left > 0) & (sp > 0))
        if where is not None:
            self.cells[:, where] = cells


def _strike(sp: Ints, resources: Ints, left: Ints, struck: NDArray[np.bool_]) -> None:
    cancelled = struck & (sp == 1) & (resources > 0)
    resources -= cancelled
    sp -= struck ^ cancelled
    left -= struck


def members_by_mask(size: int) -> Ints:
    """A row for each value of Crowd.living(), with 1 under those who are alive."""
    return np.arange(2**size)[:, None] >> np.arange(size) & 1


def cover_by_mask(journey: Journey) -> Ints:
    """The cover against each row of the table, for each value of Crowd.living()."""
    members = members_by_mask(len(journey.party))
    narrow = members @ np.array([each.narrow for each in journey.party])
    broad = members @ np.array([each.broad for each in journey.party])
    cover: Ints = narrow + halved(broad, round_up=journey.round_up)
    return cover


def highest_total(journey: Journey) -> int:
    return 6 * (journey.party_size + 1)


@cache
def d6_totals(dice: int) -> Floats:
    """The chance of each total, from 0 up."""
    return np.convolve(d6_totals(dice - 1), [0, *[1 / 6] * 6]) if dice else np.ones(1)


def totals(journey: Journey, leg: Leg) -> Floats:
    """The chance of each total that the encounter's dice can show, from 0 to highest_total()."""
    chances = np.zeros(highest_total(journey) + 1)
    if leg.total is not None:
        chances[leg.total] = 1
        return chances
    counts = [leg.dice] if leg.dice else range(1, journey.party_size + 2)
    for dice in counts:
        chances[: 6 * dice + 1] += d6_totals(dice) / len(counts)
    return chances
