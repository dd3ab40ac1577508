"""The forecast beside the same model written plainly with icepool. Run it with `make bench`."""

import multiprocessing
import resource
import sys
import time

import icepool

from campaigns.games.postfactum.rules.forecast import odds
from campaigns.games.postfactum.rules.forecast.journey import Journey, Traveller

ROWS = 6
UP_TO = 4
LEAST_RATIO = 20
# Adventurers, the SP of each, and the party's Resources.
PARTIES = [(4, 6, 14), (4, 10, 30), (6, 6, 21)]
# The second never dies, so every trial runs its full length.
LARGEST = [(12, 30, 42), (12, 30, 12 * 999)]
MAX_SECONDS, MAX_MEGABYTES = 2, 300


def party(size, sp, resources):
    """Each has three levels against two of the first five rows. The sixth is uncovered."""
    travellers = tuple(
        Traveller(
            f"Adventurer {at}",
            sp,
            resources // size + (at < resources % size),
            tuple(3 * (row in (at % 5, (at + 2) % 5)) for row in range(ROWS)),
            (0,) * ROWS,
        )
        for at in range(size)
    )
    return Journey(travellers, size, round_up=False, own_resources=False)


def deal(sp, resources, loss):
    sp = list(sp)
    order = [at for at, each in enumerate(sp) if each]
    turns = order[:1] + order
    while loss and any(sp):
        for at in turns:
            if loss and sp[at]:
                loss -= 1
                if sp[at] == 1 and resources:
                    resources -= 1
                else:
                    sp[at] -= 1
        turns = order
    return tuple(sp), resources


def with_icepool(journey):
    """The chance of a wipe for each X. A state's step is worked out once, as anyone would have it."""
    rolled = icepool.d(journey.party_size + 1) @ icepool.d6
    losses, steps = {}, {}

    def encounter(state):
        if state not in steps:
            sp, resources = state
            living = tuple(each for each, left in zip(journey.party, sp, strict=True) if left)
            if living not in losses:
                cover = icepool.Die([sum(each.narrow[row] for each in living) for row in range(ROWS)])
                losses[living] = (rolled - cover).map(lambda loss: max(0, loss))
            steps[state] = losses[living].map(lambda loss: deal(sp, resources, loss))
        return steps[state]

    start = tuple(each.sp for each in journey.party), sum(each.resources for each in journey.party)
    states, wiped = icepool.Die([start]), [0.0]
    for _ in range(6 * UP_TO):
        states = states.map(encounter, star=False)
        wiped.append(float(states.map(lambda state: not any(state[0]), star=False).probability(True)))
    lengths = [dice @ icepool.d6 for dice in range(1, UP_TO + 1)]
    return [sum(wiped[length] * float(each.probability(length)) for length in each) for each in lengths]


def timed(work, repeats):
    """The result and the best time, by this process's CPU clock."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
    return result, best


def largest(shape):
    plan, seconds = timed(lambda: odds.plan(party(*shape), 10), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return plan.margin, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    missed = False
    # First, and each in a process of its own, so that the peak of memory is theirs alone.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for shape in LARGEST:
            margin, seconds, megabytes = pool.apply(largest, [shape])
            print("{} of {} SP, {} Resources, X to 10:".format(*shape), end=" ")
            print(f"{seconds:.2f} s, {megabytes:.0f} MB, margin {margin:.4f}")
            missed |= seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES
    for shape in PARTIES:
        journey = party(*shape)
        plan, ours = timed(lambda journey=journey: odds.plan(journey, UP_TO), 3)
        wiped, theirs = timed(lambda journey=journey: with_icepool(journey), 3)
        apart = max(abs(risk.odds.wiped_out - chance) for risk, chance in zip(plan.risks, wiped, strict=True))
        print("{} of {} SP, {} Resources, X to 4:".format(*shape), end=" ")
        print(f"{1000 * ours:.1f} ms against {1000 * theirs:.0f} ms, {theirs / ours:.0f} times; {apart:.0e} apart")
        missed |= theirs / ours < LEAST_RATIO or apart > 1e-9 or plan.margin > 0
    return "A target was missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
