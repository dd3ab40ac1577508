"""The figures that a player is shown."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from campaigns.games.postfactum.rules.forecast import exact, simulation
from campaigns.games.postfactum.rules.forecast.crowd import Floats, d6_totals, members_by_mask
from campaigns.games.postfactum.rules.forecast.journey import Journey
from campaigns.games.postfactum.rules.homecoming import experience


@dataclass(frozen=True)
class Odds:
    everyone_home: float
    wiped_out: float
    # Each adventurer's own chance, by name, in marching order.
    survival: tuple[tuple[str, float], ...]

    @property
    def some_die(self) -> float:
        return max(0.0, 1 - self.everyone_home - self.wiped_out) if len(self.survival) > 1 else 0.0

    @property
    def someone_home(self) -> float:
        return 1 - self.wiped_out

    @property
    def chances(self) -> list[float]:
        return [self.everyone_home, self.some_die, self.wiped_out, *(chance for _, chance in self.survival)]


@dataclass(frozen=True)
class Risk:
    dice: int
    odds: Odds
    # A wipe counts as 0.
    expected_xp: float


@dataclass(frozen=True)
class Plan:
    """The odds of each choice of Xd6."""

    risks: tuple[Risk, ...]
    # The widest 95% half-interval of a simulated chance. 0 where the figures are exact.
    margin: float


@dataclass(frozen=True)
class Prospect:
    """The odds over legs whose number is known."""

    odds: Odds
    margin: float


def _survivors(journey: Journey) -> tuple[Floats, bool]:
    found = exact.survivors(journey)
    return (simulation.survivors(journey), False) if found is None else (found, True)


def _odds(journey: Journey, sets: Floats) -> Odds:
    own = np.clip(sets @ members_by_mask(len(journey.party)), 0, 1)
    survival = tuple((each.name, float(chance)) for each, chance in zip(journey.party, own, strict=True))
    return Odds(min(1.0, float(sets[-1])), min(1.0, float(sets[0])), survival)


def _margin(found: Iterable[Odds], *, is_exact: bool) -> float:
    return 0.0 if is_exact else max(simulation.margin(chance) for odds in found for chance in odds.chances)


def prospect(journey: Journey) -> Prospect:
    history, is_exact = _survivors(journey)
    odds = _odds(journey, history[-1])
    return Prospect(odds, _margin([odds], is_exact=is_exact))


def plan(journey: Journey, up_to: int) -> Plan:
    history, is_exact = _survivors(journey.unseen(6 * up_to))
    levels = [each.narrow for each in journey.party] + [each.broad for each in journey.party]
    uncovered = sum(not any(row) for row in zip(*levels, strict=True))
    risks = []
    for dice in range(1, up_to + 1):
        lengths = d6_totals(dice)
        ends = history[: len(lengths)]
        xp = [experience(dice, uncovered, length, journey.party_size).total for length in range(len(lengths))]
        risks.append(Risk(dice, _odds(journey, lengths @ ends), float(lengths * ends[:, 1:].sum(axis=1) @ xp)))
    return Plan(tuple(risks), _margin((risk.odds for risk in risks), is_exact=is_exact))
