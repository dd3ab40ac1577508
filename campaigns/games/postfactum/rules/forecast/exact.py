"""Finds every state that the party can reach, once, then pushes the chances through them leg by leg."""

from math import prod

import numpy as np

from campaigns.games.postfactum.rules.forecast.crowd import Crowd, Floats, Ints, cover_by_mask, highest_total, totals
from campaigns.games.postfactum.rules.forecast.journey import Journey, Leg

# A move is one state with one loss. The first bounds the memory, and the second the time.
MAX_MOVES = 2_500_000
MAX_PUSHES = 90_000_000


def survivors(journey: Journey) -> Floats | None:
    """After each number of legs, the chance of each set of the living. None if that is too much work."""
    graph = _explore(journey, min(MAX_MOVES, MAX_PUSHES // max(1, len(journey.legs))))
    if graph is None:
        return None
    living, leads_to = graph
    cover, sets = cover_by_mask(journey), 2 ** len(journey.party)
    chances = np.zeros(len(living))
    chances[0] = 1
    # The states that the last leg is the first to reach lead nowhere, and have no row.
    sources, targets = len(leads_to), leads_to.ravel()
    history = [np.bincount(living, chances, sets)]
    previous, weights = None, np.zeros(0)
    for leg in journey.legs:
        if leg != previous:
            previous, weights = leg, _losses(journey, leg, cover)[living[:sources]]
        chances = np.bincount(targets, (chances[:sources, None] * weights).ravel(), len(living)).astype(
            float, copy=False
        )
        history.append(np.bincount(living, chances, sets))
    return np.array(history)


def _losses(journey: Journey, leg: Leg, cover: Ints) -> Floats:
    """The chance of each loss, for each set of the living."""
    most, rolled = highest_total(journey), totals(journey, leg)
    by_cover = np.zeros((most + 1, most + 1))
    for each in range(most + 1):
        by_cover[each, 0] = rolled[: each + 1].sum()
        by_cover[each, 1 : most + 1 - each] = rolled[each + 1 :]
    rows = cover.T if leg.row is None else cover.T[leg.row : leg.row + 1]
    chances = np.zeros((len(cover), most + 1))
    for row in rows:
        chances += by_cover[np.minimum(row, most)]
    return chances / len(rows)


def _explore(journey: Journey, budget: int) -> tuple[Ints, Ints] | None:
    """Who is alive in each state, and the state that each loss leads to from it. The first is the start."""
    frontier = Crowd.setting_out(journey)
    spans = [int(each) + 1 for each in frontier.cells[:, 0]]
    if prod(spans) >= 2**63:
        return None
    losses = np.arange(highest_total(journey) + 1)
    known = _codes(frontier, spans)
    living, reached = [frontier.living()], []
    for _ in journey.legs:
        if not frontier.cells.size:
            break
        if len(known) * len(losses) > budget:
            return None
        after = Crowd(np.repeat(frontier.cells, len(losses), axis=1))
        after.deal(np.tile(losses, frontier.cells.shape[1]))
        codes = _codes(after, spans)
        distinct, first = np.unique(codes, return_index=True)
        new = ~np.isin(distinct, known, assume_unique=True)
        frontier = Crowd(after.cells.take(first[new], axis=1))
        known = np.concatenate([known, distinct[new]])
        living.append(frontier.living())
        reached.append(codes)
    order = np.argsort(known)
    leads_to = order[np.searchsorted(known[order], np.concatenate([known[:0], *reached]))]
    return np.concatenate(living).astype(np.intp), leads_to.reshape(-1, len(losses))


def _codes(crowd: Crowd, spans: list[int]) -> Ints:
    """One number for each state."""
    codes = np.zeros(crowd.cells.shape[1], np.int64)
    for figures, span in zip(crowd.cells, spans, strict=True):
        codes *= span
        codes += figures
    return codes
